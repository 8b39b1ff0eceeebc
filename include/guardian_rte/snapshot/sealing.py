"""The files that describe a snapshot's dataset files."""

import json
import logging
from pathlib import Path
from typing import Any

from guardian_rte.errors import Failure
from guardian_rte.formats import rte_xml
from guardian_rte.quality.audit import audit
from guardian_rte.snapshot import changes, files
from guardian_rte.snapshot.card import card
from guardian_rte.snapshot.croissant import croissant
from guardian_rte.snapshot.report import report
from guardian_rte.snapshot.writing import Profile

log = logging.getLogger(__name__)


def seal(
    folder: Path, manifest: files.Manifest, dataset: dict[str, str], profiles: dict[str, Profile], previous: Path | None
) -> None:
    """`dataset` has the sums of the files that are there already."""
    xml = {edition: folder / f"{edition}.xml" for edition in profiles}
    audits = {edition: audit(rte_xml.read(path), files.articles_of(path)) for edition, path in xml.items()}
    manifest = {"format_version": files.FORMAT_VERSION, **manifest}
    manifest["audit"] = {edition: figures for edition, (figures, _) in audits.items()}
    manifest["changes"] = previous and _changes(previous, folder, manifest)
    for name, text in {
        files.MANIFEST: json.dumps(manifest, indent=2, default=str),
        "README.md": card(manifest),
        "croissant.json": json.dumps(croissant(manifest, dataset), indent=2),
        "report.html": report(manifest, profiles, {edition: sample for edition, (_, sample) in audits.items()}),
    }.items():
        (folder / name).write_text(f"{text.rstrip()}\n", encoding="utf-8")
    sums = sorted((dataset | files.checksums(folder, but=dataset)).items())
    (folder / files.SUMS).write_text("".join(f"{value}  {name}\n" for name, value in sums))


def _changes(previous: Path, folder: Path, manifest: files.Manifest) -> dict[str, Any] | None:
    try:
        return {
            "since": previous.name,
            "pairs": {edition: changes.of_pairs(previous, folder, edition).counts() for edition in manifest["counts"]},
            "settings": changes.of_settings(files.read_manifest(previous), manifest),
        }
    except (Failure, FileNotFoundError, KeyError, ValueError) as damage:  # It must not hold up a sound successor.
        log.warning("Changes are not recorded, since %s cannot be read: %s", previous.name, damage)
        return None
