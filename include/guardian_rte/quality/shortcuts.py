"""How well a label can be guessed without understanding the pair. Each guess is made on held-out groups."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, HashingVectorizer, TfidfTransformer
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

    def right(guess: Callable[[Any, Any], Any]) -> Share | None:
        return share(sum(int((guess(train, test) == labels[test]).sum()) for train, test in folds), len(pairs))

    with threadpool_limits(1):
        figures = (
            right(_from_characters([pair.hypothesis for pair in pairs], labels)),
            right(_from_characters([pair.text for pair in pairs], labels)),
            right(_from_a_threshold(np.array([overlap(pair) for pair in pairs]), labels)),
        )
    return dict(zip(names, figures, strict=True))


def _from_characters(sides: list[str], labels: Any) -> Callable[[Any, Any], Any]:
    # Hashed a few sides at a time, and fitted with no copy, since this is where publishing's memory peaks.
    hasher = HashingVectorizer(
        analyzer="char", ngram_range=(1, 4), n_features=2**24, alternate_sign=False, norm=None, dtype=np.float32
    )
    sides = [f"{side[:_LONGEST_SIDE]} " for side in sides]
    counts = sparse.vstack([hasher.transform(sides[at : at + 200]).copy() for at in range(0, len(sides), 200)])
    used = np.unique(counts.indices)
    counts = sparse.csr_matrix((counts.data, used.searchsorted(counts.indices).astype(np.int32), counts.indptr))
    features, model = TfidfTransformer().fit(counts).transform(counts, copy=False), LogisticRegression(max_iter=1_000)
    return lambda train, test: model.fit(features[train], labels[train]).predict(features[test])


def _from_a_threshold(values: Any, labels: Any) -> Callable[[Any, Any], Any]:
    def guess(train: Any, test: Any) -> Any:
        rules = [(threshold, above) for threshold in np.unique(values[train]) for above in (True, False)]
        threshold, above = max(rules, key=lambda r: (((values[train] >= r[0]) == r[1]) == labels[train]).sum())
        return (values[test] >= threshold) == above

    return guess
