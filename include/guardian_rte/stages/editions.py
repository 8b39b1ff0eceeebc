"""The editions that the settings ask for."""

from datetime import date

from guardian_rte.settings import Settings
from guardian_rte.stages.building import Edition
from guardian_rte.stages.curate import curated_edition
from guardian_rte.stages.extract import classic_edition
from guardian_rte.store.database import Database


def edition_named(
    name: str, database: Database, settings: Settings, *, threads: int = 1, download: bool = True
) -> Edition:
    if name == "classic":
        return classic_edition(settings)
    return curated_edition(database, settings, threads=threads, download=download)


def editions(database: Database, settings: Settings, *, download: bool = True) -> list[Edition]:
    return [edition_named(name, database, settings, download=download) for name in settings.editions]


def pending_days(database: Database, settings: Settings, *, download: bool = True) -> list[date]:
    """The days that any edition has still to build."""
    return sorted(
        {day for edition in editions(database, settings, download=download) for day in edition.pending(database)}
    )
