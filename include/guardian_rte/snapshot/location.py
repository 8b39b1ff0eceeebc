"""Where the settings keep snapshots."""

from pathlib import Path

from guardian_rte.settings import Settings
from guardian_rte.snapshot.shelf import Shelf


def open_shelf(settings: Settings) -> Shelf:
    url = settings.snapshots_url
    if not url or url.startswith("file://"):
        return Shelf(Path(url.removeprefix("file://")) if url else settings.snapshots)
    from guardian_rte.snapshot.remote_shelf import RemoteShelf

    return RemoteShelf(url, settings.home / "drafts")


def find(settings: Settings, name: str | Path) -> Path:
    """The folder of a version, of `latest`, or at a path or URL."""
    if "://" not in str(name):
        return open_shelf(settings).find(name)
    shelf, _, version = str(name).rstrip("/").rpartition("/")
    return open_shelf(settings.model_copy(update={"snapshots_url": shelf})).find(version)
