"""Makes the passwords and keys of docker-compose.yml, once: `python -m guardian_rte_airflow.compose_secrets FOLDER`."""

import base64
import os
import secrets
import sys
from pathlib import Path


def make(folder: Path) -> None:
    def write(name: str, text: str, mode: int = 0o644) -> None:
        # Readable by the other containers' users. Only the containers mount the volume.
        draft = folder / f".{name}"
        draft.touch(mode)
        draft.write_text(text)
        draft.replace(folder / name)

    for name, variable in (
        ("postgres", "POSTGRES_PASSWORD"),
        ("redis", ""),
        ("secret_key", "AIRFLOW_SECRET_KEY"),
        ("fernet_key", "AIRFLOW_FERNET_KEY"),
    ):
        if not (folder / name).exists():
            made = base64.urlsafe_b64encode(os.urandom(32)).decode() if name == "fernet_key" else secrets.token_hex(32)
            write(name, os.environ.get(variable) or made)
    password = (folder / "postgres").read_text().replace("\\", "\\\\").replace(":", "\\:")
    write("pgpass", f"*:*:*:guardian:{password}\n", 0o600)  # libpq ignores one that others can read.
    write("redis.conf", f"requirepass {(folder / 'redis').read_text()}\nappendonly yes\n")


if __name__ == "__main__":
    make(Path(sys.argv[1]))
