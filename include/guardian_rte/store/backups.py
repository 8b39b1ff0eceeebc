"""Backing up and restoring the store with Postgres's own programs."""

import os
import subprocess
import tempfile
from pathlib import Path

from psycopg2.extensions import make_dsn

from guardian_rte.errors import Failure
from guardian_rte.store.articles import ARTICLES_LOCK
from guardian_rte.store.database import SCHEMA, Database
from guardian_rte.store.programs import find_programs
from guardian_rte.store.removals import SNAPSHOTS_LOCK
from guardian_rte.store.schema import known_versions, migrate

_HOLDS_WORK = "SELECT EXISTS (SELECT FROM articles) OR EXISTS (SELECT FROM purged WHERE barred)"


def backup(database: Database, path: Path) -> None:
    """The file appears whole or not at all."""
    programs, target, environment = _tools(database)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        command = [
            str(programs / "pg_dump"),
            target,
            "--format=custom",
            "--compress=1",  # The default level takes most of a backup's time.
            f"--schema={SCHEMA}",
            f"--file={draft}",
        ]
        dumped = subprocess.run(command, env=environment, capture_output=True, text=True)
        if dumped.returncode:
            raise Failure(f"The backup failed, and {path} was not written: {dumped.stderr.strip()}")
        draft.replace(path)


def restore(database: Database, path: Path, *, replace: bool) -> None:
    """Replace the store in one transaction, which commits only once the whole backup has been read."""
    programs, target, environment = _tools(database)
    known = ", ".join(f"'{version}'" for version in known_versions())
    commit = f"""
        DO $$ BEGIN
            IF (SELECT version_num FROM {SCHEMA}.schema_version) NOT IN ({known}) THEN
                RAISE 'it comes from a newer guardian-rte: upgrade first';
            END IF;
        END $$;
        COMMIT;
    """
    with database.lock(SNAPSHOTS_LOCK), database.lock(ARTICLES_LOCK), tempfile.TemporaryFile("w+") as errors:
        if not replace and database.value(_HOLDS_WORK):
            raise Failure("The database is not empty. Pass --replace to swap all of it for the backup.")
        load = [str(programs / "psql"), target, "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1"]
        read = [str(programs / "pg_restore"), "--no-owner", "--no-acl", "--file=-", str(path.resolve())]
        with subprocess.Popen(
            load, env=environment, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=errors, bufsize=0
        ) as loading:
            assert loading.stdin
            loading.stdin.write(f"BEGIN; SET client_min_messages = error; DROP SCHEMA {SCHEMA} CASCADE;\n".encode())
            unread = subprocess.run(read, stdout=loading.stdin, stderr=errors).returncode
            loading.communicate(None if unread else commit.encode())
        if unread or loading.returncode:
            errors.seek(0)
            cause = errors.readline().strip()
            raise Failure(f"{path} was not restored, and the database is unchanged: {cause}")
    migrate(database)


def _tools(database: Database) -> tuple[Path, str, dict[str, str]]:
    # The password goes by the environment, since anyone can read a command line.
    parameters = dict(database.parameters)
    environment = dict(os.environ)
    if password := parameters.pop("password", None):
        environment["PGPASSWORD"] = password
    return (
        find_programs(database.link.server_version // 10_000),
        f"--dbname={make_dsn(**parameters)}",
        environment,
    )
