"""UTC publication days."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Self

from guardian_rte.errors import BadRequest

DAY = timedelta(days=1)
SECOND = timedelta(seconds=1)
ARCHIVE_YEARS = range(1791, 9999)  # From the Observer's first issue.


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def timestamp(instant: datetime) -> str:
    return instant.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def age(instant: datetime) -> str:
    minutes = max(0, int((now() - instant).total_seconds() // 60))
    if minutes < 120:
        return f"{minutes} min"
    return f"{minutes // 60} hours" if minutes < 72 * 60 else f"{minutes // (24 * 60):,} days"


def parse_day(text: str, name: str) -> date:
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        raise BadRequest(f"The '{name}' date {text!r} is not a date. Write it as YYYY-MM-DD.") from None
    if day.year not in ARCHIVE_YEARS:
        raise BadRequest(f"The '{name}' date {day} is outside the archive, which starts in {ARCHIVE_YEARS[0]}.")
    return day


@dataclass(frozen=True, slots=True)
class DayRange:
    """Days from `first` to `last`, both included. With no `last`, up to the present."""

    first: date
    last: date | None = None

    @classmethod
    def parse(cls, first: str | None, last: str | None) -> Self | None:
        if not first:
            if last:
                raise BadRequest("A 'to' date needs a 'from' date. Give both, or 'from' alone.")
            return None
        days = cls(parse_day(first, "from"), parse_day(last, "to") if last else None)
        if days.last and days.last < days.first:
            raise BadRequest(f"The range is reversed: 'from' {days.first} is after 'to' {days.last}. Swap them.")
        return days

    def bounds(self, present: datetime) -> tuple[datetime, datetime]:
        """The half-open span of time to fetch."""
        if self.first > present.date():
            raise BadRequest(f"The 'from' date {self.first} is in the future. Give {present.date()} or earlier.")
        return midnight(self.first), min(present, midnight(self.last + DAY)) if self.last else present

    def __str__(self) -> str:
        return str(self.first) if self.last == self.first else f"{self.first} to {self.last or 'now'}"


def stretches(days: Iterable[date]) -> Iterator[tuple[date, date]]:
    """The first and last day of each unbroken stretch of sorted days."""
    stretch = None
    for day in days:
        if stretch and day != stretch[1] + DAY:
            yield stretch
            stretch = None
        stretch = (stretch[0] if stretch else day, day)
    if stretch:
        yield stretch
