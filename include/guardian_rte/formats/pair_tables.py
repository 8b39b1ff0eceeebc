"""Pairs in JSON Lines, CSV and TSV."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import orjson

from guardian_rte.formats import pair_rows, tables
from guardian_rte.formats.plain_text import json_objects, one_line
from guardian_rte.formats.records import BadFile, Example, Label, Notes, note_dropped


def read_jsonl(path: Path, notes: Notes, order: Sequence[Label] = ()) -> Iterator[Example]:
    return pair_rows.examples(path, json_objects(path), notes, order)


def write_jsonl(path: Path, pairs: Iterable[Example], _: Notes) -> None:
    with path.open("wb", buffering=1 << 20) as file:
        for pair in pairs:
            file.write(orjson.dumps(pair_rows.row(pair), default=str, option=orjson.OPT_APPEND_NEWLINE))


def read_table(path: Path, notes: Notes, order: Sequence[Label] = ()) -> Iterator[Example]:
    if not (header := tables.find_header(path, pair_rows.has_pairs)):
        raise BadFile(path, 1, f"there is no header that names the two sides. {pair_rows.NEEDED}")
    return pair_rows.examples(path, tables.rows(path, header, notes), notes, order)


def write_csv(path: Path, pairs: Iterable[Example], _: Notes) -> None:
    # Excel takes a file without a BOM for the system's code page.
    with (
        pair_rows.surveyed(pairs) as (columns, _labels, rows),
        path.open("w", encoding="utf-8-sig", newline="") as file,
    ):
        writer = csv.writer(file, quoting=csv.QUOTE_ALL)
        writer.writerow(map(tables.guarded, columns))
        writer.writerows([_cell(row.get(name)) for name in columns] for row in rows)


def write_glue(path: Path, pairs: Iterable[Example], notes: Notes) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write("index\tsentence1\tsentence2\tlabel\n")
        for pair in pairs:
            note_dropped(notes, [*pair.extras, *(name for name in ("kind", "edited") if getattr(pair, name))])
            cells = pair.id, pair.text, pair.hypothesis, "" if pair.label is Label.UNLABELLED else pair.label
            file.write("\t".join(one_line(cell, notes) for cell in cells) + "\n")
    tables.keep_quotes(path)


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else orjson.dumps(value, default=str).decode().strip('"')


def _cell(value: Any) -> str:
    if value is None:
        return ""
    return as_text(value) if isinstance(value, int | float) else tables.guarded(as_text(value))
