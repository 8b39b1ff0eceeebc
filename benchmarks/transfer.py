"""Accuracy on RTE-2 and RTE-3 dev after training on people's labels, on an edition, or on both.

    python -m benchmarks.transfer [MODEL [human|classic|curated [SEED ...]]]

The editions are those of the snapshot that `benchmarks.curated` left. `curated` runs curated plus human too.
"""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from statistics import mean

import torch

from benchmarks import harness
from guardian_rte import api
from guardian_rte.classifiers.model import Model
from guardian_rte.quality.intervals import share

SEEDS = (0, 1, 2)


def trained(name: str, data: str, seed: int) -> Iterator[tuple[str, Model]]:
    human, snapshot = harness.data_folder() / "rte/rte1_dev.xml", harness.SNAPSHOT
    if data == "human":
        yield "Human-labelled (RTE-1 dev)", api.train(name, human, options=api.Options(seed))
        return
    size = sum(1 for _ in api.read_pairs(snapshot, edition="curated", split="train"))
    with tempfile.TemporaryDirectory() as folder:
        options = api.Options(seed, epochs=2 if name == "transformer" else None)
        yield data.capitalize(), api.train(name, snapshot, folder, options, edition=data, max_pairs=size)
        if data == "curated" and name == "transformer":
            yield "Curated plus human-labelled", api.train(name, human, options=api.Options(seed, encoder=folder))
        elif data == "curated":
            yield "Curated plus human-labelled", api.train(name, [snapshot, human], options=options, edition=data)


def rows(name: str, data: str, seeds: Sequence[int]) -> Iterator[str]:
    tests = [pair for n in (2, 3) for pair in api.read_pairs(harness.data_folder() / f"rte/rte{n}_dev.xml")]
    found: dict[str, list[float]] = {}
    for seed in seeds:
        for title, model in trained(name, data, seed):
            found.setdefault(title, []).append(model.evaluate(tests).accuracy)
            print(f"{name}, {title}, seed {seed}: {found[title][-1]:.1%} {model.training}", file=sys.stderr, flush=True)
    for title, scores in found.items():
        figure, each = share(mean(scores) * len(tests), len(tests)), ", ".join(f"{100 * s:.1f}" for s in scores)
        interval = f"{100 * figure['low']:.1f} to {100 * figure['high']:.1f}"
        yield f"| `{name}` | {title} | {mean(scores):.1%} ({interval}) | {each} |"


if __name__ == "__main__":
    torch.set_num_threads(1)
    harness.data_folder()
    if not harness.SNAPSHOT.is_dir():
        sys.exit("Run `python -m benchmarks.curated` first.")
    print("| Model | Trained on | Mean accuracy | Each seed |\n|---|---|---|---|")
    for model_name in sys.argv[1:2] or ("paraphrase", "transformer"):
        for source in sys.argv[2:3] or ("human", "classic", "curated"):
            print(*rows(model_name, source, [int(seed) for seed in sys.argv[3:]] or SEEDS), sep="\n", flush=True)
