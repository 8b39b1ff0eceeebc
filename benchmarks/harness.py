"""Real data, a scratch store, and a CPU clock that includes Postgres."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

MONTHS = ("2019-01", "2024-10")
SNAPSHOTS = Path("build/benchmarks")


def data_folder() -> Path:
    if folder := os.environ.get("GUARDIAN_RTE_TEST_DATA"):
        return Path(folder)
    print("Skipped: GUARDIAN_RTE_TEST_DATA does not name a folder of real data.", file=sys.stderr)
    sys.exit(0)


def dumps() -> list[Path]:
    """The files named on the command line, or else the two months."""
    return [Path(name) for name in sys.argv[1:]] or [data_folder() / "guardian" / f"{m}.jsonl.gz" for m in MONTHS]


@contextmanager
def scratch_home() -> Iterator[Path]:
    """Default settings in an empty home, whatever the user's own are."""
    for name in [name for name in os.environ if name.startswith("GUARDIAN_") and name != "GUARDIAN_RTE_TEST_DATA"]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as home:
        os.environ["GUARDIAN_RTE_HOME"] = home
        yield Path(home)


def command(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "guardian_rte", *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def cpu_seconds(home: Path, *arguments: object) -> float:
    """The CPU time of a whole command, and of the home's running Postgres meanwhile."""
    start = _cpu(home)
    command(*arguments)
    time.sleep(0.5)  # Lets the server reap the connection, and so count its time.
    return _cpu(home) - start


def _cpu(home: Path) -> float:
    server = psutil.Process(int((home / "postgres/data/postmaster.pid").read_text().split()[0]))
    times = [process.cpu_times() for process in (server, *server.children())]
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return children.ru_utime + children.ru_stime + sum(sum(t[:4]) for t in times)
