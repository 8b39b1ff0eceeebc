"""How well a label can be guessed without understanding the pair. Each guess is made on held-out groups."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from threadpoolctl import threadpool_limits

from guardian_rte.formats.records import Example
from guardian_rte.quality.intervals import Share, share

FOLDS = 5
_LONGEST_SIDE = 2_000


def overlap(pair: Example) -> float:
    """The share of the hypothesis's content words, by their first five letters, that the text has too."""
    text, hypothesis = (
        {word[:5] for word in re.findall(r"\w+", side.lower()) if word not in ENGLISH_STOP_WORDS}
        for side in (pair.text, pair.hypothesis)
    )
    return len(hypothesis & text) / len(hypothesis) if hypothesis else 0


def shortcuts(pairs: Sequence[Example], groups: Sequence[int]) -> dict[str, Share | None]:
    labels = np.array([pair.entails for pair in pairs])
    names = ("hypothesis_only", "text_only", "word_overlap")
    if len(set(groups)) < FOLDS:
        return dict.fromkeys(names)
    folds = list(GroupKFold(FOLDS).split(labels, groups=groups))
    if any(len(set(labels[train])) < 2 for train, _ in folds):
        return dict.fromkeys(names)
    guessers = (
        _from_characters([pair.hypothesis for pair in pairs], labels),
        _from_characters([pair.text for pair in pairs], labels),
        _from_a_threshold(np.array([overlap(pair) for pair in pairs]), labels),
    )
    with threadpool_limits(1):
        return {
            name: share(sum(int((guess(train, test) == labels[test]).sum()) for train, test in folds), len(pairs))
            for name, guess in zip(names, guessers, strict=True)
        }


def _from_characters(sides: list[str], labels: Any) -> Callable[[Any, Any], Any]:
    vectoriser = TfidfVectorizer(analyzer="char", ngram_range=(1, 4), dtype=np.float32)
    features = vectoriser.fit_transform(f"{side[:_LONGEST_SIDE]} " for side in sides)
    model = LogisticRegression(solver="liblinear", dual=True, random_state=0)
    return lambda train, test: model.fit(features[train], labels[train]).predict(features[test])


def _from_a_threshold(values: Any, labels: Any) -> Callable[[Any, Any], Any]:
    def guess(train: Any, test: Any) -> Any:
        rules = [(threshold, above) for threshold in np.unique(values[train]) for above in (True, False)]
        threshold, above = max(rules, key=lambda r: (((values[train] >= r[0]) == r[1]) == labels[train]).sum())
        return (values[test] >= threshold) == above

    return guess
