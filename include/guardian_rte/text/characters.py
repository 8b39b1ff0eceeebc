"""Reduce any string to one line of visible characters that XML can hold."""

import re
from unicodedata import normalize

_INVISIBLE = re.compile(
    # The controls that are white space are missing here: removing one would glue two words.
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f"
    # Soft hyphens, joiners, zero-width spaces, direction marks, BOMs and tag characters.
    r"\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff\U000e0000-\U000e007f"
    # Surrogates, annotation marks and non-characters.
    r"\ud800-\udfff\ufdd0-\ufdef\ufff9-\ufffb\ufffe\uffff]"
)


def clean(text: str) -> str:
    """Return one line of plain text, with single spaces, composed accents and nothing invisible."""
    # Of all that is changed here, only the ordinary space is printable, so most text needs no work.
    if text.isprintable() and "  " not in text:
        return normalize("NFC", text.strip())
    return normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))
