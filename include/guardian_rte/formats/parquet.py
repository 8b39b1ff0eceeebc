"""Pairs in Parquet, with labels that Hugging Face's `datasets` reads as a ClassLabel."""

import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from guardian_rte.formats import pair_rows
from guardian_rte.formats.pair_tables import as_text
from guardian_rte.formats.records import BadFile, Example, Label, Notes

# GLUE's order, for RTE and for MultiNLI.
TWO_LABELS = (Label.ENTAILMENT.value, Label.NOT_ENTAILMENT.value)
THREE_LABELS = (Label.ENTAILMENT.value, Label.NEUTRAL.value, Label.CONTRADICTION.value)
_TYPES = {bool: "bool", int: "int64", float: "float64", date: "date32"}
_GROUP = 2_000

# Arrow's own allocator holds on to about 80 MB for these small groups.
pa.set_memory_pool(pa.system_memory_pool())


class Writer:
    """`columns` are Arrow's type names. The column `label` takes one of `labels`, and stores its position."""

    def __init__(self, path: Path, columns: dict[str, str], labels: Sequence[str]) -> None:
        features: dict[str, Any] = {name: {"dtype": kind, "_type": "Value"} for name, kind in columns.items()}
        features["label"] = {"names": list(labels), "_type": "ClassLabel"}
        self._schema = pa.schema(
            [(name, pa.type_for_alias("int64" if name == "label" else kind)) for name, kind in columns.items()],
            metadata={"huggingface": json.dumps({"info": {"features": features}})},
        )
        self._numbers = {label: number for number, label in enumerate(labels)}
        self._file = path.open("wb")
        self._writer = pq.ParquetWriter(self._file, self._schema, compression="zstd")
        self._rows: list[pair_rows.Row] = []

    def add(self, row: pair_rows.Row) -> None:
        row["label"] = self._numbers.get(row["label"], -1)
        self._rows.append(row)
        if len(self._rows) == _GROUP:
            self._flush()

    def close(self) -> None:
        with self._file, self._writer:
            self._flush()

    def _flush(self) -> None:
        rows, self._rows = self._rows, []
        if rows:
            self._writer.write_table(pa.Table.from_pylist(rows, self._schema))


def write(path: Path, pairs: Iterable[Example], _: Notes) -> None:
    with pair_rows.surveyed(pairs) as (types, seen, rows):
        columns = {name: _type(found) for name, found in types.items()}
        labels = TWO_LABELS if seen.isdisjoint(THREE_LABELS[1:]) else THREE_LABELS
        writer = Writer(path, columns, [*labels, *sorted(seen - {*labels, Label.UNLABELLED})])
        as_strings = [name for name, kind in columns.items() if kind == "string" and types[name] != {str}]
        try:
            for row in rows:
                writer.add(row | {name: as_text(row[name]) for name in as_strings if row.get(name) is not None})
        finally:
            writer.close()


def read(path: Path, notes: Notes, order: Sequence[Label] = ()) -> Iterator[Example]:
    return pair_rows.examples(path, enumerate(rows(path), 1), notes, order)


def rows(path: Path, columns: list[str] | None = None) -> Iterator[pair_rows.Row]:
    """With each label's name in place of its number, where the file has the names."""
    try:
        with path.open("rb") as file:
            table = pq.ParquetFile(file, pre_buffer=False)
            described = json.loads((table.schema_arrow.metadata or {}).get(b"huggingface", "{}"))
            features = described.get("info", {}).get("features", {})
            named = {
                column: dict(enumerate(feature["names"]))
                for column, feature in features.items()
                if isinstance(feature, dict)
                and feature.get("_type") == "ClassLabel"
                and column in (columns or features)
            }
            for batch in table.iter_batches(_GROUP, columns=columns, use_threads=False):
                for row in batch.to_pylist():
                    for column in named.keys() & row.keys():
                        row[column] = named[column].get(row[column], row[column])
                    yield row
    except (pa.ArrowException, OSError, ValueError) as error:
        raise BadFile(path, None, f"cannot be read as Parquet ({str(error).rstrip('. ')})") from None


def _type(found: set[type]) -> str:
    if found == {int, float}:
        return "float64"
    return _TYPES.get(next(iter(found)), "string") if len(found) == 1 else "string"
