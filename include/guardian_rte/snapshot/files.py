"""The files inside one snapshot."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import orjson

from guardian_rte.errors import Failure
from guardian_rte.formats import rte_xml
from guardian_rte.pairs.pair import Pair, label_name
from guardian_rte.snapshot.card import card

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
SUMS = "SHA256SUMS"
_SOURCES = ".sources.jsonl"


def write_edition(folder: Path, edition: str, pairs: Iterable[Pair]) -> Counter[str]:
    """Write an edition's XML and the article behind each pair. Gives the count of each label."""
    labels = Counter(TRUE=0, FALSE=0)
    with (folder / f"{edition}{_SOURCES}").open("wb") as sources:

        def numbered() -> Iterator[rte_xml.RtePair]:
            for number, pair in enumerate(pairs, 1):
                value = label_name(pair.label)
                labels[value] += 1
                source: dict[str, object] = {"id": number, "value": value, "articles": [pair.article]}
                if pair.kind:
                    source.update(kind=pair.kind, edited=pair.edited, score=pair.score)
                sources.write(orjson.dumps(source, option=orjson.OPT_APPEND_NEWLINE))
                yield rte_xml.RtePair(str(number), pair.label, pair.text, pair.hypothesis, pair.kind, pair.edited)

        rte_xml.write(folder / f"{edition}.xml", numbered())
    return labels


def editions(folder: Path) -> list[str]:
    return sorted(path.name.removesuffix(_SOURCES) for path in folder.glob(f"*{_SOURCES}"))


def sources(folder: Path, edition: str) -> Iterator[tuple[str, list[str]]]:
    """Each pair's label, and the ids of the articles that it came from."""
    path = folder / f"{edition}{_SOURCES}"
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                source = orjson.loads(line)
                yield source["value"], source["articles"]
            except (ValueError, KeyError, TypeError):
                raise Failure(f"{path}:{number} is damaged. Restore that snapshot, or move it away.") from None


def articles_of(xml: Path) -> Iterator[str] | None:
    """The article behind each pair of an XML file, if the file is in a snapshot."""
    if xml.stem not in editions(xml.parent):
        return None
    return (" ".join(map(str, articles)) for _, articles in sources(xml.parent, xml.stem))


def checksums(folder: Path) -> dict[str, str]:
    sums = {}
    for path in sorted(folder.iterdir()):
        if path.is_file() and path.name != SUMS:
            with path.open("rb") as file:
                sums[path.name] = hashlib.file_digest(file, "sha256").hexdigest()
    return sums


def same_dataset(folder: Path, dataset: dict[str, str], names: list[str]) -> bool:
    """Compares the bytes on disk, so that a damaged snapshot is followed by a sound one."""
    return editions(folder) == sorted(names) and dataset.items() <= checksums(folder).items()


def seal(folder: Path, manifest: dict[str, Any]) -> None:
    text = json.dumps({"format_version": FORMAT_VERSION, **manifest}, indent=2, default=str)
    (folder / MANIFEST).write_text(f"{text}\n", encoding="utf-8")
    (folder / "README.md").write_text(card(manifest), encoding="utf-8")
    (folder / SUMS).write_text("".join(f"{value}  {name}\n" for name, value in checksums(folder).items()))


def read_manifest(folder: Path) -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
    return manifest
