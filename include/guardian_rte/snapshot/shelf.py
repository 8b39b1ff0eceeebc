"""The snapshots folder: versions, LATEST, pins and retention."""

import os
import re
import shutil
import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from guardian_rte.days import now
from guardian_rte.errors import Failure

VERSION = re.compile(r"v(\d{6})-\d{8}")


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._workshop = folder  # Where drafts are written.

    def versions(self) -> list[str]:
        """Oldest first."""
        return sorted(path.name for path in self.folder.glob("v*") if VERSION.fullmatch(path.name))

    def latest(self) -> str | None:
        try:
            return (self.folder / "LATEST").read_text().strip() or None
        except FileNotFoundError:
            return None

    def find(self, name: str | Path) -> Path:
        """The folder of a version, of `latest`, or at a path."""
        if Path(name).name != str(name) and Path(name, "manifest.json").is_file():
            return Path(name)
        version = self.latest() if str(name).lower() == "latest" else str(name)
        if version in self.versions():
            return self.folder / version
        if Path(name).is_dir():
            return Shelf(Path(name)).find("latest") if Path(name, "LATEST").is_file() else Path(name)
        raise self._unknown(name)

    def pinned(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob("*.pin"))

    def pin(self, name: str, *, pinned: bool = True) -> str:
        with self._locked():
            version = self.latest() if name.lower() == "latest" else name
            if version not in self.versions():
                raise self._unknown(name)
            marker = self.folder / f"{version}.pin"
            if pinned:
                marker.touch()
            else:
                marker.unlink(missing_ok=True)
            return version

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """A hidden folder to write in, removed unless it is committed. One writer works at a time."""
        with self._locked():
            for leftover in self._workshop.glob(".draft-*"):
                shutil.rmtree(leftover, ignore_errors=True)
            # A writer killed between its two renames leaves a whole version that LATEST does not name.
            if (versions := self.versions()) and versions[-1] != self.latest():
                self._point_at(versions[-1])
            draft = self._draft_name()
            draft.mkdir()
            try:
                yield draft
            finally:
                shutil.rmtree(draft, ignore_errors=True)

    def next_version(self) -> str:
        # The number orders versions even when the clock does not.
        number = max((int(version[1:7]) for version in self._taken()), default=0) + 1
        return f"v{number:06}-{now():%Y%m%d}"

    def commit(self, draft: Path, version: str, still_alone: Callable[[], object]) -> None:
        """`still_alone` raises if this writer has lost its lock."""
        for path in (*draft.iterdir(), draft):
            _flush(path)
        still_alone()
        draft.rename(self.folder / version)
        self._point_at(version)

    def prune(self, keep: int) -> list[str]:
        """Remove all but the newest `keep` versions and the pinned ones. Call it inside `draft`."""
        spared = {*self.pinned(), self.latest()}
        old = [version for version in self.versions()[:-keep] if version not in spared]
        for version in old:
            self._remove(version)
        return old

    def free_bytes(self) -> int:
        """Where drafts are written. Fails if they cannot be."""
        self._workshop.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=self._workshop):
            return shutil.disk_usage(self._workshop).free

    def _taken(self) -> list[str]:
        return self.versions()

    def _remove(self, version: str) -> None:
        # Renamed first, so that a half-deleted version is never seen.
        shutil.rmtree((self.folder / version).rename(self._draft_name()))

    def _unknown(self, name: str | Path) -> Failure:
        known = ", ".join(self.versions()[-5:]) or "none yet"
        return Failure(f"There is no snapshot {str(name)!r} in {self.folder}. The newest versions: {known}.")

    def _draft_name(self) -> Path:
        return self._workshop / f".draft-{uuid.uuid4().hex}"

    def _point_at(self, version: str) -> None:
        pointer = self.folder / ".LATEST"
        pointer.write_text(f"{version}\n")
        _flush(pointer)
        pointer.replace(self.folder / "LATEST")
        _flush(self.folder)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        # The database's lock dies with its connection, while the process may live on and keep writing.
        self._workshop.mkdir(parents=True, exist_ok=True)
        with FileLock(self._workshop / ".lock"):
            yield


def _flush(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
