"""Real data, a scratch store, and clocks that include Postgres."""

import bisect
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from guardian_rte.source.standin import Params, StandIn

MONTHS = ("2019-01", "2024-10")
SNAPSHOT, STORE = Path("build/benchmarks/snapshot"), Path("build/benchmarks/store.dump")
# A job, its target, and what was measured.
Row = tuple[str, str, str]

_WATCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6)
"""


class Run(NamedTuple):
    """`cpu` includes the home's Postgres, if it was running already. `megabytes` is the largest process's peak."""

    seconds: float
    cpu: float
    megabytes: float


def data_folder() -> Path:
    if folder := os.environ.get("GUARDIAN_RTE_TEST_DATA"):
        return Path(folder)
    print("Skipped: GUARDIAN_RTE_TEST_DATA does not name a folder of real data.", file=sys.stderr)
    sys.exit(0)


def months() -> list[Path]:
    return [data_folder() / "guardian" / f"{month}.jsonl.gz" for month in MONTHS]


@contextmanager
def scratch_home(**settings: str) -> Iterator[Path]:
    """Default settings in an empty home, whatever the user's own are. The API is nowhere until one is served."""
    for name in [name for name in os.environ if name.startswith("GUARDIAN_") and name != "GUARDIAN_RTE_TEST_DATA"]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(GUARDIAN_RTE_HOME=home, GUARDIAN_API_URL="http://127.0.0.1:9", **settings)
        yield Path(home)


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """For this process, and all that it starts meanwhile."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(before)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def command(*arguments: object, module: str = "guardian_rte") -> Run:
    # Started from a small process, since a child's peak counts its parent's memory at the fork.
    line = [sys.executable, "-S", "-c", _WATCH, sys.executable, "-m", module, *map(str, arguments)]
    before = _postgres_cpu()
    seconds, cpu, megabytes = map(float, subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout.split())
    time.sleep(0.2)  # Lets the server reap the connection, and so count its time.
    return Run(seconds, cpu + _postgres_cpu() - before, megabytes)


def _postgres_cpu() -> float:
    try:
        pid = Path(os.environ["GUARDIAN_RTE_HOME"], "postgres/data/postmaster.pid").read_text().split()[0]
        server = psutil.Process(int(pid))
        return sum(sum(process.cpu_times()[:4]) for process in (server, *server.children()))
    except FileNotFoundError, psutil.NoSuchProcess:
        return 0


class _Indexed(StandIn):
    """Answers a page by publication time without reading every result, so that it is not what gets measured."""

    def __init__(self, results: list[dict]) -> None:
        super().__init__(results)
        self._sorted = sorted(results, key=lambda result: result["webPublicationDate"])
        self._times = [result["webPublicationDate"] for result in self._sorted]

    def search(self, params: Params) -> dict[str, Any]:
        if "ids" in params:
            return StandIn(filter(None, map(self.results.get, params["ids"].split(",")))).search(params)
        # These results were never modified, so one order serves both clocks.
        first = bisect.bisect_left(self._times, params.get("from-date", ""))
        last = bisect.bisect_right(self._times, params.get("to-date", "9"))
        number, size = int(params.get("page", 1)), int(params["page-size"])
        places = range(first, last) if params.get("order-by") == "oldest" else range(last - 1, first - 1, -1)
        page = [self._sorted[place] for place in places[(number - 1) * size : number * size]]
        return StandIn(page).search({**params, "page": "1"}) | {"total": last - first, "currentPage": number}


@contextmanager
def serving(results: list[dict]) -> Iterator[None]:
    """A stand-in API with no rate limit, for the commands run meanwhile."""
    with _Indexed(results).serving() as url:
        limits = {"GUARDIAN_RTE_CALLS_PER_SECOND": "1000000", "GUARDIAN_RTE_CALLS_PER_DAY": "1000000"}
        os.environ.update(GUARDIAN_API_URL=url, GUARDIAN_API_KEY="stand-in-key", no_proxy="127.0.0.1", **limits)
        yield
