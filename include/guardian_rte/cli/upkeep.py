"""Commands that look at the store and look after it."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from guardian_rte.cli.options import AsJson, DryRun, From, To, store
from guardian_rte.days import DAY, DayRange, now
from guardian_rte.errors import BadRequest, Failure


def status(
    as_json: AsJson = False,
    check: Annotated[bool, typer.Option("--check", help="Exit with 1 if the data is stale.")] = False,
) -> None:
    """Show articles, complete days, gaps, quota and snapshots."""
    from guardian_rte.stages import status as stage

    with store() as (database, settings):
        state = stage.status(database, settings)
    print(json.dumps(state, indent=2) if as_json else "\n".join(f"{k:<17} {v}" for k, v in stage.describe(state)))
    if check and state["stale"]:
        raise Failure(" ".join(state["stale"]))


def explain(article: Annotated[str, typer.Argument(help="An article's id or URL.")], as_json: AsJson = False) -> None:
    """Show why an article gave the pairs it did."""
    from guardian_rte.pairs.pair import label_name
    from guardian_rte.stages import explain as stage

    with store() as (database, settings):
        found = stage.explain(database, settings, article)
    if as_json:
        print(json.dumps(asdict(found), indent=2, default=str))
        return
    print(f"{found.article} ({found.day or 'not stored'})" + (f"\nLeft out: {found.reason}" if found.reason else ""))
    for edition, candidates in found.candidates.items():
        for candidate in candidates:
            pair = candidate.pair
            notes = [pair.kind, pair.edited and "edited", pair.score is not None and f"score {pair.score:.3f}"]
            detail = f" ({', '.join(str(note) for note in notes if note)})" if any(notes) else ""
            print(f"\n{edition} {label_name(pair.label)}: {candidate.reason or 'kept'}{detail}")
            print(f"  t: {pair.text}\n  h: {pair.hypothesis}")


def doctor() -> None:
    """Check the key, database, models, pools and snapshot folder."""
    from guardian_rte.local.doctor import examine
    from guardian_rte.settings import load_settings

    healthy = True
    for name, passed, finding in examine(load_settings()):
        print(f"{'ok' if passed else 'FAIL':<5} {name:<10} {finding}", flush=True)
        healthy &= passed
    raise typer.Exit(0 if healthy else 1)


def purge(
    ids: Annotated[
        list[str] | None,
        typer.Option("--id", help="An article's id or URL. It then stays out. May be repeated."),
    ] = None,
    first: From = None,
    last: To = None,
    older_than: Annotated[
        float | None,
        typer.Option(
            min=0, max=100_000, metavar="DAYS", help="Articles last fetched or imported longer ago than this."
        ),
    ] = None,
    dry_run: DryRun = False,
) -> None:
    """Remove articles, and all text derived from them."""
    from guardian_rte.stages import purge as stage
    from guardian_rte.stages.explain import article_id
    from guardian_rte.store.removals import Selection

    if first and not last:
        raise BadRequest("To purge days, give both --from and --to.")
    days, cutoff = DayRange.parse(first, last), None if older_than is None else now() - older_than * DAY
    if bool(ids) == bool(days or cutoff):
        raise BadRequest("Say what to purge: either --id, or --from and --to, --older-than, or both.")
    selection = Selection(tuple(map(article_id, ids or ())), days, cutoff)
    with store() as (database, settings):
        purged = stage.purge(database, settings, selection, dry_run=dry_run)
    print(f"Articles {'to purge' if dry_run else 'purged'}: {purged.articles:,}")
    if purged.snapshots:
        print("Snapshots never change, so these still hold their text. Publish again, then delete them:")
    for folder, count in purged.snapshots.items():
        print(f"  {folder} (pairs: {count:,})")


def pin(
    version: Annotated[str, typer.Argument(help="A snapshot's version, or 'latest'.")],
    remove: Annotated[bool, typer.Option("--remove", help="Take the pin off.")] = False,
) -> None:
    """Keep a snapshot however old it gets."""
    from guardian_rte.settings import load_settings
    from guardian_rte.snapshot.location import open_shelf

    print("Unpinned" if remove else "Pinned", open_shelf(load_settings()).pin(version, pinned=not remove))


def backup(file: Annotated[Path, typer.Argument(dir_okay=False, help="The archive to write.")]) -> None:
    """Save the whole store with pg_dump."""
    from guardian_rte.store import backups

    with store() as (database, _):
        backups.backup(database, file)
    print(f"Backed up to {file}")


def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="An archive that `backup` wrote.")],
    replace: Annotated[bool, typer.Option("--replace", help="Discard what the store holds now.")] = False,
) -> None:
    """Load a backup, all or nothing."""
    from guardian_rte.store import articles, backups

    with store() as (database, _):
        backups.restore(database, file, replace=replace)
        print(f"Restored {articles.totals(database)[0]:,} articles from {file}")
