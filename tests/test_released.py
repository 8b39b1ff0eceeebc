"""What a released version stored opens, whole."""

import json
import shutil
from pathlib import Path

import pandas as pd

from guardian_rte import api
from guardian_rte.snapshot import files
from guardian_rte.snapshot.verify import faults
from guardian_rte.stages.editions import pending_days
from guardian_rte.stages.publish import publish
from guardian_rte.store import schema
from guardian_rte.store.database import connect
from tests.conftest import cli

RELEASED = Path(__file__).parent / "released/format-1"
[OLD] = (RELEASED / "snapshots").glob("v*")


def test_a_snapshot_of_format_1_verifies_and_converts(environment, tmp_path):
    assert faults(OLD) == []
    assert api.convert(OLD, tmp_path / "pairs.csv").labels == {"entailment": 4, "not_entailment": 4}
    assert api.convert(OLD, tmp_path / "sentences.md").labels == {"fictional": 16}


def test_a_store_of_schema_1_migrates_and_publishes_the_same_pairs(settings, new_database):
    shutil.copytree(RELEASED / "snapshots", settings.snapshots)
    with connect(new_database("template0")) as database:
        database.rows("CREATE SCHEMA guardian_rte; CREATE TABLE schema_version AS SELECT '0001'::text AS version_num")
        database.rows((schema.MIGRATIONS / "versions/0001_first_schema.sql").read_text())
        for table, rows in json.loads((RELEASED / "rows.json").read_text()).items():
            insert = f"INSERT INTO {table} SELECT * FROM json_populate_recordset(null::{table}, %s)"
            database.rows(insert, json.dumps(rows))
        schema.migrate(database)
        assert pending_days(database, settings) == []
        new = publish(database, settings).path
    assert (new / "classic.xml").read_bytes() == (OLD / "classic.xml").read_bytes()
    table = pd.read_parquet(new / files.read_manifest(new)["splits"]["classic"]["train"]["file"])
    assert list(table.premise_url) == [f"https://fictional.example/{name}" for name in table.premise_article_id]
    assert "classic: 0 added, 0 removed, 0 relabelled, 8 unchanged" in cli("diff", OLD.name, "latest").stdout
