"""The services of docker-compose.yml, as processes on this machine."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from guardian_rte import downloads
from tests.dags.scheduler import free_port

PROJECT = Path(__file__).parents[2]


def program(name):
    return shutil.which(name) or downloads.install_program(name, downloads.cache() / name) / "bin" / name


def compose_config(folder, dotenv):
    folder.mkdir()
    shutil.copy(PROJECT / "docker-compose.yml", folder)
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in dotenv.items()))
    command = [program("docker-compose"), "config", "--format=json"]
    return subprocess.run(command, cwd=folder, env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)


def kill(process):
    """With its whole family, as when a container dies."""
    with suppress(psutil.NoSuchProcess):
        for member in [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                member.kill()
    process.wait()


@contextmanager
def running(command, log, environment):
    with log.open("w") as file:
        process = subprocess.Popen(command, env=environment, cwd=log.parent, stdout=file, stderr=subprocess.STDOUT)
    try:
        yield process
    finally:
        kill(process)


class Cluster(ExitStack):
    """Only what Docker and the image would give is changed: host names, ports and folders."""

    def __init__(self, folder, dotenv, airflow_url, articles_url):
        super().__init__()
        self.folder, self.port, self.redis_port = folder, free_port(), free_port()
        self.services = json.loads(compose_config(folder, dotenv).stdout)["services"]
        (folder / "secrets").mkdir()
        self.changes = {
            "$$": "$",
            "/secrets": f"{folder}/secrets",
            "postgresql+psycopg://guardian@postgres/airflow": airflow_url.replace("postgresql:", "postgresql+psycopg:"),
            "postgresql://guardian@postgres/articles": articles_url,
            "@redis:6379": f"@127.0.0.1:{self.redis_port}",
            "-p 6379": f"-p {self.redis_port}",
            "api-server:8080": f"127.0.0.1:{self.port}",
            "127.0.0.1:8080": f"127.0.0.1:{self.port}",
        }

    def start(self, service, host=None, *more):
        host = host or service
        command = [
            self._local(word).replace("/tmp/worker", f"{self.folder}/{host}")
            for word in self.services[service]["command"]
        ]
        return self.enter_context(
            running([*command, *more], self.folder / f"{host}.log", self._environment(service, host))
        )

    def healthy(self, service, host=None):
        kind, *test = map(self._local, self.services[service]["healthcheck"]["test"])
        command = ["sh", "-c", *test] if kind == "CMD-SHELL" else test
        return not subprocess.run(
            command, env=self._environment(service, host or service), capture_output=True
        ).returncode

    def _local(self, text):
        for old, new in self.changes.items():
            text = text.replace(old, new)
        return text

    def _environment(self, service, host):
        folders = [Path(sys.executable).parent, Path(program("redis-server")).parent, os.environ["PATH"]]
        return {
            **{name: value for name, value in os.environ.items() if not name.startswith("GUARDIAN_")},
            **{name: self._local(value) for name, value in self.services[service].get("environment", {}).items()},
            "PATH": os.pathsep.join(map(str, folders)),
            "HOSTNAME": host,
            "GUARDIAN_RTE_HOME": str(self.folder / "data"),
            "AIRFLOW_HOME": str(self.folder / "airflow"),
            "AIRFLOW__CORE__DAGS_FOLDER": str(PROJECT / "dags"),
            "AIRFLOW__API__HOST": "127.0.0.1",
            "AIRFLOW__API__PORT": str(self.port),
        }
