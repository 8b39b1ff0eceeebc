"""The model's score for each pair that it has seen, so that it never sees one twice."""

import hashlib
from collections.abc import Collection, Mapping

from guardian_rte.pairs.pair import Pair
from guardian_rte.store.database import Database


def key_of(pair: Pair) -> bytes:
    """A hash, so that no text is left here when an article is purged."""
    return hashlib.blake2b(f"{pair.text}\0{pair.hypothesis}".encode(), digest_size=16).digest()


def find(database: Database, model: str, keys: Collection[bytes]) -> dict[bytes, float]:
    rows = database.rows("SELECT key, score FROM verdicts WHERE model = %s AND key = ANY(%s)", model, list(keys))
    return {bytes(key): score for key, score in rows}


def save(database: Database, model: str, scores: Mapping[bytes, float]) -> None:
    database.rows(
        "INSERT INTO verdicts (model, key, score) SELECT %s, * FROM unnest(%s::bytea[], %s::float8[]) "
        "ORDER BY 2 ON CONFLICT DO NOTHING",
        *(model, list(scores), list(scores.values())),
    )
