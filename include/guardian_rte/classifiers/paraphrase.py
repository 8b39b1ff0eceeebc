"""Berant and Liang's (2014) paraphrase model: weighted associations, plus mean vectors through a learned matrix."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from guardian_rte.classifiers.base import Evidence, Features, Sides, WithVectors
from guardian_rte.words import phrases
from guardian_rte.words.analysis import Words, analyse
from guardian_rte.words.associations import Association, associations, loose_features, mean_vector, summed

_L1 = 3e-4
_LEAST_USES = 2
_MOST_STEPS = 150
# The matrix is a learned multiple of the identity plus a sparse part, so that it starts out as the cosine.
_COSINE_SCALE, _USUAL_COSINE = 10, 0.85


class SparseAdagrad(torch.optim.Adagrad):
    """With the proximal step for L1, which sets weights to exactly zero."""

    def step(self, closure: Any = None) -> Any:
        super().step()
        for group in self.param_groups:
            for weight in group["params"] if group.get("l1") else ():
                pull = group["lr"] * group["l1"] / self.state[weight]["sum"].sqrt()
                weight.data = weight.data.sign() * (weight.data.abs() - pull).clamp_min(0)


class Paraphrase(WithVectors):
    epochs, rate = 40, 0.1

    def learn(self, pairs: Sequence[Sides], targets: Sequence[int]) -> list[Any]:
        # Each step goes over every weight, and more pairs bring more weights.
        self.batch_size = max(self.batch_size, len(pairs) // _MOST_STEPS)
        tagged = self._tagged(pairs)
        positive = [self.labels[target] == "entailment" for target in targets]
        entailed = (pair for pair, entails in zip(tagged, positive, strict=True) if entails)
        self.table = phrases.PhraseTable.learn(entailed, loose=self.options.loose)
        found = [
            self._features(pair, phrases.entries(*pair) if entails else ())
            for pair, entails in zip(tagged, positive, strict=True)
        ]
        uses = Counter(name for features in found for name in features)
        names = sorted(name for name, count in uses.items() if count >= _LEAST_USES)
        self.state = {"phrases": self.table.counts if self.options.association else {}, "features": names}
        self.build(None)
        return [self._prepared(pair, features) for pair, features in zip(tagged, found, strict=True)]

    def build(self, folder: Path | None) -> None:
        self.table = phrases.PhraseTable(self.state["phrases"])
        self.features = Features(self.state["features"], len(self.labels))
        self.bias = nn.Parameter(torch.zeros(len(self.labels)))
        if self.options.vector_space:
            self.load_vectors(folder)
            self.diagonal = nn.Parameter(torch.zeros(len(self.labels)))
            self.matrix = nn.Parameter(torch.zeros(len(self.labels), self.vectors.width, self.vectors.width))

    def prepare(self, pairs: Sequence[Sides]) -> list[Any]:
        return [self._prepared(pair, self._features(pair)) for pair in self._tagged(pairs)]

    def forward(self, batch: Sequence[Any]) -> Tensor:
        logits = self.bias + self.features.forward([features for features, _ in batch])
        return logits + self._vector_space([means for _, means in batch]) if self.options.vector_space else logits

    def optimiser(self, rate: float) -> torch.optim.Optimizer:
        l1 = _L1 if self.options.l1 is None else self.options.l1
        groups: list[dict[str, Any]] = [{"params": [self.bias]}, {"params": [self.features.weight], "l1": l1}]
        if self.options.vector_space:
            groups += [{"params": [self.diagonal]}, {"params": [self.matrix], "l1": l1}]
        return SparseAdagrad(groups, rate, initial_accumulator_value=1e-3)

    def evidence(self, pair: Sides, label: int, runner_up: int) -> list[Evidence]:
        [tagged] = self._tagged([pair])
        parts = [
            (found.kind, found.text, found.hypothesis, self.features.forward([self.features.known(found.features)]))
            for found in self._associations(tagged)
        ]
        if self.options.vector_space:
            parts.append(("vector space", "", "", self._vector_space([self._prepared(tagged, {})[1]])))
        parts.append(("bias", "", "", self.bias[None]))
        return [Evidence(kind, old, new, float(part[0, label] - part[0, runner_up])) for kind, old, new, part in parts]

    def _tagged(self, pairs: Iterable[Sides]) -> list[tuple[Words, Words]]:
        words = analyse(side for pair in pairs for side in pair)
        return [(words[text], words[hypothesis]) for text, hypothesis in pairs]

    def _associations(self, pair: tuple[Words, Words], own: Collection[phrases.Entry] = ()) -> list[Association]:
        return associations(*pair, self.table, own) if self.options.association else []

    def _features(self, pair: tuple[Words, Words], own: Collection[phrases.Entry] = ()) -> dict[str, float]:
        return loose_features(*pair, self.table) if self.options.loose else summed(self._associations(pair, own))

    def _prepared(self, pair: tuple[Words, Words], features: dict[str, float]) -> Any:
        means = [torch.from_numpy(mean_vector(side, self.vectors)) for side in pair if self.options.vector_space]
        return self.features.known(features), means

    def _vector_space(self, means: Sequence[Sequence[Tensor]]) -> Tensor:
        text, hypothesis = (torch.stack(side).to(self.device) for side in zip(*means, strict=True))
        cosine = _COSINE_SCALE * ((text * hypothesis).sum(1, keepdim=True) - _USUAL_COSINE)
        return cosine * self.diagonal + ((text @ self.matrix) * hypothesis).sum(2).T
