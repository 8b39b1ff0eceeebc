"""Finding Postgres's own programs: those installed first, else conda-forge's."""

import os
import pwd
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from platformdirs import site_cache_path

from guardian_rte import downloads

SUPPORTED = range(15, 19)
_PLACES = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql@*/bin")


def server_account() -> dict[str, Any]:
    """Arguments for `subprocess` that give up root, which Postgres refuses to run as."""
    if os.geteuid():
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def find_programs(major: int | None = None) -> Path:
    """The folder of programs of one major version, or of any supported one."""
    on_path = shutil.which("initdb")
    folders = [Path(on_path).resolve().parent] if on_path else []
    folders += sorted((folder for place in _PLACES for folder in Path("/").glob(place)), reverse=True)
    for folder in folders:
        if _major(folder) in ([major] if major else SUPPORTED):
            return folder
    major = major or SUPPORTED[-1]
    # Root's own cache is closed to the account that runs the server.
    cache = downloads.cache() if os.geteuid() else site_cache_path("guardian-rte")
    umask = os.umask(0o022)
    try:
        return downloads.install_program(f"postgresql={major}", cache / f"postgresql-{major}") / "bin"
    finally:
        os.umask(umask)


def _major(folder: Path) -> int | None:
    try:
        asked = subprocess.run(
            [folder / "postgres", "--version"], capture_output=True, text=True, cwd="/", **server_account()
        )
    except OSError:
        return None
    version = re.search(r"\d+", asked.stdout)
    return int(version[0]) if version else None
