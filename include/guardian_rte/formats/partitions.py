"""Seeded splits and folds that keep each label's share."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from guardian_rte.errors import BadRequest

MAX_FOLDS = 100


@dataclass(frozen=True)
class Plan:
    """Records are dealt into piles by `weights`. Each of `files` takes some of the piles."""

    weights: Sequence[float]
    files: dict[str, set[int]]

    def deal(self, strata: Counter[str], seed: int) -> dict[str, Iterator[int]]:
        """For each stratum, the pile of each of its records in turn."""
        total, sizes, piles = sum(self.weights), [0] * len(self.weights), {}
        for stratum, count in sorted(strata.items()):
            counts = [int(count * weight / total) for weight in self.weights]
            dealt = sum(sizes) + count
            # What rounding leaves over goes to the piles furthest behind, so that rare labels spread out.
            behind = sorted(range(len(sizes)), key=lambda i: sizes[i] + counts[i] - dealt * self.weights[i] / total)
            for pile in behind[: count - sum(counts)]:
                counts[pile] += 1
            sizes = [size + more for size, more in zip(sizes, counts, strict=True)]
            order = bytearray(b"".join(bytes([pile]) * size for pile, size in enumerate(counts)))
            random.Random(f"{seed} {stratum}").shuffle(order)
            piles[stratum] = iter(order)
        return piles


def splits(weights: Sequence[float]) -> Plan:
    if len(weights) not in (2, 3) or not all(0 < weight < float("inf") for weight in weights):
        raise BadRequest("A split is two or three positive shares, such as 80,20 or 80,10,10.")
    names = ("train", "test") if len(weights) == 2 else ("train", "validation", "test")
    return Plan(weights, {name: {pile} for pile, name in enumerate(names)})


def folds(count: int) -> Plan:
    if not 2 <= count <= MAX_FOLDS:
        raise BadRequest(f"The number of folds must be from 2 to {MAX_FOLDS}.")
    files: dict[str, set[int]] = {}
    for fold in range(count):
        files |= {f"fold-{fold + 1}/train": set(range(count)) - {fold}, f"fold-{fold + 1}/test": {fold}}
    return Plan([1] * count, files)
