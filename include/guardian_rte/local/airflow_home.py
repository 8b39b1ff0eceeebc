"""Airflow's configuration and database inside a guardian-rte home."""

import base64
import configparser
import importlib.util
import json
import os
import secrets
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from guardian_rte.errors import Failure
from guardian_rte.settings import Settings
from guardian_rte.store.database import connect, ensure_database
from guardian_rte.store.embedded import EmbeddedServer
from guardian_rte.store.schema import open_store

USER = "admin"
DEFAULT_PORT = 8080
_SECRETS = ("GUARDIAN_API_KEY", "GUARDIAN_RTE_DATABASE_URL")


@dataclass(frozen=True)
class AirflowHome:
    folder: Path
    environment: dict[str, str]

    @property
    def password(self) -> str:
        password: str = json.loads((self.folder / "passwords.json").read_text())[USER]
        return password

    def log(self, name: str) -> Path:
        return self.folder / f"{name}.log"

    def command(self, *arguments: str) -> list[str]:
        return [sys.executable, "-m", "airflow", *arguments]

    def provision(self, settings: Settings, *dag_ids: str) -> None:
        """Make Airflow's tables, connections and pools. Then run these DAGs once each, with no scheduler."""
        store = (
            settings.database_url.get_secret_value() if settings.database_url else EmbeddedServer(settings.home).url()
        )
        environment = self.environment | {"GUARDIAN_RTE_DATABASE_URL": store}
        if settings.api_key:
            environment["GUARDIAN_API_KEY"] = settings.api_key.get_secret_value()
        command = [sys.executable, "-m", "guardian_rte_airflow.provision", *dag_ids]
        with self.log("provision").open("w") as log:
            done = subprocess.run(command, env=environment, cwd=self.folder, stdout=log, stderr=subprocess.STDOUT)
        if done.returncode:
            raise Failure(f"Airflow failed. The cause is at the end of {log.name}")


def is_set_up(settings: Settings) -> bool:
    return (settings.home / "airflow" / "airflow.cfg").exists()


@contextmanager
def airflow_home(
    settings: Settings, port: int | None = None, inherited: Mapping[str, str] = os.environ
) -> Iterator[AirflowHome]:
    """Airflow's own tables are always in the embedded server, which runs meanwhile."""
    server, folder = EmbeddedServer(settings.home), settings.home / "airflow"
    with server.running(), open_store(settings):
        with connect(server.url()) as database:
            ensure_database(database, "airflow")
        folder.mkdir(mode=0o700, exist_ok=True)
        if not (passwords := folder / "passwords.json").exists():
            passwords.write_text(json.dumps({USER: secrets.token_urlsafe(12)}))
        fixed = _configure(folder, server.url("airflow"), port)
        environment = {name: value for name, value in inherited.items() if name not in _SECRETS}
        # Also as variables, or one meant for another Airflow would lead this one to that one's database.
        environment |= {f"AIRFLOW__{section}__{key}".upper(): value for (section, key), value in fixed.items()}
        environment |= {
            "AIRFLOW_HOME": str(folder),
            "AIRFLOW_CONFIG": str(folder / "airflow.cfg"),
            "GUARDIAN_RTE_HOME": str(settings.home),
            "GUARDIAN_API_URL": settings.api_url,
        }
        yield AirflowHome(folder, environment)


def _configure(folder: Path, url: str, port: int | None) -> dict[tuple[str, str], str]:
    """Write airflow.cfg, keeping the user's own changes to all but the options returned."""
    path = folder / "airflow.cfg"
    config = configparser.ConfigParser()
    config.read_dict(
        {
            "core": {
                "fernet_key": base64.urlsafe_b64encode(secrets.token_bytes(32)).decode(),
                "parallelism": str((os.cpu_count() or 1) + 4),
                "dags_are_paused_at_creation": "False",
            },
            "api": {"secret_key": secrets.token_urlsafe(32), "port": str(DEFAULT_PORT)},
            "api_auth": {"jwt_secret": secrets.token_urlsafe(64)},
            "workers": {"min_heartbeat_interval": "1"},  # Frees a finished task's slot sooner.
        }
    )
    config.read(path)
    port = port or config.getint("api", "port")
    dags = importlib.util.find_spec("guardian_rte_dags")
    assert dags
    assert dags.origin
    fixed = {
        ("core", "dags_folder"): str(Path(dags.origin).parent),
        ("core", "load_examples"): "False",
        ("core", "executor"): "LocalExecutor",
        ("core", "execution_api_server_url"): f"http://127.0.0.1:{port}/execution/",
        ("core", "simple_auth_manager_users"): f"{USER}:admin",
        ("core", "simple_auth_manager_passwords_file"): str(folder / "passwords.json"),
        ("database", "sql_alchemy_conn"): url.replace("postgresql:", "postgresql+psycopg:"),
        ("api", "host"): "127.0.0.1",
        ("api", "port"): str(port),
        ("api", "base_url"): f"http://127.0.0.1:{port}",
    }
    for (section, key), value in fixed.items():
        config.read_dict({section: {key: value.replace("%", "%%")}})
    # Replaced in one step, since Airflow may be reading it, and its keys cannot be made again.
    draft = path.with_suffix(f".{os.getpid()}")
    with draft.open("w") as file:
        config.write(file)
    draft.replace(path)
    return fixed
