"""Measures of any RTE file: balance, lengths, duplicates, shortcuts, and a model's agreement."""

import heapq
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, repeat
from statistics import mean, quantiles
from typing import Any

from guardian_rte.formats.records import Example
from guardian_rte.pairs.pair import Pair, key_of, label_name
from guardian_rte.quality.intervals import percent, share

SAMPLE = 4_000
Audit = dict[str, Any]
Scorer = Callable[[Sequence[tuple[str, str]]], list[float]]


def audit(
    pairs: Iterable[Example], articles: Iterable[str] | None = None, size: int = SAMPLE
) -> tuple[Audit, list[Example]]:
    """Counts are of every pair. The rest is of a sample, also returned, that keeps an article's pairs together."""
    labels: Counter[str] = Counter(TRUE=0, FALSE=0)
    kinds: Counter[str] = Counter()

    def ranked() -> Iterator[tuple[int, int, str | None, Example]]:
        sources = chain(articles or (), repeat(None))
        for number, (pair, article) in enumerate(zip(pairs, sources, strict=False)):
            labels[label_name(pair.entails)] += 1
            kinds[pair.kind or ""] += 1
            yield key_of(article or pair.text.casefold()), number, article, pair

    chosen = heapq.nsmallest(size, ranked())
    sample = [pair for *_, pair in chosen]
    from guardian_rte.quality.shortcuts import shortcuts  # scikit-learn takes a second to import.

    return {
        "pairs": labels.total(),
        "labels": dict(labels),
        "true_share": share(labels["TRUE"], labels.total()),
        "kinds": {kind: count for kind, count in sorted(kinds.items()) if kind},
        "sample": len(sample),
        "words": {label_name(label): _lengths([p for p in sample if p.entails is label]) for label in (True, False)},
        "duplicates": _duplicates(sample),
        "shortcuts": shortcuts(sample, _groups([(article, pair) for _, _, article, pair in chosen])),
    }, sample


def agreement(pairs: Sequence[Example], scorer: Scorer, size: int, seed: int = 0) -> Audit:
    """How often a model gives the file's label, on up to `size` pairs of each sort."""
    sorts = {
        "TRUE": [pair for pair in pairs if pair.entails],
        "unedited FALSE": [pair for pair in pairs if not pair.entails and not pair.edited],
        "edited FALSE": [pair for pair in pairs if not pair.entails and pair.edited],
    }
    figures = {}
    for name, found in sorts.items():
        if chosen := random.Random(seed).sample(found, min(size, len(found))):
            scores = scorer([(pair.text, pair.hypothesis) for pair in chosen])
            figures[name] = share(sum((s > 0.5) is p.entails for s, p in zip(scores, chosen, strict=True)), len(chosen))
    return figures


def describe(found: Audit) -> Iterator[tuple[str, str]]:
    yield "Pairs", f"{found['pairs']:,}: {found['labels']['TRUE']:,} TRUE, {found['labels']['FALSE']:,} FALSE"
    yield "TRUE share", percent(found["true_share"])
    if found["kinds"]:
        yield "Kinds", ", ".join(f"{count:,} {kind}" for kind, count in found["kinds"].items())
    yield "Sample for the rest", f"{found['sample']:,} pairs"
    for label, sides in found["words"].items():
        for side, words in sides.items():
            yield f"Words in a {label} {side}", f"mean {words['mean']}, quartiles {words['quartiles']}"
    for name, figure in found["duplicates"].items():
        yield name.replace("_", " ").capitalize(), percent(figure)
    for name, figure in found["shortcuts"].items():
        yield f"Guessed from {name.replace('_', ' ')}", percent(figure)
    for name, figure in found.get("agreement", {}).items():
        yield f"Model agrees on {name}", percent(figure)


def _lengths(pairs: Sequence[Example]) -> dict[str, Any]:
    sides = {side: [len(getattr(pair, side).split()) for pair in pairs] for side in ("text", "hypothesis")}
    return {
        side: {"mean": round(mean(words), 1), "quartiles": [round(q) for q in quantiles(words)]}
        for side, words in sides.items()
        if len(words) > 1
    }


def _duplicates(pairs: Sequence[Example]) -> dict[str, Any]:
    keys = [(Pair(pair.entails, pair.text, pair.hypothesis, "").key, pair.entails) for pair in pairs]
    distinct = len({key for key, _ in keys})
    return {
        "repeated_pairs": share(len(keys) - distinct, len(keys)),
        "with_both_labels": share(len(set(keys)) - distinct, distinct),
    }


def _groups(pairs: Sequence[tuple[str | None, Example]]) -> list[int]:
    """Pairs linked by an article, a text or a hypothesis, which must not be split between training and testing."""
    leader: dict[str, str] = {}

    def root(item: str) -> str:
        while (up := leader.setdefault(item, item)) != item:
            leader[item] = item = leader[up]
        return item

    for article, pair in pairs:
        for other in filter(None, (article, pair.hypothesis)):
            leader[root(other)] = root(pair.text)
    numbers: dict[str, int] = {}
    return [numbers.setdefault(root(pair.text), len(numbers)) for _, pair in pairs]
