import pytest

from guardian_rte.pairs.pair import Pair
from guardian_rte.pairs.rules import balanced_quotes, broken_rule
from guardian_rte.settings import Rules

FINE = "x" * 40


@pytest.mark.parametrize(
    ("side", "reason"),
    [
        ("x" * 29, "too_short"),
        ("x" * 30, None),
        ("x" * 500, None),
        ("x" * 501, "too_long"),
        (f"{FINE}\n{FINE}", None),
        (f"{FINE}\n{FINE}\n{FINE}", "too_many_newlines"),
        (f"“{FINE}", "unbalanced_quotes"),
    ],
)
def test_each_side_is_held_to_the_rules(side, reason):
    assert broken_rule(Pair(True, side, FINE, "id"), Rules()) == reason
    assert broken_rule(Pair(True, FINE, side, "id"), Rules()) == reason


@pytest.mark.parametrize(
    "side",
    [
        "“We won,” she said.",
        'She called it "a farce".',
        "The players’ union doesn’t like the mayor's plan.",
        "‘It’s a farce’: fans' anger grows",
        "Mayor attacks 'useless cuts' in speech",
        "Rock ’n’ roll was big in the '50s.",
        "They were singin’ all night.",
        "‘10 out of 10’ for the new pier",
    ],
)
def test_apostrophes_are_not_quotation_marks(side):
    assert balanced_quotes(side, Rules()) is None


@pytest.mark.parametrize(
    "side",
    [
        "“We won.",
        "It was hard,” she said.",
        'He said "no.',
        "“We won, “she said.",
        "‘It’s a farce",
        "It is over,’ he said.",
    ],
)
def test_a_piece_of_a_quotation_is_rejected(side):
    assert balanced_quotes(side, Rules()) == "unbalanced_quotes"
