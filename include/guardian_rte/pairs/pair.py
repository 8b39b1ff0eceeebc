"""A labelled pair, and the reasons for leaving one out."""

import hashlib
import re
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

_NOT_LETTERS = re.compile(r"\W+")


class Reason(StrEnum):
    """These codes are stored and published, so they never change."""

    # For a whole article
    WITHDRAWN = "withdrawn"
    LEGALLY_SENSITIVE = "legally_sensitive"
    HTML_TOO_DEEP = "html_too_deep"
    NO_PROSE = "no_prose"
    # For a candidate pair
    NO_HEADLINE = "no_headline"
    TOO_SHORT = "too_short"
    TOO_LONG = "too_long"
    TOO_MANY_NEWLINES = "too_many_newlines"
    UNBALANCED_QUOTES = "unbalanced_quotes"
    NO_SHARED_NAME = "no_shared_name"
    DUPLICATE = "duplicate"
    NOT_NEEDED = "not_needed"
    REPEATED = "repeated"
    IN_ANOTHER_SPLIT = "in_another_split"
    # For a candidate of the curated edition
    NOT_NEWS = "not_news"
    NEAR_DUPLICATE = "near_duplicate"
    NOT_A_STATEMENT = "not_a_statement"
    UNSUPPORTED = "unsupported"
    UNDECIDED = "undecided"
    MODEL_DISAGREES = "model_disagrees"
    NO_COUNTERPART = "no_counterpart"


@dataclass(frozen=True, slots=True)
class Pair:
    label: bool
    text: str
    hypothesis: str
    article: str
    kind: str | None = None
    edited: bool = False
    score: float | None = None

    @property
    def key(self) -> int:
        """The same for pairs that differ only in case, spacing, punctuation or label."""
        sides = (_NOT_LETTERS.sub("", side.casefold()) for side in (self.text, self.hypothesis))
        return key_of(" ".join(sides))


@dataclass(slots=True)
class Candidate:
    """A pair and its fate. One with no reason is kept."""

    pair: Pair
    reason: Reason | None = Reason.NOT_NEEDED


@dataclass(frozen=True, slots=True)
class Couple:
    """Two pairs that are published together or not at all: not if an earlier day has one of their `keys`."""

    true: Pair
    false: Pair
    keys: tuple[int, ...]


@dataclass(slots=True)
class StoredPair:
    """A built pair, with what a snapshot says of its article. `couple` numbers the couples of a day."""

    pair: Pair
    key: int
    day: date
    couple: int
    url: str | None
    section: str | None


def key_of(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)


def label_name(label: bool) -> str:
    return "TRUE" if label else "FALSE"
