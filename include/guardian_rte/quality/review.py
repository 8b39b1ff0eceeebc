"""A person's blind check of a dataset's labels."""

import heapq
import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from pathlib import Path

from guardian_rte.errors import Failure
from guardian_rte.formats.records import Example, Label
from guardian_rte.pairs.pair import key_of, label_name
from guardian_rte.quality.intervals import Share, share


@dataclass(frozen=True, slots=True)
class Sample:
    """`sizes` is how many pairs of each stratum the whole file has."""

    pairs: list[Example]
    sizes: Counter[str]


def stratum(pair: Example) -> str:
    return f"{label_name(pair.entails)} {pair.kind or ''}".strip()


def draw(pairs: Iterable[Example], size: int, seed: int) -> Sample:
    """Half of each label, shared evenly among its kinds, in an order that gives neither away."""
    sizes: Counter[str] = Counter()
    best: dict[tuple[bool, str], list[tuple[int, int, Example]]] = defaultdict(list)
    for number, pair in enumerate(pairs):
        sizes[stratum(pair)] += 1
        heap = best[pair.entails, stratum(pair)]
        (heapq.heappush if len(heap) < size else heapq.heappushpop)(
            heap, (key_of(f"{seed} {_name(pair)}"), number, pair)
        )
    by_label = [
        _in_turn(
            [[pair for *_, pair in sorted(heap, reverse=True)] for key, heap in sorted(best.items()) if key[0] is label]
        )
        for label in (True, False)
    ]
    chosen = list({_name(pair): pair for pair in _in_turn(by_label)}.values())[:size]
    return Sample(sorted(chosen, key=lambda pair: key_of(f"order {seed} {_name(pair)}")), sizes)


class Answers:
    """A JSON Lines file with an answer on each line. None means that the person could not tell."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._given: dict[str, bool | None] = {}
        saved = path.read_text(encoding="utf-8-sig", errors="replace") if path.exists() else ""
        self._ends_a_line = not saved or saved.endswith("\n")
        for number, line in enumerate(saved.splitlines(), 1):
            try:
                if line.strip():
                    answer = json.loads(line)
                    self._given[answer["pair"]] = {True: True, False: False, None: None}[answer["entails"]]
            except ValueError, KeyError, TypeError:
                raise Failure(f"{path}:{number} is not a saved answer. Mend or remove that line.") from None

    def lacks(self, pair: Example) -> bool:
        return _name(pair) not in self._given

    def save(self, pair: Example, entails: bool | None) -> None:
        line = json.dumps({"pair": _name(pair), "id": pair.id, "entails": entails})
        with self._path.open("a", encoding="utf-8") as file:
            file.write(f"{line}\n" if self._ends_a_line else f"\n{line}\n")
            file.flush()
            os.fsync(file.fileno())
        self._given[_name(pair)], self._ends_a_line = entails, True

    def decided(self, pairs: Iterable[Example]) -> Iterator[tuple[Example, bool]]:
        return ((pair, given) for pair in pairs if (given := self._given.get(_name(pair))) is not None)

    def as_test_set(self, pairs: Iterable[Example]) -> list[Example]:
        return [replace(pair, label=Label.of(given)) for pair, given in self.decided(pairs)]


def accuracy(sample: Sample, answers: Answers) -> dict[str, Share | None]:
    """The share of labels that the person agrees with, by kind, in the sample, and estimated for the file."""
    agreed: dict[str, list[bool]] = defaultdict(list)
    for pair, given in answers.decided(sample.pairs):
        agreed[stratum(pair)].append(given is pair.entails)
    figures = {name: share(sum(marks), len(marks)) for name, marks in sorted(agreed.items())}
    figures["All answers"] = share(sum(map(sum, agreed.values())), sum(map(len, agreed.values())))
    # Rare kinds are over-sampled, so the file's figure weights each by its size (with Kish's effective count).
    if agreed and agreed.keys() == sample.sizes.keys():
        weights = {name: sample.sizes[name] / sample.sizes.total() for name in agreed}
        value = sum(weights[name] * sum(marks) / len(marks) for name, marks in agreed.items())
        effective = 1 / sum(weights[name] ** 2 / len(marks) for name, marks in agreed.items())
        figures["Whole file, weighted"] = share(min(1, value) * effective, effective)
    return figures


def _in_turn(lists: list[list[Example]]) -> list[Example]:
    return [pair for pair in chain.from_iterable(zip_longest(*lists)) if pair]


def _name(pair: Example) -> str:
    """By content, so that answers carry over to later snapshots, where ids differ."""
    return f"{key_of(f'{pair.text} => {pair.hypothesis}') % 2**64:016x}"
