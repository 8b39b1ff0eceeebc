"""Each strategy against its published output and the manual rewrites, and the classifier's accuracy."""

import re
import tempfile
from pathlib import Path
from statistics import mean

from benchmarks import harness
from guardian_rte.rewriting import turns
from guardian_rte.stages import rewriting

PUBLISHED = {
    "standard": "Standard",
    "enriched": "Enriched",
    "last-se": "LastSE",
    "first-and-last-se": "FirstAndLastSE",
    "first-or-last-se": "FirstOrLastSE",
}


def likeness(rewritten: list[tuple[str, str]], reference: Path) -> float:
    """The mean F1 of the sets of lower-cased words."""
    wanted = {turn.id: turn.text for turn in turns.read(reference)}
    sets = ([set(re.findall(r"\w+", side.lower())) for side in (text, wanted[name])] for name, text in rewritten)
    return mean(2 * len(ours & theirs) / (len(ours) + len(theirs)) for ours, theirs in sets)


def measure(cast: Path) -> dict[str, float]:
    dev, manual = cast / "dev.tsv", cast / "dev_manual_rewrites.tsv"
    figures = {
        name: likeness(rewriting.rewrite(dev, name), cast / f"dev_{file}_GT.tsv") for name, file in PUBLISHED.items()
    }
    figures["antecedent"] = likeness(rewriting.rewrite(dev), manual)
    figures["no rewriting"] = likeness([(turn.id, turn.text) for turn in turns.read(dev)], manual)
    with tempfile.TemporaryDirectory() as folder:
        rewriting.train_labeller([cast / "train.tsv"], folder)
        figures["classifier"] = rewriting.evaluate_labeller(folder, dev).accuracy
        unlabelled = Path(folder, "dev.tsv")
        unlabelled.write_text("".join(f"{turn.id}\t{turn.text}\n" for turn in turns.read(dev)), encoding="utf-8")
        figures["antecedent, with its labels"] = likeness(rewriting.rewrite(unlabelled, classifier=folder), manual)
    return figures


if __name__ == "__main__":
    print(*(f"| {name} | {value:.3f} |" for name, value in measure(harness.data_folder() / "cast").items()), sep="\n")
