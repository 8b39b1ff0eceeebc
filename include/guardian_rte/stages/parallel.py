"""Building days on several cores, for the commands. Under Airflow, mapped tasks do this."""

import multiprocessing
import os
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from datetime import date
from functools import partial

import psutil
from psycopg2.extensions import make_dsn
from tqdm import tqdm

from guardian_rte.errors import Outage
from guardian_rte.settings import Settings
from guardian_rte.stages.editions import edition_named
from guardian_rte.store.database import Database, connect

# For each edition, the days that repay starting a process, and the memory that one needs.
_COSTS = {"classic": (5, 600e6), "curated": (1, 2e9)}
_MOST_WORKERS = 32  # Each holds a connection.


def usable_cores(settings: Settings) -> int:
    import joblib

    return settings.cores or int(joblib.cpu_count())  # It knows a container's limit.


def build(database: Database, settings: Settings, name: str) -> int:
    """Build every pending day of an edition. Gives how many were built."""
    days, (least_days, memory) = edition_named(name, database, settings).pending(database), _COSTS[name]
    cores = usable_cores(settings) if days else 1
    workers = min(cores, _MOST_WORKERS, len(days) // (least_days + 1), int(psutil.virtual_memory().available / memory))
    if workers < 2:
        return edition_named(name, database, settings, threads=cores).build(database, days)
    work = partial(_build_day, make_dsn(**database.parameters), settings, name, cores // workers)
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _end_with_the_parent)
    try:
        return sum(tqdm(pool.map(work, days), f"Building {name}", len(days), leave=False, unit=" days", disable=None))
    except BrokenProcessPool:
        raise Outage("A worker process was killed, perhaps for memory. The days built are kept: run again.") from None
    except BaseException:
        for child in multiprocessing.active_children():
            child.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _build_day(dsn: str, settings: Settings, name: str, threads: int, day: date) -> int:
    with connect(dsn) as database:
        return edition_named(name, database, settings, threads=threads).build(database, [day], quiet=True)


def _end_with_the_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    os.setpgid(0, 0)  # Ctrl-C then reaches the parent alone, which ends its workers quietly.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    threading.Thread(target=watch, daemon=True).start()
