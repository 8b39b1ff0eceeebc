"""The index of sections, authors and names that questions are answered from."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from psycopg2.extras import execute_values

from guardian_rte.store.articles import ARTICLES_LOCK
from guardian_rte.store.database import Database


class Indexed(NamedTuple):
    id: str
    section: str
    headline: str
    authors: list[str]
    mentions: str


class Known(NamedTuple):
    key: str
    kind: str
    name: str
    uses: int
    article: str


def pending(database: Database, version: int) -> list[date]:
    rows = database.rows(
        """
        SELECT day FROM days LEFT JOIN indexed_days AS done USING (day)
        WHERE (done.fingerprint, version) IS DISTINCT FROM (days.fingerprint, %s) ORDER BY day
        """,
        version,
    )
    return [day for (day,) in rows]


def save(
    database: Database, days: Mapping[date, int], version: int, articles: Sequence[Indexed], known: Sequence[Known]
) -> None:
    """`days` has the fingerprints that were read. A day that has changed since is simply still pending."""
    with database.lock(ARTICLES_LOCK, shared=True), database.transaction(), database.link.cursor() as cursor:
        ids = [article.id for article in articles]
        old = database.rows(
            "DELETE FROM indexed_articles WHERE day = ANY(%s) OR id = ANY(%s) RETURNING id", list(days), ids
        )
        execute_values(
            cursor,
            "INSERT INTO indexed_articles SELECT id, day, published, column2, column3, column4, column5 "
            "FROM (VALUES %s) AS new JOIN articles ON id = column1",
            articles,
            "(%s, %s, %s, %s::text[], %s)",
        )
        database.rows("SELECT forget_names(%s)", [name for (name,) in old])
        execute_values(
            cursor,
            "INSERT INTO known_names SELECT new.* FROM (VALUES %s) AS new JOIN articles ON id = column5 "
            "ON CONFLICT DO NOTHING",
            known,
            page_size=2_000,
        )
        execute_values(
            cursor,
            "INSERT INTO indexed_days VALUES %s "
            "ON CONFLICT (day) DO UPDATE SET fingerprint = excluded.fingerprint, version = excluded.version",
            [(day, fingerprint, version) for day, fingerprint in days.items()],
        )


def analyse(database: Database) -> None:
    database.rows("ANALYZE indexed_articles, known_names")


def look_up(database: Database, keys: Collection[str]) -> list[Known]:
    """The most used first."""
    rows = database.rows("SELECT * FROM known_names WHERE key = ANY(%s) ORDER BY uses DESC, name", list(keys))
    return [Known(*row) for row in rows]


def names_with(database: Database, words: str, most: int) -> list[str]:
    """The most used of the longer names that a search for these words finds too."""
    query = """
        SELECT name FROM known_names WHERE strpos(' ' || name || ' ', %s) > 0 AND name <> %s
        AND kind IN ('person', 'place', 'organisation') GROUP BY 1 ORDER BY max(uses) DESC, name LIMIT %s
    """
    return [name for (name,) in database.rows(query, f" {words} ", words, most)]


def sorted_names(database: Database, names: Collection[str]) -> set[str]:
    """Which of these have been given a kind."""
    query = "SELECT name FROM known_names WHERE name = ANY(%s) AND kind NOT IN ('section', 'author')"
    return {name for (name,) in database.rows(query, list(names))}


def last_day(database: Database) -> date | None:
    day: date | None = database.value("SELECT max(day) FROM indexed_articles")
    return day
