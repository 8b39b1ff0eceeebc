"""Removing articles and all text derived from them."""

from dataclasses import dataclass
from pathlib import Path

from guardian_rte.settings import Settings
from guardian_rte.snapshot import files
from guardian_rte.snapshot.location import open_shelf
from guardian_rte.store import removals
from guardian_rte.store.database import Database


@dataclass(frozen=True, slots=True)
class Purged:
    """Snapshots never change, so `snapshots` counts the pairs of these articles that each still holds."""

    articles: int
    snapshots: dict[Path, int]


def purge(database: Database, settings: Settings, selection: removals.Selection, *, dry_run: bool = False) -> Purged:
    shelf = open_shelf(settings)
    # Held on, so that retention removes no snapshot while it is being read.
    with database.lock(removals.SNAPSHOTS_LOCK):
        removed = removals.purge(database, selection, dry_run=dry_run)
        ids = removed | set(selection.ids)
        held = {
            shelf.folder / version: sum(
                not ids.isdisjoint(articles)
                for edition in files.editions(shelf.folder / version)
                for _, articles in files.sources(shelf.folder / version, edition)
            )
            for version in (shelf.versions() if ids else [])
        }
    return Purged(len(removed), {folder: count for folder, count in held.items() if count})
