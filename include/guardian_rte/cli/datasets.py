"""Commands that check, compare and convert snapshots and dataset files."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from guardian_rte.cli.options import AsJson, Edition
from guardian_rte.errors import BadRequest, Failure

Snapshot = Annotated[str, typer.Argument(help="A version, 'latest', or a snapshot's folder.")]
_FORMATS = (
    "Pairs: rte-xml, jsonl, glue-tsv, csv, parquet. Intents and entities: rasa-md, rasa-yaml, nlu-json, nlu-tsv, "
    "bio2, bioes, bmewo, bmewo+, conll2003, docbin."
)


def verify(snapshot: Snapshot) -> None:
    """Check a snapshot's sums and counts, and that its formats agree."""
    from guardian_rte.snapshot import files
    from guardian_rte.snapshot.verify import faults
    from guardian_rte.stages.converting import find_snapshot

    if found := faults(folder := find_snapshot(snapshot)):
        raise Failure("\n  ".join([f"{folder} is damaged:", *found]))
    sizes = ", ".join(f"{n['pairs']:,} {edition} pairs" for edition, n in files.read_manifest(folder)["counts"].items())
    print(f"{folder.name} is sound: {sizes}.")


def diff(
    before: Snapshot,
    after: Snapshot,
    show: Annotated[int, typer.Option(min=0, help="How many pairs to show of each sort of change.")] = 5,
    as_json: AsJson = False,
) -> None:
    """Show the pairs added, removed and relabelled, and the settings that changed."""
    from guardian_rte.formats.pair_rows import row
    from guardian_rte.snapshot import changes, files
    from guardian_rte.stages.converting import find_snapshot

    old, new = find_snapshot(before), find_snapshot(after)
    found: dict[str, Any] = {"settings": changes.of_settings(*map(files.read_manifest, (old, new))), "editions": {}}
    for edition in sorted({*files.editions(old), *files.editions(new)}):
        changed = changes.of_pairs(old, new, edition)
        examples = {fate: [row(pair) for pair in changed.pairs(fate, show)] for fate in changed.uids}
        found["editions"][edition] = changed.counts() | {"examples": examples}
    if as_json:
        print(json.dumps(found, indent=2))
        return
    for edition, counts in found["editions"].items():
        examples = counts.pop("examples")
        print(f"{edition}:", ", ".join(f"{count:,} {fate}" for fate, count in counts.items()))
        for fate, pair in ((fate, pair) for fate, pairs in examples.items() for pair in pairs):
            print(f"  {fate} {pair['uid']} {pair['label']}\n    t: {pair['premise']}\n    h: {pair['hypothesis']}")
    lines = [f"{name}: {change['from']} -> {change['to']}" for name, change in found["settings"].items()]
    print("\n".join(lines) or "No setting, model or rule changed.")


def convert(
    source: Annotated[
        str, typer.Argument(metavar="IN", help="A file, or a snapshot: a version, 'latest' or a folder.")
    ],
    target: Annotated[Path, typer.Argument(metavar="OUT", help="A file, or a new folder for a split or folds.")],
    source_format: Annotated[
        str | None, typer.Option("--from", metavar="FORMAT", help="As for --to, or sick or mrpc. Default: detected.")
    ] = None,
    to: Annotated[str | None, typer.Option(metavar="FORMAT", help=f"{_FORMATS} Default: by OUT's suffix.")] = None,
    edition: Edition = None,
    labels: Annotated[str, typer.Option(help="What numbered labels mean, from 0 up: entailment,not_entailment.")] = "",
    lowercase: Annotated[
        bool, typer.Option("--lowercase", help="Lower-case the text. Labels keep their case.")
    ] = False,
    split: Annotated[
        str | None, typer.Option(metavar="SHARES", help="Stratified train and test (80,20), or 80,10,10.")
    ] = None,
    folds: Annotated[int | None, typer.Option(metavar="K", help="K stratified folds.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same split or folds.")] = 0,
) -> None:
    """Convert pairs, or sentences with intents and entities, to another format."""
    from guardian_rte.stages import converting

    try:
        shares = None if split is None else [float(share) for share in split.replace("/", ",").split(",")]
    except ValueError:
        raise BadRequest(f"--split takes shares such as 80,10,10, and not {split!r}.") from None
    done = converting.convert(
        source,
        target,
        to,
        source_format=source_format,
        edition=edition,
        labels=labels.split(",") if labels else (),
        lowercase=lowercase,
        split=shares,
        folds=folds,
        seed=seed,
    )
    for note, count in done.notes.items():
        print(f"Note ({count:,}): {note}.", file=sys.stderr)
    print(*(f"Wrote {count:,} records to {path}" for path, count in done.files.items()), sep="\n")
    print("Labels:", ", ".join(f"{count:,} {'none' if name == '-' else name}" for name, count in done.labels.items()))
