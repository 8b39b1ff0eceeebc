"""Real data, a scratch store, and a CPU clock that includes Postgres."""

import os
import resource
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

MONTHS = ("2019-01", "2024-10")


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


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def postgres_cpu(home: Path) -> float:
    """The running embedded server's CPU seconds, with those of its finished connections."""
    import psutil

    server = psutil.Process(int((home / "postgres/data/postmaster.pid").read_text().split()[0]))
    times = [process.cpu_times() for process in (server, *server.children())]
    return sum(t.user + t.system + t.children_user + t.children_system for t in times)
