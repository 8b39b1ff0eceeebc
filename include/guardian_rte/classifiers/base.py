"""What every classifier is to the training loop, and to saving and loading."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from guardian_rte.classifiers.options import Options
from guardian_rte.words import vectors

Sides = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Evidence:
    """One reason for a prediction. `weight` is how far it favours that label over the runner-up, in logits."""

    kind: str
    text: str
    hypothesis: str
    weight: float


class Classifier(nn.Module):
    """Made with its `labels`, it then either learns or is restored. `state` is what it learned besides tensors."""

    epochs, batch_size, rate = 0, 32, 1e-3
    patience = 4
    decays = False

    def __init__(self, labels: Sequence[str], options: Options) -> None:
        super().__init__()
        self.labels, self.options = list(labels), options
        self.state: dict[str, Any] = {}

    def learn(self, pairs: Sequence[Sides], targets: Sequence[int]) -> list[Any]:
        """All that needs no gradient. Gives the pairs, prepared for training."""
        self.build(None)
        return self.prepare(pairs)

    def build(self, folder: Path | None) -> None:
        """Make the layers, given `state`. `folder` is where the model was saved, if it was."""
        raise NotImplementedError

    def prepare(self, pairs: Sequence[Sides]) -> list[Any]:
        raise NotImplementedError

    def forward(self, batch: Sequence[Any]) -> Tensor:
        """Logits for prepared pairs."""
        raise NotImplementedError

    def length(self, prepared: Any) -> int:
        """Pairs of like length are batched together."""
        return 0

    def optimiser(self, rate: float) -> torch.optim.Optimizer:
        return torch.optim.AdamW([p for p in self.parameters() if p.requires_grad], rate, fused=True)

    def save_files(self, folder: Path) -> None:
        """Whatever `build` needs from the folder."""

    def evidence(self, pair: Sides, label: int, runner_up: int) -> list[Evidence]:
        return []

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device


class WithVectors(Classifier):
    """The word vectors are frozen, and stay out of the weights."""

    def load_vectors(self, folder: Path | None) -> None:
        if not self.options.vectors:
            self.vectors = vectors.of_spacy()
        else:
            self.vectors = vectors.saved_with(folder) if folder else vectors.of_glove(Path(self.options.vectors))

    def save_files(self, folder: Path) -> None:
        if hasattr(self, "vectors"):
            self.vectors.save(folder)


class Features(nn.Module):
    """A weight for each named feature and label."""

    def __init__(self, names: Sequence[str], labels: int) -> None:
        super().__init__()
        self.numbers = {name: number for number, name in enumerate(names)}
        self.weight = nn.Parameter(torch.zeros(max(1, len(names)), labels))

    def known(self, features: dict[str, float]) -> tuple[Tensor, Tensor]:
        found = {self.numbers[name]: value for name, value in features.items() if name in self.numbers}
        return torch.tensor(list(found), dtype=torch.long), torch.tensor(list(found.values()), dtype=torch.float)

    def forward(self, batch: Sequence[tuple[Tensor, Tensor]]) -> Tensor:
        numbers, values = (torch.cat(part).to(self.weight.device) for part in zip(*batch, strict=True))
        starts = torch.tensor([0, *(len(each) for each, _ in batch[:-1])], device=numbers.device).cumsum(0)
        return nn.functional.embedding_bag(numbers, self.weight, starts, mode="sum", per_sample_weights=values)
