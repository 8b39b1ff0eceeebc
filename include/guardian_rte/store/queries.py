"""A question's logical form, and its SQL. Values are always parameters, and names come from the tables below."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from typing import Any

import psycopg2.errors

from guardian_rte.errors import Failure
from guardian_rte.store.builds import REPEATS
from guardian_rte.store.database import Database, Row

SECONDS = 10
MOST_ROWS = 10_000
ENTITIES = ("person", "place", "organisation")
_VALUES = {
    "section": "LATERAL (SELECT section AS value) AS each",
    "author": "unnest(authors) AS value",
    "day": "LATERAL (SELECT day::text AS value) AS each",
    "month": "LATERAL (SELECT to_char(day, 'YYYY-MM') AS value) AS each",
    **dict.fromkeys(ENTITIES, "unnest(string_to_array(trim(mentions), ' | ')) AS value"),
}
DIMENSIONS = tuple(_VALUES)


@dataclass(frozen=True, slots=True)
class Query:
    """`target` is one of the cases of `sql`. With `in_pair`, it is a pair's own sentences that have the names."""

    target: str
    dimension: str | None = None
    k: int | None = None
    fewest: bool = False
    section: str | None = None
    author: str | None = None
    mentions: tuple[str, ...] = ()
    any: bool = False
    without: str | None = None
    first: date | None = None
    last: date | None = None
    edition: str | None = None
    label: bool | None = None
    in_pair: bool = False


def sql(query: Query) -> tuple[str, list[Any]]:
    """The answer is the first column."""
    where, values = _filters(query)
    articles = f"FROM indexed_articles WHERE {where}"
    match query.target:
        case "count_articles":
            return f"SELECT count(*) {articles}", values
        case "list_articles" | "earliest_article" | "latest_article":
            order = "DESC" if query.target == "latest_article" else "ASC"
            return f"SELECT id, day, headline {articles} ORDER BY published {order}, id LIMIT %s", [
                *values,
                query.k or MOST_ROWS,
            ]
        case "first_day" | "last_day":
            end = "min" if query.target == "first_day" else "max"
            return f"SELECT {end}(day)::text {articles} HAVING count(*) > 0", values
        case "count_pairs":
            return _pairs(query, "count(*)", "")
        case "list_pairs":
            columns = "lpad(to_hex(key), 16, '0'), CASE WHEN label THEN 'TRUE' ELSE 'FALSE' END, text, hypothesis"
            return _pairs(query, columns, f" ORDER BY pairs.day, key LIMIT {min(query.k or MOST_ROWS, MOST_ROWS):d}")
    assert query.dimension
    groups = (
        f"SELECT value, count(*) AS articles FROM indexed_articles, {_VALUES[query.dimension]} WHERE {where} GROUP BY 1"
    )
    if query.dimension in ENTITIES:
        groups = f"SELECT * FROM ({groups}) AS named WHERE value IN (SELECT name FROM known_names WHERE kind = %s)"
        values.append(query.dimension)
    if query.target == "count_distinct":
        return f"SELECT count(*) FROM ({groups}) AS counted", values
    rank = "articles" if query.fewest else "articles DESC"
    if query.target == "top":
        top = f"SELECT * FROM ({groups} ORDER BY {rank} FETCH FIRST %s ROWS WITH TIES) AS top"
        return f"{top} ORDER BY {rank}, value LIMIT {MOST_ROWS}", [*values, query.k]
    order = "value" if query.dimension in ("day", "month") else f"{rank}, value"
    return f"{groups} ORDER BY {order} LIMIT {MOST_ROWS}", values


def run(database: Database, query: Query) -> list[Row]:
    text, values = sql(query)
    with _limited(database, SECONDS):
        return database.rows(text, *values)


def matching_pairs(database: Database, query: Query) -> Iterator[Row]:
    """All those of the matching articles, or of the listed ones or values where the answer is a few."""
    text, values = sql(query)
    narrower = ""
    if query.target in ("earliest_article", "latest_article") or (query.target == "list_articles" and query.k):
        narrower = f" AND id IN (SELECT id FROM ({text}) AS listed)"
    elif query.target in ("first_day", "last_day"):
        narrower = f" AND pairs.day::text = ({text})"
    elif query.target == "top" and query.dimension:
        each = _VALUES[query.dimension]
        narrower = f" AND EXISTS (SELECT FROM {each} WHERE value IN (SELECT value FROM ({text}) AS listed))"
    limit = f" LIMIT {query.k:d}" if query.target == "list_pairs" and query.k else ""
    columns = "key, label, text, hypothesis, kind, edited, score, article, pairs.day"
    pairs, own = _pairs(query, columns, f"{narrower} ORDER BY pairs.day, key{limit}")
    with _limited(database, 60 * SECONDS):
        yield from database.stream(pairs, *own, *(values if narrower else ()))


@contextmanager
def _limited(database: Database, seconds: int) -> Iterator[None]:
    try:
        with database.transaction():
            database.rows("SET TRANSACTION READ ONLY; SET LOCAL statement_timeout = %s", seconds * 1000)
            yield
    except psycopg2.errors.QueryCanceled:
        raise Failure(f"The query took over {seconds} seconds. Narrow the question to some dates.") from None


def _pairs(query: Query, columns: str, ending: str) -> tuple[str, list[Any]]:
    """As publishing would give them: with no repeats, nor what last crossed splits."""
    where, values = _filters(query)
    if query.label is not None:
        where, values = f"{where} AND label = %s", [*values, query.label]
    text = f"""
        WITH {REPEATS} SELECT {columns} FROM pairs JOIN (SELECT id, authors, mentions FROM indexed_articles) AS indexed
        ON id = article
        WHERE edition = %s AND NOT EXISTS (SELECT FROM repeats WHERE (day, couple) = (pairs.day, pairs.couple))
        AND NOT EXISTS (SELECT FROM crossings WHERE (edition, key) = (pairs.edition, pairs.key)) AND {where}{ending}
    """
    return " ".join(text.split()), [query.edition, query.edition, *values]


def _filters(query: Query) -> tuple[str, list[Any]]:
    simple = {
        "section = %s": query.section,
        "authors @> ARRAY[%s]": query.author,
        "day >= %s": query.first,
        "day <= %s": query.last,
    }
    parts = [part for part, value in simple.items() if value is not None]
    values: list[Any] = [value for value in simple.values() if value is not None]

    def mention(name: str) -> str:
        if query.in_pair:
            values.append(rf"\m{re.escape(name)}\M")
            return "(translate(text || ' ' || hypothesis, '’', '''') ~ %s)"
        values.extend([name.split(), f" {name} "])
        return "(string_to_array(mentions, ' ') @> %s AND strpos(mentions, %s) > 0)"

    if query.mentions:
        parts.append(f"({(' OR ' if query.any else ' AND ').join(map(mention, query.mentions))})")
    if query.without:
        parts.append(f"NOT {mention(query.without)}")
    return " AND ".join(parts) or "true", values
