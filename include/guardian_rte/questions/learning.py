"""Training the ranker from questions and their answers alone. Which reading gave an answer is never told."""

import logging
import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from guardian_rte.classifiers.model import Model
from guardian_rte.classifiers.options import Options
from guardian_rte.errors import Failure
from guardian_rte.formats import model_folder
from guardian_rte.formats.plain_text import json_objects
from guardian_rte.formats.records import BadFile, Example, Label
from guardian_rte.questions import answering, indexing
from guardian_rte.questions.ranking import BUILT_IN, Ranker
from guardian_rte.questions.readings import Reading
from guardian_rte.settings import Settings
from guardian_rte.store import queries
from guardian_rte.store.database import Database
from guardian_rte.words.analysis import analyse

log = logging.getLogger(__name__)

_NEAREST, _AT_RANDOM = 14, 6
_NEGLIGIBLE = 0.04


def train_ranker(
    database: Database, settings: Settings, files: Sequence[Path], out: Path, seed: int = 0, *, afresh: bool = False
) -> int:
    """Gives how many questions it learned from. Unless `afresh`, the built-in ranker chooses among right answers."""
    model_folder.check_free(out)
    given = [example for file in files for example in _examples(file)]
    indexing.update(database)
    prior, rng = None if afresh else Ranker.load(BUILT_IN), random.Random(seed)
    vocabulary = prior.seen if prior else _common_words([text for text, _ in given])
    pairs, answerable, asked = [], set(), []
    for question, wanted in tqdm(given, "Trying readings", leave=False, disable=None):
        shown, found = answering.candidates(database, settings, question, vocabulary)
        right = [reading for reading in found if _gives(database, reading, wanted)]
        if len(right) > 1 and prior:
            chances = answering.scored([prior], shown, right)[1]
            right.insert(0, right[chances.index(max(chances))])
        if not right or (len(right) > 1 and not prior):
            continue
        asked.append(shown)
        answerable |= {shown} if right[0].query else set()
        pairs.append(Example("", Label.ENTAILMENT, shown, right[0].utterance))
        wrong = _rivals(right[0], [reading for reading in found if reading not in right], rng)
        pairs += [Example("", Label.NOT_ENTAILMENT, shown, reading.utterance) for reading in wrong]
    if len(asked) < len(given):
        log.info(
            "Left out %d questions: no one reading gives their answer.",
            len(given) - len(asked),
        )
    if len(asked) < 2:
        raise Failure("Fewer than two of the questions have a reading that gives their answer on this store.")
    # Every wording is needed, so none is held out: the penalty alone keeps the weights in check.
    batch_size = min(64, len(pairs) // 100 + 1)  # A dozen questions must still give enough steps.
    options = Options(seed, epochs=16, batch_size=batch_size, rate=0.3, vector_space=False, l1=4e-6, loose=True)
    model, words = Model.train("paraphrase", pairs, rng.sample(pairs, len(pairs) // 10 + 1), options), analyse(asked)
    for part, questions in (("understood", answerable), ("seen", asked)):
        model.training[part] = sorted({form for q in questions for w in words[q] for form in (w.text.lower(), w.lemma)})
    _prune(model)
    model.save(out)
    return len(asked)


def _common_words(questions: Sequence[str]) -> frozenset[str]:
    """Those that are no names: in lower case somewhere, or with a capital only as a first word."""
    words = [re.findall("[A-Za-z]+", question) for question in questions]
    later = {word for each in words for word in each[1:]}
    first = {word.lower() for each in words for word in each[:1] if word not in later}
    return frozenset(word for word in later if word.islower()) | first


def _prune(model: Model) -> None:
    """L1 leaves most weights at zero. Without them, and their phrases, the ranker loads in a moment."""
    state, features = model.classifier.state, model.classifier.get_submodule("features")
    weight = features.get_parameter("weight")
    used = (weight[:, 0] - weight[:, 1]).abs() > _NEGLIGIBLE
    state["features"] = [name for name, keep in zip(state["features"], used.tolist(), strict=True) if keep]
    weight.data, kept = weight.data[used], set(state["features"])
    table = {
        old: {new: n for new, n in row.items() if f"phrase: {old} → {new}" in kept}
        for old, row in state["phrases"].items()
    }
    state["phrases"] = {old: row for old, row in table.items() if row}


def _examples(file: Path) -> Iterator[tuple[str, list[Any] | None]]:
    for line, example in json_objects(file):
        question, wanted = example.get("question"), example.get("answer", 0)
        if not (isinstance(question, str) and question.strip() and isinstance(wanted, list | None)):
            raise BadFile(
                file, line, 'expected a "question" and its "answer": a list, or null where no reading should fit'
            )
        yield question.strip(), wanted


def _gives(database: Database, reading: Reading, wanted: list[Any] | None) -> bool:
    if wanted is None or reading.query is None:
        return wanted is None and reading.query is None
    # Most readings give another sort of thing, and need not be run.
    is_count = reading.query.target.startswith("count")
    if is_count != (len(wanted) == 1 and isinstance(wanted[0], int)):
        return False
    if wanted and not is_count and _sort_of(reading.query) != _sort(str(wanted[0])):
        return False
    return [row[0] for row in queries.run(database, reading.query)] == wanted


def _sort_of(query: queries.Query) -> str:
    if query.dimension in ("day", "month") or query.target.endswith("_day"):
        return "date"
    return "uid" if query.target == "list_pairs" else "name" if query.dimension else "id"


def _sort(value: str) -> str:
    patterns = {"date": r"\d{4}-\d\d(-\d\d)?", "uid": r"[0-9a-f]{16}", "id": r"\S+/\S+"}
    return next((sort for sort, pattern in patterns.items() if re.fullmatch(pattern, value)), "name")


def _rivals(right: Reading, wrong: list[Reading], rng: random.Random) -> list[Reading]:
    """The reading that nothing fits, those worded most like the right one, and a few others."""
    words = set(right.utterance.split())
    rng.shuffle(wrong)
    wrong.sort(key=lambda reading: len(words ^ set(reading.utterance.split())) if reading.query and right.query else 0)
    return wrong[:_NEAREST] + rng.sample(wrong[_NEAREST:], min(_AT_RANDOM, len(wrong[_NEAREST:])))
