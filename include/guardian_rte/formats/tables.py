"""Delimited tables, as corpora ship them and as spreadsheets save them."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from guardian_rte.formats.plain_text import MAX_LINE, lines
from guardian_rte.formats.records import BadFile

_TITLE_LINES = 30
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
# With any quotes already before it, so that taking one off again is exact.
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]|'*[\t\r]")

csv.field_size_limit(max(MAX_LINE, csv.field_size_limit()))


def plain_name(name: str) -> str:
    """The same for `#1 String`, `#1 string` and ` 1_STRING`."""
    return re.sub(r"[\W_]", "", name).lower()


def find_header(path: Path, fits: Callable[[Sequence[str]], bool]) -> tuple[int, str, list[str]] | None:
    """The line number, delimiter and names of the first line that `fits`."""
    for number, line in enumerate(islice(lines(path, newline=""), _TITLE_LINES), 1):
        for delimiter in "\t,;|":
            names = [name.strip() for name in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]
            if fits(names):
                return number, delimiter, names
    return None


def rows(path: Path, header: tuple[int, str, list[str]]) -> Iterator[tuple[int, dict[str, str]]]:
    start, delimiter, names = header
    if twice := {name for name in names if name and names.count(name) > 1}:
        raise BadFile(path, start, f"two columns are named {twice.pop()!r}. Rename one")
    keys = [name or f"column_{place}" for place, name in enumerate(names, 1)]
    needed = max(place for place, name in enumerate(names, 1) if name)
    reader = csv.reader(
        islice(lines(path, newline=""), start, None),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if delimiter == "\t" and not _quoted_by_a_spreadsheet(path) else csv.QUOTE_MINIMAL,
        skipinitialspace=delimiter != "\t",
        strict=True,
    )
    line = start + 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)) and [cell.strip() for cell in cells] != names:
                if len(cells) < needed or any(map(str.strip, cells[len(names) :])):
                    raise BadFile(path, line, f"this row has {len(cells)} cells, but the header has {needed}")
                yield line, dict(zip(keys, cells if delimiter == "\t" else map(_unguarded, cells), strict=False))
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise BadFile(path, line, f"a quoted cell is not closed properly ({error})") from None


def guarded(cell: str) -> str:
    """A leading apostrophe makes a spreadsheet take the cell for text."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def _quoted_by_a_spreadsheet(path: Path) -> bool:
    """In a corpus's TSV a quote is part of the text. A spreadsheet wraps such cells, and doubles the quote."""
    wrapped = False
    for line in lines(path):
        cells = line.rstrip("\n").split("\t")
        for cell in cells if '"' in line else ():
            if '"' in cell:
                if not _QUOTED.fullmatch(cell):
                    return False
                wrapped |= '"' in cell[1:-1] or "," in cell or all(other.startswith('"') for other in cells)
    return wrapped
