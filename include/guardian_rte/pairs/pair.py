"""A labelled pair, and the reasons for leaving one out."""

import hashlib
import re
from dataclasses import dataclass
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


@dataclass(frozen=True, slots=True)
class Pair:
    label: bool
    text: str
    hypothesis: str
    article: str

    @property
    def key(self) -> bytes:
        """The same for pairs that differ only in case, spacing, punctuation or label."""
        sides = (_NOT_LETTERS.sub("", side.casefold()) for side in (self.text, self.hypothesis))
        return hashlib.blake2b(" ".join(sides).encode(), digest_size=16).digest()


# A TRUE pair and a FALSE one, which are published together or not at all.
Couple = tuple[Pair, Pair]


def label_name(label: bool) -> str:
    return "TRUE" if label else "FALSE"
