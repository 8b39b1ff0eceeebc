"""Text files, in the encodings that editors and spreadsheets save."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

import chardet

from guardian_rte.formats.records import BadFile, Notes
from guardian_rte.json_records import Unreadable, records_in

MAX_LINE = 1_000_000
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_BREAKS = re.compile("[\t\n\v\f\r\x1c-\x1e\x85\u2028\u2029]")


@contextmanager
def open_text(path: Path, *, newline: str | None = None) -> Iterator[TextIO]:
    with path.open("rb") as file:
        blocks = iter(lambda: file.readline(1 << 16), b"")
        # Plain ASCII says nothing about the encoding, however much of it comes first.
        telling = b"".join([*islice(blocks, 2), *islice((block for block in blocks if not block.isascii()), 50)])
    encoding = chardet.detect(telling, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise BadFile(path, 1, "this is not a text file")
    try:
        with path.open(encoding=encoding, newline=newline) as text:
            yield text
    except UnicodeError:
        # In a mixed file, the lines to mend are those that are not UTF-8.
        encoding = "utf-8" if encoding.lower() in ("cp1252", "windows-1252") else encoding
        with path.open(encoding=encoding, errors="replace") as text:
            line = next((number for number, line in enumerate(text, 1) if "\ufffd" in line), 1)
        raise BadFile(path, line, f"this line is not {encoding} text like the rest. Save the file as UTF-8") from None


def lines(path: Path, *, newline: str | None = None) -> Iterator[str]:
    with open_text(path, newline=newline) as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
            if len(line) > MAX_LINE:
                raise BadFile(path, number, f"a line is over {MAX_LINE:,} characters")
            yield line.removeprefix("\ufeff")  # Files joined with `cat` have one inside.


def json_objects(path: Path, key: str | None = None) -> Iterator[tuple[int, dict[str, Any]]]:
    with open_text(path) as text:
        for line, value in records_in(text, key):
            if not isinstance(value, dict):
                raise BadFile(path, line, value.cause if isinstance(value, Unreadable) else "expected a JSON object")
            yield line, value


def one_line(text: str, notes: Notes) -> str:
    """Of the same length, so that offsets still hold."""
    text, changed = _BREAKS.subn(" ", text)
    if changed:
        notes["tabs and line breaks became spaces"] += changed
    return text
