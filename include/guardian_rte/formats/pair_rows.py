"""Pairs as rows of named columns: the names and labels that the corpora use."""

import pickle
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from guardian_rte.formats.records import BadFile, Example, Label, Notes
from guardian_rte.formats.tables import plain_name

Row = dict[str, Any]

# Most telling first: MultiNLI has both `gold_label` and `label1`, and both `pairID` and `index`.
_NAMES = {
    "text": ("premise", "sentence1", "sentencea", "1string", "text1", "text", "t"),
    "hypothesis": ("hypothesis", "sentence2", "sentenceb", "2string", "text2", "h"),
    "label": (
        "goldlabel",
        "labeltext",
        "label",
        "labels",
        "gold",
        "entailmentjudgment",
        "entailmentlabel",
        "quality",
        "value",
        "entailment",
    ),
    "id": ("id", "pairid", "idx", "index"),
    "kind": ("kind",),
    "edited": ("edited",),
}
_YES, _NO = ("true", "yes"), ("false", "no")
_LABELS = {
    **dict.fromkeys((*_YES, "entailment", "entails", "equivalent"), Label.ENTAILMENT),
    **dict.fromkeys((*_NO, "notentailment", "nonentailment", "noentailment", "notequivalent"), Label.NOT_ENTAILMENT),
    **dict.fromkeys(("neutral", "unknown"), Label.NEUTRAL),
    "contradiction": Label.CONTRADICTION,
    **dict.fromkeys(("none", "hidden"), Label.UNLABELLED),
}
_PARAPHRASE = {"1": Label.ENTAILMENT, "0": Label.NOT_ENTAILMENT}
NEEDED = "It needs the columns premise, hypothesis and label, or their names in SNLI, GLUE, SICK or MRPC"


@lru_cache(maxsize=64)
def label_named(name: str) -> Label | None:
    return Label.UNLABELLED if name.strip() in ("", "-") else _LABELS.get(plain_name(name))


@lru_cache(maxsize=64)
def _columns(names: tuple[str, ...]) -> dict[str, str]:
    given = {plain_name(name): name for name in reversed(names)}
    found = {part: next((given[name] for name in known if name in given), None) for part, known in _NAMES.items()}
    return {part: name for part, name in found.items() if name}


def has_pairs(names: Sequence[str]) -> bool:
    return {"text", "hypothesis"} <= _columns(tuple(names)).keys()


def examples(
    path: Path, rows: Iterable[tuple[int, Mapping[str, Any]]], notes: Notes, order: Sequence[Label] = ()
) -> Iterator[Example]:
    for number, (line, row) in enumerate(rows, 1):
        columns, extras = _columns(tuple(row)), dict(row)
        given = {part: extras.pop(name) for part, name in columns.items()}
        text, hypothesis = given.get("text"), given.get("hypothesis")
        if not isinstance(text, str) or not isinstance(hypothesis, str):
            raise BadFile(path, line, f"this row lacks a side of the pair. {NEEDED}")
        if "label" not in columns:
            notes["pairs have no label, since no column is named label"] += 1
        if (edited := str(given.get("edited")).strip().lower()) not in (*_YES, *_NO, "1", "0", "", "none"):
            extras["edited"] = given["edited"]
        yield Example(
            str(number if given.get("id") in (None, "") else given["id"]).strip(),
            _label(path, line, columns.get("label", ""), str(given.get("label")).strip(), order),
            text.strip(),
            hypothesis.strip(),
            None if given.get("kind") is None else str(given["kind"]).strip() or None,
            edited in (*_YES, "1"),
            {name: value for name, value in extras.items() if value not in (None, "")},
        )


def _label(path: Path, line: int, column: str, value: str, order: Sequence[Label]) -> Label:
    if label := label_named(value) or (plain_name(column) == "quality" and _PARAPHRASE.get(value.removesuffix(".0"))):
        return label
    if value == "-1":
        return Label.UNLABELLED
    if re.fullmatch(r"\d{1,9}(\.\d+)?", value):
        if (number := int(float(value))) == float(value) and number < len(order):
            return order[number]
        cause = "is ambiguous: entailment is 0 in GLUE and 1 in NLTK. List the labels from 0 up with `convert --labels`"
        raise BadFile(path, line, f"the label {value} {cause}")
    raise BadFile(path, line, f"the label {value[:40]!r} is none of {', '.join(Label)}, TRUE or FALSE")


def row(pair: Example) -> Row:
    own: Row = {"id": pair.id, "premise": pair.text, "hypothesis": pair.hypothesis, "label": str(pair.label)}
    if pair.kind or pair.edited:
        own |= {"kind": pair.kind, "edited": pair.edited}
    if not pair.extras:
        return own
    # An extra must not be taken for one of these when the file is read again.
    return own | {f"original_{name}" if _shadows(name) else name: value for name, value in pair.extras.items()}


@lru_cache(maxsize=256)
def _shadows(name: str) -> bool:
    return plain_name(name) in ("id", "premise", "hypothesis", "label", "goldlabel", "labeltext", "kind", "edited")


@contextmanager
def surveyed(pairs: Iterable[Example]) -> Iterator[tuple[dict[str, set[type]], set[Label], Iterator[Row]]]:
    """Each column's types, the labels, and the rows. They wait on disk, since a header must name every column."""
    columns: dict[str, set[type]] = {name: {str} for name in ("id", "premise", "hypothesis", "label")}
    labels, count = set(), 0
    with tempfile.TemporaryFile() as spool:
        for pair in pairs:
            cells = row(pair)
            for name, value in cells.items():
                if value is not None:
                    columns.setdefault(name, set()).add(type(value))
            labels.add(pair.label)
            pickle.dump(cells, spool)
            count += 1
        spool.seek(0)
        yield columns, labels, (pickle.load(spool) for _ in range(count))
