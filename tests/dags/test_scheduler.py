"""The DAGs under a real scheduler."""

import time
from itertools import pairwise

import nltk
import psutil
import pytest
from nltk.corpus.reader import RTECorpusReader

from guardian_rte.days import midnight, now
from guardian_rte.source.standin import Reply
from guardian_rte.store import scans
from guardian_rte.store.embedded import EmbeddedServer
from tests.conftest import KEY, cli, dataset, everything_in, real_results, stored_ids
from tests.dags.scheduler import airflow_up, snapshot, until
from tests.fiction import DAY, START, edited, name, result, week
from tests.test_guarantees import PASSWORD, secrets_in


def backfill(airflow, first, last):
    cli("airflow", "backfill", "create", "--dag-id", "guardian_ingest", "--from-date", first, "--to-date", last)
    return [run for run in airflow.runs() if run["run_type"] == "backfill"]


def test_nights_reruns_and_failures(settings, store, api, environment):
    url = settings.database_url.get_secret_value().replace("guardian@", f"guardian:{PASSWORD}@")
    environment.setenv("GUARDIAN_RTE_DATABASE_URL", url)
    environment.setenv("AIRFLOW__LOGGING__LOGGING_LEVEL", "DEBUG")
    api.add(*week(), *(result(100 + n, START - (n + 1) * DAY) for n in range(6)))
    with airflow_up() as airflow:
        assert [dag["is_paused"] for dag in airflow.ask("dags")["dags"]] == [False] * 3
        sockets = [c for process in airflow.family() for c in _connections(process) if c.status == "LISTEN"]
        assert {connection.laddr.ip for connection in sockets} == {"127.0.0.1"}

        build = airflow.settle()
        [night] = airflow.runs()
        assert (night["run_type"], night["state"], build["run_type"]) == ("scheduled", "success", "asset_triggered")
        assert "2025-03-03T00:00:00Z to" in night["note"]
        assert "18 new, 0 changed, 0 unchanged, 0 withdrawn" in night["note"]
        assert "2025-03-03 to 2025-03-05" in [task["rendered_map_index"] for task in airflow.tasks(build)]
        assert snapshot(settings, "manifest.json")["counts"]["classic"]["pairs"] == 36

        watermark = scans.watermark(store)
        ranged = airflow.start(**{"from": "2025-03-02", "to": "2025-03-02"})
        dry = airflow.start(**{"from": "2004-01-01", "dry_run": True})
        reversed_ = airflow.start(**{"from": "2025-03-02", "to": "2025-03-01"})
        rebuild = airflow.start(**{"from": "2025-03-04", "to": "2025-03-05", "mode": "rebuild"})
        assert len(backfill(airflow, "2025-02-27", "2025-02-28")) == 2
        assert "2025-03-02: 1 new" in airflow.finish(ranged)["note"]
        assert "24 articles to fetch" in airflow.finish(dry)["note"]
        assert "Swap them" in airflow.finish(reversed_)["note"]
        assert "12 unchanged, 0 withdrawn, 0 refused, 0 calls" in airflow.finish(rebuild)["note"]
        assert airflow.settle()["state"] == "success"
        assert stored_ids(store) == {name(n) for n in (*range(18), 100, 102, 103)}
        assert scans.watermark(store) == watermark
        assert snapshot(settings, "manifest.json")["counts"]["classic"]["pairs"] == 42
        refused = airflow.session.post(
            f"{airflow.url}/api/v2/dags/guardian_ingest/dagRuns", json={"logical_date": None, "conf": {"from": "soon"}}
        )
        assert refused.status_code in (400, 422)

        def task_after(reply, state):
            api.interfere = lambda _: reply
            run = airflow.start(**{"from": "2025-03-03"})
            return until(lambda: next((t for t in airflow.tasks(run) if t["state"] == state), None)), airflow.again(run)

        task, run = task_after(Reply(403, f'{{"message": "Invalid {KEY}"}}'.encode()), "failed")
        assert (task["try_number"], "refused the key" in run["note"]) == (1, True)
        _, run = task_after(Reply(200, b"{", {"Content-Length": "9"}), "up_for_retry")
        assert "failed 8 times" in run["note"]
        task, run = task_after(Reply(429, b"", {"X-RateLimit-Remaining-Day": "0"}), "up_for_reschedule")
        assert (task["try_number"], "Progress is kept" in run["note"]) == (1, True)
        assert airflow.ask("pools/guardian_ranges")["occupied_slots"] == 0
        del api.interfere
        assert "guardian_ranges and guardian_build have slots" in cli("doctor").stdout

        airflow.ask(
            "connections/guardian_rte_db?update_mask=schema",
            "PATCH",
            connection_id="guardian_rte_db",
            conn_type="postgres",
            schema="absent",
        )
        _, run = task_after(None, "up_for_retry")
        assert "database is not available" in run["note"]

        files = [p for p in settings.home.rglob("*") if p.is_file() and "postgres/data" not in str(p)]
        assert sum("fetch_days" in str(path) for path in files) >= 7
        tables = everything_in(EmbeddedServer(settings.home).url("airflow")) + everything_in(url)
        assert "refused the key" in tables
        assert secrets_in(tables + "".join(path.read_text(errors="replace") for path in files)) == []


def _connections(process):
    try:
        return process.net_connections("tcp")
    except psutil.NoSuchProcess:
        return []


@pytest.mark.slow
def test_real_results_go_through_the_dags(settings, store, api, environment, real_data, elsewhere, load):
    api.add(*(results := real_results(real_data, "2019-01", "2024-10")))
    environment.setenv("GUARDIAN_RTE_START_DATE", "2019-01-01")
    with airflow_up() as airflow:
        assert airflow.settle()["state"] == "success"
        articles = sorted(r["id"] for r in results if r["type"] == "article")
        assert [name for (name,) in store.rows("SELECT id FROM articles ORDER BY id")] == articles
        first = snapshot(settings)
        environment.setattr(nltk.data, "path", [str(first.parent)])
        assert len(RTECorpusReader(str(first.parent), [first.name]).pairs(first.name)) >= 0.85 * len(results)

        airflow.finish(airflow.start())
        assert "Nothing new" in airflow.settle()["note"]

        built = set(store.rows("SELECT day, built_at FROM builds"))
        target = next(r for r in results if r["id"] == store.value("SELECT min(article) FROM pairs WHERE label"))
        api.add(edited(target, now(), headline=target["fields"]["headline"] + ", again"))
        assert "1 changed" in airflow.finish(airflow.start())["note"]
        assert "Published" in airflow.settle()["note"]
        rebuilt = set(store.rows("SELECT day, built_at FROM builds")) - built
        assert {str(day) for day, _ in rebuilt} == {target["webPublicationDate"][:10]}

    other, other_settings = elsewhere()
    load(results, into=other)
    assert dataset(other, other_settings) == first.read_bytes()


@pytest.mark.slow
def test_a_30_day_backfill_runs_beside_the_night(settings, store, api, environment):
    today, arrivals = midnight(now().date()), []
    api.add(*(result(n, START + n * DAY / 250, prose=n % 50 == 0) for n in range(32 * 250)))
    api.add(*(result(10_000 + n, today - DAY + n * DAY / 250) for n in range(250)))
    api.interfere = lambda params: arrivals.append((time.monotonic(), params.get("from-date", "")[:4] == "2025"))
    environment.delenv("GUARDIAN_RTE_START_DATE")
    environment.delenv("GUARDIAN_RTE_CALLS_PER_SECOND")
    with airflow_up() as airflow:
        runs = backfill(airflow, "2025-03-03", "2025-04-01")
        until(lambda: sum(of_backfill for _, of_backfill in arrivals) > 10)
        assert airflow.finish(airflow.start())["state"] == "success"
        watermark, backfill_calls = scans.watermark(store), sum(of_backfill for _, of_backfill in arrivals)
        assert [airflow.finish(run)["state"] for run in runs] == ["success"] * 30
        assert airflow.settle()["state"] == "success"
    assert backfill_calls < sum(of_backfill for _, of_backfill in arrivals) == 60
    assert min(b - a for (a, _), (b, _) in pairwise(arrivals)) >= 1
    assert scans.watermark(store) == watermark > today - DAY
    assert stored_ids(store) == {name(n) for n in (*range(30 * 250), *range(10_000, 10_250))}
    assert len(scans.complete_days(store)) == 31
