"""docker-compose.yml, and the steps of docs/deployment.md."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from contextlib import ExitStack

import pytest

from guardian_rte.snapshot import files
from guardian_rte.snapshot.shelf import Shelf
from guardian_rte_airflow import compose_secrets
from tests.conftest import KEY, cli, real_results
from tests.dags.cluster import PROJECT, Cluster, compose_config, kill, program, running
from tests.dags.scheduler import Airflow, free_port, until
from tests.fiction import week


def test_the_compose_file_needs_only_a_key_and_holds_no_secret(tmp_path):
    assert "GUARDIAN_API_KEY" in compose_config(tmp_path / "none", {}).stderr
    services = json.loads(compose_config(tmp_path / "key", {"GUARDIAN_API_KEY": "key"}).stdout)["services"]
    assert [port["host_ip"] for service in services.values() for port in service.get("ports", ())] == ["127.0.0.1"]
    assert {name for name, service in services.items() if "healthcheck" not in service} == {"init", "secrets"}
    assert {volume["type"] for service in services.values() for volume in service["volumes"]} == {"volume"}
    for name, value in (item for service in services.values() for item in service.get("environment", {}).items()):
        if re.search("PASS|SECRET|FERNET|BROKER", name):
            assert "/secrets/" in value


def test_secrets_are_made_once_and_those_of_an_earlier_env_file_are_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("POSTGRES_PASSWORD", "as:before")
    compose_secrets.make(tmp_path)
    made = {path.name: path.read_text() for path in tmp_path.iterdir()}
    compose_secrets.make(tmp_path)
    assert made == {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert made["pgpass"] == "*:*:*:guardian:as\\:before\n"
    assert len({made["redis"], made["secret_key"], made["fernet_key"]}) == 3


def logged_in(port, home):
    passwords = json.loads((home / "simple_auth_manager_passwords.json.generated").read_text())
    return Airflow(f"http://127.0.0.1:{port}", passwords["admin"], None)


@pytest.mark.slow
@pytest.mark.parametrize("editions", ["classic", "classic,curated"])
def test_celery_builds_a_month_though_a_worker_is_killed(
    settings, store, api, environment, new_database, real_data, tmp_path, editions
):
    api.add(*real_results(real_data, "2024-10"))
    environment.setenv("GUARDIAN_RTE_START_DATE", "2024-10-01")
    environment.setenv("GUARDIAN_RTE_EDITIONS", editions)
    dotenv = {name: value for name, value in os.environ.items() if name.startswith("GUARDIAN_")}
    with Cluster(
        tmp_path / "compose", dotenv, new_database("template0"), dotenv["GUARDIAN_RTE_DATABASE_URL"]
    ) as cluster:
        assert cluster.start("secrets").wait() == cluster.start("init").wait() == 0
        cluster.start("redis", None, "--bind", "127.0.0.1", "--port", str(cluster.redis_port))
        cluster.start("api-server")
        until(lambda: cluster.healthy("redis") and cluster.healthy("api-server"))
        cluster.start("dag-processor")
        cluster.start("scheduler")
        doomed, _ = (cluster.start("worker", host, "--celery-hostname", host) for host in ("first", "second"))
        airflow = logged_in(cluster.port, cluster.folder / "airflow")

        until(lambda: store.value("SELECT count(*) >= 2 FROM builds WHERE edition = %s", max(editions.split(","))))
        kill(doomed)
        until(lambda: airflow.runs("guardian_build")[0]["state"] in ("success", "failed"), seconds=3000)
        [build] = airflow.runs("guardian_build")
        assert build["state"] == "success"
        assert max(task["try_number"] for task in airflow.tasks(build)) == 2
        assert all(map(cluster.healthy, ("scheduler", "dag-processor")))
        assert [cluster.healthy("worker", host) for host in ("first", "second")] == [False, True]

    cli("run", GUARDIAN_RTE_DATABASE_URL=new_database(), timeout=3000)
    on_celery, alone = (
        Shelf(folder).find("latest") for folder in (cluster.folder / "data/snapshots", settings.snapshots)
    )
    describing = (files.MANIFEST, "README.md", "croissant.json", "report.html")
    assert files.checksums(on_celery, but=describing) == files.checksums(alone, but=describing)
    assert files.read_manifest(alone)["articles"] > 4_000


@pytest.mark.slow
def test_the_documented_steps_add_the_wheel_to_an_airflow_that_exists(settings, api, new_database, tmp_path):
    api.add(*week())
    section = (PROJECT / "docs/deployment.md").read_text().partition("## Your own Airflow")[2]
    configure, install, serve = re.findall(r"```sh\n(.*?)```", section, re.DOTALL)[:3]
    # The Airflow that exists has these packages, but not this one, which here is only linked to the checkout.
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    [packages] = tmp_path.glob("venv/lib/*/site-packages")
    for entry in os.scandir(sysconfig.get_path("purelib")):
        if "guardian_rte" not in entry.name and not (packages / entry.name).exists():
            (packages / entry.name).symlink_to(entry.path)
    (tmp_path / "venv/bin/airflow").write_text('#!/bin/sh\nexec python -m airflow "$@"\n')
    (tmp_path / "venv/bin/airflow").chmod(0o755)
    shutil.copytree(PROJECT, tmp_path / "clone", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info"))
    (tmp_path / "airflow/dags").mkdir(parents=True)
    port, redis = free_port(), free_port()
    environment = {name: value for name, value in os.environ.items() if not re.search("API_KEY|DATABASE_URL", name)} | {
        "PATH": f"{tmp_path}/venv/bin:{os.environ['PATH']}",
        "KEY": KEY,
        "DATABASE": settings.database_url.get_secret_value(),
        "SHARED": str(settings.home),
        "AIRFLOW_HOME": str(tmp_path / "airflow"),
        "AIRFLOW__API__HOST": "127.0.0.1",
        "AIRFLOW__API__PORT": str(port),
        "AIRFLOW__API__BASE_URL": f"http://127.0.0.1:{port}",
        "AIRFLOW__CELERY__BROKER_URL": f"redis://127.0.0.1:{redis}/0",
        "AIRFLOW__CELERY__WORKER_CONCURRENCY": "2",
        "AIRFLOW__CORE__EXECUTOR": "CeleryExecutor",
        "AIRFLOW__CORE__LOAD_EXAMPLES": "False",
        "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": new_database("template0").replace("postgresql:", "postgresql+psycopg:"),
    }
    subprocess.run(
        ["sh", "-ec", f"airflow db migrate\n{configure}{install}"], cwd=tmp_path / "clone", env=environment, check=True
    )
    shutil.rmtree(tmp_path / "clone")

    with ExitStack() as stack:

        def start(name, line):
            stack.enter_context(running(["sh", "-ec", configure + line], tmp_path / f"{name}.log", environment))

        start("redis", f"{program('redis-server')} --bind 127.0.0.1 --port {redis}")
        start("api", "airflow api-server")
        until(lambda: "Uvicorn running" in (tmp_path / "api.log").read_text())
        start("scheduler", "airflow scheduler --skip-serve-logs")
        start("worker", "airflow celery worker --skip-serve-logs")
        airflow = logged_in(port, tmp_path / "airflow")

        def states():
            return {t["task_id"]: t["state"] for run in airflow.runs("guardian_build") for t in airflow.tasks(run)}

        assert until(lambda: (now := states()).get("extract_pairs") == "success" and now)["curate_pairs"] == "queued"
        start("models", f"{serve.strip()} --skip-serve-logs")
        assert airflow.settle()["state"] == "success"
        assert "Last night was good" in airflow.session.get(f"{airflow.url}/guardian-rte/").text
    assert files.read_manifest(Shelf(settings.snapshots).find("latest"))["counts"]["classic"]["pairs"] == 36
