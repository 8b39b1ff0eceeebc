from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guardian_rte.days import timestamp
from guardian_rte.source import standin
from guardian_rte.source.page import BadQuery, Page
from guardian_rte.source.paging import Clock, Position, Unsettled, step
from tests.fiction import DAY, SECOND, START, edited, result

END = START + 40 * SECOND


def searching(api, size, change=lambda query: query):
    def search(query):
        try:
            reply = api.search({name: str(value) for name, value in change({**query, "page-size": size}).items()})
        except standin._Invalid as error:
            raise BadQuery(str(error), START) from None
        api.calls.append(query)
        return Page(reply["results"], reply["total"], size, START)

    return search


def read(search, clock=Clock.PUBLISHED, until=END):
    position, seen = Position(START), set()
    while position.instant < until:
        page, position = step(search, clock, position, until)
        seen |= {r["id"] for r in page.results} if page else set()
        yield position, seen


@settings(deadline=None, derandomize=True, max_examples=300)
@given(
    seconds=st.lists(st.tuples(st.integers(0, 39), st.integers(0, 39)) | st.just((7, 7)), max_size=60),
    size=st.integers(2, 12),
    clock=st.sampled_from(Clock),
    ignores_order_date=st.booleans(),
    seed=st.integers(),
)
def test_everything_behind_the_position_has_been_read(seconds, size, clock, ignores_order_date, seed):
    results = [result(n, START + p * SECOND, modified=START + m * SECOND) for n, (p, m) in enumerate(seconds)]
    api = standin.StandIn(results, seed=seed)
    search = searching(api, size, lambda query: query | {"order-date": "published"} if ignores_order_date else query)
    last, seen = START, set()
    for position, seen in read(search, clock):
        assert position.instant >= last
        last = position.instant
        assert {r["id"] for r in results if clock.read(r) < last} <= seen
    assert seen == set(api.results)


def test_a_crowd_that_never_matches_its_total_fails_without_moving():
    api = standin.StandIn([result(n, START) for n in range(9)])
    search = searching(api, 4)
    positions = []
    with pytest.raises(Unsettled, match=r"counts 10 articles .* but gave 9"):
        positions.extend(p for p, _ in read(lambda query: replace(search(query), total=10)))
    assert {position.instant for position in positions} == {START}


def test_an_item_that_leaves_a_crowd_hides_no_other():
    for seed in range(200):
        api = standin.StandIn([result(n, START) for n in range(6)], seed=seed)
        left = None
        for _, seen in read(searching(api, 3), Clock.MODIFIED):
            if len(api.calls) == 2:
                left = min(seen)
                api.results[left] = edited(api.results[left], START + DAY)
        assert left
        assert seen == set(api.results)


def test_a_crowd_deeper_than_page_numbers_go_is_read_from_both_ends():
    api = standin.StandIn([result(n, START - n * SECOND, modified=START) for n in range(30)])
    api.deepest_row = 16
    *_, (_, seen) = read(searching(api, 4), Clock.MODIFIED)
    assert seen == set(api.results)


def test_long_spans_never_use_page_numbers():
    api = standin.StandIn([result(n, START + n // 2 * SECOND) for n in range(80)])
    api.deepest_row = 10
    *_, (_, seen) = read(searching(api, 10))
    assert seen == set(api.results)
    assert {query["to-date"] for query in api.calls} == {timestamp(END)}
    assert len(api.calls) == 10


def test_a_page_of_one_second_is_no_proof_of_order():
    bulk = [result(n, START - DAY, modified=START + 9 * SECOND) for n in range(6)]
    api = standin.StandIn([*bulk, result(9, START, modified=START + SECOND)])
    *_, (_, seen) = read(searching(api, 4, lambda query: query | {"order-date": "published"}), Clock.MODIFIED)
    assert seen == set(api.results)
