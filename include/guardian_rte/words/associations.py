"""The two halves of Berant and Liang's (2014) paraphrase model, as features of a pair of sentences."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

import numpy as np

from guardian_rte.words.analysis import CONTENT, Words, derivations
from guardian_rte.words.phrases import LONGEST, Entry, PhraseTable, cooccurrences
from guardian_rte.words.vectors import Vectors

_NEGATIONS = frozenset({"no", "not", "never", "nobody", "none", "nothing", "neither", "nor", "without"})
# Shares of a sentence are small numbers, which L1 would otherwise penalise more than the rarest word.
_SHARE = 4.0


@dataclass(frozen=True, slots=True)
class Association:
    """Two spans that go together, or one word that has no partner. `features` are its own part of the pair's."""

    kind: str
    text: str
    hypothesis: str
    features: dict[str, float]


def associations(first: Words, second: Words, table: PhraseTable, own: Collection[Entry] = ()) -> list[Association]:
    """Each word is in one association at most, the surest and longest, so that nothing counts twice."""
    free, found, named = (set(range(len(first))), set(range(len(second)))), [], set()

    def add(kind: str, old: range, new: range) -> None:
        spans = first[old.start : old.stop], second[new.start : new.stop]
        features = _shares(kind, spans, (len(first), len(second)))
        # Two like associations are one piece of evidence.
        names = [name for name in _names(kind, spans) if name not in named]
        named.update(names)
        text, hypothesis = (" ".join(word.text for word in span) for span in spans)
        found.append(Association(kind, text, hypothesis, features | dict.fromkeys(names, 1.0)))

    for kind, old, new in _candidates(first, second, table, own):
        if free[0].issuperset(old) and free[1].issuperset(new):
            free[0].difference_update(old)
            free[1].difference_update(new)
            add(kind, old, new)
    for place in sorted(free[0]):
        add("deleted", range(place, place + 1), range(0))
    for place in sorted(free[1]):
        add("added", range(0), range(place, place + 1))
    return found


def loose_features(first: Words, second: Words, table: PhraseTable) -> dict[str, float]:
    """With a loose table, a word may be in several associations. Each distinct one still counts once."""
    listed = (entry for entry in cooccurrences(first, second) if entry[1] in table.counts.get(entry[0], ()))
    return summed(associations(first, second, PhraseTable())) | {f"phrase: {a} → {b}": 1.0 for a, b in sorted(listed)}


def summed(found: Collection[Association]) -> dict[str, float]:
    features: dict[str, float] = {}
    for association in found:
        for name, value in association.features.items():
            features[name] = features.get(name, 0) + value
    return features


def mean_vector(words: Words, vectors: Vectors) -> Any:
    """Of the content words, at unit length."""
    each = vectors.of(vectors.rows([word.text for word in words if word.pos in CONTENT]))
    total = each.sum(axis=0)
    return total / max(float(np.linalg.norm(total)), 1e-6)


def _candidates(
    first: Words, second: Words, table: PhraseTable, own: Collection[Entry]
) -> Iterator[tuple[str, range, range]]:
    old, new = ([word.lemma for word in side] for side in (first, second))
    places: dict[str, list[range]] = {}
    for span in _spans(len(new)):
        places.setdefault(" ".join(new[span.start : span.stop]), []).append(span)
    runs = []
    for start, lemma in enumerate(old):
        for other in (span.start for span in places.get(lemma, ())):
            length = 1
            while start + length < len(old) and old[start + length : start + length + 1] == new[other + length :][:1]:
                length += 1
            runs += [(start, other, size) for size in {length, 1}]
    for start, other, size in sorted(runs, key=lambda run: (-run[2], abs(run[0] - run[1]), run)):
        yield "same", range(start, start + size), range(other, other + size)
    for start, lemma in enumerate(old):
        for related in sorted(derivations().get(lemma, set()) & places.keys()):
            yield from (("derivation", range(start, start + 1), span) for span in places[related])
    for span in _spans(len(old)):
        for phrase in table.rewordings(" ".join(old[span.start : span.stop]), own):
            yield from (("phrase", span, other) for other in places.get(phrase, ()))
    for change, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if change == "replace" and b - a == d - c == 1 and first[a].pos == second[c].pos:
            yield "part of speech", range(a, b), range(c, d)


def _spans(length: int) -> Iterator[range]:
    return (range(start, start + size) for size in range(LONGEST, 0, -1) for start in range(length - size + 1))


def _shares(kind: str, spans: tuple[Words, Words], lengths: tuple[int, int]) -> dict[str, float]:
    shares: dict[str, float] = {}
    for side, span, length in zip(("text", "hypothesis"), spans, lengths, strict=True):
        if span:
            shares[f"{kind}: share of {side}"] = _SHARE * len(span) / length
        for word in span if kind != "same" else ():
            name = f"{kind}: {word.pos} in {side}"
            shares[name] = shares.get(name, 0) + 0.5
    if kind == "same":
        shares["same: spans"] = 0.25
        for size in range(2, min(len(spans[0]), 4) + 1):
            shares[f"same: {size} words running"] = _SHARE * (len(spans[0]) - size + 1) / min(lengths)
    return shares


def _names(kind: str, spans: tuple[Words, Words]) -> list[str]:
    if kind == "same":
        return []
    lemmas, tags = ([" ".join(getattr(word, part) for word in span) for span in spans] for part in ("lemma", "pos"))
    names = [f"{kind}: {lemmas[0]} → {lemmas[1]}", f"{kind}: {tags[0]} → {tags[1]}"]
    negated = [any(word.lemma in _NEGATIONS for word in span) for span in spans]
    return [*names, "negation on one side"] if negated[0] != negated[1] else names
