import json
import subprocess
import sys

import pytest

from guardian_rte.errors import Failure
from guardian_rte.store import schema
from guardian_rte.store.database import connect
from tests.conftest import cli
from tests.fiction import DAY, START, edited, week


def test_processes_that_start_at_once_migrate_safely(environment, new_database):
    environment.setenv("GUARDIAN_RTE_DATABASE_URL", new_database("template0"))
    command = [sys.executable, "-m", "guardian_rte", "status", "--json"]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(4)]
    assert [json.loads(process.communicate()[0])["articles"] for process in processes] == [0] * 4


def test_a_failed_migration_leaves_nothing_behind(new_database):
    with connect(new_database("template0")) as database:
        database.rows("CREATE SCHEMA guardian_rte; CREATE TABLE pairs ()")
        with pytest.raises(Exception, match="already exists"):
            schema.migrate(database)
        assert database.rows("SELECT tablename FROM pg_tables WHERE schemaname = 'guardian_rte'") == [("pairs",)]


def test_older_code_refuses_a_newer_schema(store):
    store.rows("UPDATE schema_version SET version_num = '9999'")
    assert "schema version 9999" in cli("status", status=1).stderr


def test_a_database_that_cannot_hold_the_text_is_refused(new_database):
    with connect(new_database("template0 ENCODING 'LATIN1'")) as database, pytest.raises(Failure, match="LATIN1"):
        schema.migrate(database)


def test_the_summary_of_days_follows_every_change(store, load):
    load(results := week())
    load([edited(results[0], START + 9 * DAY, published=START + DAY)])
    store.rows("UPDATE articles SET withdrawn_at = now() WHERE id LIKE '%1'")
    store.rows("DELETE FROM articles WHERE id LIKE '%2'")
    assert store.rows("SELECT * FROM days ORDER BY day") == store.rows(
        """
        SELECT day, count(*) - count(withdrawn_at), count(withdrawn_at), bit_xor(mark(hash, withdrawn_at IS NOT NULL))
        FROM articles GROUP BY day ORDER BY day
        """
    )
