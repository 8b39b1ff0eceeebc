"""Commands that run the stages."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from guardian_rte.cli.options import DryRun, Force, From, To, store
from guardian_rte.days import DayRange
from guardian_rte.errors import BadRequest

if TYPE_CHECKING:
    from guardian_rte.settings import Settings
    from guardian_rte.store.database import Database

Rebuild = Annotated[bool, typer.Option("--rebuild", help="Make no calls: build the days again from stored articles.")]


def run(
    first: From = None,
    last: To = None,
    rebuild: Rebuild = False,
    dry_run: DryRun = False,
    force: Force = False,
) -> None:
    """Run every stage, with no scheduler."""
    days = DayRange.parse(first, last)
    if rebuild and dry_run:
        raise BadRequest("A rebuild makes no calls, so it has no dry run. Leave out --rebuild or --dry-run.")
    with store(needs_key=not rebuild) as (database, settings):
        if rebuild:
            from guardian_rte.stages import building

            print(building.rebuild(database, days or DayRange(date.min)))
        else:
            _ingest(database, settings, days, dry_run)
        if not dry_run:
            for edition in settings.editions:
                _build(database, settings, edition)
            _publish(database, settings, force)


def ingest(first: From = None, last: To = None, dry_run: DryRun = False) -> None:
    """Fetch from the watermark up to now, or the given days."""
    days = DayRange.parse(first, last)
    with store(needs_key=True) as (database, settings):
        _ingest(database, settings, days, dry_run)


def import_(
    paths: Annotated[list[Path], typer.Argument(help="Files or folders of JSON or JSON Lines, gzipped or not.")],
) -> None:
    """Load saved API results."""
    from guardian_rte.stages.importing import import_dumps

    with store() as (database, _):
        print(import_dumps(database, paths))


def extract() -> None:
    """Build the classic pairs of pending days."""
    with store() as (database, settings):
        _build(database, settings, "classic")


def curate() -> None:
    """Build the curated pairs of pending days, checking their labels with the entailment model."""
    with store() as (database, settings):
        _build(database, settings, "curated")


def publish(force: Force = False) -> None:
    """Write a new snapshot, if the dataset has changed."""
    with store() as (database, settings):
        _publish(database, settings, force)


def _ingest(database: Database, settings: Settings, days: DayRange | None, dry_run: bool) -> None:
    from guardian_rte.stages import ingest as stage

    if dry_run:
        print(stage.estimate(database, settings, days))
    else:
        print(
            stage.ingest_days(database, settings, days) if days else stage.ingest_news(database, settings),
            flush=True,
        )


def _build(database: Database, settings: Settings, edition: str) -> None:
    from guardian_rte.stages import parallel

    verb = "extracted" if edition == "classic" else "curated"
    print(f"Days {verb}: {parallel.build(database, settings, edition):,}", flush=True)


def _publish(database: Database, settings: Settings, force: bool) -> None:
    from guardian_rte.stages import publish as stage

    print(stage.publish(database, settings, force=force))
