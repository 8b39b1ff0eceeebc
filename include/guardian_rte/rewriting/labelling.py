"""The two-step classifier: is an utterance self-explanatory, and if not, is it about the first topic?"""

import heapq
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

from guardian_rte.errors import Failure
from guardian_rte.formats import model_folder
from guardian_rte.rewriting.pronouns import PRONOUNS, is_dummy, pronouns
from guardian_rte.rewriting.topics import ASPECTS, topics
from guardian_rte.rewriting.turns import Kind

if TYPE_CHECKING:
    from spacy.tokens import Doc

NAME = "utterances"
_LONG = 6
_BEAM = 12
Weights = dict[str, float]
Conversation = tuple[Sequence["Doc"], Sequence[Kind]]


@dataclass(frozen=True)
class Labeller:
    """Two logistic regressions. Each utterance is judged after those before it."""

    stands_alone: Weights
    first_topic: Weights

    @classmethod
    def train(cls, conversations: Sequence[Conversation]) -> Self:
        turns = [(docs, kinds, at) for docs, kinds in conversations for at in range(1, len(docs))]
        leaning = [turn for turn in turns if turn[1][turn[2]] is not Kind.SE]
        if len({kinds[at] for _, kinds, at in turns}) < len(Kind):
            raise Failure("Training needs examples of SE, FT and PT among the later utterances of conversations.")
        return cls(
            _fit([(_own(docs, at), kinds[at] is Kind.SE) for docs, kinds, at in turns]),
            _fit([(_placed(docs, kinds[:at]), kinds[at] is Kind.FT) for docs, kinds, at in leaning]),
        )

    @classmethod
    def load(cls, folder: Path) -> Self:
        with model_folder.reading(folder) as saved:
            if saved["model"] != NAME:
                raise Failure(f"{folder} is not a classifier that `guardian-rte train {NAME}` wrote.")
            return cls(**saved["state"])

    def save(self, folder: Path) -> None:
        with model_folder.writing(folder, NAME, state=asdict(self)):
            pass

    def label(self, docs: Sequence[Doc], given: Sequence[Kind | None]) -> list[Kind]:
        """Each utterance's likeliest kind over the likely histories, so that one doubtful SE does not sway the rest."""
        histories: dict[tuple[Kind, ...], float] = {(): 1}
        kinds = []
        for at, known in enumerate(given):
            alone, longer = _chance(self.stands_alone, _own(docs, at)), {}
            for before, chance in histories.items():
                if known or at == 0:
                    longer[*before, known or Kind.SE] = chance
                    continue
                first = _chance(self.first_topic, _placed(docs, before))
                for kind, share in zip(Kind, (alone, (1 - alone) * first, (1 - alone) * (1 - first)), strict=True):
                    longer[*before, kind] = chance * share
            kinds.append(max(Kind, key=lambda kind: sum(p for history, p in longer.items() if history[-1] is kind)))
            total = sum(longer.values())
            histories = {
                history: longer[history] / total for history in heapq.nlargest(_BEAM, longer, longer.__getitem__)
            }
        return kinds


_topics = lru_cache(maxsize=256)(topics)


@lru_cache(maxsize=256)
def _nouns(doc: Doc) -> set[str]:
    return {t.lemma_.lower() for t in doc if t.pos_ in ("NOUN", "PROPN") and t.lemma_.lower() not in ASPECTS}


def _own(docs: Sequence[Doc], at: int) -> Weights:
    doc = docs[at]
    nouns, first = _nouns(doc), _nouns(docs[0])
    chunks = [chunk for chunk in doc.noun_chunks if chunk.root.pos_ in ("NOUN", "PROPN")]
    names = [token for token in doc[1:] if token.text[0].isupper() and token.text != "I"]
    features = {
        "pronoun": 2 * any(not is_dummy(pronoun) for pronoun in pronouns(doc)),
        "demonstrative": any(t.lower_ in ("this", "these", "that", "those") and t.tag_ == "DT" for t in doc),
        "no noun": not nouns,
        "name": bool(names),
        "name as subject": any(t.dep_.startswith("nsubj") or t.head.dep_.startswith("nsubj") for t in names),
        "names": min(len(names), 4) / 2,
        "share of the first's nouns": len(nouns & first) / max(1, len(first)),
        "new nouns": min(3, len(nouns - set().union(*map(_nouns, docs[:at])))) / 2,
        "bare definite": any(c[0].lower_ == "the" and c.text.islower() and not any(c.root.rights) for c in chunks),
        "open aspect": any(c.root.lemma_ in ASPECTS and not any(c.root.rights) for c in chunks),
        "indefinite": any(
            c[0].lower_ != "the" and c[0].tag_ not in ("PRP$", "WDT") and c.root.lemma_ not in ASPECTS for c in chunks
        ),
        "repeats a noun": not nouns.isdisjoint(set().union(*map(_nouns, docs[:at]))),
        "bare noun": any(c[0].pos_ not in ("DET", "PRON") and c.root.lemma_ not in ASPECTS for c in chunks),
        "its noun comes back": any(not nouns.isdisjoint(_nouns(later) - first) for later in docs[at + 1 :]),
        "a pronoun comes next": any(pronouns(later) for later in docs[at + 1 : at + 2]),
        "two names": len({token.head.i if token.dep_ == "compound" else token.i for token in names}) > 1,
        "length": math.log(len(doc)) - 2,
        "opens " + " ".join(token.lower_ for token in doc[:2]): 0.5,
    }
    words = {f"word {token.lemma_.lower()}": 0.3 for token in doc}
    return _by_length({name: float(value) for name, value in features.items()} | words, docs)


def _placed(docs: Sequence[Doc], before: Sequence[Kind]) -> Weights:
    doc, opening = docs[len(before)], next(iter(_topics(docs[0])), None)
    last = max((at for at, kind in enumerate(before) if kind is Kind.SE), default=0)
    # An utterance that names the first topic again has come back to it.
    if opening and [topic.text.lower() for topic in _topics(docs[last])[:1]] == [opening.text.lower()]:
        last = 0
    nouns, first, latest = _nouns(doc), _nouns(docs[0]), _nouns(docs[last])
    wanted = {PRONOUNS[pronoun.lower_] for pronoun in pronouns(doc)}
    shifted = last > 0 and not first <= latest
    features = {
        "second": len(before) == 1,
        f"after {before[-1] if len(before) > 1 else 'the first'}": 1,
        f"after {before[-1]}, shifted": shifted,
        "shifted": shifted,
        "shifted, pronoun": shifted and bool(wanted),
        "shifted to new nouns": shifted and first.isdisjoint(latest),
        "pronoun": bool(wanted),
        "agrees with the first": any(topic.agreement in wanted for topic in _topics(docs[0])[:1]),
        "agrees with the latest": last > 0 and any(topic.agreement in wanted for topic in _topics(docs[last])[:1]),
        "nouns of the first": bool(nouns & first),
        "nouns of the previous": bool(nouns & _nouns(docs[len(before) - 1]) - first),
        "topics so far": min(before.count(Kind.SE) - 1, 3) / 2,
        "just after a later SE": last > 0 and last == len(before) - 1,
        "just after a later SE, pronoun": last > 0 and last == len(before) - 1 and bool(wanted),
        "the first is a place": bool(opening and opening.is_place and not wanted),
        "pronoun only for the first": bool(opening and opening.agreement in wanted)
        and not any(t.agreement in wanted for t in _topics(docs[last])),
        "no later SE": last == 0,
        "opens with and": doc[0].lower_ == "and",
    }
    return _by_length({name: float(value) for name, value in features.items()}, docs)


def _by_length(features: Weights, docs: Sequence[Doc]) -> Weights:
    """A run of quick questions about one thing and a long exploration change topic in different ways."""
    sort = "long" if len(docs) >= _LONG else "short"
    return (
        {name: value / 2 for name, value in features.items()}
        | {f"{sort} {n}": v for n, v in features.items()}
        | {sort: 2}
    )


def _fit(examples: Sequence[tuple[Weights, bool]]) -> Weights:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    vectoriser, (features, answers) = DictVectorizer(), zip(*examples, strict=True)
    model = LogisticRegression(max_iter=1_000)
    model.fit(vectoriser.fit_transform(features), answers)
    return dict(zip(vectoriser.feature_names_, model.coef_[0].tolist(), strict=True)) | {"": float(model.intercept_[0])}


def _chance(weights: Weights, features: Weights) -> float:
    return (
        1 + math.tanh((weights[""] + sum(weights.get(name, 0) * value for name, value in features.items())) / 2)
    ) / 2
