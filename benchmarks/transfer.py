"""Accuracy on RTE-2 and RTE-3 dev after training on an edition of the snapshots that `benchmarks.curated` left.

    python -m benchmarks.transfer [EDITION [SEED ...]]

all-MiniLM-L6-v2 as a cross-encoder: 3,600 pairs, two epochs, batches of 16, AdamW at 5e-5 with a tenth of
the steps for warm-up and a linear decay.
"""

import random
import sys
from collections.abc import Sequence
from statistics import mean

import torch
import transformers

from benchmarks import harness
from guardian_rte.formats import rte_xml
from guardian_rte.formats.records import Example

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
PAIRS, EPOCHS, BATCH, RATE = 3_600, 2, 16, 5e-5
SEEDS = (0, 1, 2)


def train_and_test(pairs: Sequence[Example], tests: Sequence[Sequence[Example]], seed: int) -> list[float]:
    transformers.set_seed(seed)
    tokenizer = transformers.AutoTokenizer.from_pretrained(ENCODER)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(ENCODER, num_labels=2)

    def parts(batch: Sequence[Example]) -> list[tuple[torch.Tensor, torch.Tensor]]:
        # Run in groups of like length, which gives the same gradient with less padding.
        batch, outputs = sorted(batch, key=lambda pair: len(pair.text) + len(pair.hypothesis)), []
        for part in (batch[start : start + 6] for start in range(0, len(batch), 6)):
            sides = [pair.text for pair in part], [pair.hypothesis for pair in part]
            inputs = tokenizer(*sides, padding=True, truncation=True, max_length=256, return_tensors="pt")
            outputs.append((model(**inputs).logits, torch.tensor([int(pair.entails) for pair in part])))
        return outputs

    pairs = random.sample(pairs, min(PAIRS, len(pairs)))
    starts = range(0, len(pairs), BATCH)
    optimiser = torch.optim.AdamW(model.parameters(), lr=RATE, fused=True)
    schedule = transformers.get_linear_schedule_with_warmup(optimiser, EPOCHS * len(starts) // 10, EPOCHS * len(starts))
    model.train()
    for _ in range(EPOCHS):
        random.shuffle(pairs)
        for start in starts:
            logits, labels = map(torch.cat, zip(*parts(pairs[start : start + BATCH]), strict=True))
            torch.nn.functional.cross_entropy(logits, labels).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
    model.eval()
    with torch.inference_mode():
        return [sum(int((logits.argmax(1) == labels).sum()) for logits, labels in parts(t)) / len(t) for t in tests]


def report(edition: str, seeds: Sequence[int] = SEEDS) -> None:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    pairs = [pair for path in sorted(harness.SNAPSHOTS.glob(f"*/{edition}.xml")) for pair in rte_xml.read(path)]
    tests = [list(rte_xml.read(harness.data_folder() / f"rte/rte{n}_dev.xml")) for n in (2, 3)]
    if not pairs:
        sys.exit("Run `python -m benchmarks.curated` first.")
    pooled = []
    for seed in seeds:
        scores = train_and_test(pairs, tests, seed)
        pooled.append(sum(s * len(t) for s, t in zip(scores, tests, strict=True)) / sum(map(len, tests)))
        print(
            f"{edition}, seed {seed}: RTE-2 {scores[0]:.1%}, RTE-3 {scores[1]:.1%}, both {pooled[-1]:.1%}", flush=True
        )
    print(f"{edition}, {min(PAIRS, len(pairs)):,} pairs, mean of {len(seeds)} seeds: {mean(pooled):.1%}")


if __name__ == "__main__":
    for name in sys.argv[1:2] or ("curated", "classic"):
        report(name, [int(seed) for seed in sys.argv[2:]] or SEEDS)
