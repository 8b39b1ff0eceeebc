import json

import pytest

from guardian_rte.source.standin import StandIn
from tests.fiction import DAY, START, result


def ask(api, **params):
    reply = api.answer("/search", {"api-key": "k"} | {name.replace("_", "-"): v for name, v in params.items()})
    return reply.status, json.loads(reply.body)


def ids(api, **params):
    return [r["id"] for r in ask(api, **params)[1]["response"]["results"]]


def test_ties_come_in_no_stable_order():
    api = StandIn([result(n) for n in range(10)], seed=1)
    assert ids(api) != ids(api)


def test_a_bare_date_is_a_whole_day_and_both_ends_are_inclusive():
    api = StandIn([result(n, START + n * DAY / 2) for n in range(6)])
    assert len(ids(api, from_date="2025-03-03", to_date="2025-03-04")) == 4
    assert len(ids(api, from_date="2025-03-03T12:00:00Z", to_date="2025-03-04T00:00:00Z")) == 2


def test_only_the_fields_asked_for_are_shown_and_empty_ones_are_left_out():
    _, reply = ask(StandIn([result(1, byline="")]), show_fields="headline,byline")
    [shown] = reply["response"]["results"]
    assert list(shown["fields"]) == ["headline"]
    assert "tags" not in shown


@pytest.mark.parametrize(
    ("recorded", "params"),
    [
        ("error_page_beyond_end", {"page": "2"}),
        ("error_page_not_positive", {"page": "0"}),
        ("error_page_size", {"page_size": "201"}),
        ("error_invalid_key", {"api_key": "wrong"}),
        ("search_zero_results", {"page_size": "100", "section": "none"}),
    ],
)
def test_replies_match_recorded_ones(real_data, recorded, params):
    _, reply = ask(StandIn([result(1)], key="k"), **params)
    assert reply == json.loads((real_data / "guardian/replies" / f"{recorded}.json").read_text())
