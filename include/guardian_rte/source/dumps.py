"""API results that people have saved: which files to read, and what is in them."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from guardian_rte.article import Result
from guardian_rte.errors import Failure
from guardian_rte.json_records import Unreadable, read_records

_DUMP_NAME = re.compile(r"[^.].*\.(json|jsonl|ndjson)(\.gz)?", re.IGNORECASE)
_RESULT_KEYS = {"webPublicationDate", "webTitle", "webUrl", "apiUrl", "fields"}


@dataclass(frozen=True, slots=True)
class Found:
    place: str
    result: Result


@dataclass(frozen=True, slots=True)
class Skipped:
    """Something that is not a result. `damaged` means that results may have been in it."""

    place: str
    cause: str
    damaged: bool = False


def read_dumps(paths: Iterable[Path]) -> Iterator[Found | Skipped]:
    paths = list(paths)
    for path in paths:
        if not path.exists():
            raise Failure(f"{path} does not exist. Give files or folders of saved API results.")
    for path in paths:
        yield from _read_folder(path) if path.is_dir() else _read_file(path)


def _read_folder(folder: Path) -> Iterator[Found | Skipped]:
    closed: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=closed.append, followlinks=True):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            path = Path(parent, name)
            if _DUMP_NAME.fullmatch(name):
                yield from _read_file(path)
            elif not name.startswith("."):
                yield Skipped(str(path), "not a .json, .jsonl or .ndjson file (name it on its own to read it)")
    for error in closed:
        yield Skipped(error.filename, str(error.strerror), damaged=True)


def _read_file(path: Path) -> Iterator[Found | Skipped]:
    for line, value in read_records(path):
        place = f"{path}:{line}"
        if isinstance(value, Unreadable):
            yield Skipped(place, value.cause, damaged=True)
        else:
            yield from _unwrap(value, place)


def _unwrap(record: Any, place: str) -> Iterator[Found | Skipped]:
    waiting = [record]
    while waiting:
        match waiting.pop():
            case [*items] | {"results": [*items]}:
                waiting.extend(reversed(items))
            case {"response": {} as inner} | {"status": "ok", "content": {} as inner}:
                waiting.append(inner)
            case dict() as result if result.keys() & _RESULT_KEYS:
                yield Found(place, result)
            case {"message": _}:
                # Its text is not shown: a saved error can quote the URL, and so a key.
                yield Skipped(place, "an error reply, so a page may be missing from this dump")
            case _:
                yield Skipped(place, "not an API result")
