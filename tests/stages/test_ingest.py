import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from guardian_rte.days import DayRange, midnight, now, timestamp
from guardian_rte.errors import BadRequest, Failure, Outage, OutOfQuota
from guardian_rte.source.standin import Reply
from guardian_rte.stages.ingest import estimate, ingest_days, ingest_news
from guardian_rte.stages.purge import purge
from guardian_rte.stages.status import status
from guardian_rte.store import scans
from guardian_rte.store.removals import Selection
from guardian_rte.store.schema import open_store
from tests.conftest import dataset, next_quota_day, real_results, stored_ids, with_settings
from tests.fiction import DAY, HOUR, SECOND, START, edited, name, result, week


def days(first, last):
    return DayRange((START + first * DAY).date(), (START + last * DAY).date())


def filler(count, start=START, length=3 * DAY, first=0):
    return [result(first + n, start + n * length / count, prose=False) for n in range(count)]


def test_one_run_makes_up_for_missed_nights(store, settings, api):
    api.add(*week(days=9))
    assert ingest_news(store, settings, START + DAY - SECOND).counts["new"] == 6
    assert ingest_news(store, settings, START + 9 * DAY).counts["new"] == 48
    assert len(scans.complete_days(store)) == 9


def test_the_first_watermark_is_stored_before_the_first_call(store, settings, api):
    api.key = "another"
    with pytest.raises(Failure, match="refused the key"):
        ingest_news(store, with_settings(settings, start_date=None))
    assert scans.watermark(store) == midnight(now().date() - DAY)


def test_a_start_date_in_the_future_is_not_stored(store, settings):
    with pytest.raises(BadRequest, match="future"):
        ingest_news(store, settings, START - DAY)
    assert scans.watermark(store) is None


def test_an_article_indexed_late_is_found(store, settings, api):
    ingest_news(store, settings, START + 3 * DAY)
    api.add(result(1, START + 2 * DAY + HOUR))
    ingest_news(store, settings, START + 4 * DAY)
    assert stored_ids(store) == {name(1)}


def test_edits_and_backdated_articles_are_kept_only_on_covered_days(store, settings, api, load):
    load([imported := result(90, START - 30 * DAY)])
    api.add(*week())
    ingest_news(store, settings, START + 3 * DAY)
    later = START + 3 * DAY + HOUR
    api.add(
        edited(api.results[name(0)], later, byline="Corrected"),
        edited(imported, later, byline="Corrected"),
        result(91, START + HOUR, modified=later),
        result(92, START - 30 * DAY, modified=later),
    )
    report = ingest_news(store, with_settings(settings, recheck_calls=0), START + 4 * DAY)
    assert (report.counts["new"], report.counts["changed"]) == (1, 2)
    assert name(92) not in stored_ids(store)


def test_an_edit_that_moves_an_article_takes_its_pairs_along(store, settings, api, elsewhere, load):
    api.add(*week())
    ingest_news(store, settings, START + 3 * DAY)
    before = dataset(store, settings)
    moved = edited(api.results[name(0)], START + 3 * DAY + HOUR, published=START + 3 * DAY + HOUR)
    api.add(edited(moved, START + 3 * DAY + HOUR, headline="Germany has second thoughts about paper boats"))
    ingest_news(store, settings, START + 4 * DAY)
    other, other_settings = elsewhere()
    load(api.results.values(), into=other)
    after = dataset(store, settings)
    assert after == dataset(other, other_settings)
    assert b"orders 0 paper" in before
    assert b"orders 0 paper" not in after


def test_a_flood_of_edits_never_holds_up_the_news(store, settings, api):
    api.add(*filler(1500))
    ingest_news(store, settings, START + 3 * DAY)
    api.add(*(edited(r, START + 3 * DAY + HOUR, byline="Corrected") for r in list(api.results.values())))
    settings, changed = with_settings(settings, calls_per_day=15, recheck_calls=0), 0
    for night in range(4, 12):
        next_quota_day(store)
        api.add(result(5000 + night, START + night * DAY - HOUR))
        api.calls.clear()
        changed += ingest_news(store, settings, START + night * DAY).counts["changed"]
        assert name(5000 + night) in stored_ids(store)
        assert sum(call.get("use-date") == "last-modified" for call in api.calls) <= 3
    assert changed == 1500


def test_an_api_that_finds_nothing_does_not_move_the_watermark(store, settings, api):
    api.add(*week())
    ingest_news(store, settings, START + 3 * DAY)
    watermark, api.results = scans.watermark(store), {}
    with pytest.raises(Outage, match="finds no article"):
        ingest_news(store, settings, START + 9 * DAY)
    assert scans.watermark(store) == watermark


@pytest.mark.parametrize("call", range(4))
def test_one_empty_reply_skips_nothing(store, settings, api, call):
    api.add(*filler(700))
    nothing = Reply(200, b'{"response": {"status": "ok", "total": 0, "pageSize": 200, "results": []}}')
    api.interfere = lambda _: nothing if len(api.calls) == call else None
    ingest_days(store, settings, days(0, 2))
    assert len(stored_ids(store)) == 700


def test_a_run_that_stops_inside_the_overlap_does_not_cost_the_next_night_its_own(store, settings, api):
    api.add(*filler(750))
    ingest_news(store, settings, START + 3 * DAY)
    next_quota_day(store)
    with pytest.raises(OutOfQuota):
        ingest_news(store, with_settings(settings, calls_per_day=1), START + 3 * DAY + 600 * SECOND)
    api.add(result(999, START + 2 * DAY + 2 * HOUR))
    ingest_news(store, settings, START + 4 * DAY)
    assert name(999) in stored_ids(store)


def test_a_purge_under_a_running_range_leaves_no_hole_in_a_complete_day(store, settings, api):
    api.add(*filler(700))

    def purge_once(_):
        if len(api.calls) == 1:
            with open_store(settings) as other:
                purge(other, settings, Selection(days=days(0, 0)))

    api.interfere = purge_once
    with pytest.raises(Outage, match="purge or a restore"):
        ingest_days(store, settings, days(0, 2))
    ingest_days(store, settings, days(0, 2))
    assert len(stored_ids(store)) == 700


def test_a_night_counts_each_article_once(store, settings, api):
    api.add(*week())
    ingest_news(store, settings, START + 2 * DAY - SECOND)
    report = ingest_news(store, settings, START + 3 * DAY)
    assert (report.counts["new"], report.counts["unchanged"]) == (6, 12)


def test_a_range_loads_exactly_its_days_and_leaves_the_watermark_alone(store, settings, api):
    api.add(*week(days=4))
    ingest_news(store, settings, START + HOUR)
    watermark = scans.watermark(store)
    report = ingest_days(store, settings, days(1, 2))
    assert stored_ids(store) == {name(n) for n in (0, *range(6, 18))}
    assert scans.watermark(store) == watermark
    assert scans.complete_days(store) == [days(1, 2).first, days(1, 2).last]
    assert "2025-03-04 to 2025-03-05: 12 new, 0 changed, 0 unchanged, 0 withdrawn" in str(report)


def test_a_day_that_is_not_over_is_not_complete(store, settings):
    ingest_days(store, settings, days(0, 5), START + DAY + HOUR)
    assert scans.complete_days(store) == [START.date()]


def test_overlapping_pages_count_each_article_once(store, settings, api):
    api.add(*filler(700))
    assert ingest_days(store, settings, days(0, 2)).totals() | {"calls": 0} == dict.fromkeys(
        ("changed", "unchanged", "withdrawn", "refused", "calls"), 0
    ) | {"new": 700}
    assert ingest_days(store, settings, days(0, 2)).counts["unchanged"] == 700


def test_history_resumes_over_days_of_quota_and_leaves_the_night_its_share(store, settings, api):
    api.add(*filler(3000, START - 300 * DAY, 300 * DAY))
    settings, history = with_settings(settings, calls_per_day=16), DayRange.parse("2004-01-01", None)
    assert "3,000 articles to fetch, in about 16 calls and 3 days of quota" in estimate(store, settings, history)
    assert stored_ids(store) == set()
    for waits in (2, 1):
        with pytest.raises(OutOfQuota, match="8 calls for ranges"):
            ingest_days(store, settings, history)
        [progress] = (state := status(store, settings))["ranges"]
        assert progress["finishes"] == str(now().date() + waits * DAY)
        assert state["complete_days"][0]["from"] == "2004-01-01"
        assert state["gaps"][0]["from"] == progress["read_to"][:10]
        assert not ingest_news(store, settings).remarks
        next_quota_day(store)
    report = ingest_days(store, settings, history)
    assert (report.counts["new"], report.counts["calls"]) == (3000, 16)
    state = status(store, settings)
    assert (state["ranges"], state["gaps"]) == ([], [])


def test_the_rate_limit_holds_across_connections(settings, api):
    arrivals = []
    api.interfere = lambda _: arrivals.append(time.monotonic())
    settings = with_settings(settings, calls_per_second=20)

    def fetch(day):
        with open_store(settings) as own:
            ingest_days(own, settings, days(day, day))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(fetch, range(12)))
    assert len(arrivals) == 24
    assert min(b - a for a, b in pairwise(arrivals)) >= 1 / 20


def test_retries_count_against_the_daily_limit(store, settings, api):
    api.interfere = lambda _: Reply(500, b"")
    with pytest.raises(OutOfQuota):
        ingest_news(store, with_settings(settings, calls_per_day=3))
    assert len(api.calls) == 3


@hypothesis_settings(deadline=None, max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    bursts=st.lists(st.tuples(st.integers(1, 95), st.sampled_from([1, 3, 120, 230])), max_size=5),
    runs=st.lists(st.tuples(st.sampled_from(["news", "range"]), st.integers(1, 96), st.integers(1, 5)), max_size=6),
)
def test_the_watermark_moves_only_forward_over_stored_ground(store, settings, api, bursts, runs):
    store.rows("TRUNCATE articles, days, scans, watermark, complete_days CASCADE")
    hours = [hour for hour, count in bursts for _ in range(count)]
    api.results = {name(n): result(n, START + hour * HOUR, prose=False) for n, hour in enumerate(hours)}
    for kind, hour, quota in runs:  # The clock may also step back.
        before, limited = scans.watermark(store), with_settings(settings, calls_per_day=quota)
        next_quota_day(store)
        try:
            if kind == "news":
                ingest_news(store, limited, START + hour * HOUR)
                assert scans.watermark(store) >= START + hour * HOUR - SECOND
            else:
                ingest_days(store, limited, days(hour // 24, 3 + hour // 96), START + 5 * DAY)
        except OutOfQuota:
            pass
        after = scans.watermark(store)
        assert after == before if kind == "range" else after >= (before or START)
        complete = {str(day) for day in scans.complete_days(store)}
        promised = {
            r["id"]
            for r in api.results.values()
            if r["webPublicationDate"] <= timestamp(after or START) or r["webPublicationDate"][:10] in complete
        }
        assert promised <= stored_ids(store)


def test_real_months_take_few_calls(store, settings, api, real_data):
    results = real_results(real_data, "2019-01")
    api.add(*results)
    wanted = {r["id"] for r in results if r["type"] == "article" and r["webPublicationDate"] < "2019-01-22"}
    ingest_days(
        store, settings, DayRange.parse("2019-01-01", "2019-01-21"), midnight(DayRange.parse("2019-01-22", None).first)
    )
    assert stored_ids(store) == wanted
    assert len(api.calls) <= 1.05 * len(wanted) / 200 + 2

    first = midnight(DayRange.parse("2019-01-22", None).first)
    settings = with_settings(settings, start_date=first.date())
    for night in range(1, 9):
        api.calls.clear()
        ingest_news(store, settings, first + night * DAY)
        assert len(api.calls) <= 8
    assert stored_ids(store) == {r["id"] for r in results if r["type"] == "article"}
