import gzip
import hashlib
import itertools
import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from guardian_rte.settings import load_settings
from guardian_rte.source.standin import StandIn
from guardian_rte.stages.importing import import_dumps
from guardian_rte.stages.publish import publish
from guardian_rte.store.database import connect
from guardian_rte.store.embedded import EmbeddedServer
from guardian_rte.store.schema import migrate, open_store
from tests import fiction

KEY = "planted/key+with=signs"
_numbers = itertools.count()


@pytest.fixture(scope="session", autouse=True)
def _no_settings_of_the_user():
    """Tests must reach neither the user's data nor the real API."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("GUARDIAN_", "AIRFLOW_")) and name != "GUARDIAN_RTE_TEST_DATA":
                patch.delenv(name)
        patch.setenv("no_proxy", ",".join(filter(None, ["127.0.0.1", os.environ.get("no_proxy")])))
        yield


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = EmbeddedServer(tmp_path_factory.mktemp("server"))
    with server.running():
        with connect(server.url()) as admin:
            admin.rows("CREATE DATABASE migrated")
        with connect(server.url("migrated")) as template:
            migrate(template)
        yield server


@pytest.fixture
def new_database(server):
    names = []

    def create(template="migrated"):
        names.append(f"test_{next(_numbers)}")
        with connect(server.url()) as admin:
            admin.rows(f"CREATE DATABASE {names[-1]} TEMPLATE {template}")
        return server.url(names[-1])

    yield create
    with connect(server.url()) as admin:
        for name in names:
            admin.rows(f"DROP DATABASE {name} WITH (FORCE)")


class Api(StandIn):
    """A stand-in whose replies a test can replace: `interfere(params)` gives a Reply, or None to go on."""

    url = ""

    def interfere(self, params):
        return None

    def answer(self, path, params):
        if reply := self.interfere(params):
            self.calls.append(params)
            return reply
        return super().answer(path, params)

    def add(self, *results):
        self.results.update({result["id"]: result for result in results})


@pytest.fixture
def api():
    api = Api([], key=KEY, seed=1)
    with api.serving() as api.url:
        yield api


@pytest.fixture
def environment(monkeypatch, tmp_path, api):
    for name, value in {
        "GUARDIAN_API_KEY": KEY,
        "GUARDIAN_API_URL": api.url,
        "GUARDIAN_RTE_HOME": tmp_path / "home",
        "GUARDIAN_RTE_START_DATE": fiction.START.date(),
        "GUARDIAN_RTE_CALLS_PER_SECOND": 10_000,
        "GUARDIAN_RTE_RETRY_SECONDS": 0,
        "GUARDIAN_RTE_EDITIONS": "classic",
    }.items():
        monkeypatch.setenv(name, str(value))
    return monkeypatch


@pytest.fixture
def settings(environment, new_database):
    environment.setenv("GUARDIAN_RTE_DATABASE_URL", new_database())
    return load_settings()


@pytest.fixture
def store(settings):
    with open_store(settings) as database:
        yield database


@pytest.fixture
def elsewhere(settings, new_database, tmp_path):
    """Opens another, empty installation, and gives its store and settings."""
    with ExitStack() as stack:

        def make():
            other = with_settings(settings, database_url=new_database(), home=tmp_path / f"home-{next(_numbers)}")
            return stack.enter_context(open_store(other)), other

        yield make


@pytest.fixture
def load(store, tmp_path):
    """Imports results, into `store` unless told otherwise."""

    def load(results, into=store):
        path = tmp_path / f"dump-{next(_numbers)}.jsonl"
        path.write_text("\n".join(map(json.dumps, results)))
        return import_dumps(into, [path])

    return load


@pytest.fixture(scope="session")
def real_data():
    if not (folder := os.environ.get("GUARDIAN_RTE_TEST_DATA")):
        pytest.skip("GUARDIAN_RTE_TEST_DATA does not name a folder of real data")
    return Path(folder)


def real_results(real_data, *months):
    results = []
    for month in months:
        with gzip.open(real_data / "guardian" / f"{month}.jsonl.gz") as lines:
            results += map(json.loads, lines)
    return results


def with_settings(settings, **changes):
    if "database_url" in changes:
        changes["database_url"] = type(settings.api_key)(changes["database_url"])
    return settings.model_copy(update=changes)


def cli(*arguments, status=0, timeout=500, **environment):
    done = subprocess.run(
        [sys.executable, "-m", "guardian_rte", *map(str, arguments)],
        env=os.environ | {name: str(value) for name, value in environment.items()},
        capture_output=True,
        text=True,
        timeout=timeout,
    )
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def stored_ids(store):
    return {name for (name,) in store.rows("SELECT id FROM articles WHERE withdrawn_at IS NULL")}


def dataset(store, settings, **options):
    return (publish(store, settings, **options).path / "classic.xml").read_bytes()


def digest(data):
    return hashlib.sha256(data).hexdigest()[:12]


def next_quota_day(store):
    store.rows("DELETE FROM calls")


def everything_in(url):
    """The text of every table of a database."""
    with connect(url) as database:
        tables = database.rows("SELECT relid::regclass::text FROM pg_stat_user_tables")
        return "\n".join(row for (table,) in tables for (row,) in database.rows(f"SELECT t::text FROM {table} AS t"))
