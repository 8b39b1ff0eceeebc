"""How far fetching has come: scans, the watermark and complete days."""

from collections import Counter
from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from datetime import date, datetime
from typing import Any

import orjson

from guardian_rte.errors import Outage
from guardian_rte.source.paging import Crowd, Position
from guardian_rte.store.database import Database, Row

NEWS = "news"
EDITS = "edits"


@dataclass(frozen=True, slots=True)
class Scan:
    """One reading of a span of time, which may take many runs."""

    name: str
    since: datetime
    until: datetime
    position: Position
    started_at: datetime
    remaining: int | None = None
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def finished(self) -> bool:
        return self.position.instant >= self.until


def begin(database: Database, name: str, since: datetime, until: datetime) -> Scan:
    scan = Scan(name, since, until, Position(since), database.value("SELECT clock_timestamp()"))
    save(database, scan)
    return scan


def save(database: Database, scan: Scan) -> None:
    crowd = scan.position.crowd and orjson.dumps(asdict(scan.position.crowd), default=sorted).decode()
    database.rows(
        """
        INSERT INTO scans VALUES (%s, %s, %s, %s, %s, %s, %s, %s)
        ON CONFLICT (name) DO UPDATE SET (since, until, instant, crowd, remaining, counts, started_at) = (
            excluded.since, excluded.until, excluded.instant, excluded.crowd, excluded.remaining,
            excluded.counts, excluded.started_at)
        """,
        *(scan.name, scan.since, scan.until, scan.position.instant, crowd, scan.remaining),
        *(orjson.dumps(scan.counts).decode(), scan.started_at),
    )


def advance(database: Database, before: Scan, after: Scan) -> None:
    """Record a step, unless a purge or a restore has taken away the ground that it started from."""
    stored = find(database, before.name)
    if not stored or (stored.started_at, stored.position) != (before.started_at, before.position):
        raise Outage("A purge or a restore changed the store during this fetch. Nothing is lost: run again.")
    save(database, after)


def find(database: Database, name: str) -> Scan | None:
    return next(map(_scan, database.rows("SELECT * FROM scans WHERE name = %s", name)), None)


def ranges(database: Database) -> list[Scan]:
    """The range requests that are under way, oldest first."""
    rows = database.rows("SELECT * FROM scans WHERE name NOT IN (%s, %s) ORDER BY started_at", NEWS, EDITS)
    return [_scan(row) for row in rows]


def forget(database: Database, name: str) -> None:
    database.rows("DELETE FROM scans WHERE name = %s", name)


def _scan(row: Row) -> Scan:
    name, since, until, instant, crowd, remaining, counts, started_at = row
    return Scan(name, since, until, Position(instant, crowd and _crowd(crowd)), started_at, remaining, Counter(counts))


def _crowd(saved: dict[str, Any]) -> Crowd:
    saved.update(until=datetime.fromisoformat(saved["until"]), seen=frozenset(saved["seen"]))
    return Crowd(**saved)


def start_edits(database: Database, instant: datetime) -> None:
    """Edits matter from the first call on, whichever kind of run makes it."""
    database.rows(
        "INSERT INTO scans VALUES (%s, %s, %s, %s, NULL, NULL, '{}', now()) ON CONFLICT DO NOTHING",
        *(EDITS, instant, instant, instant),
    )


def start_watermark(database: Database, origin: datetime) -> tuple[datetime, datetime]:
    """Store the first watermark unless there is one. Gives the first and the present one."""
    database.rows("INSERT INTO watermark VALUES (true, %s, %s) ON CONFLICT DO NOTHING", origin, origin)
    [(first, present)] = database.rows("SELECT origin, instant FROM watermark")
    return first, present


def watermark(database: Database) -> datetime | None:
    instant: datetime | None = database.value("SELECT instant FROM watermark")
    return instant


def origin(database: Database) -> date | None:
    day: date | None = database.value("SELECT origin::date FROM watermark")
    return day


def advance_watermark(database: Database, instant: datetime) -> None:
    database.rows("UPDATE watermark SET instant = greatest(instant, %s)", instant)


def complete(database: Database, first: date, last: date) -> None:
    database.rows(
        """
        INSERT INTO complete_days SELECT generate_series(%s::timestamp, %s::timestamp, '1 day')::date
        ON CONFLICT DO NOTHING
        """,
        *(first, last),
    )


def complete_days(database: Database) -> list[date]:
    return [day for (day,) in database.rows("SELECT day FROM complete_days ORDER BY day")]


def covered(database: Database, days: Collection[date]) -> set[date]:
    """Which of these days are complete, or partly read by the news or by a range."""
    rows = database.rows(
        """
        SELECT d FROM unnest(%s::date[]) AS d
        WHERE EXISTS (SELECT FROM complete_days WHERE day = d)
           OR EXISTS (SELECT FROM watermark WHERE d >= instant::date)
           OR EXISTS (SELECT FROM scans WHERE name NOT IN (%s, %s) AND d BETWEEN since::date AND instant::date)
        """,
        *(list(days), NEWS, EDITS),
    )
    return {day for (day,) in rows}
