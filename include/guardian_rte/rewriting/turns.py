"""Conversations, and the files that hold them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from guardian_rte.formats import tables
from guardian_rte.formats.plain_text import lines
from guardian_rte.formats.records import BadFile

MAX_CHARACTERS = 10_000
_ID = re.compile(r"(.+)_(\d{1,9})")


class Kind(StrEnum):
    SE = "SE"  # self-explanatory
    FT = "FT"  # refers to the first topic
    PT = "PT"  # refers to a later, previous topic


@dataclass(frozen=True, slots=True)
class Turn:
    id: str
    text: str
    kind: Kind | None
    line: int = 0


def read(path: Path) -> list[Turn]:
    turns: dict[str, Turn] = {}
    quoted = tables.quoted_by_a_spreadsheet(path)
    for number, line in enumerate(lines(path), 1):
        cells = [cell.strip() for cell in line.rstrip().split("\t")]
        cells = [cell[1:-1].replace('""', '"') if quoted and cell.startswith('"') else cell for cell in cells]
        if not any(cells) or (not turns and cells[0].lower() in ("id", "qid", "query_id")):
            continue
        if not (_ID.fullmatch(cells[0]) and len(cells) in (2, 3) and 0 < len(cells[1]) <= MAX_CHARACTERS):
            form = f"an id such as 31_2, a tab, up to {MAX_CHARACTERS:,} characters, and perhaps a tab and a label"
            raise BadFile(path, number, f"expected {form}")
        if len(cells) == 3 and cells[2].upper() not in Kind.__members__:
            raise BadFile(path, number, f"the label {cells[2][:40]!r} is none of SE, FT and PT")
        if cells[0] in turns:
            raise BadFile(path, number, f"the id {cells[0]} is on line {turns[cells[0]].line} too")
        turns[cells[0]] = Turn(cells[0], cells[1], Kind(cells[2].upper()) if len(cells) == 3 else None, number)
    if not turns:
        raise BadFile(path, 1, "there are no utterances in it")
    return list(turns.values())


def conversations(turns: Sequence[Turn]) -> Iterator[list[Turn]]:
    """Each in the order of its ids, whatever the order of the lines."""
    found: dict[str, list[Turn]] = {}
    for turn in turns:
        found.setdefault(turn.id.rpartition("_")[0], []).append(turn)
    return (sorted(each, key=lambda turn: int(turn.id.rpartition("_")[2])) for each in found.values())
