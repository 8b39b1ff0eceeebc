"""Programs and models from conda-forge, kept in a cache that all homes share."""

import asyncio
import logging
import shutil
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from guardian_rte.errors import Outage

log = logging.getLogger(__name__)
_CHANNEL = "conda-forge"


def cache() -> Path:
    return user_cache_path("guardian-rte")


def install_program(spec: str, folder: Path) -> Path:
    """Install a package with everything that it needs to run."""

    async def install() -> None:
        import rattler

        records = await rattler.solve([_CHANNEL], [spec], virtual_packages=rattler.VirtualPackage.detect())
        await rattler.install(records, folder, show_progress=False, execute_link_scripts=False)

    return _once(spec, folder, install)


def unpack_data(spec: str, folder: Path) -> Path:
    """Unpack a package of data alone, without the Python that it names as a dependency."""

    async def unpack() -> None:
        import rattler
        from rattler.package_streaming import download_and_extract

        found = await rattler.Gateway().query([_CHANNEL], [rattler.Subdir.current(), "noarch"], [spec], recursive=False)
        newest = max((record for records in found for record in records), key=lambda r: (r.version, r.build_number))
        await download_and_extract(rattler.Client(), newest.url, folder, newest.sha256)

    return _once(spec, folder, unpack)


def _once(spec: str, folder: Path, download: Callable[[], Coroutine[Any, Any, None]]) -> Path:
    done = folder / ".complete"
    if done.exists():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not done.exists():
            log.info("Downloading %s from %s into %s", spec, _CHANNEL, folder)
            shutil.rmtree(folder, ignore_errors=True)
            try:
                asyncio.run(download())
            except Exception as error:  # rattler's errors share no base class
                raise Outage(f"Cannot download {spec} from {_CHANNEL}: {error}. Check the network.") from None
            done.touch()
    return folder
