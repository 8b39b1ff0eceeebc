"""What several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from guardian_rte.settings import Settings
    from guardian_rte.store.database import Database

From = Annotated[
    str | None, typer.Option("--from", metavar="DAY", help="The first publication day (UTC), as YYYY-MM-DD.")
]
To = Annotated[str | None, typer.Option("--to", metavar="DAY", help="The last day, included. Default: up to now.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what it would take, and change nothing.")]
Force = Annotated[bool, typer.Option("--force", help="Publish even an empty, lopsided or much smaller snapshot.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Edition = Annotated[str | None, typer.Option(help="A snapshot's edition. Default: curated, if it has one.")]


@contextmanager
def store(*, needs_key: bool = False) -> Iterator[tuple[Database, Settings]]:
    from guardian_rte.settings import load_settings
    from guardian_rte.store.schema import open_store

    settings = load_settings()
    if needs_key:
        from guardian_rte.source.client import require_key

        require_key(settings)
    with open_store(settings) as database:
        yield database, settings
