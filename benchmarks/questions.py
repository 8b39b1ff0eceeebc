"""`ask` on questions whose wording it was not trained on, beside word overlap in place of the paraphrase model.

python -m benchmarks.questions [FILE]
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from statistics import median

from benchmarks import harness
from guardian_rte.errors import BadRequest
from guardian_rte.questions import answering
from guardian_rte.questions.ranking import BUILT_IN, Ranker
from guardian_rte.settings import Settings, load_settings
from guardian_rte.store import queries
from guardian_rte.store.database import Database
from guardian_rte.store.queries import Query
from guardian_rte.store.schema import open_store
from guardian_rte.words.analysis import Words

HELD_OUT = Path(__file__).with_name("ranker") / "held_out.jsonl"


class OverlapRanker(Ranker):
    """The baseline: the share of all their lemmas that a question and an utterance have in common."""

    def scores(self, question: Words, utterances: Sequence[Words]) -> list[float]:
        asked, each = {word.lemma for word in question}, [{word.lemma for word in words} for words in utterances]
        return [100 * len(asked & lemmas) / len(asked | lemmas) for lemmas in each]


def meant(line: dict, edition: str) -> Query | None:
    given = {name: value for name, value in line.items() if name not in ("question", "from", "to", "mentions")}
    first, last = (line.get(end) and date.fromisoformat(line[end]) for end in ("from", "to"))
    names = tuple(name.removesuffix("'s") for name in line.get("mentions", ()))  # As the index has them.
    query = Query(**{"edition": edition} | given, mentions=names, first=first, last=last)
    return None if query.target == "none" else query


def outcomes(
    database: Database, settings: Settings, path: Path, ranker: Ranker
) -> Iterator[tuple[str, str, answering.Answer]]:
    """Where no reading should fit, saying so is right. An empty answer is right only for the right reading."""
    for line in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        gold = meant(line, max(settings.editions))
        try:
            found = answering.answer(database, settings, line["question"], [ranker])
        except BadRequest as failure:
            found = answering.Answer(None, notes=[str(failure)])
        if found.query and gold:
            is_telling = found.rows not in ([], [(0,)])
            right = (
                found.rows == queries.run(database, gold)
                if is_telling
                else queries.sql(found.query) == queries.sql(gold)
            )
        else:
            right = found.query is gold
        yield "right" if right else "wrong" if found.query else "declined", line["question"], found


if __name__ == "__main__":
    asked = Path(sys.argv[1]) if sys.argv[1:] else HELD_OUT
    with harness.scratch_home() as home, open_store(load_settings()) as store:
        harness.command("restore", harness.STORE)
        print(f"Indexing: {harness.command('index').seconds:.0f} s")
        model = Ranker.load(BUILT_IN)
        for name, scorer in (("paraphrase", model), ("word overlap", OverlapRanker(**vars(model)))):
            results = list(outcomes(store, load_settings(), asked, scorer))
            print(name, dict(Counter(outcome for outcome, _, _ in results)))
            answered = [question for _, question, found in results if found.query][:10]
        seconds = [harness.command("ask", question).seconds for question in answered]
        print(f"The whole command: median {median(seconds):.1f} s, slowest {max(seconds):.1f} s")
