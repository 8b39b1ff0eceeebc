"""How a key's daily calls are shared out."""

import math
from enum import StrEnum

from guardian_rte.source.page import PAGE_SIZE

_ORDINARY_NIGHT = 8
# Each page starts at the last second of the one before, so a few of its rows are repeats.
_NEW_ROWS_PER_PAGE = PAGE_SIZE - 2


class Purpose(StrEnum):
    NEWS = "news"
    EDITS = "edits"
    CHECKS = "checks"
    RANGES = "ranges"


def share(purpose: Purpose, calls_per_day: int) -> int:
    """The most calls that a purpose may make in a UTC day."""
    if purpose is Purpose.EDITS:
        return math.ceil(calls_per_day / 5)
    if purpose is Purpose.RANGES:
        for_the_night = min(calls_per_day // 2, max(_ORDINARY_NIGHT, calls_per_day // 10))
        return calls_per_day - for_the_night
    return calls_per_day


def left(purpose: Purpose, calls_per_day: int, used: dict[str, int]) -> int:
    """How many more calls a purpose may make today."""
    total = sum(used.values())
    # Whatever else has been spent, a range must leave the night's reserve.
    spent = total - used.get(Purpose.NEWS, 0) if purpose is Purpose.RANGES else used.get(purpose, 0)
    return max(0, min(share(purpose, calls_per_day) - spent, calls_per_day - total))


def calls_for(articles: int) -> int:
    return max(1, math.ceil(articles / _NEW_ROWS_PER_PAGE))


def days_to_wait(calls: int, calls_per_day: int, used: dict[str, int]) -> int:
    """How many quota resets a range of this many calls has to wait for, given today's use."""
    later = max(0, calls - left(Purpose.RANGES, calls_per_day, used))
    return math.ceil(later / share(Purpose.RANGES, calls_per_day))
