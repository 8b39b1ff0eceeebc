"""What differs between two snapshots."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from guardian_rte.formats.records import Example
from guardian_rte.snapshot import files

_RECORD = np.dtype([("uid", np.uint64), ("entails", bool)])


@dataclass(frozen=True)
class Changes:
    """Of one edition. `uids` has those that were added, removed and relabelled."""

    before: Path
    after: Path
    edition: str
    uids: dict[str, Any]
    unchanged: int

    def counts(self) -> dict[str, int]:
        return {fate: len(uids) for fate, uids in self.uids.items()} | {"unchanged": self.unchanged}

    def pairs(self, fate: str, most: int) -> Iterator[Example]:
        """A removed pair as it was, and any other as it is now."""
        wanted = {files.uid(int(uid)) for uid in self.uids[fate][:most]}
        for pair in files.pairs(self.before if fate == "removed" else self.after, self.edition) if wanted else ():
            if pair.extras["uid"] in wanted:
                yield pair


def of_pairs(before: Path, after: Path, edition: str) -> Changes:
    old, new = _labels(before, edition), _labels(after, edition)
    at = np.searchsorted(old["uid"], new["uid"])
    shared = at < len(old)
    shared[shared] = old["uid"][at[shared]] == new["uid"][shared]
    gone = np.ones(len(old), bool)
    gone[at[shared]] = False
    relabelled = new["uid"][shared][old["entails"][at[shared]] != new["entails"][shared]]
    uids = {"added": new["uid"][~shared], "removed": old["uid"][gone], "relabelled": relabelled}
    return Changes(before, after, edition, uids, int(shared.sum()) - len(relabelled))


def of_settings(before: files.Manifest, after: files.Manifest) -> dict[str, dict[str, Any]]:
    old, new = (
        {
            f"{part}.{name}": value
            for part in ("settings", "models", "code")
            for name, value in each.get(part, {}).items()
        }
        for each in (before, after)
    )
    return {name: {"from": old.get(name), "to": new.get(name)} for name in old | new if old.get(name) != new.get(name)}


def _labels(folder: Path, edition: str) -> Any:
    if edition not in files.editions(folder):
        return np.zeros(0, _RECORD)
    if "uid" in next(files.source_lines(folder, edition), {}):
        found = ((source["uid"], source["value"] == "TRUE") for source in files.source_lines(folder, edition))
    else:
        found = ((pair.extras["uid"], pair.entails) for pair in files.pairs(folder, edition))
    records = np.fromiter(((int(uid, 16), entails) for uid, entails in found), _RECORD)
    return records[np.argsort(records["uid"])]
