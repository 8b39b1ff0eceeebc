"""Reading the files inside one snapshot."""

import hashlib
import io
import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import orjson

from guardian_rte.errors import Failure
from guardian_rte.formats.records import Example
from guardian_rte.pairs.pair import Pair

FORMAT_VERSION = 2
MANIFEST = "manifest.json"
SUMS = "SHA256SUMS"
SOURCES = ".sources.jsonl"

Manifest = dict[str, Any]


def editions(folder: Path) -> list[str]:
    return sorted(path.name.removesuffix(SOURCES) for path in folder.glob(f"*{SOURCES}"))


def chosen_edition(folder: Path, edition: str | None) -> str:
    """The one named, or else curated where there is one."""
    read_manifest(folder)
    held = editions(folder)
    if (name := edition or ("curated" if "curated" in held else "classic")) not in held:
        raise Failure(f"{folder} has no edition {name!r}. It has: {', '.join(held) or 'none'}.")
    return name


def source_lines(folder: Path, edition: str) -> Iterator[dict[str, Any]]:
    path = folder / f"{edition}{SOURCES}"
    with io.BufferedReader(path.open("rb")) as lines:  # fsspec's own files read lines very slowly.
        for number, line in enumerate(lines, 1):
            try:
                source = orjson.loads(line)
                source["value"], source["articles"][0]
            except ValueError, LookupError, TypeError:
                raise Failure(f"{path}:{number} is damaged. Restore that snapshot, or move it away.") from None
            yield source


def sources(folder: Path, edition: str) -> Iterator[tuple[str, list[str]]]:
    """Each pair's label, and the ids of the articles that it came from."""
    return ((source["value"], source["articles"]) for source in source_lines(folder, edition))


def pairs(folder: Path, edition: str) -> Iterator[Example]:
    """With the article, uid and the rest as extras. Format 1 has no split, date, section or URL."""
    from guardian_rte.formats import rte_xml

    lines = source_lines(folder, edition)
    for pair in rte_xml.read(folder / f"{edition}.xml"):
        if (source := next(lines, None)) is None:
            break
        pair.extras["uid"] = source.get("uid") or uid(Pair(pair.entails, pair.text, pair.hypothesis, "").key)
        pair.extras["article"] = source["articles"][0]
        pair.extras |= {k: v for k in ("split", "score", "url", "section", "date") if (v := source.get(k)) is not None}
        yield pair
    else:
        if next(lines, None) is None:
            return
    raise Failure(f"{folder / edition}.xml and its sources have different numbers of pairs.")


def uid(key: int) -> str:
    return f"{key % 2**64:016x}"


def articles_of(xml: Path) -> Iterator[str] | None:
    """The article behind each pair of an XML file, if the file is in a snapshot."""
    if xml.stem not in editions(xml.parent):
        return None
    return (" ".join(map(str, articles)) for _, articles in sources(xml.parent, xml.stem))


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def checksums(folder: Path, but: Collection[str] = ()) -> dict[str, str]:
    return {p.name: checksum(p) for p in sorted(folder.iterdir()) if p.is_file() and p.name not in (SUMS, *but)}


def wrong_sums(folder: Path) -> Iterator[str]:
    if not (folder / SUMS).is_file():
        yield f"{SUMS} is missing."
        return
    text = (folder / SUMS).read_text(encoding="utf-8-sig", errors="replace")
    listed = {name: value for value, name in re.findall(r"(?m)^(\S+) [ *](.+)$", text)}
    actual = checksums(folder)
    for name in sorted(listed.keys() | actual.keys()):
        if name not in actual:
            yield f"{name} is missing."
        elif name not in listed and not name.startswith("."):  # File managers leave hidden files.
            yield f"{name} is not in {SUMS}."
        elif listed.get(name, actual[name]) != actual[name]:
            yield f"{name} does not match its sum."


def same_dataset(folder: Path, dataset: dict[str, str], names: list[str]) -> bool:
    """Compares the bytes on disk, so that a damaged snapshot is followed by a sound one."""
    return editions(folder) == sorted(names) and all(
        (folder / name).is_file() and checksum(folder / name) == value for name, value in dataset.items()
    )


def read_manifest(folder: Path) -> Manifest:
    try:
        manifest: Manifest = json.loads((folder / MANIFEST).read_bytes())
        if (version := manifest["format_version"]) > FORMAT_VERSION:
            raise Failure(f"{folder} has format {version}, which is newer than this guardian-rte. Upgrade to read it.")
    except FileNotFoundError:
        raise Failure(f"{folder} is not a snapshot: it has no {MANIFEST}.") from None
    except ValueError, KeyError, TypeError:
        raise Failure(f"{folder / MANIFEST} is damaged. Restore that snapshot, or move it away.") from None
    return manifest
