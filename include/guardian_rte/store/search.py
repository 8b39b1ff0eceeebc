"""Finding built pairs by their words."""

from datetime import date

import psycopg2.errors

from guardian_rte.errors import Failure
from guardian_rte.pairs.pair import Pair
from guardian_rte.store.database import Database

_SEARCH = """
    SELECT day, label, text, hypothesis, article, kind, edited, score FROM pairs
    WHERE edition = %(edition)s AND (%(label)s::bool IS NULL OR label = %(label)s)
      AND (%(words)s = ''
           OR words_of(text, hypothesis) @@ websearch_to_tsquery('simple', translate(%(words)s, '<>/', '   ')))
      AND (SELECT withdrawn_at IS NULL FROM articles WHERE id = article)
    ORDER BY day DESC, key DESC LIMIT %(most)s OFFSET %(skip)s
"""


def pairs(
    database: Database, edition: str, words: str, label: bool | None, most: int, skip: int
) -> list[tuple[date, Pair]]:
    """Newest first. `words` may have "a phrase", OR and -unwanted."""
    try:
        with database.transaction(), database.link.cursor() as cursor:
            cursor.execute("SET LOCAL statement_timeout = '10s'")
            cursor.execute(_SEARCH, {"edition": edition, "words": words, "label": label, "most": most, "skip": skip})
            return [(day, Pair(*rest)) for day, *rest in cursor]
    except psycopg2.errors.QueryCanceled:
        raise Failure("The search took over 10 seconds. Add a rarer word.") from None
