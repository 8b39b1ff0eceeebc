"""How often a classifier is right."""

from collections import Counter
from dataclasses import dataclass

from guardian_rte.errors import Failure
from guardian_rte.quality.intervals import share


@dataclass(frozen=True)
class Evaluation:
    """`low` and `high` bound the accuracy at 95%. `confusion` is by true label, then by predicted label."""

    accuracy: float
    low: float
    high: float
    pairs: int
    unlabelled: int
    majority: float
    f1: dict[str, float]
    confusion: dict[str, dict[str, int]]


def evaluation(outcomes: Counter[tuple[str, str]], unlabelled: int = 0) -> Evaluation:
    """`outcomes` counts each true label with each predicted one."""
    if not (figure := share(sum(n for (true, guess), n in outcomes.items() if true == guess), outcomes.total())):
        raise Failure("There are no labelled pairs to evaluate on.")
    labels = sorted({label for outcome in outcomes for label in outcome})
    table = {true: {guess: outcomes[true, guess] for guess in labels} for true in labels}
    sizes = {label: sum(table[label].values()) for label in labels}
    f1 = {k: round(2 * table[k][k] / (sizes[k] + sum(row[k] for row in table.values())), 4) for k in labels}
    majority = round(max(sizes.values()) / figure["of"], 4)
    return Evaluation(figure["value"], figure["low"], figure["high"], figure["of"], unlabelled, majority, f1, table)
