"""The rules that each side of a pair must pass."""

import re

from guardian_rte.pairs.pair import Pair, Reason
from guardian_rte.settings import Rules

_DOUBLE_QUOTES = '"“”„'
# A single quote opens after a space and before a word, unless the word is a year or is clipped ('90s, 'n').
_OPENING = re.compile(r"(?:^|(?<=[\s(\[“\"–—]))[‘'](?!\d0s|\d\d\b(?![,.]?\d| \w)|(?:em|n|til|tis|twas)\b)(?=\S)")
_CLOSING = re.compile(r"(?<=\S)[’'](?!\w)")
_SURELY_CLOSING = re.compile(r"(?<=[^\w\s])[’'](?!\w)|(?<=[^\Wsnzx])[’'](?!\w)")


def length(side: str, rules: Rules) -> Reason | None:
    if len(side) < rules.min_characters:
        return Reason.TOO_SHORT
    return Reason.TOO_LONG if len(side) > rules.max_characters else None


def newlines(side: str, rules: Rules) -> Reason | None:
    return Reason.TOO_MANY_NEWLINES if side.count("\n") > rules.max_newlines else None


def balanced_quotes(side: str, _: Rules) -> Reason | None:
    """Reject a sentence cut out of the middle of a quotation."""
    if sum(map(side.count, _DOUBLE_QUOTES)) % 2 or side.count("“") + side.count("„") != side.count("”"):
        return Reason.UNBALANCED_QUOTES
    if "’" in side or "‘" in side or "'" in side:
        # A mark after "s" may close a quotation or be an apostrophe, so it counts only where one is open.
        opened = len(_OPENING.findall(side))
        if not len(_SURELY_CLOSING.findall(side)) <= opened <= len(_CLOSING.findall(side)):
            return Reason.UNBALANCED_QUOTES
    return None


def broken_side(side: str, rules: Rules) -> Reason | None:
    return length(side, rules) or newlines(side, rules) or balanced_quotes(side, rules)


def broken_rule(pair: Pair, rules: Rules) -> Reason | None:
    if not pair.hypothesis:
        return Reason.NO_HEADLINE
    return broken_side(pair.text, rules) or broken_side(pair.hypothesis, rules)
