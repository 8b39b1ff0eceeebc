"""Opening the store, and bringing its schema up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg2

from guardian_rte.errors import Failure
from guardian_rte.settings import Settings
from guardian_rte.store.database import SCHEMA, Database, connect
from guardian_rte.store.embedded import EmbeddedServer

MIGRATIONS = Path(__file__).with_name("migrations")


@contextmanager
def database_url(settings: Settings) -> Iterator[str]:
    """The configured database, or else the embedded one, kept running meanwhile."""
    if settings.database_url:
        yield settings.database_url.get_secret_value()
        return
    server = EmbeddedServer(settings.home)
    with server.running():
        yield server.url()


@contextmanager
def open_store(settings: Settings) -> Iterator[Database]:
    with database_url(settings) as url, connect(url) as database:
        migrate(database)
        yield database


def known_versions() -> list[str]:
    # From the file names, because importing Alembic would double the time of a short command.
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def stored_version(database: Database) -> str | None:
    if database.value("SELECT to_regclass('schema_version')") is None:
        return None
    version: str | None = database.value("SELECT version_num FROM schema_version")
    return version


def migrate(database: Database) -> None:
    known = known_versions()
    if stored_version(database) == known[-1]:
        return
    with database.lock("migrate"):
        stored = stored_version(database)
        if stored and stored not in known:
            raise Failure(
                f"The database has schema version {stored}, but this guardian-rte knows only up to {known[-1]}. "
                "Upgrade guardian-rte. Nothing was changed."
            )
        if (encoding := database.value("SHOW server_encoding")) != "UTF8":
            raise Failure(f"The database's encoding is {encoding}. Create one with ENCODING 'UTF8' and use that.")
        _upgrade(database)


def _upgrade(database: Database) -> None:
    import sqlalchemy
    from alembic import command, config

    engine = sqlalchemy.create_engine(
        "postgresql+psycopg2://",
        creator=lambda: psycopg2.connect(**database.parameters),
        poolclass=sqlalchemy.NullPool,
    )
    try:
        with engine.begin() as transaction:
            if transaction.exec_driver_sql(f"SELECT to_regnamespace('{SCHEMA}')").scalar() is None:
                transaction.exec_driver_sql(f"CREATE SCHEMA {SCHEMA}")
            transaction.exec_driver_sql(f"SET LOCAL search_path = {SCHEMA}")
            settings = config.Config(attributes={"connection": transaction})
            settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(settings, "head")
    except sqlalchemy.exc.DBAPIError as error:
        raise error.orig or error from None
