"""Reduce any string to one line of visible characters that XML can hold."""

import re

_INVISIBLE = re.compile(
    # The controls that are white space are missing here: removing one would glue two words.
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f"
    # Soft hyphens, joiners, zero-width spaces, direction marks, variation selectors and BOMs.
    r"\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff\U000e0000-\U000e01ef"
    # Surrogates, non-characters and the placeholders that word processors leave.
    r"\ud800-\udfff\ufdd0-\ufdef\ufff9-\ufffc\ufffe\uffff]"
)


def visible(text: str) -> str:
    """Remove what cannot be seen or stored, and leave white space as it is."""
    return _INVISIBLE.sub("", text)


def clean(text: str) -> str:
    """Return one line of plain text, with single spaces and nothing invisible."""
    text = visible(text)
    # Only the ordinary space counts as printable, so most text needs no splitting.
    if text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join(text.split())
