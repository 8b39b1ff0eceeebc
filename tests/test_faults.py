"""Every fault at once, then recovery. The dataset must equal that of a run that met none."""

import importlib
import itertools
import json
import multiprocessing
import os
import random
import resource
import signal
import threading
import time
from collections import Counter
from dataclasses import replace

import pytest

from guardian_rte.days import DayRange, timestamp
from guardian_rte.errors import Failure
from guardian_rte.snapshot import files
from guardian_rte.snapshot.shelf import Shelf
from guardian_rte.source.standin import Reply, StandIn
from guardian_rte.stages.extract import extract
from guardian_rte.stages.importing import import_dumps
from guardian_rte.stages.ingest import ingest_days, ingest_news
from guardian_rte.stages.publish import publish
from guardian_rte.store import scans
from guardian_rte.store.database import Database
from guardian_rte.store.schema import open_store
from guardian_rte.text.model import entity_recogniser
from tests.conftest import dataset, next_quota_day, stored_ids, with_settings
from tests.fiction import DAY, HOUR, SECOND, START, edited, name, result

QUICK, ALL = 3, 200
API_FAULTS = ("429", "5xx", "timeout", "cut", "short page", "edit")
CRASHED, FAILED = 3, 1
TIMEOUT = 0.3


class World:
    """The Guardian's side: its clock, its articles, and the faults of its API."""

    def __init__(self, api, seed):
        self.api, self.random, self.lock = api, random.Random(seed), threading.Lock()
        self.clock, self.met, self.moved = START + 3 * DAY, Counter(), set()
        self.forced = self.random.sample(API_FAULTS, len(API_FAULTS))
        crowded = START + self.random.randrange(3 * 24) * HOUR
        for n in range(1300):
            published = crowded if n % 5 == 0 else START + (1 + self.random.randrange(3 * 24 * 6 - 1)) * HOUR / 6
            api.add(result(n, published, prose=n % 20 < 1 + n % 2))

    def interfere(self, params):
        with self.lock:
            if self.random.random() > 0.3:
                return None
            fault = self.forced.pop() if self.forced else self.random.choices(API_FAULTS, (4, 4, 1, 4, 4, 8))[0]
            self.met[fault] += 1
            if fault == "edit":
                return self.edit()
        if fault == "429":
            return Reply(429, b'{"message": "API rate limit exceeded"}', {"Retry-After": "0"})
        if fault == "5xx":
            return Reply(503, b"<html><h1>Service unavailable</h1></html>")
        whole = StandIn.answer(self.api, "/search", params)
        if fault == "timeout":
            time.sleep(TIMEOUT * 1.2)
            return whole
        if fault == "cut":
            return replace(
                whole, body=whole.body[: len(whole.body) // 2], headers={"Content-Length": str(len(whole.body))}
            )
        reply = json.loads(whole.body)
        reply["response"].get("results", [])[-1:] = []
        return replace(whole, body=json.dumps(reply).encode())

    def edit(self):
        self.clock += SECOND
        target = self.random.choice([r for r in self.api.results.values() if "<p>" in r["fields"]["body"]])
        day = self.random.choice([None, START + self.random.randrange(1, 72) * HOUR])
        self.api.add(edited(target, self.clock, published=day, headline=f"{target['webTitle']} at {self.clock:%H%M%S}"))
        self.moved.add(target["id"])

    def a_busy_day(self):
        """1,000 items modified in one second and 300 around it, a backdated article, and the day's news."""
        with self.lock:
            for n, old in enumerate(self.random.sample(list(self.api.results.values()), 1300)):
                when = self.clock + (HOUR if n < 1000 else n * 7 * SECOND)
                self.api.add(edited(old, when, **({"byline": "Corrected"} if n % 9 == 0 else {})))
            self.api.add(result(2000, START + HOUR, modified=self.clock + 2 * HOUR))
            self.moved.add(name(2000))
            self.api.add(*(result(2001 + n, self.clock + (n + 1) * HOUR) for n in range(9)))
            self.clock += DAY


def in_a_process(settings, stage, *, at=None, fault=None):
    """Starts a stage. `fault` strikes at its `at`-th statement or flush to disk."""

    def run():
        steps = itertools.count(1)

        def counted(function):
            def call(*arguments):
                if next(steps) == at:
                    fault()
                return function(*arguments)

            return call

        status = CRASHED
        try:
            with open_store(settings) as store:
                Database.rows, os.fsync = counted(Database.rows), counted(os.fsync)
                stage(store)
            status = 0
        except Failure:
            status = FAILED
        except BaseException as error:
            print(repr(error), flush=True)
        os._exit(status)

    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    return process


def finish(*processes):
    for process in processes:
        process.join(120)
        process.kill()
    statuses = [process.exitcode for process in processes]
    assert set(statuses) <= {0, FAILED, -signal.SIGKILL}
    return statuses


def kill_9():
    os.kill(os.getpid(), signal.SIGKILL)


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))


def check_promises(settings, world):
    with open_store(settings) as store:
        watermark, stored = scans.watermark(store), stored_ids(store)
    if watermark and watermark > START:
        passed = {r["id"] for r in list(world.api.results.values()) if r["webPublicationDate"] <= timestamp(watermark)}
        assert passed - world.moved <= stored
    shelf = Shelf(settings.snapshots)
    assert shelf.latest() in (None, *shelf.versions())
    for folder in (shelf.folder / version for version in shelf.versions()):
        listed = dict(line.split()[::-1] for line in (folder / "SHA256SUMS").read_text().splitlines())
        assert listed == files.checksums(folder)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("seed", [pytest.param(n, marks=[pytest.mark.slow] * (n >= QUICK)) for n in range(ALL)])
def test_the_dataset_survives_every_fault(seed, settings, api, server, elsewhere, tmp_path):
    entity_recogniser()  # Loaded once, before forking, as is scikit-learn for the audit.
    importlib.import_module("guardian_rte.quality.shortcuts")
    world, choose = World(api, seed), random.Random(-seed - 1)
    api.interfere = world.interfere
    # Edits get 8 calls a day, which is less than the flood needs.
    settings = with_settings(settings, calls_per_day=40, timeout_seconds=TIMEOUT)
    dump = tmp_path / "old-dump.jsonl"
    dump.write_text("\n".join(map(json.dumps, choose.sample(list(api.results.values()), 150))))
    days = DayRange(START.date(), (START + choose.randrange(3) * DAY).date())
    stages = {
        "news": lambda store: ingest_news(store, settings, world.clock),
        "range": lambda store: ingest_days(store, settings, days, world.clock),
        "import": lambda store: import_dumps(store, [dump]),
        "extract": lambda store: extract(store, settings),
        "publish": lambda store: publish(store, settings, force=True),
    }

    def tomorrow():
        with open_store(settings) as store:
            next_quota_day(store)
        world.clock += 60 * SECOND

    def kill_in(stage):
        at = choose.randrange(1, {"import": 14, "extract": 40, "publish": 45}.get(stage, 200))
        # A stage may end before that step. It is then killed earlier in its next run.
        while finish(in_a_process(settings, stages[stage], at=at, fault=kill_9)) != [-signal.SIGKILL]:
            at = max(1, at // 2)
        check_promises(settings, world)

    def restart_postgres():
        server.stop("immediate")
        server.start()

    for stage in ("news", "import", "range", "extract"):
        kill_in(stage)
    tomorrow()
    finish(*(in_a_process(settings, stages[s]) for s in ("news", "news", "range", "extract", "publish")))
    check_promises(settings, world)

    world.a_busy_day()
    tomorrow()
    victim = stages[choose.choice(["news", "range", "publish"])]
    assert finish(in_a_process(settings, victim, at=choose.randrange(1, 12), fault=restart_postgres)) == [FAILED]
    for stage in ("news", "publish"):
        kill_in(stage)
    assert finish(in_a_process(settings, stages["publish"], at=1, fault=fill_the_disk)) == [FAILED]
    for _ in range(20):
        tomorrow()
        finish(*(in_a_process(settings, stages[s]) for s in choose.sample(list(stages), 2)))
        check_promises(settings, world)
        if not world.forced:
            break
    assert set(world.met) == set(API_FAULTS)

    # Recovery is only the nightly run: no refetch may hide what a fault lost.
    del api.interfere
    settings = with_settings(settings, timeout_seconds=60, recheck_calls=0)
    with open_store(settings) as store:
        for _ in range(30):
            tomorrow()
            if not ingest_news(store, settings, world.clock).remarks:
                break
        clean, clean_settings = elsewhere()
        ingest_news(clean, with_settings(clean_settings, calls_per_day=500), world.clock)
        contents = "SELECT id, day, encode(hash, 'hex'), withdrawn_at FROM articles ORDER BY id"
        assert store.rows(contents) == clean.rows(contents)
        assert len(stored_ids(store)) == 1310
        recovered = dataset(store, settings)
        assert recovered == dataset(clean, clean_settings)
        assert recovered.count(b"<pair ") > 200
    assert not list(settings.snapshots.glob(".draft-*"))
