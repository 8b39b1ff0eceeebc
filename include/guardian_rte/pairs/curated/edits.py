"""Small edits that turn a hypothesis that its text entails into one that it does not."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from guardian_rte.pairs.curated import lexicon
from guardian_rte.pairs.curated.cast import Name, Sort, place_of
from guardian_rte.pairs.curated.wording import mentions

_MOST_DIGITS = 15
_LINKED = r"(?:'s \w+)?,? (?:and|or|with|v|vs)(?: \w+){0,3} |, "
_MUTUAL = re.compile(
    r"\b(?:with|meets?|met|talks?|faces?|draws?|between|joins?|marr\w+|merg\w+|agree\w*|clash\w*|tie|deal)\b"
)
_NUMBER = re.compile(r"(?<![\w.,/–-])([£$€]?)(\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?)(%|m|bn|tn|C|)(?![\w/–]|[.,-]\d)")
_NUMBER_WORD = re.compile(rf"\b(?a:{'|'.join(lexicon.NUMBER_WORDS)})\b(?!-(?:thirds|quarters|fifths))", re.IGNORECASE)
# After these a larger number is still true, and after a capitalised word a number is part of a name.
_NO_QUANTITY = re.compile(
    r"(?:(?i:less than|fewer than|under|up to|below|within|by|before|top|article|one in)|\s[A-Z]\w*|^No) $"
)
_OPPOSITE = re.compile(rf"(?<![\w-])(?:{'|'.join(sorted(lexicon.OPPOSITE, key=len, reverse=True))})(?![\w-])")
_PARTICLE = re.compile(r" (?:up|out|off|down|back|away|over|in|into|on|of|for|against)\b")
_IDIOM = re.compile(r" (?:\w+ )?(?:alarm|concerns?|questions?|fears?|hopes?|doubts?|forces|ties|short|foul|victim)\b")
_DENIAL = re.compile(r"\b(?:(will|is|are|was|were|has|have|should|would|must) not|(can)not)\b")
_LOWER_BOUND = re.compile(r"(?i:more than|over|at least|above|past|beyond|exceeds?|tops?|hits?|reach\w*) $")


@dataclass(frozen=True, slots=True)
class Original:
    """`cast` is the text's names. `strangers` are names from the day's other stories in its section."""

    text: str
    hypothesis: str
    cast: Sequence[Name]
    strangers: Sequence[Name]

    def named(self) -> Iterator[tuple[Name, re.Match[str]]]:
        for name in self.cast:
            match = next(filter(None, (place_of(form, self.hypothesis) for form in name.forms)), None)
            # A pronoun would disagree with a new name, or keep pointing at the old one.
            if match and not (name.sort is Sort.PERSON and re.search(r"\b(?:he|she|his|her|him)\b", self.hypothesis)):
                yield name, match

    def interchangeable(self, name: Name, other: Name) -> bool:
        """Names that the text lists together share what it says of them."""
        listed = any(
            re.search(rf"{re.escape(a.text)}(?:{_LINKED}){re.escape(b.text)}", self.text)
            for a, b in permutations((name, other))
        )
        return name.sort is other.sort and not name.may_be(other) and not listed


def is_editable(*sentences: str) -> bool:
    return not any(map(lexicon.HARM.search, sentences))


def swapped_roles(original: Original) -> Iterator[str]:
    """Two names change places."""
    hypothesis = original.hypothesis
    for (name, first), (other, second) in permutations(original.named(), 2):
        between = hypothesis[first.end() : second.start()]
        in_order = first.end() < second.start() and not re.fullmatch(_LINKED, between)
        if in_order and original.interchangeable(name, other) and not _MUTUAL.search(hypothesis):
            yield _replaced(_replaced(hypothesis, second, first[0]), first, second[0])


def wrong_name(original: Original) -> Iterator[str]:
    """Another name from the text takes the place of the right one."""
    for name, match in original.named():
        for other in original.cast:
            # A text's places often lie one inside the other.
            if name.sort is not Sort.PLACE and original.interchangeable(name, other):
                yield from _renamed(original.hypothesis, name, match, other)


def new_name(original: Original) -> Iterator[str]:
    """A name that the article never mentions takes the place of the right one."""
    for name, match in original.named():
        for other in sorted(original.strangers, key=lambda other: _dice(original.hypothesis + other.text)):
            if original.interchangeable(name, other):
                yield from _renamed(original.hypothesis, name, match, other)


def changed_number(original: Original) -> Iterator[str]:
    """A number gives way to another like it from the text, or else to a nearby one."""
    hypothesis, given = original.hypothesis, mentions(original.text)
    for match in (*_NUMBER.finditer(hypothesis), *_NUMBER_WORD.finditer(hypothesis)):
        before, after = hypothesis[: match.start()], hypothesis[match.end() :]
        in_a_name = match[0].istitle() and (before or after[1:2].isupper())
        if in_a_name or _NO_QUANTITY.search(before) or after.startswith("-year-old"):
            continue
        # A smaller count could still be true (where five came, three did), and so could a smaller lower bound.
        is_measure = match.re is _NUMBER and bool(match[1] or match[3]) and not _LOWER_BOUND.search(before)
        for other in _NUMBER.finditer(original.text) if is_measure else ():
            if (other[1], other[3]) == (match[1], match[3]) and other[0] not in hypothesis:
                yield _replaced(hypothesis, match, other[0])
        number = _another(match, _dice(hypothesis), may_shrink=is_measure)
        if number and not mentions(number) & given - {"m", "bn", "tn", "c"}:
            yield _replaced(hypothesis, match, number)


def reversed_outcome(original: Original) -> Iterator[str]:
    """A word gives way to its opposite, or a denial is taken out."""
    hypothesis = original.hypothesis
    if denial := _DENIAL.search(hypothesis):
        yield _replaced(hypothesis, denial, denial[1] or denial[2])
    for match in _OPPOSITE.finditer(hypothesis):
        quoted = hypothesis.count('"', 0, match.start()) % 2
        if not quoted and _fits(match, hypothesis):
            yield _replaced(hypothesis, match, lexicon.OPPOSITE[match[0]])


def _fits(match: re.Match[str], hypothesis: str) -> bool:
    """Many of the words are also nouns or parts of idioms, which their opposites are not."""
    word, before, after = match[0], hypothesis[: match.start()], hypothesis[match.end() :]
    if _IDIOM.match(after):
        return False
    if word in lexicon.ANYWHERE:
        return word not in ("more", "fewer") or bool(re.match(r" \w+s\b", after))
    if _PARTICLE.match(after) or not after or after[0] in ",:":
        return False
    if word.endswith(("ed", "en")) or word in ("won", "lost", "bought", "sold"):
        return True
    if word.endswith("s") or " " in word:
        # A verb in the singular follows its subject, which is most surely one when it is a name.
        return bool(re.search(r"(?:[A-Z][\w-]*|government|court|minister|chief|report|watchdog|council) $", before))
    return bool(re.search(r"\b(?:to|will|would|could|should|must|may|[\w-]+[a-rt-z]s) $", before))


def _another(match: re.Match[str], dice: int, *, may_shrink: bool) -> str | None:
    if match.re is _NUMBER_WORD:
        words = list(lexicon.NUMBER_WORDS)
        later = words[words.index(match[0].lower()) + 1 :][:2]
        word = later[dice % len(later)] if later else None
        return word and (word.capitalize() if match[0].istitle() else word)
    currency, digits, unit = match.groups()
    if len(digits) > _MOST_DIGITS:
        return None
    value = float(digits.replace(",", ""))
    if not currency and not unit and re.fullmatch(r"(?:19|20)\d\d", digits):
        return str(int(value) - 2 - dice % 5) if "since" in match.string else None
    decimals = len(digits.partition(".")[2])
    # As round as the original, so that the number itself gives nothing away.
    step = 10**-decimals if decimals else 10 ** (len(str(int(value))) - len(str(int(value)).rstrip("0")))
    change = max(step, round(value * (0.25 + dice % 4 / 10) / step) * step)
    number = value - change if may_shrink and dice // 4 % 2 and value > change else value + change
    if not value or (unit == "%" and value < 100 <= number) or (unit == "C" and number > 55):
        return None
    return f"{currency}{number:,.{decimals}f}{unit}"


def _renamed(hypothesis: str, name: Name, match: re.Match[str], other: Name) -> Iterator[str]:
    if not any(form in hypothesis for form in other.forms):
        yield _replaced(hypothesis, match, other.forms[name.forms.index(match[0])])


def _replaced(sentence: str, match: re.Match[str], words: str) -> str:
    article = "n " if re.match(r"(?!Uk|Ug|uni)[aeiouAEIOU]|8|1[18]\b", words) else " "
    before = re.sub(r"\b([Aa])n? $", rf"\1{article}", sentence[: match.start()])
    return f"{before}{words}{sentence[match.end() :]}"


def _dice(text: str) -> int:
    return zlib.crc32(text.encode())
