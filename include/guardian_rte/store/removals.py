"""Articles that leave: withdrawn by the Guardian, or purged by the user."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from guardian_rte.days import DayRange
from guardian_rte.store.articles import ARTICLES_LOCK
from guardian_rte.store.database import Database
from guardian_rte.store.scans import EDITS

# Held to publish and to remove articles, so that none leaves while a snapshot that holds it is written.
SNAPSHOTS_LOCK = "snapshots"

# A comma would split the id in a query, and so make a live article look gone.
_CAN_BE_ASKED_FOR = "strpos(id, ',') = 0"


@dataclass(frozen=True, slots=True)
class Selection:
    """The articles that meet every condition given."""

    ids: tuple[str, ...] = ()
    days: DayRange | None = None
    fetched_before: datetime | None = None


@contextmanager
def _removing(database: Database) -> Iterator[None]:
    with database.lock(SNAPSHOTS_LOCK), database.lock(ARTICLES_LOCK), database.transaction():
        yield


def longest_unchecked(database: Database, before: datetime, limit: int) -> list[str]:
    """Withdrawn articles take their turn too, so that a wrong withdrawal heals."""
    rows = database.rows(
        f"SELECT id FROM articles WHERE checked_at < %s AND {_CAN_BE_ASKED_FOR} ORDER BY checked_at, id LIMIT %s",
        before,
        limit,
    )
    return [name for (name,) in rows]


def unseen(database: Database, since: datetime, until: datetime, started_at: datetime) -> tuple[list[str], int]:
    """The live articles of a span that its scan did not meet, and how many live ones the span has."""
    [(ids, count)] = database.rows(
        f"""
        SELECT array_agg(id ORDER BY id) FILTER (WHERE checked_at < %s), count(*) FROM articles
        WHERE day BETWEEN %s::date AND %s::date AND published >= %s AND published < %s
          AND withdrawn_at IS NULL AND {_CAN_BE_ASKED_FOR}
        """,
        *(started_at, since, until, since, until),
    )
    return ids or [], count


def has_seen(database: Database, before: datetime, more_than: int) -> bool:
    """Whether the API has returned more than this many articles that it dated before an instant."""
    return bool(
        database.rows(
            """
            SELECT 1 FROM articles WHERE day <= %s::date AND greatest(published, modified) < %s
              AND isfinite(checked_at) AND withdrawn_at IS NULL AND NOT missing OFFSET %s LIMIT 1
            """,
            *(before, before, more_than),
        )
    )


def live(database: Database, ids: Collection[str]) -> dict[str, bool]:
    """Those of these articles that are not withdrawn, and whether each was missing at its last check."""
    return dict(
        database.rows("SELECT id, missing FROM articles WHERE id = ANY(%s) AND withdrawn_at IS NULL", list(ids))
    )


def mark_missing(database: Database, ids: Collection[str], asked_at: datetime) -> None:
    with database.lock(ARTICLES_LOCK):
        database.rows(
            """
            UPDATE articles SET checked_at = %s, missing = withdrawn_at IS NULL
            WHERE id = ANY(%s) AND checked_at < %s
            """,
            *(asked_at, list(ids), asked_at),
        )


def count_checked(database: Database, since: datetime) -> int:
    count: int = database.value("SELECT count(*) FROM articles WHERE checked_at >= %s AND withdrawn_at IS NULL", since)
    return count


def count_missing(database: Database) -> int:
    count: int = database.value("SELECT count(*) FROM articles WHERE missing")
    return count


def withdraw(database: Database, ids: Collection[str], asked_at: datetime) -> int:
    """Withdraw articles that the API lacked at `asked_at`, unless another run has seen them since."""
    with _removing(database):
        return len(
            database.rows(
                """
                UPDATE articles SET withdrawn_at = %s, checked_at = %s, missing = false
                WHERE id = ANY(%s) AND withdrawn_at IS NULL AND checked_at < %s RETURNING id
                """,
                *(asked_at, asked_at, list(ids), asked_at),
            )
        )


def purge(database: Database, selection: Selection, *, dry_run: bool) -> set[str]:
    """Delete articles, and every build that read them. Gives their ids."""
    days = selection.days
    with _removing(database):
        database.rows(
            """
            CREATE TEMPORARY TABLE leaving ON COMMIT DROP AS SELECT id, day FROM articles
            WHERE coalesce(id = ANY(%s::text[]), true) AND coalesce(day >= %s::date, true)
              AND coalesce(day <= %s::date, true) AND coalesce(fetched_at < %s::timestamptz, true)
            """,
            *(list(selection.ids) or None, days and days.first, days and days.last, selection.fetched_before),
        )
        if not dry_run:
            _delete_leaving(database, selection.ids)
        return {name for (name,) in database.rows("SELECT id FROM leaving")}


def _delete_leaving(database: Database, barred: tuple[str, ...]) -> None:
    # An article that has moved still has pairs on its old day until that is rebuilt.
    database.rows(
        """
        DELETE FROM builds WHERE day IN (
            SELECT day FROM leaving UNION SELECT pairs.day FROM pairs JOIN leaving ON leaving.id = pairs.article)
        """
    )
    # A withdrawal must outlive the row, or an old dump would bring the article back.
    database.rows(
        """
        INSERT INTO purged SELECT id, false, withdrawn_at FROM articles JOIN leaving USING (id)
        ON CONFLICT (id) DO UPDATE SET withdrawn_at = excluded.withdrawn_at
        """
    )
    database.rows("DELETE FROM articles USING leaving WHERE articles.id = leaving.id")
    if barred:
        database.rows(
            "INSERT INTO purged SELECT DISTINCT unnest(%s), true ON CONFLICT (id) DO UPDATE SET barred = true",
            list(barred),
        )
        return
    database.rows("DELETE FROM complete_days WHERE day IN (SELECT day FROM leaving)")
    # A scan that stopped inside a purged day must read that day again before calling it complete.
    database.rows(
        """
        UPDATE scans SET instant = greatest(since, date_trunc('day', instant)), crowd = NULL
        WHERE name <> %s AND instant < until AND instant::date IN (SELECT day FROM leaving)
        """,
        EDITS,
    )


def gone(database: Database, ids: Collection[str]) -> set[str]:
    """Which of these ids were withdrawn or purged."""
    rows = database.rows(
        """
        SELECT n FROM unnest(%s::text[]) AS n WHERE coalesce(
            (SELECT withdrawn_at IS NOT NULL FROM articles WHERE id = n), EXISTS (SELECT FROM purged WHERE id = n))
        """,
        list(ids),
    )
    return {name for (name,) in rows}
