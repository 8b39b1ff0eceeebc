"""Snapshots as the page lists, plots and serves them."""

import io
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from guardian_rte.errors import Failure
from guardian_rte.snapshot import files
from guardian_rte.snapshot.shelf import Shelf
from guardian_rte.store.scores import Score

_MOST = 60
_CHUNK = 1 << 20


def manifests(shelf: Shelf) -> dict[str, files.Manifest | None]:
    """Oldest first. A damaged one has none."""
    found: dict[str, files.Manifest | None] = {}
    for version in shelf.versions()[-_MOST:]:
        folder = shelf.folder / version
        try:
            found[version] = files.read_manifest(folder) if isinstance(folder, Path) else _remote_manifest(folder)
        except Failure:
            found[version] = None
    return found


_remote_manifest = lru_cache(maxsize=2 * _MOST)(files.read_manifest)


def trends(manifests: list[files.Manifest], edition: str) -> dict[str, Any]:
    def guessed(manifest: files.Manifest, name: str) -> float | None:
        figure = manifest.get("audit", {}).get(edition, {}).get("shortcuts", {}).get(name)
        return 100 * float(figure["value"]) if figure else None

    editions = sorted({name for manifest in manifests for name in manifest["counts"]}, reverse=True)
    return {
        "names": [f"v{int(manifest['version'][1:7])} {manifest['created'][5:10]}" for manifest in manifests],
        "pairs": {name: [m["counts"].get(name, {}).get("pairs") for m in manifests] for name in editions},
        "guesses": {
            name.replace("_", " "): [guessed(manifest, name) for manifest in manifests]
            for name in ("hypothesis_only", "text_only", "word_overlap")
        },
    }


def accuracies(scores: list[Score], edition: str) -> Iterator[tuple[str, list[str], dict[str, list[float | None]]]]:
    """For each test file, its name, the snapshots, and each model's accuracy on them."""
    found = {(s.file, s.model, s.snapshot): 100 * s.accuracy for s in scores if s.edition == edition}
    for file in sorted({file for file, _, _ in found}):
        versions = sorted({version for name, _, version in found if name == file})[-_MOST:]
        models = sorted({model for name, model, _ in found if name == file})
        names = [f"v{int(version[1:7])} {version[12:14]}-{version[14:]}" for version in versions]
        yield file.rpartition(" ")[0], names, {m: [found.get((file, m, v)) for v in versions] for m in models}


def contents(shelf: Shelf, version: str) -> dict[str, Path]:
    """The only files that may be served. A request picks from these by name, and never makes a path."""
    if version not in shelf.versions() or (shelf.folder / version).is_symlink():
        return {}
    found = sorted((shelf.folder / version).iterdir())
    return {path.name: path for path in found if path.is_file() and not path.is_symlink()}


def chunks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(lambda: file.read(_CHUNK), b"")


class _Pipe(io.RawIOBase):
    def __init__(self) -> None:
        self.written: list[bytes] = []

    def write(self, data: Any) -> int:
        self.written.append(bytes(data))
        return len(data)

    def drain(self) -> bytes:
        written, self.written = self.written, []
        return b"".join(written)


def zipped(version: str, paths: dict[str, Path]) -> Iterator[bytes]:
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, path in paths.items():
            with archive.open(f"{version}/{name}", "w", force_zip64=True) as member:
                for chunk in chunks(path):
                    member.write(chunk)
                    yield pipe.drain()
    yield pipe.drain()
