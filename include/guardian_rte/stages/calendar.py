"""The state of each day of a year."""

from dataclasses import dataclass
from datetime import date

from guardian_rte.days import DAY, now
from guardian_rte.settings import Settings
from guardian_rte.stages.status import days_to_build
from guardian_rte.store import articles, scans
from guardian_rte.store.database import Database


@dataclass(frozen=True, slots=True)
class Day:
    """`state` is complete, pending, missing, today, or outside (before the first known day, or still to come)."""

    day: date
    state: str
    articles: int


def calendar(database: Database, settings: Settings, year: int | None = None) -> tuple[list[int], list[Day]]:
    """The years that the store knows of, and the days of one of them: by default the last with articles."""
    today, stored, complete = now().date(), articles.per_day(database), set(scans.complete_days(database))
    pending, origin = set(days_to_build(database, settings)), scans.origin(database)
    first = min([today, *stored, *complete, *(scan.since.date() for scan in scans.ranges(database)), origin or today])
    year = year or min(today, max(stored, default=today)).year

    def state(day: date) -> str:
        if not first <= day <= today:
            return "outside"
        if day in complete:
            return "pending" if day in pending else "complete"
        return "today" if day == today else "missing"

    start = date(year, 1, 1)
    days = (start + n * DAY for n in range((date(year, 12, 31) - start).days + 1))
    return list(range(first.year, today.year + 1)), [Day(day, state(day), stored.get(day, 0)) for day in days]
