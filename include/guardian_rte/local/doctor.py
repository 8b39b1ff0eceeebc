"""Checks to run before the first night."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping

from guardian_rte.airflow_names import BUILD_POOL, RANGE_POOL
from guardian_rte.errors import Failure
from guardian_rte.local.airflow_home import airflow_home, is_set_up
from guardian_rte.settings import Settings
from guardian_rte.snapshot.location import open_shelf
from guardian_rte.source.client import require_key
from guardian_rte.source.quota import Purpose
from guardian_rte.stages.api import open_api
from guardian_rte.store.schema import open_store, stored_version
from guardian_rte.text import model

_LEAST_FREE_BYTES = 100_000_000


def examine(settings: Settings) -> Iterator[tuple[str, bool, str]]:
    """Each check's name, whether it passed, and what it found."""
    checks: dict[str, Callable[[Settings], str]] = {
        "database": _database,
        "key": _key,
        "models": _models,
        "pools": _pools,
        "snapshots": _snapshots,
    } | ({"notifier": _notifier} if settings.notifier else {})
    for name, check in checks.items():
        try:
            yield name, True, check(settings)
        except (Failure, OSError) as failure:
            yield name, False, str(failure)


def _database(settings: Settings) -> str:
    with open_store(settings) as database:
        kind = "Postgres" if settings.database_url else "embedded Postgres"
        return f"{kind} {database.link.server_version // 10_000}, schema version {stored_version(database)}"


def _key(settings: Settings) -> str:
    require_key(settings)
    # The call is counted in the database like any other. Nobody wants to wait here for a minute of retries.
    with (
        open_store(settings) as database,
        open_api(database, settings.model_copy(update={"retry_seconds": 0.02})) as api,
    ):
        api.client(Purpose.CHECKS).outline({"page-size": 1})
    return f"accepted by {settings.api_url}"


def _models(settings: Settings) -> str:
    model.entity_recogniser()
    loaded = [f"{model.NAME} {model.VERSION}"]
    if "curated" in settings.editions:
        from guardian_rte.models import entailment, hub

        entailment.load(settings.model)
        loaded.append(hub.identity(settings.model))
    return f"loaded {' and '.join(loaded)}"


def _pools(settings: Settings) -> str:
    if is_set_up(settings):
        with airflow_home(settings) as home:
            return _pools_of(home.environment)
    if any(name == "AIRFLOW_HOME" or name.startswith("AIRFLOW__DATABASE__") for name in os.environ):
        return _pools_of(os.environ)
    return "no Airflow yet: `guardian-rte up` makes its pools"


def _pools_of(environment: Mapping[str, str]) -> str:
    command = [sys.executable, "-m", "airflow", "pools", "list", "--output=json"]
    listed = subprocess.run(command, env=environment, capture_output=True, text=True)
    if listed.returncode:
        raise Failure("Airflow cannot list its pools. Run `airflow pools list` to see why.")
    # Airflow writes its log lines to standard output too.
    pools = {pool["pool"] for pool in json.loads(listed.stdout.splitlines()[-1]) if int(pool["slots"])}
    if lacking := sorted({RANGE_POOL, BUILD_POOL} - pools):
        raise Failure(f"Tasks would wait for ever for {' and '.join(lacking)}. Run `airflow pools set NAME 2 ''`.")
    return f"{RANGE_POOL} and {BUILD_POOL} have slots"


def _snapshots(settings: Settings) -> str:
    shelf = open_shelf(settings)
    if (free := shelf.free_bytes()) < _LEAST_FREE_BYTES:
        raise Failure(f"The disk that snapshots are written on has only {free // 10**6} MB free. Free some space.")
    probe = shelf.folder / f".doctor-{os.getpid()}"
    versions = shelf.versions()
    probe.write_bytes(b"")
    probe.unlink()
    return f"{shelf.folder} can be written and has {len(versions)} versions, with {free / 10**9:.1f} GB free to work in"


def _notifier(settings: Settings) -> str:
    command = [sys.executable, "-m", "guardian_rte_airflow.alerts"]
    with tempfile.TemporaryDirectory() as home:
        made = subprocess.run(command, env={"AIRFLOW_HOME": home, **os.environ}, capture_output=True, text=True)
    if made.returncode:
        raise Failure(made.stderr.strip().rpartition("\n")[2])
    return f"{settings.notifier} accepts its options"
