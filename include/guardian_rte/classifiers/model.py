"""A trained model, as programs and commands use it."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, Self

import torch

from guardian_rte.classifiers import loop, saving
from guardian_rte.classifiers.base import Classifier, Evidence, Sides
from guardian_rte.classifiers.options import MOST_VALIDATION, Options
from guardian_rte.errors import BadRequest, Failure
from guardian_rte.formats.records import Example, Label
from guardian_rte.pairs.pair import key_of
from guardian_rte.quality.evaluation import Evaluation, evaluation

_LEAST_PAIRS = 4
_AT_ONCE = 5_000


@dataclass(frozen=True)
class Prediction:
    """`evidence` is strongest first. Only paraphrase and naive-bayes give any."""

    label: str
    probabilities: dict[str, float]
    evidence: list[Evidence]


@dataclass(frozen=True)
class Model:
    name: str
    classifier: Classifier
    training: dict[str, Any]

    @classmethod
    def train(cls, name: str, pairs: Sequence[Example], validation: Sequence[Example], options: Options) -> Self:
        """With no `validation`, a tenth of the texts is held out."""
        labels = _label_set(pairs)
        if not validation:
            pairs, validation = _hold_out(pairs, options.seed)
        _require_known(labels, {pair.label for pair in validation}, "The validation pairs have")
        classifier = saving.new(name, labels, options)
        train, held_out = (
            ([(p.text, p.hypothesis) for p in part], [labels.index(p.label) for p in part])
            for part in (pairs, validation)
        )
        outcome = loop.fit(classifier, train, held_out)
        return cls(name, classifier, {"pairs": len(pairs), "validation_pairs": len(validation), **outcome})

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        name, classifier, training = saving.load(Path(folder))
        return cls(name, classifier.to(loop.device()), training)

    def save(self, folder: str | Path) -> None:
        saving.save(Path(folder), self.name, self.classifier, self.training)

    @property
    def labels(self) -> list[str]:
        return self.classifier.labels

    def probabilities(self, pairs: Sequence[Sides]) -> list[dict[str, float]]:
        scores = loop.logits(self.classifier, self.classifier.prepare(pairs) if pairs else []).softmax(1)
        return [dict(zip(self.labels, row, strict=True)) for row in scores.tolist()]

    def predict(self, text: str, hypothesis: str) -> Prediction:
        if not (text.strip() and hypothesis.strip()):
            raise BadRequest("The text and the hypothesis must both have words.")
        [found] = self.probabilities([(text, hypothesis)])
        first, second = heapq.nlargest(2, found, key=found.__getitem__)
        with torch.no_grad():
            evidence = self.classifier.evidence((text, hypothesis), self.labels.index(first), self.labels.index(second))
        return Prediction(first, found, sorted(evidence, key=lambda each: -abs(each.weight)))

    def evaluate(self, pairs: Iterable[Example], *, collapse: bool = False) -> Evaluation:
        """`collapse` counts neutral and contradiction as not_entailment, in the model and in the pairs."""
        outcomes, unlabelled, remaining = Counter[tuple[str, str]](), 0, iter(collapsed(pairs) if collapse else pairs)
        while batch := list(islice(remaining, _AT_ONCE)):
            known = [pair for pair in batch if pair.label is not Label.UNLABELLED]
            unlabelled += len(batch) - len(known)
            if not collapse:
                _require_known(self.labels, {pair.label for pair in known}, "These pairs have")
            for pair, found in zip(known, self.probabilities([(p.text, p.hypothesis) for p in known]), strict=True):
                guess = (
                    Label.of(found.get(Label.ENTAILMENT, 0) > 0.5) if collapse else max(found, key=found.__getitem__)
                )
                outcomes[pair.label.value, str(guess)] += 1
        return evaluation(outcomes, unlabelled)


def collapsed(pairs: Iterable[Example]) -> Iterator[Example]:
    return (pair if pair.label is Label.UNLABELLED else replace(pair, label=Label.of(pair.entails)) for pair in pairs)


def _label_set(pairs: Sequence[Example]) -> list[str]:
    seen = {pair.label for pair in pairs}
    labels = [label.value for label in Label if label in seen]
    if len(labels) < 2 or len(pairs) < _LEAST_PAIRS:
        raise Failure(
            f"Training needs two labels or three, and {_LEAST_PAIRS} pairs at least. There are {len(pairs):,} labelled "
            f"pairs, with the labels: {', '.join(labels) or 'none'}."
        )
    if Label.NOT_ENTAILMENT in seen and seen & {Label.NEUTRAL, Label.CONTRADICTION}:
        raise Failure(f"The pairs mix two-way and three-way labels ({', '.join(labels)}). Pass --collapse to use two.")
    return labels


def _require_known(labels: Sequence[str], found: set[Label], subject: str) -> None:
    if unknown := sorted(found - set(labels)):
        raise Failure(
            f"{subject} labels that the model lacks: {', '.join(unknown)}. It has {', '.join(labels)}. "
            "Pass --collapse to count neutral and contradiction as not_entailment."
        )


def _hold_out(pairs: Sequence[Example], seed: int) -> tuple[Sequence[Example], Sequence[Example]]:
    """Pairs with one text stay together."""
    ordered = sorted(pairs, key=lambda pair: key_of(f"{seed} {pair.text}"))
    size = wanted = min(max(1, len(pairs) // 10), MOST_VALIDATION)
    while size < 2 * wanted and ordered[size].text == ordered[size - 1].text:
        size += 1
    return ordered[size:], ordered[:size]
