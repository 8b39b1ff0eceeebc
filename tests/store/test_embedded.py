import os
import subprocess
import sys

import psutil
import pytest

from guardian_rte.store import programs
from guardian_rte.store.database import connect
from guardian_rte.store.embedded import EmbeddedServer


def postmaster(home):
    path = home / "postgres/data/postmaster.pid"
    return psutil.Process(int(path.read_text().split()[0])) if path.exists() else None


def test_the_last_user_stops_a_private_server_in_an_awkward_home(tmp_path):
    home = tmp_path / "a home with spaces, 100% ünicode" / ("long" * 30)
    tmp_path.chmod(0o700)
    with EmbeddedServer(home).running():
        with EmbeddedServer(home).running():
            pass
        assert postmaster(home).uids().effective != 0
        with connect(EmbeddedServer(home).url()) as database:
            assert database.value("SHOW listen_addresses") == ""
        assert EmbeddedServer(home).sockets.stat().st_mode & 0o077 == 0
    assert postmaster(home) is None
    assert tmp_path.stat().st_mode & 0o777 == 0o700


def test_a_server_left_by_a_killed_process_is_taken_over(tmp_path):
    script = f"""
import os, pathlib
from guardian_rte.store.embedded import EmbeddedServer
with EmbeddedServer(pathlib.Path({str(tmp_path)!r})).running():
    os.kill(os.getpid(), 9)
"""
    subprocess.run([sys.executable, "-c", script])
    left = postmaster(tmp_path)
    with EmbeddedServer(tmp_path).running():
        assert postmaster(tmp_path) == left
    assert postmaster(tmp_path) is None


def test_a_server_that_was_killed_itself_starts_again_with_its_data(tmp_path):
    server = EmbeddedServer(tmp_path)
    with server.running():
        with connect(server.url()) as database:
            database.rows("CREATE TABLE public.kept AS SELECT 7 AS n")
        family = [postmaster(tmp_path), *postmaster(tmp_path).children()]
        for process in family:
            process.kill()
        psutil.wait_procs(family, timeout=10)
    with server.running(), connect(server.url()) as database:
        assert database.value("SELECT n FROM public.kept") == 7


@pytest.mark.slow
def test_postgres_is_downloaded_when_none_is_installed(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "_PLACES", ())
    monkeypatch.setenv("PATH", os.defpath)
    server = EmbeddedServer(tmp_path)
    with server.running(), connect(server.url()) as database:
        assert database.link.server_version // 10_000 == programs.SUPPORTED[-1]
