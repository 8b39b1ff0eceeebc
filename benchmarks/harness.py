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
from typing import NamedTuple

import psutil

MONTHS = ("2019-01", "2024-10")
SNAPSHOTS = Path("build/benchmarks")
SNAPSHOT = Path("build/benchmarks/snapshot")
_WATCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6)
"""


def data_folder() -> Path:
    if folder := os.environ.get("GUARDIAN_RTE_TEST_DATA"):
        return Path(folder)
    print("Skipped: GUARDIAN_RTE_TEST_DATA does not name a folder of real data.", file=sys.stderr)
    sys.exit(0)


def months() -> list[Path]:
    return [data_folder() / "guardian" / f"{month}.jsonl.gz" for month in MONTHS]


def dumps() -> list[Path]:
    """The files named on the command line, or else the two months."""
    return [Path(name) for name in sys.argv[1:]] or months()


@contextmanager
def scratch_home(**settings: str) -> Iterator[Path]:
    """Default settings in an empty home, whatever the user's own are."""
    for name in [name for name in os.environ if name.startswith("GUARDIAN_") and name != "GUARDIAN_RTE_TEST_DATA"]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(GUARDIAN_RTE_HOME=home, **settings)
        yield Path(home)


class Run(NamedTuple):
    seconds: float
    megabytes: float


def command(*arguments: object) -> Run:
    """Its wall time, and the peak memory of its largest process."""
    # Started from a small process, since a child's peak counts its parent's memory at the fork.
    line = [sys.executable, "-S", "-c", _WATCH, sys.executable, "-m", "guardian_rte", *map(str, arguments)]
    return Run(*map(float, subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout.split()))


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
