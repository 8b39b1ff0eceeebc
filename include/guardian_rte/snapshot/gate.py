"""The checks that a draft must pass before it takes a version."""

from collections import Counter
from collections.abc import Callable, Collection
from itertools import islice
from pathlib import Path

from guardian_rte.snapshot import files

MAX_IMBALANCE = 0.01

# Which of these articles were withdrawn or purged.
Gone = Callable[[Collection[str]], set[str]]


def objection(
    edition: str, labels: Counter[str], previous: Path | None, gone: Gone, max_shrinkage: float
) -> str | None:
    total = labels.total()
    if not total:
        return f"the {edition} edition is empty"
    if abs(labels["TRUE"] - labels["FALSE"]) > MAX_IMBALANCE * total:
        return f"the {edition} edition is lopsided, with {labels['TRUE']} TRUE and {labels['FALSE']} FALSE pairs"
    if previous is None or edition not in files.editions(previous):
        return None
    before = sum(1 for _ in files.sources(previous, edition))
    if total >= before * (1 - max_shrinkage):
        return None
    explained = _explained(previous, edition, gone)
    if total >= (before - explained) * (1 - max_shrinkage):
        return None
    return (
        f"the {edition} edition has {total:,} pairs where {previous.name} has {before:,}, "
        f"and withdrawals and purges explain only {explained:,} of the difference"
    )


def _explained(previous: Path, edition: str, gone: Gone) -> int:
    lost: Counter[str] = Counter()
    sources = files.sources(previous, edition)
    while batch := list(islice(sources, 10_000)):
        removed = gone({article for _, articles in batch for article in articles})
        lost.update(label for label, articles in batch if not removed.isdisjoint(articles))
    # Labels stay level, so the other label loses as many as the worse hit one.
    return 2 * max(lost.values(), default=0)
