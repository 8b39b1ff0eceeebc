"""The seven guarantees of docs/design.md, each under its own name."""

import json
import logging
import random
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote, quote_plus

import pytest

from guardian_rte.days import DayRange, timestamp
from guardian_rte.errors import Outage, OutOfQuota
from guardian_rte.snapshot import files
from guardian_rte.snapshot.shelf import Shelf
from guardian_rte.source.standin import Reply
from guardian_rte.stages.editions import pending_days
from guardian_rte.stages.explain import explain
from guardian_rte.stages.extract import extract
from guardian_rte.stages.ingest import ingest_days, ingest_news
from guardian_rte.stages.publish import publish
from guardian_rte.store import builds, scans
from guardian_rte.store.database import connect
from guardian_rte.store.schema import open_store
from tests.conftest import KEY, cli, dataset, everything_in, next_quota_day, stored_ids, with_settings
from tests.fiction import DAY, HOUR, SECOND, START, edited, name, result, week

PASSWORD = "planted-database-password"


def test_complete(store, settings, api):
    results = [result(n, START + (n // 7 + 1) * 1500 * SECOND, prose=False) for n in range(900)]
    results += [result(n, START + DAY + HOUR, prose=False) for n in range(900, 1350)]
    api.add(*results)
    settings, marks = with_settings(settings, calls_per_day=1), []
    for _ in range(100):
        try:
            ingest_news(store, settings, START + 3 * DAY)
            break
        except OutOfQuota:
            marks.append(scans.watermark(store))
            passed = {r["id"] for r in results if r["webPublicationDate"] <= timestamp(marks[-1])}
            assert passed <= stored_ids(store)
            assert all(day < (marks[-1] + SECOND).date() for day in scans.complete_days(store))
            next_quota_day(store)
    assert len(set(marks)) > 2
    assert marks == sorted(marks)
    assert stored_ids(store) == set(api.results)
    assert scans.complete_days(store) == [(START + n * DAY).date() for n in range(3)]


def test_idempotent(store, settings, api, elsewhere, load):
    api.add(*week())

    def stages(kind):
        with open_store(settings) as own:
            if kind == "news":
                ingest_news(own, settings, START + 3 * DAY)
            else:
                ingest_days(own, settings, DayRange(START.date(), (START + 2 * DAY).date()))
            extract(own, settings)
            return publish(own, settings)

    with ThreadPoolExecutor(4) as pool:
        published = list(pool.map(stages, ["news", "range"] * 2))
    assert sum(snapshot.is_new for snapshot in published) == 1
    other, other_settings = elsewhere()
    load(week(), into=other)
    assert dataset(store, settings) == dataset(other, other_settings)


def test_incremental(store, settings, load):
    load(results := week())
    assert extract(store, settings) == 3
    assert extract(store, settings) == 0
    load([edited(results[7], START + 9 * DAY)])
    assert pending_days(store, settings) == []
    load([edited(results[7], START + 10 * DAY, headline="Ferry firm in Germany cancels its paper boats")])
    assert pending_days(store, settings) == [(START + DAY).date()]
    assert extract(store, settings) == 1
    assert len(pending_days(store, with_settings(settings, min_characters=31))) == 3
    assert pending_days(store, with_settings(settings, calls_per_day=9)) == []


def test_deterministic(store, settings, elsewhere, load):
    results = week()
    copies = [
        *results,
        *(
            edited(r, START + 9 * DAY, headline=f"{r['webTitle']} {word}")
            for r in results[::3]
            for word in ("again", "anew")
        ),
    ]
    load(copies)
    other, other_settings = elsewhere()
    random.Random(1).shuffle(copies)
    for start in range(0, len(copies), 7):
        load(copies[start : start + 7], into=other)
        extract(other, other_settings, pending_days(other, other_settings)[::-1])
    assert dataset(store, settings) == dataset(other, other_settings)


def test_atomic(store, settings, elsewhere, load, monkeypatch):
    load(week())
    other, other_settings = elsewhere()
    load(week(), into=other)
    shelf, read = Shelf(settings.snapshots), builds.published_pairs

    def read_while_others_write(database, edition):
        assert shelf.versions() == []
        with open_store(settings) as writer:
            load([result(100)], into=writer)
            extract(writer, with_settings(settings, max_characters=40))
        return read(database, edition)

    with monkeypatch.context() as patch:
        patch.setattr(builds, "published_pairs", read_while_others_write)
        first = dataset(store, settings)
    assert first == dataset(other, other_settings)
    assert dataset(store, settings) != first
    assert not publish(store, settings).is_new
    assert (shelf.folder / shelf.versions()[0] / "classic.xml").read_bytes() == first
    assert len(shelf.versions()) == 2


def test_explained(store, settings, load):
    repeat = result(1, START + 2 * DAY) | {"id": "fictional/repeat"}
    odd = [result(50, prose=False), result(51, legallySensitive="true"), result(52, headline="Too short"), repeat]
    load([*week(), *odd, result(53) | {"type": "liveblog"}, result(54) | {"webPublicationDate": "soon"}])
    manifest = files.read_manifest(publish(store, settings).path)
    funnel = manifest["funnel"]["classic"]
    assert funnel["results"] == {"in": 24, "dropped": {"no_date": 1, "not_an_article": 1}, "out": 22}
    assert funnel["articles"] == {"in": 22, "dropped": {"legally_sensitive": 1, "no_prose": 1}, "out": 20}
    assert funnel["TRUE"]["in"] == 20
    assert funnel["TRUE"]["dropped"]["too_short"] == 1
    for label in ("TRUE", "FALSE"):
        step = funnel[label]
        assert step["in"] - sum(step["dropped"].values()) == step["out"] == manifest["counts"]["classic"][label]
    assert explain(store, settings, name(51)).reason == "legally_sensitive"
    assert explain(store, settings, name(54)).reason == "no_date"
    assert explain(store, settings, name(52)).candidates["classic"][0].reason == "too_short"
    assert (
        explain(store, settings, "https://example.org/fictional/repeat").candidates["classic"][0].reason == "repeated"
    )


def secrets_in(text):
    return [form for form in (KEY, quote(KEY), quote_plus(KEY), PASSWORD) if form in text]


def _echo(status):
    return lambda params: Reply(status, json.dumps({"message": f"{params} {quote_plus(params['api-key'])}"}).encode())


API_FAILURES = [
    *map(_echo, (200, 302, 400, 401, 403, 404, 429, 500)),
    lambda _: Reply(200, b"{", {"Content-Length": "99"}),
    lambda _: Reply(200, b"not gzip", {"Content-Encoding": "gzip"}),
    lambda _: Reply(200, b"", {"Broken header": "\r\nno colon"}),
]


@pytest.mark.parametrize("failure", API_FAILURES)
def test_private_in_exceptions_and_debug_logs(store, settings, api, caplog, failure):
    api.interfere = failure
    with caplog.at_level(logging.DEBUG), pytest.raises(Exception, match=r"API|search") as raised:
        ingest_news(store, settings)
    error, chain = raised.value, []
    while error:
        chain.append(repr(error))
        error = error.__cause__ or error.__context__
    assert "api-key=***" in caplog.text
    assert secrets_in(caplog.text + "".join(chain)) == []


def test_private(settings, api, environment, tmp_path):
    api.add(*week())
    url = settings.database_url.get_secret_value().replace("guardian@", f"guardian:{PASSWORD}@")
    environment.setenv("GUARDIAN_RTE_DATABASE_URL", url)
    runs = [cli("run"), cli("status"), cli("doctor"), cli("backup", tmp_path / "backup")]
    runs.append(cli("restore", __file__, "--replace", status=1))
    runs.append(cli("ingest", status=1, GUARDIAN_API_URL="http://127.0.0.1:1"))
    runs.append(cli("ingest", status=2, GUARDIAN_API_URL=f"{api.url}/search?api-key={KEY}"))
    runs.append(cli("ingest", status=75, GUARDIAN_RTE_CALLS_PER_DAY=1))
    for wrong in (
        url.replace("/test_", "/absent_"),
        f"postgresql://user:{PASSWORD}@127.0.0.1:1/db",
        f"postgresql://user:{PASSWORD}/x@127.0.0.1:1/db",
        f"postgresql://user:x@{PASSWORD}@127.0.0.1:1/db",
        f"postgresql://user:{PASSWORD}%zz@127.0.0.1:1/db",
        f"postgresql://me@site:{PASSWORD}@127.0.0.1:1/db",
        f"postgresql://user:{PASSWORD}/db",
        f"mysql://user:{PASSWORD}@127.0.0.1:1/db",
    ):
        runs.append(cli("status", status=1, GUARDIAN_RTE_DATABASE_URL=wrong))
    api.interfere = _echo(403)
    runs += [cli("run", status=1), cli("doctor", status=1)]
    on_disk = [path.read_text("latin-1") for path in settings.home.rglob("*") if path.is_file()]
    assert len(on_disk) > 3
    assert secrets_in("".join([*(run.stdout + run.stderr for run in runs), *on_disk, everything_in(url)])) == []


def test_a_lost_connection_is_an_outage_and_not_a_crash(settings):
    with pytest.raises(Outage, match="not available"), connect(settings.database_url.get_secret_value()) as database:
        database.rows("SELECT pg_terminate_backend(pg_backend_pid())")
