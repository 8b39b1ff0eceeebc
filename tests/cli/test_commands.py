import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from guardian_rte import sample
from tests.conftest import cli
from tests.fiction import name, week


def state():
    return json.loads(cli("status", "--json").stdout)


def processes_in(folder):
    found = []
    for process in psutil.process_iter(["cwd", "cmdline"]):
        if str(folder) in f"{process.info['cwd']} {process.info['cmdline']}":
            found.append(process.info["cmdline"])
    return found


def test_a_day_in_the_life_on_the_embedded_server(environment, api, tmp_path):
    api.add(*week())
    assert "18 articles to fetch" in cli("run", "--from", "2025-03-01", "--dry-run").stdout
    assert "18 new" in cli("run").stdout
    assert "Nothing new" in cli("run").stdout
    first = state()
    assert (first["articles"], first["pending_days"], first["gaps"]) == (18, 0, [])
    assert first["watermark"]
    api.calls.clear()
    rebuilt = cli("run", "--rebuild", "--from", "2025-03-03", "--to", "2025-03-04", GUARDIAN_API_KEY="").stdout
    assert "Days extracted: 2" in rebuilt
    assert api.calls == []
    assert "TRUE: kept" in cli("explain", name(1)).stdout
    cli("pin", "latest")
    cli("backup", tmp_path / "backup")
    assert first["latest_snapshot"] in cli("purge", "--id", name(1)).stdout
    assert "Published" in cli("publish").stdout
    assert "17 stored" in cli("status").stdout
    assert "18 articles" in cli("restore", tmp_path / "backup", GUARDIAN_RTE_HOME=tmp_path / "second").stdout
    assert processes_in(tmp_path) == []


@pytest.mark.parametrize(
    ("arguments", "variables", "status", "words"),
    [
        ("ingest", {"GUARDIAN_API_KEY": ""}, 1, "Set GUARDIAN_API_KEY"),
        ("up", {"GUARDIAN_API_KEY": ""}, 1, "Set GUARDIAN_API_KEY"),
        ("run", {"GUARDIAN_API_KEY": "wrong"}, 1, "refused the key"),
        ("run", {"GUARDIAN_RTE_DATABASE_URL": "postgresql://127.0.0.1:1/x"}, 1, "Check GUARDIAN_RTE_DATABASE_URL"),
        ("ingest --from 2025-02-30", {}, 2, "YYYY-MM-DD"),
        ("ingest --from 03/04/2025", {}, 2, "YYYY-MM-DD"),
        ("ingest --from 2999-01-01", {}, 2, "in the future"),
        ("run --from 2025-03-04 --to 2025-03-03", {}, 2, "reversed"),
        ("run --to 2025-03-03", {}, 2, "needs a 'from'"),
        ("ingest", {"GUARDIAN_RTE_START_DATE": "soon"}, 2, "GUARDIAN_RTE_START_DATE"),
        ("extract", {"GUARDIAN_RTE_MIN_CHARACTERS": "600"}, 2, "above GUARDIAN_RTE_MAX_CHARACTERS"),
        ("publish", {"GUARDIAN_RTE_EDITIONS": "deluxe"}, 2, "GUARDIAN_RTE_EDITIONS"),
        ("ingest", {"GUARDIAN_RTE_CALLS_PER_DAY": "0"}, 2, "GUARDIAN_RTE_CALLS_PER_DAY"),
        ("import absent.json", {}, 1, "absent.json does not exist"),
        ("explain absent", {}, 1, "No article"),
        ("purge", {}, 2, "Say what to purge"),
        ("backup absent/backup", {}, 1, "absent"),
    ],
)
def test_bad_input_gets_a_short_message_with_the_cure(settings, arguments, variables, status, words):
    done = cli(*arguments.split(), status=status, **variables)
    assert words in done.stderr
    assert len(done.stderr) < 500


def test_a_spent_quota_exits_75_and_the_next_run_carries_on(settings, api):
    api.add(*week(per_day=150))
    api.calls_per_day = 1
    assert "Progress is kept" in cli("ingest", status=75).stderr
    assert state()["articles"] == 200
    api.calls_per_day = None
    assert "250 new" in cli("ingest").stdout


def test_doctor_reports_every_check_and_fails_if_one_does(settings):
    settings.home.mkdir()
    settings.snapshots.touch()
    lines = cli("doctor", status=1, GUARDIAN_API_KEY="wrong").stdout.splitlines()
    assert [line.split()[:2] for line in lines] == [
        ["ok", "database"],
        ["FAIL", "key"],
        ["ok", "models"],
        ["ok", "pools"],
        ["FAIL", "snapshots"],
    ]


def test_commands_with_nothing_to_build_load_no_model(settings, load):
    load(week())
    cli("publish")
    for command in ("--help", "status", "extract", "publish"):
        imported = cli(command, PYTHONPROFILEIMPORTTIME=1).stderr
        assert "typer" in imported
        assert not {"spacy", "airflow", "torch"} & set(imported.split())


def test_the_demo_runs_the_dags_apart_from_the_users_data(settings, store, api, tmp_path):
    output = cli("demo", XDG_DATA_HOME=tmp_path / "data").stdout
    snapshot = Path(output.rpartition("Snapshot: ")[2].strip())
    assert snapshot.is_relative_to(tmp_path / "data")
    assert (snapshot / "classic.xml").read_text().count("<pair ") > 100
    assert (snapshot / "curated.xml").read_text().count("<pair ") > 30
    assert "TRUE candidates" in output
    assert (api.calls, store.value("SELECT count(*) FROM articles"), settings.home.exists()) == ([], 0, False)
    assert processes_in(tmp_path) == []


def test_the_sample_is_marked_as_fictional():
    results = [json.loads(line) for line in sample.ARTICLES.read_bytes().splitlines()]
    assert sum(r["type"] == "article" for r in results) >= 60
    assert all(r["id"].startswith("fictional/") and "example.org" in r["webUrl"] for r in results)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_runs_the_demo_outside_the_checkout(source, tmp_path):
    project, quiet = Path(__file__).parents[2], {"check": True, "cwd": tmp_path, "stdout": subprocess.DEVNULL}
    package = f"git+{project.as_uri()}"
    if source == "wheel":
        subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, project], **quiet)
        [package] = tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", "venv"], **quiet)
    subprocess.run(["venv/bin/pip", "install", package], **quiet)
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    output = subprocess.check_output(["venv/bin/guardian-rte", "demo"], cwd=tmp_path, env=environment, text=True)
    assert f"Snapshot: {tmp_path}" in output
