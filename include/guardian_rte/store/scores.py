"""How well models trained on each snapshot did."""

from typing import NamedTuple

from guardian_rte.store.database import Database


class Score(NamedTuple):
    snapshot: str
    edition: str
    model: str
    file: str
    accuracy: float
    pairs: int


def save(database: Database, score: Score) -> None:
    database.rows("INSERT INTO scores VALUES (%s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING", *score)


def stored(database: Database) -> list[Score]:
    return [Score(*row) for row in database.rows("SELECT * FROM scores ORDER BY snapshot, edition DESC, model, file")]
