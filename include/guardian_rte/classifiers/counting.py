"""The two baselines, which learn by counting."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from guardian_rte.classifiers.base import Classifier, Evidence, Features, Sides

_MEASURES = (("word", 1), ("word", 2), ("character", 3), ("character", 4))
_STEPS = 100


def _words(side: str) -> list[str]:
    return re.findall(r"\w+", side.lower())


def _overlap(pair: Sides, unit: str, size: int) -> float:
    """The share of the hypothesis's n-grams that the text has too."""
    sides = [tuple(_words(side)) if unit == "word" else " ".join(_words(side)) for side in pair]
    text, hypothesis = ({side[at : at + size] for at in range(len(side) - size + 1)} for side in sides)
    return len(text & hypothesis) / len(hypothesis) if hypothesis else 0


class Overlap(Classifier):
    """The measure and threshold that are right most often. Three labels take two thresholds."""

    def learn(self, pairs: Sequence[Sides], targets: Sequence[int]) -> list[Any]:
        options = []
        for measure in _MEASURES:
            counts = np.zeros((_STEPS + 2, len(self.labels)))
            np.add.at(counts, ([int(_overlap(pair, *measure) * _STEPS) + 1 for pair in pairs], targets), 1)
            below = counts.cumsum(axis=0)
            for high in range(1, _STEPS + 1):
                for cuts in [[high]] if len(self.labels) == 2 else ([low, high] for low in range(1, high)):
                    bands = np.diff(below[[0, *cuts, -1]], axis=0)
                    options.append((bands.max(axis=1).sum(), measure, cuts, bands))
        _, measure, cuts, bands = max(options, key=lambda option: option[0])
        self.state = {"measure": measure, "thresholds_percent": cuts}
        self.build(None)
        self.logits.data = torch.tensor(bands + 1).float().log()
        return []

    def build(self, folder: Path | None) -> None:
        self.logits = nn.Parameter(torch.zeros(len(self.labels), len(self.labels)))

    def prepare(self, pairs: Sequence[Sides]) -> list[Any]:
        steps = (int(_overlap(pair, *self.state["measure"]) * _STEPS) for pair in pairs)
        return [sum(step >= cut for cut in self.state["thresholds_percent"]) for step in steps]

    def forward(self, batch: Sequence[int]) -> Tensor:
        return self.logits[list(batch)]


def _differences(pair: Sides) -> dict[str, float]:
    text, hypothesis = (set(_words(side)) for side in pair)
    sets = {"shared": text & hypothesis, "missing": text - hypothesis, "added": hypothesis - text}
    return {f"{kind} {word}": 1.0 for kind, words in sets.items() for word in sorted(words)}


class NaiveBayes(Classifier):
    """Multinomial, with add-one smoothing, on the words that a hypothesis shares, misses and adds."""

    def learn(self, pairs: Sequence[Sides], targets: Sequence[int]) -> list[Any]:
        counts = [Counter[str]() for _ in self.labels]
        for pair, target in zip(pairs, targets, strict=True):
            counts[target].update(_differences(pair).keys())
        self.state = {"features": sorted(set().union(*counts)) or [""]}
        self.build(None)
        smoothed = torch.tensor([[of_label[name] + 1.0 for of_label in counts] for name in self.state["features"]])
        self.features.weight.data = (smoothed / smoothed.sum(0)).log()
        self.prior.data = torch.tensor(targets).bincount(minlength=len(self.labels)).add(1).log()
        return []

    def build(self, folder: Path | None) -> None:
        self.features = Features(self.state["features"], len(self.labels))
        self.prior = nn.Parameter(torch.zeros(len(self.labels)))

    def prepare(self, pairs: Sequence[Sides]) -> list[Any]:
        return [self.features.known(_differences(pair)) for pair in pairs]

    def forward(self, batch: Sequence[Any]) -> Tensor:
        return self.features.forward(batch) + self.prior

    def evidence(self, pair: Sides, label: int, runner_up: int) -> list[Evidence]:
        found = []
        for name in filter(self.features.numbers.__contains__, _differences(pair)):
            (kind, word), weights = name.split(" "), self.features.weight[self.features.numbers[name]]
            sides = word * (kind != "added"), word * (kind != "missing")
            found.append(Evidence(kind, *sides, float(weights[label] - weights[runner_up])))
        return found
