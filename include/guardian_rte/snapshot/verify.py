"""Whether a snapshot is whole, and its formats say the same."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from guardian_rte.errors import Failure
from guardian_rte.formats import parquet
from guardian_rte.pairs.pair import label_name
from guardian_rte.snapshot import columns, files

_COMPARED = ["uid", "premise", "hypothesis", "label", "kind", "edited", "score", "premise_article_id"]


def faults(folder: Path) -> list[str]:
    manifest = files.read_manifest(folder)
    found = list(files.wrong_sums(folder))
    try:
        found += disagreements(folder, manifest)
    except LookupError, TypeError, AttributeError:
        found.append(f"{files.MANIFEST} lacks some of its counts.")
    return found


def disagreements(folder: Path, manifest: files.Manifest) -> Iterator[str]:
    for edition in manifest["counts"]:
        try:
            yield from _of_an_edition(folder, edition, manifest)
        except FileNotFoundError as error:
            yield f"{edition} cannot be read without {Path(error.filename or str(error)).name}."
        except Failure as failure:
            yield str(failure)


def _of_an_edition(folder: Path, edition: str, manifest: files.Manifest) -> Iterator[str]:
    splits = manifest["splits"][edition] if "splits" in manifest else {}  # Format 1 has none.
    tables = {name: parquet.rows(folder / Path(split["file"]).name, _COMPARED) for name, split in splits.items()}
    labels, sizes = Counter(TRUE=0, FALSE=0), Counter[str]()
    for pair, source in zip_longest(files.pairs(folder, edition), files.sources(folder, edition)):
        labels[label_name(pair.entails)] += 1
        if source[0] != label_name(pair.entails):
            yield f"Pair {pair.id} of {edition}.xml has another label in its sources."
            return
        if "splits" in manifest:
            known = pair.extras
            sizes[split := known.get("split", "")] += 1
            sides = known["uid"], pair.text, pair.hypothesis, pair.label
            expected = [*sides, columns.kind_of(pair), pair.edited, known.get("score"), known["article"]]
            if list(next(tables.get(split, iter(())), {}).values()) != expected:
                yield f"Pair {pair.id} of {edition}.xml is not the same in the {split} Parquet file."
                return
    for name, rows in tables.items():
        if next(rows, None) or sizes[name] != splits[name]["pairs"]:
            yield f"{splits[name]['file']} does not have the {splits[name]['pairs']:,} pairs that the manifest says."
    if (counts := {"pairs": labels.total(), **labels}) != manifest["counts"][edition]:
        yield f"{edition}.xml has {counts}, but the manifest says {manifest['counts'][edition]}."
    for name, step in manifest["funnel"][edition].items():
        if step["in"] - sum(step["dropped"].values()) != step["out"] or step["out"] != labels.get(name, step["out"]):
            yield f"The {edition} funnel does not add up at {name}."
