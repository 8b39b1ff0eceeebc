"""Storing articles and reading them back."""

import io
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from guardian_rte.article import Article, Refusal, Refused
from guardian_rte.store.database import Database

# Held to change articles. Held shared, it keeps them still.
ARTICLES_LOCK = "articles"

_ARRIVALS = """
    CREATE TEMPORARY TABLE IF NOT EXISTS arrivals (
        id text COLLATE "C", published timestamptz, modified timestamptz,
        has_body boolean, has_tags boolean, hash bytea, result json
    ) ON COMMIT DELETE ROWS
"""
_COMPARE = """
    SELECT id, a.hash, a.withdrawn_at, a.beaten,
           (SELECT barred OR (a.hash IS NULL AND withdrawn_at >= coalesce(%s, '-infinity'::timestamptz))
            FROM purged WHERE purged.id = n.id)
    FROM unnest(%s::text[], %s::timestamptz[], %s::bool[], %s::bool[], %s::bytea[])
        AS n (id, modified, has_body, has_tags, hash)
    LEFT JOIN LATERAL (
        SELECT hash, withdrawn_at, (coalesce(n.modified, '-infinity'), n.has_body, n.has_tags, n.hash)
                                 > (modified, has_body, has_tags, hash) AS beaten
        FROM articles WHERE articles.id = n.id LIMIT 1
    ) AS a ON true
"""
_UPSERT = """
    INSERT INTO articles (id, day, published, modified, has_body, has_tags, hash, result, fetched_at, checked_at)
    SELECT id, published::date, published, modified, has_body, has_tags, hash, result,
           coalesce(%s, now()), coalesce(%s, '-infinity'::timestamptz)
    FROM arrivals
    ON CONFLICT (id) DO UPDATE SET
        (day, published, modified, has_body, has_tags, hash, result, fetched_at) = (
            excluded.day, excluded.published, excluded.modified, excluded.has_body, excluded.has_tags,
            excluded.hash, excluded.result, greatest(articles.fetched_at, excluded.fetched_at))
"""
_SIGHTED = """
    UPDATE articles SET
        fetched_at = greatest(fetched_at, t), checked_at = greatest(checked_at, t), missing = false,
        withdrawn_at = CASE WHEN withdrawn_at >= t THEN withdrawn_at END
    FROM (SELECT %s::timestamptz AS t) AS asked WHERE id = ANY(%s)
"""


@dataclass(frozen=True, slots=True)
class Stored:
    id: str
    withdrawn: bool
    result: str


def save(database: Database, arrivals: Sequence[Article | Refused], asked_at: datetime | None) -> Counter[str]:
    """Keep the best copy of each article, and count them as new, changed, unchanged or refused.

    `asked_at` is when the API was called, or None for saved results, which say nothing of what is live.
    The caller holds ARTICLES_LOCK and a transaction.
    """
    refused = [arrival for arrival in arrivals if isinstance(arrival, Refused)]
    copies = sorted((arrival for arrival in arrivals if isinstance(arrival, Article)), key=_rank)
    best = {article.id: article for article in copies}
    counts = Counter(unchanged=len(copies) - len(best))
    columns = [[getattr(a, name) for a in best.values()] for name in ("id", "modified", "has_body", "has_tags", "hash")]
    winners, known = [], [refusal.name for refusal in refused if refusal.reason is not Refusal.NOT_AN_ARTICLE]
    for name, stored_hash, withdrawn_at, beaten, barred in database.rows(_COMPARE, asked_at, *columns):
        if barred:
            refused.append(Refused(name, Refusal.PURGED))
        elif stored_hash is None:
            counts["new"] += 1
            winners.append(best[name])
        else:
            returns = withdrawn_at and asked_at and withdrawn_at < asked_at
            counts["changed" if returns or (beaten and bytes(stored_hash) != best[name].hash) else "unchanged"] += 1
            known.append(name)
            if beaten:
                winners.append(best[name])
    if winners:
        _write(database, winners, asked_at)
    if asked_at and known:
        database.rows(_SIGHTED, asked_at, known)
    if asked_at and (grown := [refusal.name for refusal in refused if refusal.reason is Refusal.TOO_LARGE]):
        # The stored text is no longer the article's, so it leaves the dataset until a usable copy comes.
        database.rows("UPDATE articles SET withdrawn_at = %s WHERE id = ANY(%s)", asked_at, grown)
    if refused:
        _record(database, refused)
    counts["refused"] = len(refused)
    return counts


def _rank(article: Article) -> tuple[object, ...]:
    return article.modified is not None, article.modified, article.has_body, article.has_tags, article.hash


def _write(database: Database, articles: Sequence[Article], asked_at: datetime | None) -> None:
    lines = io.BytesIO()
    for a in articles:
        name = a.id.replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\r")
        head = f"{name}\t{a.published}\t{a.modified or '-infinity'}\t{a.has_body}\t{a.has_tags}\t\\\\x{a.hash.hex()}\t"
        lines.writelines((head.encode(), a.result.replace(b"\\", b"\\\\"), b"\n"))
    lines.seek(0)
    database.rows(_ARRIVALS)
    if database.value("SELECT 'lz4' = ANY(enumvals) FROM pg_settings WHERE name = 'default_toast_compression'"):
        database.rows("SET LOCAL default_toast_compression = lz4")
    with database.link.cursor() as cursor:
        cursor.copy_expert("COPY arrivals FROM STDIN", lines, size=1 << 18)
    database.rows(_UPSERT, asked_at, asked_at)
    database.rows("DELETE FROM refused WHERE name = ANY(%s)", [article.id for article in articles])


def _record(database: Database, refused: Iterable[Refused]) -> None:
    reasons = {refusal.name: refusal.reason.value for refusal in refused}
    database.rows(
        """
        INSERT INTO refused SELECT * FROM unnest(%s::text[], %s::text[]) AS r (name, reason)
        WHERE NOT EXISTS (SELECT FROM articles WHERE id = r.name)
        ON CONFLICT (name) DO UPDATE SET reason = excluded.reason
        """,
        list(reasons),
        list(reasons.values()),
    )


def stored_ids(database: Database, ids: Collection[str]) -> set[str]:
    return {name for (name,) in database.rows("SELECT id FROM articles WHERE id = ANY(%s)", list(ids))}


def of_day(database: Database, day: date) -> tuple[list[Stored], int]:
    """A day's articles in id order, and the fingerprint of exactly those."""
    rows = database.rows(
        """
        SELECT id, withdrawn_at IS NOT NULL, result::text, mark(hash, withdrawn_at IS NOT NULL)
        FROM articles WHERE day = %s ORDER BY id
        """,
        day,
    )
    fingerprint = 0
    for *_, mark in rows:
        fingerprint ^= mark
    return [Stored(name, withdrawn, result) for name, withdrawn, result, _ in rows], fingerprint


def day_of(database: Database, name: str) -> date | None:
    day: date | None = database.value("SELECT day FROM articles WHERE id = %s", name)
    return day


def refusal_of(database: Database, name: str) -> str | None:
    reason: str | None = database.value(
        "SELECT reason FROM refused WHERE name = %s UNION ALL SELECT 'purged' FROM purged WHERE id = %s",
        name,
        name,
    )
    return reason


def refusals(database: Database) -> dict[str, int]:
    return dict(database.rows("SELECT reason, count(*) FROM refused GROUP BY reason ORDER BY reason"))


def per_day(database: Database) -> dict[date, int]:
    return dict(database.rows("SELECT day, articles FROM days WHERE articles > 0"))


def totals(database: Database) -> tuple[int, int]:
    """How many articles are live, and how many withdrawn."""
    [(live, withdrawn)] = database.rows("SELECT coalesce(sum(articles), 0), coalesce(sum(withdrawn), 0) FROM days")
    return live, withdrawn
