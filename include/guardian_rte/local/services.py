"""Running Airflow's components on loopback."""

import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil
import requests
from filelock import FileLock, Timeout

from guardian_rte.errors import Failure
from guardian_rte.local.airflow_home import AirflowHome, airflow_home
from guardian_rte.settings import Settings
from guardian_rte.source.client import require_key
from guardian_rte.store.embedded import EmbeddedServer

_START_SECONDS = 300


@dataclass(frozen=True)
class Services:
    home: AirflowHome
    url: str
    processes: dict[str, subprocess.Popen[bytes]]

    def start(self, name: str, *arguments: str) -> None:
        with self.home.log(name).open("a") as log:
            self.processes[name] = subprocess.Popen(
                self.home.command(name, *arguments),
                env=self.home.environment,
                cwd=self.home.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    def check(self) -> None:
        for name, process in self.processes.items():
            if process.poll() is not None:
                raise Failure(f"Airflow's {name} stopped. The cause is at the end of {self.home.log(name)}")

    def wait_for(self, component: str) -> None:
        deadline = time.monotonic() + _START_SECONDS
        with requests.Session() as session:
            session.trust_env = False  # A proxy cannot reach loopback.
            while time.monotonic() < deadline:
                self.check()
                with suppress(requests.RequestException, KeyError):
                    health = session.get(f"{self.url}/api/v2/monitor/health", timeout=5).json()
                    if health[component]["status"] == "healthy":
                        return
                time.sleep(0.25)
        raise Failure(f"Airflow did not start in {_START_SECONDS} seconds. See the logs in {self.home.folder}")

    def stop(self) -> None:
        family = []
        for process in self.processes.values():
            if process.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    family += [
                        psutil.Process(process.pid),
                        *psutil.Process(process.pid).children(recursive=True),
                    ]
        for end in (psutil.Process.terminate, psutil.Process.kill):
            for member in family:
                with suppress(psutil.NoSuchProcess):
                    end(member)
            _, family = psutil.wait_procs(family, timeout=10)
        for process in self.processes.values():
            process.wait()


@contextmanager
def running_airflow(settings: Settings, port: int) -> Iterator[Services]:
    require_key(settings)
    with (
        EmbeddedServer(settings.home).running(),
        _only_one(settings, port),
        airflow_home(settings, port) as home,
    ):
        home.provision(settings)
        services = Services(home, f"http://127.0.0.1:{port}", {})
        try:
            services.start("api-server")
            services.start("dag-processor")
            # Tasks fail unless the API server is there when they start.
            services.wait_for("metadatabase")
            services.start("scheduler", "--skip-serve-logs")  # The log server would listen on every interface.
            services.wait_for("scheduler")
            yield services
        finally:
            services.stop()


@contextmanager
def _only_one(settings: Settings, port: int) -> Iterator[None]:
    try:
        held = FileLock(settings.home / "up.lock").acquire(blocking=False)
    except Timeout:
        raise Failure(f"`guardian-rte up` is already running for {settings.home}.") from None
    with held:
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            raise Failure(f"Port {port} is not free. Choose another with --port.") from None
        yield
