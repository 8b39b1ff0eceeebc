"""The snapshots folder in object storage, where nothing can be renamed.

A version's files are uploaded with SHA256SUMS last, and a folder without that file is not a version.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, cast

from upath import UPath

from guardian_rte.errors import BadRequest, Failure, Outage
from guardian_rte.snapshot.files import MANIFEST, SUMS
from guardian_rte.snapshot.shelf import VERSION, Shelf

# `datasets` starts from the card, so it too must find either nothing or everything.
_LAST = ("croissant.json", "README.md", MANIFEST)


def remote_path(url: str) -> Path:
    """It has the methods of a Path that reading a snapshot needs."""
    try:
        path = UPath(url.rstrip("/") if url.rstrip("/").count("/") > 2 else url, use_listings_cache=False)
        path.fs  # noqa: B018
    except (ImportError, ValueError) as error:
        raise BadRequest(f"{url} cannot be opened: {error}. For s3://, install this package's s3 extra.") from None
    return cast(Path, path)


class RemoteShelf(Shelf):
    def __init__(self, url: str, workshop: Path) -> None:
        super().__init__(remote_path(url))
        self._workshop = workshop
        self._fs: Any = cast(UPath, self.folder).fs
        self._root = cast(UPath, self.folder).path.rstrip("/")

    def versions(self) -> list[str]:
        return sorted(version for version, names in self._listing().items() if SUMS in names)

    def latest(self) -> str | None:
        with self._reaching():
            return super().latest()

    def pinned(self) -> list[str]:
        with self._reaching():
            return sorted(name.removesuffix(".pin") for name in self._keys() if name.endswith(".pin"))

    def commit(self, draft: Path, version: str, still_alone: Callable[[], object]) -> None:
        names = sorted({path.name for path in draft.iterdir()} - {SUMS}, key=lambda name: (name in _LAST, name))
        with self._reaching():
            try:
                for name in names:
                    self._fs.put_file(str(draft / name), f"{self._root}/{version}/{name}")
                still_alone()
            except Exception:
                with suppress(Exception):  # The next publish sweeps up what this cannot.
                    self._remove(version)
                raise
            self._fs.put_file(str(draft / SUMS), f"{self._root}/{version}/{SUMS}")
        self._point_at(version)

    def prune(self, keep: int) -> list[str]:
        for version, names in self._listing().items():
            if SUMS not in names:
                self._remove(version)
        return super().prune(keep)

    def _taken(self) -> list[str]:
        # Unfinished ones too: their writer may have lost its lock, and yet still be uploading.
        return list(self._listing())

    def _remove(self, version: str) -> None:
        with self._reaching():
            for name in sorted(self._listing().get(version, ()), key=lambda name: (name != SUMS, name not in _LAST)):
                self._fs.rm_file(f"{self._root}/{version}/{name}")

    def _point_at(self, version: str) -> None:
        with self._reaching():
            self._fs.pipe_file(f"{self._root}/LATEST", f"{version}\n".encode())

    def _keys(self) -> list[str]:
        return [key.removeprefix(f"{self._root}/") for key in self._fs.find(self._root)]

    def _listing(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        with self._reaching():
            for version, _, name in (key.partition("/") for key in self._keys()):
                if VERSION.fullmatch(version) and name:
                    found.setdefault(version, set()).add(name)
        return found

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except Failure:
            raise
        except Exception as error:  # Each store's client has errors of its own.
            raise Outage(
                f"Cannot use the snapshots at {self.folder}: {str(error).rstrip('.') or type(error).__name__}. Earlier "
                "ones are untouched. Check GUARDIAN_RTE_SNAPSHOTS_URL, the bucket and its credentials, then try again."
            ) from None
