"""A private Postgres server for one home. The first process to need it starts it, and the last stops it."""

import fcntl
import hashlib
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock

from guardian_rte.errors import Failure
from guardian_rte.store.programs import find_programs, server_account

_ROLE = "guardian"
_OPTIONS = "-c listen_addresses='' -c unix_socket_permissions=0700 -c max_wal_size=2GB -c log_min_error_statement=panic"


class EmbeddedServer:
    def __init__(self, home: Path) -> None:
        self._folder = home / "postgres"
        # A socket's path is limited to about 100 bytes, which a home's path may exceed.
        name = hashlib.sha256(bytes(self._folder)).hexdigest()[:16]
        self.sockets = Path(f"/tmp/guardian-rte-{os.geteuid()}-{name}")

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://{_ROLE}@/{database}?host={quote(str(self.sockets))}&port=5432"

    @contextmanager
    def running(self) -> Iterator[None]:
        try:
            self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o700, exist_ok=True)
            users = (self._folder / "users.lock").open("a")
        except OSError as error:
            raise Failure(
                f"Cannot write in {self._folder.parent} ({error.strerror}). Set GUARDIAN_RTE_HOME to a folder of yours."
            ) from None
        control = FileLock(self._folder / "control.lock")
        with users:
            with control:
                # The kernel drops this lock with its process, so a killed user is not counted for ever.
                fcntl.flock(users, fcntl.LOCK_SH)
                self.start()
            try:
                yield
            finally:
                with control, suppress(BlockingIOError):
                    fcntl.flock(users, fcntl.LOCK_UN)
                    fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    self.stop()
                    fcntl.flock(users, fcntl.LOCK_UN)

    def start(self) -> None:
        if self._is_up():
            return
        self._own(self._folder)
        self._own(self.sockets)
        if not (self._folder / "data").exists():
            # Made under another name, so that an interrupted start leaves no half-made data folder.
            draft = f"draft-{os.getpid()}"
            for leftover in self._folder.glob("draft-*"):
                shutil.rmtree(leftover, ignore_errors=True)
            self._own(self._folder / draft)
            self._run("initdb", draft, "-U", _ROLE, "--auth=trust", "--encoding=UTF8", "--locale=C")
            (self._folder / draft).rename(self._folder / "data")
        self._run("pg_ctl", "data", "start", "--timeout=600", "-o", f"{_OPTIONS} -p 5432 -k {self.sockets}")

    def stop(self, mode: str = "fast") -> None:
        if self._is_up():
            self._run("pg_ctl", "data", "stop", "--timeout=600", f"--mode={mode}")
        with suppress(OSError):
            self.sockets.rmdir()

    def _is_up(self) -> bool:
        if not (self._folder / "data" / "postmaster.pid").exists():
            return False
        return self._run("pg_ctl", "data", "status", check=False) == 0

    @cached_property
    def _programs(self) -> Path:
        version = self._folder / "data" / "PG_VERSION"
        return find_programs(int(version.read_text()) if version.exists() else None)

    def _own(self, folder: Path) -> None:
        account = server_account()
        folder.mkdir(mode=0o700, exist_ok=True)
        if folder.lstat().st_uid not in (os.geteuid(), account.get("user")):
            raise Failure(f"{folder} belongs to another user. Run as that user, or set another GUARDIAN_RTE_HOME.")
        if account:
            os.chown(folder, account["user"], account["group"], follow_symlinks=False)

    def _run(self, program: str, data: str, *arguments: str, check: bool = True) -> int:
        account, log = server_account(), self._folder / "server.log"
        handle = os.open(self._folder, os.O_RDONLY)
        # An inherited handle lets the server's account into this one folder, and opens up none above it.
        folder = Path(f"/proc/self/fd/{handle}") if account else self._folder
        try:
            with log.open("a") as output:
                status = subprocess.run(
                    [self._programs / program, "-D", folder / data, *arguments],
                    stdin=subprocess.DEVNULL,
                    stdout=output if check else subprocess.DEVNULL,
                    stderr=subprocess.STDOUT,
                    cwd="/",
                    env={"PATH": os.defpath, "LC_ALL": "C"},
                    pass_fds=[handle],
                    start_new_session=True,
                    **account,
                ).returncode
        finally:
            os.close(handle)
        if status and check:
            tail = "\n".join(log.read_text(errors="replace").splitlines()[-5:])
            raise Failure(f"The embedded Postgres failed ({program}). The end of {log}:\n{tail}")
        return status
