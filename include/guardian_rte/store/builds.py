"""Built days: what is pending, and the pairs that they gave."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import astuple
from datetime import date, datetime

import orjson
from psycopg2.extras import execute_values

from guardian_rte.days import DayRange
from guardian_rte.pairs.pair import Couple, Pair, StoredPair
from guardian_rte.store.articles import ARTICLES_LOCK
from guardian_rte.store.database import Database

_PENDING = """
    SELECT days.day FROM days LEFT JOIN builds ON builds.day = days.day AND edition = %s
    WHERE (builds.fingerprint, builds.recipe) IS DISTINCT FROM (days.fingerprint, %s)
"""
# The earliest copy of a pair wins. A later copy takes its couple with it, which keeps the labels level.
REPEATS = """
    repeats AS MATERIALIZED (
        SELECT DISTINCT day, couple FROM (
            SELECT day, couple, min(day) OVER (PARTITION BY shared) AS first_day
            FROM pairs, unnest(repeats_on) AS shared WHERE edition = %s
        ) AS copies WHERE day > first_day
    )
"""
_PUBLISHED = f"""
    WITH {REPEATS}
    SELECT label, text, hypothesis, article, kind, edited, score, key, day, couple, url, section FROM pairs
    WHERE edition = %s AND NOT EXISTS (SELECT FROM repeats WHERE (day, couple) = (pairs.day, pairs.couple))
    ORDER BY day, key
"""
_INSERT = """
    INSERT INTO pairs SELECT new.*, "webUrl", "sectionId"
    FROM (VALUES %s) AS new JOIN articles ON id = column9, json_to_record(result) AS ("webUrl" text, "sectionId" text)
"""


def pending(database: Database, edition: str, recipe: str) -> list[date]:
    return [day for (day,) in database.rows(f"{_PENDING} ORDER BY 1", edition, recipe)]


def is_pending(database: Database, edition: str, recipe: str, day: date) -> bool:
    return bool(database.rows(f"{_PENDING} AND days.day = %s", edition, recipe, day))


def make_pending(database: Database, days: DayRange) -> int:
    """Gives how many articles the days have."""
    within = "day BETWEEN %s AND coalesce(%s, 'infinity'::date)"
    with database.lock(ARTICLES_LOCK):
        database.rows(f"UPDATE builds SET recipe = '' WHERE {within}", days.first, days.last)
    count: int = database.value(f"SELECT coalesce(sum(articles), 0) FROM days WHERE {within}", days.first, days.last)
    return count


def save(
    database: Database,
    edition: str,
    day: date,
    *,
    fingerprint: int,
    recipe: str,
    couples: Sequence[Couple],
    counts: Mapping[str, int],
) -> bool:
    """Replace a day's pairs, unless its articles have changed since they were read."""
    with database.lock(ARTICLES_LOCK, shared=True), database.transaction():
        if database.value("SELECT fingerprint FROM days WHERE day = %s FOR UPDATE", day) != fingerprint:
            return False
        database.rows("DELETE FROM builds WHERE edition = %s AND day = %s", edition, day)
        database.rows(
            "INSERT INTO builds VALUES (%s, %s, %s, %s, %s)",
            *(edition, day, fingerprint, recipe, orjson.dumps(counts).decode()),
        )
        rows = [
            (edition, day, pair.key, number, sorted(keys), *astuple(pair))
            for number, couple in enumerate(couples)
            for pair, keys in ((couple.true, couple.keys), (couple.false, ()))
        ]
        with database.link.cursor() as cursor:
            execute_values(
                cursor, _INSERT, rows, "(%s, %s, %s, %s, %s::int8[], %s, %s, %s, %s, %s, %s, %s::float8)", 1_000
            )
    return True


def published_pairs(database: Database, edition: str) -> Iterator[StoredPair]:
    return (StoredPair(Pair(*row[:7]), *row[7:]) for row in database.stream(_PUBLISHED, edition, edition))


def record_crossings(database: Database, edition: str, keys: Sequence[int]) -> None:
    """Remember which pairs were left out to keep the splits apart. One day's articles cannot tell that."""
    with database.transaction():
        database.rows("DELETE FROM crossings WHERE edition = %s", edition)
        for start in range(0, len(keys), 50_000):
            part = [int(key) for key in keys[start : start + 50_000]]
            database.rows("INSERT INTO crossings SELECT %s, unnest(%s::int8[]) ON CONFLICT DO NOTHING", edition, part)


def crossings(database: Database, edition: str, keys: Collection[int]) -> set[int]:
    rows = database.rows("SELECT key FROM crossings WHERE edition = %s AND key = ANY(%s::int8[])", edition, list(keys))
    return {key for (key,) in rows}


def repeated(database: Database, edition: str, day: date, keys: Collection[int]) -> set[int]:
    """Which of these keys an earlier day also has."""
    rows = database.rows(
        "SELECT DISTINCT k FROM pairs, unnest(repeats_on) AS k WHERE edition = %s AND day < %s AND k = ANY(%s::int8[])",
        *(edition, day, list(keys)),
    )
    return {key for (key,) in rows}


def counts(database: Database, edition: str) -> Counter[str]:
    rows = database.rows(
        "SELECT key, sum(value::int) FROM builds, jsonb_each(counts) WHERE edition = %s GROUP BY key", edition
    )
    return Counter(dict(rows))


def day_span(database: Database) -> tuple[date | None, date | None]:
    [(first, last)] = database.rows("SELECT min(day), max(day) FROM days WHERE articles > 0")
    return first, last


def state(database: Database, editions: Collection[str]) -> str:
    """Changes whenever a day of these editions is built or removed."""
    digest: str = database.value(
        """
        SELECT encode(sha256(convert_to(coalesce(string_agg(b::text, '' ORDER BY edition, day), ''), 'UTF8')), 'hex')
        FROM builds AS b WHERE edition = ANY(%s)
        """,
        list(editions),
    )
    return digest


def record_publishing(database: Database, version: str, state: str) -> None:
    database.rows(
        """
        INSERT INTO published VALUES (true, now(), %s, %s)
        ON CONFLICT (single) DO UPDATE SET (instant, version, state) = (now(), excluded.version, excluded.state)
        """,
        *(version, state),
    )


def is_published(database: Database, version: str, state: str) -> bool:
    return bool(database.rows("SELECT FROM published WHERE (version, state) = (%s, %s)", version, state))


def last_publishing(database: Database) -> datetime | None:
    instant: datetime | None = database.value("SELECT instant FROM published")
    return instant
