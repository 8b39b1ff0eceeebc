"""Choosing a question's reading, or saying that none fits, and answering it."""

import math
import re
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

from guardian_rte.errors import BadRequest, Failure
from guardian_rte.formats.conversion import Converted
from guardian_rte.formats.records import Example, Label
from guardian_rte.questions import indexing, readings, spotting
from guardian_rte.questions.ranking import BUILT_IN, Ranker
from guardian_rte.questions.readings import Reading
from guardian_rte.settings import Settings
from guardian_rte.snapshot.files import uid
from guardian_rte.stages import converting
from guardian_rte.store import knowledge, queries
from guardian_rte.store.database import Database, Row
from guardian_rte.store.queries import Query
from guardian_rte.text.characters import clean
from guardian_rte.text.model import stop_words
from guardian_rte.words.analysis import Words, analyse

MAX_CHARACTERS = 500
_SURE = 0.6
_SHOWN = 4
_HINT = "It counts, lists and ranks articles and pairs by section, author, date and the names that they mention."


@dataclass(frozen=True)
class Answer:
    """With no `query`, no reading fits, and `notes` say why."""

    query: Query | None
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def reading(self) -> str | None:
        return readings.canonical(self.query) if self.query else None

    def described(self) -> dict[str, Any]:
        sql, parameters = queries.sql(self.query) if self.query else (None, [])
        found = {"reading": self.reading, "sql": sql, "parameters": parameters}
        return found | {"answer": [row[0] for row in self.rows], "rows": self.rows, "notes": self.notes}


def ask(database: Database, settings: Settings, question: str, ranker: Path | None = None) -> Answer:
    """A user's own `ranker` adds its scores to the built-in one's."""
    if not 0 < len(question.strip()) <= MAX_CHARACTERS:
        raise BadRequest(f"A question has 1 to {MAX_CHARACTERS} characters.")
    rankers = [Ranker.load(folder) for folder in (BUILT_IN, ranker) if folder]
    indexing.update(database)
    return answer(database, settings, question, rankers)


def candidates(
    database: Database, settings: Settings, question: str, vocabulary: frozenset[str]
) -> tuple[str, list[Reading]]:
    """The question as a ranker sees it, and its readings."""
    question = re.sub(r"(?i)(?:#|\bno\.) ?of\b", "number of", clean(question).replace("’", "'"))
    spans = spotting.spot(database, question, vocabulary | stop_words() - {"us", "may", "will"})
    seen, stand_ins = readings.with_stand_ins(question, spans)
    return seen, readings.readings(question, spans, stand_ins, max(settings.editions))


def scored(rankers: Sequence[Ranker], question: str, found: Sequence[Reading]) -> tuple[Words, list[float]]:
    """The question's words, and each reading's probability."""
    words = analyse([question, *(reading.utterance for reading in found)])
    each = [ranker.scores(words[question], [words[reading.utterance] for reading in found]) for ranker in rankers]
    logits = [sum(scores) for scores in zip(*each, strict=True)]
    odds = [math.exp(logit - max(logits)) for logit in logits]
    return words[question], [value / sum(odds) for value in odds]


def answer(database: Database, settings: Settings, question: str, rankers: Sequence[Ranker]) -> Answer:
    understood, seen = (frozenset().union(*(getattr(r, part) for r in rankers)) for part in ("understood", "seen"))
    shown, found = candidates(database, settings, question, seen - readings.STAND_INS)
    words, chances = scored(rankers, shown, found)
    (chance, best), *rest = sorted(zip(chances, found, strict=True), key=lambda each: -each[0])
    strange = [word for word in words if understood.isdisjoint((word.text.lower(), word.lemma))]
    # A new verb or adverb is mostly another way to say "write" or "mention". Any other word may narrow the question.
    if vital := [
        w.text for w in strange if w.pos not in ("VERB", "ADV", "AUX", "PRON", "DET", "INTJ", "PART") or w.lemma in seen
    ]:
        return Answer(None, notes=[f"No reading fits: {_quoted(vital)} means nothing to it. {_HINT}"])
    if not best.query:
        return Answer(None, notes=[f"No reading fits. {_HINT}"])
    if chance < _SURE:
        likely = [readings.canonical(each.query) for each in (best, rest[0][1]) if each.query]
        return Answer(
            None, notes=[f"No reading fits well. Reword it to be closer to {' or '.join(map(repr, likely))}."]
        )
    notes = [f"It passed over {_quoted([word.text for word in strange])}."] if strange else []
    for span, role in best.spans:
        name = span.roles[role]
        if role == "author" and len(span.authors) > 1:
            return Answer(None, notes=[f"No one reading fits: the author could be {_quoted(span.authors[:_SHOWN])}."])
        if role == "author" and not span.authors:
            notes.append(f"No stored article has an author named {name}.")
        if role == "mention" and (longer := knowledge.names_with(database, name, _SHOWN)):
            notes.append(f"This takes in every name with {name} in it, such as {', '.join(longer)}.")
    rows = queries.run(database, best.query)
    if len(rows) == queries.MOST_ROWS:
        notes.append(f"Only the first {len(rows):,} are shown.")
    if best.query.dimension in queries.ENTITIES:
        notes.append("Which names are people, places or organisations is model-labelled, and rare names are left out.")
    return Answer(best.query, rows, notes)


def export(database: Database, query: Query, target: Path) -> Converted:
    def pairs() -> Generator[Example]:
        for key, label, text, hypothesis, kind, edited, score, article, day in queries.matching_pairs(database, query):
            extras = {"article": article, "date": str(day)} | ({} if score is None else {"score": score})
            yield Example(uid(key), Label.of(label), text, hypothesis, kind, edited, extras)

    if (first := next(found := pairs(), None)) is None:
        raise Failure(f"No pairs match, so {target} was not written.")
    with closing(found):
        return converting.write(chain([first], found), target)


def _quoted(words: Sequence[str]) -> str:
    return " or ".join(map(repr, words))
