"""Delimited tables, as corpora ship them and as spreadsheets save them."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from guardian_rte.formats.plain_text import MAX_LINE, lines
from guardian_rte.formats.records import BadFile, Notes

_TITLE_LINES = 30
_LINES_IN_A_CELL = 100
_QUOTED = re.compile(r'(?:"[^"]*")+')
_QUOTED_RECORD = re.compile(rf'(?:{_QUOTED.pattern}|[^"\t\n]*)(?:\t(?:{_QUOTED.pattern}|[^"\t\n]*))*')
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


def rows(path: Path, header: tuple[int, str, list[str]], notes: Notes) -> Iterator[tuple[int, dict[str, str]]]:
    start, delimiter, names = header
    if twice := {name for name in names if name and names.count(name) > 1}:
        raise BadFile(path, start, f"two columns are named {twice.pop()!r}. Rename one")
    keys = [name or f"column_{place}" for place, name in enumerate(names, 1)]
    needed = max(place for place, name in enumerate(names, 1) if name)
    quoted = delimiter != "\t" or quoted_by_a_spreadsheet(path)
    notes["the quotes around TSV cells were taken for a spreadsheet's, and removed"] += quoted and delimiter == "\t"
    reader = csv.reader(
        islice(lines(path, newline=""), start, None),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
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


def keep_quotes(path: Path) -> None:
    """Where a TSV just written would be taken for a spreadsheet's, make it one."""
    if quoted_by_a_spreadsheet(path):
        with (
            path.open(encoding="utf-8", newline="\n") as raw,
            (draft := path.with_name(f".{path.name}")).open("w", encoding="utf-8", newline="") as file,
        ):
            csv.writer(file, "excel-tab", lineterminator="\n").writerows(line[:-1].split("\t") for line in raw)
        draft.replace(path)


def quoted_by_a_spreadsheet(path: Path) -> bool:
    """In a corpus's TSV a quote is part of the text. A spreadsheet wraps such cells, and doubles the quote."""
    wrapped, record, width = False, "", 0
    for line in lines(path):
        record += line
        if '"' not in record:
            record, width = "", width or line.count("\t")
        elif _QUOTED_RECORD.fullmatch(record.rstrip("\n")) and (
            record == line or _QUOTED.sub("", record).count("\t") == width
        ):
            cells = _QUOTED.findall(record)
            wrapped |= any(re.search('[",\n]', cell[1:-1]) for cell in cells) or not _QUOTED.sub("", record).strip()
            record = ""
        elif not record.count('"') % 2 or record.count("\n") > _LINES_IN_A_CELL:
            return False
    return wrapped and not record
