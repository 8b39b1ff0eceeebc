"""Reading a span of time from the API without losing a row.

Page numbers lose rows, because items that share a second come in no stable order. So each call asks for
the first page again, from the last timestamp seen. Only a second that fills a whole page (a crowd) needs
page numbers, and is read until the distinct ids match the API's total.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from guardian_rte import article
from guardian_rte.days import SECOND, timestamp
from guardian_rte.errors import Outage
from guardian_rte.source.page import BadQuery, Page, Query

# If every page were a fresh shuffle, a sweep would still find about two thirds of what is missing.
MAX_SWEEPS = 24
_ROWS_PER_SLICE = 2_000

Search = Callable[[Query], Page]


class Clock(StrEnum):
    """The date that a span is measured in."""

    PUBLISHED = "published"
    MODIFIED = "last-modified"

    def read(self, result: article.Result) -> datetime | None:
        value = result.get("webPublicationDate") if self is Clock.PUBLISHED else article.field(result, "lastModified")
        instant = article.read_instant(value)
        return instant and instant.replace(microsecond=0)


@dataclass(frozen=True, slots=True)
class Crowd:
    """Progress through a span that has to be read by page number."""

    until: datetime
    total: int | None = None
    sweep: int = 0
    page: int = 1
    seen: frozenset[str] = field(default_factory=frozenset)


@dataclass(frozen=True, slots=True)
class Position:
    """Everything before `instant` has been read."""

    instant: datetime
    crowd: Crowd | None = None


class Unsettled(Outage):
    """A crowd's ids never matched its total."""


def step(search: Search, clock: Clock, position: Position, until: datetime) -> tuple[Page | None, Position]:
    """Make one call. The span is read when the new position reaches `until`."""
    if position.crowd:
        return _step_in_crowd(search, clock, position.instant, position.crowd)
    page = search(span(clock, position.instant, until) | {"order-date": clock.value, "order-by": "oldest"})
    ids = _ids(page)
    if len(ids) >= page.total:
        return page, Position(until)
    instants = [instant for result in page.results if (instant := clock.read(result))]
    in_order = [position.instant, *instants, until]
    if not instants or in_order != sorted(in_order) or len(ids) < len(page.results):
        # Timestamps are no guide here, so read a slice that page numbers can cover.
        seconds = (until - position.instant) // SECOND * min(page.total, _ROWS_PER_SLICE) // page.total
        return page, Position(position.instant, Crowd(position.instant + max(1, seconds) * SECOND))
    last = instants[-1]
    if instants[0] == last and last < until:
        # One second looks in order however it was sorted, so what comes before it is not yet read.
        return page, Position(position.instant, Crowd(last + SECOND))
    return page, Position(last)


def span(clock: Clock, since: datetime, until: datetime) -> dict[str, str | int]:
    # Whether `to-date` takes in the whole of its second is not documented, so spans share end points.
    return {"use-date": clock.value, "from-date": timestamp(since), "to-date": timestamp(until)}


def _step_in_crowd(search: Search, clock: Clock, since: datetime, crowd: Crowd) -> tuple[Page | None, Position]:
    if crowd.sweep >= MAX_SWEEPS:
        raise Unsettled(
            f"The API counts {crowd.total} articles {clock} at {timestamp(since)}, but gave {len(crowd.seen)} "
            f"in {MAX_SWEEPS} readings. Nothing was skipped: run again later."
        )
    # Items tied on one date are seldom tied on the other, so sorting by that one usually settles them.
    other = Clock.MODIFIED if clock is Clock.PUBLISHED else Clock.PUBLISHED
    order = {
        "order-date": (other, clock)[crowd.sweep // 2 % 2].value,
        "order-by": ("oldest", "newest")[crowd.sweep % 2],
    }
    next_sweep = replace(crowd, sweep=crowd.sweep + 1, page=1)
    try:
        page = search(span(clock, since, crowd.until) | order | {"page": crowd.page})
    except BadQuery:
        if crowd.page == 1:
            raise
        # The set shrank, or page numbers stop here. The opposite order reaches the far end.
        return None, Position(since, next_sweep)
    # Once the total moves, an id seen earlier may have left, and would hide one that was never seen.
    seen = (crowd.seen if page.total == crowd.total else frozenset()) | _ids(page)
    if len(seen) >= page.total:
        return page, Position(crowd.until)
    onward = replace(crowd, page=crowd.page + 1) if crowd.page * page.size < page.total else next_sweep
    return page, Position(since, replace(onward, total=page.total, seen=seen))


def _ids(page: Page) -> frozenset[str]:
    return frozenset(ascii(result.get("id") or result) for result in page.results)
