import json

import pytest

from guardian_rte.days import DayRange
from guardian_rte.errors import Outage
from guardian_rte.source.standin import Reply, StandIn
from guardian_rte.stages.ingest import ingest_days, ingest_news
from guardian_rte.stages.purge import purge
from guardian_rte.stages.status import status
from guardian_rte.store.removals import Selection
from tests.conftest import dataset, stored_ids, with_settings
from tests.fiction import DAY, HOUR, START, edited, name, result, week

DAYS = DayRange(START.date(), (START + 2 * DAY).date())
LATER = START + 9 * DAY
NOTHING = Reply(200, json.dumps({"response": {"status": "ok", "total": 0, "pageSize": 200, "results": []}}).encode())


@pytest.fixture(autouse=True)
def _stored(store, settings, api):
    api.add(*week(per_day=50))
    ingest_news(store, settings, LATER)


def test_a_refetch_withdraws_what_is_gone_and_the_next_snapshot_leaves_it_out(store, settings, api):
    assert b"orders 3 paper" in dataset(store, settings)
    del api.results[name(3)]
    assert ingest_days(store, settings, DAYS).counts["withdrawn"] == 1
    assert b" 3 paper" not in dataset(store, settings)
    assert status(store, settings)["articles"] == 149
    assert api.calls[-1]["ids"].startswith(f"{name(3)},fictional/")


def test_an_article_that_only_moved_is_not_withdrawn(store, settings, api):
    api.add(edited(api.results[name(3)], LATER, published=START + 20 * DAY))
    report = ingest_days(store, settings, DAYS)
    assert (report.counts["withdrawn"], report.counts["changed"]) == (0, 1)


def test_nights_recheck_a_bounded_share_longest_unchecked_first(store, settings, api):
    settings, asked = with_settings(settings, recheck_calls=1), []
    del api.results[name(70)]
    for night in range(4):
        api.calls.clear()
        ingest_news(store, settings, LATER + (night + 1) * HOUR)
        asked += next(call["ids"] for call in api.calls if "ids" in call).split(",")
    assert len(asked) == 4 * 49
    assert len(set(asked[:150])) == 150
    assert stored_ids(store) == set(api.results)


@pytest.mark.parametrize("purged_meanwhile", [False, True])
def test_only_the_api_brings_a_withdrawn_article_back(store, settings, api, load, purged_meanwhile):
    gone = api.results.pop(name(3))
    ingest_days(store, settings, DAYS)
    if purged_meanwhile:
        purge(store, settings, Selection(days=DAYS))
    load([gone, edited(gone, LATER, byline="Newer than the stored copy")])
    assert name(3) not in stored_ids(store)
    api.add(gone)
    ingest_days(store, settings, DAYS)
    assert name(3) in stored_ids(store)


def test_an_api_that_has_lost_its_index_withdraws_nothing(store, settings, api):
    api.interfere = lambda _: NOTHING
    with pytest.raises(Outage, match="finds no article"):
        ingest_days(store, settings, DAYS)
    assert len(stored_ids(store)) == 150


def test_an_api_that_ignores_ids_withdraws_nothing(store, settings, api):
    del api.results[name(3)]
    api.interfere = lambda params: StandIn.answer(api, "/search", {"api-key": api.key}) if "ids" in params else None
    assert "not asked for" in str(ingest_days(store, settings, DAYS))


def test_a_takedown_is_found_though_the_api_cuts_lists_of_ids_short(store, settings, api):
    del api.results[name(30)]
    cut = lambda params: {**params, "ids": ",".join(params["ids"].split(",")[:10])}  # noqa: E731
    api.interfere = lambda params: StandIn.answer(api, "/search", cut(params)) if "ids" in params else None
    ingest_news(store, with_settings(settings, recheck_calls=4), LATER + HOUR)
    assert stored_ids(store) == set(api.results)


def test_an_item_closed_to_the_key_is_withdrawn_and_fails_no_night(store, settings, api):
    closed = Reply(403, b'{"response": {"message": "Not permitted via your current user tier."}}')
    api.interfere = lambda params: closed if name(0) in params.get("ids", "").split(",") else None
    assert ingest_news(store, settings, LATER + HOUR).counts["withdrawn"] == 1


def test_articles_held_as_missing_hold_back_no_later_takedown(store, settings, api):
    for n in range(0, 150, 5):
        del api.results[name(n)]
    ingest_days(store, settings, DAYS)
    del api.results[name(1)]
    assert ingest_news(store, with_settings(settings, recheck_calls=4), LATER + HOUR).counts["withdrawn"] == 1


def test_an_api_whose_lookups_fail_withdraws_nothing(store, settings, api):
    del api.results[name(3)]
    api.interfere = lambda params: NOTHING if "ids" in params else None
    assert "lacks an article that it has just listed" in str(ingest_days(store, settings, DAYS))
    assert "None was withdrawn" in str(ingest_news(store, settings, LATER + HOUR))
    assert len(stored_ids(store)) == 150


def test_an_api_that_has_lost_a_shard_withdraws_nothing_until_the_limit_is_raised(store, settings, api):
    for n in range(0, 150, 5):
        del api.results[name(n)]
    assert "GUARDIAN_RTE_MAX_WITHDRAWALS" in str(ingest_days(store, settings, DAYS))
    state = status(store, settings)
    assert (state["articles"], state["missing"]) == (150, 30)
    assert ingest_days(store, with_settings(settings, max_withdrawals=30), DAYS).counts["withdrawn"] == 30
    assert status(store, settings)["missing"] == 0


def test_a_small_day_that_vanishes_whole_is_not_withdrawn(store, settings, api, load):
    load([result(200 + n, START - DAY) for n in range(10)])
    report = ingest_days(store, settings, DayRange((START - DAY).date(), (START - DAY).date()))
    assert "most of those checked" in str(report)
    assert len(stored_ids(store)) == 160


def test_an_article_that_outgrows_the_limit_leaves_until_a_usable_copy_comes(store, settings, api):
    api.add(edited(api.results[name(3)], LATER, body="x" * 2_100_000))
    report = ingest_days(store, settings, DAYS)
    assert report.counts["refused"] == 1
    assert name(3) not in stored_ids(store)
    api.add(edited(result(3), LATER + HOUR))
    ingest_days(store, settings, DAYS)
    assert name(3) in stored_ids(store)
