"""The counts from fetched articles to published pairs."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from guardian_rte.pairs.pair import Reason

KEPT = "kept"
Funnel = dict[str, Any]


def count_key(group: str, reason: Reason | None) -> str:
    """How a day's counts are stored. `group` is "articles" or a label."""
    return f"{group}.{reason or KEPT}"


def build(refused: Mapping[str, int], counts: Mapping[str, int], published: Mapping[str, int], crossing: int) -> Funnel:
    """In each step, `in` less the dropped equals `out`. `crossing` is how many couples spanned two splits."""
    articles = _step(_group(counts, "articles"))
    funnel = {"results": _step(Counter({**refused, KEPT: articles["in"]})), "articles": articles}
    for label, count in published.items():
        fates = _group(counts, label)
        fates[Reason.IN_ANOTHER_SPLIT.value] = crossing
        fates[Reason.REPEATED.value], fates[KEPT] = fates[KEPT] - count - crossing, count
        funnel[label] = _step(fates)
    return funnel


def steps(funnel: Funnel) -> Iterator[tuple[str, dict[str, Any], str]]:
    """Each step, between the words for what goes in and what comes out."""
    nouns = {"results": ("results fetched", "stored"), "articles": ("articles", "read for pairs")}
    for name, step in funnel.items():
        start, end = nouns.get(name, (f"{name} candidates", "published"))
        yield start, step, end


def describe(funnel: Funnel) -> Iterator[str]:
    for start, step, end in steps(funnel):
        yield f"{step['in']:>9,} {start}"
        yield from (f"{-count:>13,} {reason}" for reason, count in step["dropped"].items())
        yield f"{step['out']:>13,} {end}"


def _group(counts: Mapping[str, int], group: str) -> Counter[str]:
    return Counter({key.partition(".")[2]: n for key, n in counts.items() if key.startswith(f"{group}.")})


def _step(fates: Counter[str]) -> dict[str, Any]:
    dropped = {reason: count for reason, count in sorted(fates.items()) if reason != KEPT and count}
    return {"in": fates.total(), "dropped": dropped, "out": fates[KEPT]}
