"""A real Airflow, started by `guardian-rte up`."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil
import requests


class Airflow:
    def __init__(self, url, password, process):
        self.url, self.password, self.process, self.session = url, password, process, requests.Session()
        token = requests.post(f"{url}/auth/token", json={"username": "admin", "password": password}).json()
        self.session.headers.update(Authorization=f"Bearer {token['access_token']}", Connection="close")

    def ask(self, path, method="GET", **body):
        response = self.session.request(method, f"{self.url}/api/v2/{path}", json=body or None)
        assert response.ok, response.text
        return response.json()

    def runs(self, dag="guardian_ingest"):
        return self.ask(f"dags/{dag}/dagRuns?limit=100")["dag_runs"]

    def tasks(self, run):
        return self.ask(f"dags/{run['dag_id']}/dagRuns/{run['dag_run_id']}/taskInstances")["task_instances"]

    def start(self, dag="guardian_ingest", **conf):
        return self.ask(f"dags/{dag}/dagRuns", "POST", logical_date=None, conf=conf)

    def again(self, run):
        return self.ask(f"dags/{run['dag_id']}/dagRuns/{run['dag_run_id']}")

    def finish(self, run):
        return until(lambda: (now := self.again(run))["state"] in ("success", "failed") and now)

    def settle(self):
        """Wait until every load has run, and the build after the last of them."""

        def quiet():
            loads, builds = self.runs(), self.runs("guardian_build")
            if not (loads and builds) or any(run["state"] in ("queued", "running") for run in loads + builds):
                return None
            events = self.ask("assets/events?source_dag_id=guardian_ingest&order_by=-timestamp")["asset_events"]
            return bool(events[0]["created_dagruns"]) and max(self.runs("guardian_build"), key=lambda r: r["run_after"])

        return self.finish(until(quiet))

    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)


def until(condition, seconds=900):
    start = time.monotonic()
    while not (outcome := condition()):
        waited = time.monotonic() - start
        assert waited < seconds, "timed out"
        time.sleep(min(3, 0.5 + waited / 20))  # Asking often takes a core from the work.
    return outcome


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def airflow_up():
    port = free_port()
    process = subprocess.Popen(
        [sys.executable, "-m", "guardian_rte", "up", "--port", str(port)],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"AIRFLOW__CORE__PARALLELISM": "4"},
    )
    family = []
    try:
        url, _, password = (process.stdout.readline().split()[-1] for _ in range(3))
        airflow = Airflow(url, password, process)
        yield airflow
        family = airflow.family()
    finally:
        process.send_signal(signal.SIGTERM)
        process.communicate(timeout=120)
    assert process.returncode == 0
    assert [p for p in family if p.is_running() and p.status() != psutil.STATUS_ZOMBIE] == []


def snapshot(settings, name="classic.xml"):
    path = settings.snapshots / (settings.snapshots / "LATEST").read_text().strip() / name
    return json.loads(path.read_bytes()) if name.endswith(".json") else path
