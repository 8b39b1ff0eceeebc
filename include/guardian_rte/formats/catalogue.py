"""The formats by name, and which one a file is in."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from guardian_rte.errors import BadRequest
from guardian_rte.formats import nlu, pair_rows, tables, tagged
from guardian_rte.formats.plain_text import lines, open_text
from guardian_rte.formats.records import BadFile, Label, Notes, Utterance, note_dropped


@dataclass(frozen=True)
class Format:
    """`reader` and `writer` are loaded on use, since some need pyarrow or spaCy. Formats of pairs have no `holds`."""

    name: str
    suffixes: tuple[str, ...]
    reader: str
    writer: str | None = None
    holds: tuple[str, ...] | None = None

    @property
    def of_pairs(self) -> bool:
        return self.holds is None

    def read(self, path: Path, notes: Notes, order: Sequence[Label] = ()) -> Iterator[Any]:
        """`order` says what numbered labels mean."""
        if order and (not self.of_pairs or self.name == "rte-xml"):
            raise BadRequest(f"{self.name} has no numbered labels. Leave out --labels.")
        read: Callable[..., Iterator[Any]] = resolve_name(f"{__package__}.{self.reader}")
        return read(path, notes, order) if order else read(path, notes)

    def write(self, path: Path, records: Iterable[Any], notes: Notes) -> None:
        def noted(utterance: Utterance) -> Utterance:
            note_dropped(notes, (part for part in utterance.parts() if part not in (self.holds or ())))
            return utterance

        resolve_name(f"{__package__}.{self.writer}")(path, records if self.of_pairs else map(noted, records), notes)


_MARKUP = ("intent", "entity values", "entity roles")
_FLAG = "training flag"
FORMATS = {
    entry.name: entry
    for entry in (
        Format("rte-xml", (".xml",), "rte_xml:read", "rte_xml:write"),
        Format("jsonl", (".jsonl", ".ndjson"), "pair_tables:read_jsonl", "pair_tables:write_jsonl"),
        Format("glue-tsv", (".tsv",), "pair_tables:read_table", "pair_tables:write_glue"),
        Format("csv", (".csv",), "pair_tables:read_table", "pair_tables:write_csv"),
        Format("parquet", (".parquet",), "parquet:read", "parquet:write"),
        Format("sick", (), "pair_tables:read_table"),
        Format("mrpc", (), "pair_tables:read_table"),
        Format("rasa-md", (".md",), "rasa:read_markdown", "rasa:write_markdown", _MARKUP),
        Format("rasa-yaml", (".yml", ".yaml"), "rasa:read_yaml", "rasa:write_yaml", (*_MARKUP, _FLAG)),
        Format("nlu-json", (".json",), "nlu:read_json", "nlu:write_json", ("intent", "entity values", _FLAG)),
        Format("nlu-tsv", (".tsv",), "nlu:read_tsv", "nlu:write_tsv", (*_MARKUP, _FLAG)),
        Format("bio2", (".bio2", ".bio", ".iob"), "tagged:read", "tagged:BIO2.write", ("tokens",)),
        Format("bioes", (".bioes",), "tagged:read", "tagged:BIOES.write", ("tokens",)),
        Format("bmewo", (".bmewo",), "tagged:read", "tagged:BMEWO.write", ("tokens",)),
        Format("bmewo+", (".bmewo+",), "tagged:read", "tagged:BMEWO_PLUS.write", ("tokens",)),
        Format(
            "conll2003",
            (".conll", ".conll2003"),
            "tagged:read",
            "tagged:CONLL_2003.write",
            ("tokens", "parts of speech", "chunks"),
        ),
        Format(
            "docbin",
            (".spacy", ".docbin"),
            "docbin:read",
            "docbin:write",
            ("intent", _FLAG, "tokens", "parts of speech", "entity values"),
        ),
    )
}
_AMBIGUOUS = (".tsv", ".csv", ".json")


def named(name: str, *, to_write: bool = False) -> Format:
    usable = [entry.name for entry in FORMATS.values() if entry.writer or not to_write]
    if (key := name.strip().lower()) not in usable:
        raise BadRequest(f"{name!r} is not a format to {'write' if to_write else 'read'}. Use {', '.join(usable)}.")
    return FORMATS[key]


def by_suffix(path: Path, *, of_pairs: bool = True) -> Format | None:
    """`of_pairs` decides where both kinds have the suffix."""
    fitting = [entry for entry in FORMATS.values() if path.suffix.lower() in entry.suffixes]
    return min(fitting, key=lambda entry: entry.of_pairs is not of_pairs, default=None)


def detect(path: Path) -> Format:
    """By its suffix where that settles it, and otherwise by how it starts."""
    if path.suffix.lower() not in _AMBIGUOUS and (found := by_suffix(path)):
        return found
    with path.open("rb") as file:
        if binary := {b"PAR1": "parquet"}.get(magic := file.read(4)) or (magic[:2] == b"x\x9c" and "docbin"):
            return FORMATS[binary]
    with open_text(path) as text:
        start = text.read(10_000).lstrip()
    tests: dict[str, Callable[[], object]] = {
        "nlu-json": lambda: start.startswith("{") and '"sentences"' in start,
        "jsonl": lambda: start.startswith(("{", "[")),
        "rte-xml": lambda: start.startswith("<") and "<pair" in start,
        "csv": lambda: tables.find_header(path, pair_rows.has_pairs),
        "nlu-tsv": lambda: tables.find_header(path, nlu.is_header),
        "rasa-md": lambda: "## intent:" in start,
        "rasa-yaml": lambda: "nlu:" in start and "- intent:" in start,
        "bio2": lambda: any(map(tagged.is_tagged, islice(lines(path), 5))),
    }
    if name := next((name for name, test in tests.items() if test()), None):
        return FORMATS[name]
    if not start:
        raise BadFile(path, 1, "the file is empty")
    raise BadFile(path, 1, f"its format cannot be told. Name it with --from. As a table of pairs: {pair_rows.NEEDED}")
