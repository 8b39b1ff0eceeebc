"""The real DAGs, run on the fictional sample."""

import json
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from guardian_rte import sample
from guardian_rte.local.airflow_home import airflow_home
from guardian_rte.models import hub
from guardian_rte.settings import load_settings
from guardian_rte.snapshot.shelf import Shelf
from guardian_rte.source.standin import StandIn
from guardian_rte.store.embedded import EmbeddedServer
from guardian_rte.text.model import model_folder

log = logging.getLogger(__name__)


def run_demo() -> Path:
    """Gives the snapshot's folder."""
    home = user_data_path("guardian-rte-demo", ensure_exists=True) / "home"
    api = StandIn(map(json.loads, sample.ARTICLES.read_bytes().splitlines()))
    with FileLock(home.with_suffix(".lock")), api.serving() as url, _demo_environment(home, url):
        settings = load_settings()
        EmbeddedServer(settings.home).stop()  # A killed demo leaves its server behind.
        shutil.rmtree(home, ignore_errors=True)
        model_folder()
        hub.model_folder(settings.model)
        log.info("Starting Postgres in %s", home)
        with airflow_home(settings) as airflow:
            log.info("Running the DAGs guardian_ingest and guardian_build against a stand-in API at %s", url)
            airflow.provision(settings, "guardian_ingest", "guardian_build")
        return settings.snapshots / Shelf(settings.snapshots).versions()[-1]


@contextmanager
def _demo_environment(home: Path, url: str) -> Iterator[None]:
    """None of the user's settings applies, so the sample cannot reach their database, nor their key the demo."""
    own = dict(os.environ)
    for name in own:
        if name.upper().startswith(("GUARDIAN_", "AIRFLOW_")):
            del os.environ[name]
    os.environ.update(
        GUARDIAN_RTE_HOME=str(home),
        GUARDIAN_API_URL=url,
        GUARDIAN_API_KEY="stand-in-key",
        GUARDIAN_RTE_START_DATE=str(sample.FIRST_DAY),
        GUARDIAN_RTE_CALLS_PER_SECOND="100",
        no_proxy=",".join(filter(None, ["127.0.0.1", own.get("no_proxy") or own.get("NO_PROXY")])),
    )
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(own)
