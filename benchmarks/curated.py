"""The curated edition's quality and speed, for each month.

    python -m benchmarks.curated [DUMP ...]

It leaves each month's snapshot in build/benchmarks/, for `benchmarks.transfer` and `guardian-rte review`.
"""

import random
import shutil
import time
from pathlib import Path

import torch
import transformers

from benchmarks import harness
from guardian_rte.formats import rte_xml
from guardian_rte.models import entailment, hub
from guardian_rte.quality import audit
from guardian_rte.quality.intervals import percent
from guardian_rte.settings import load_settings
from guardian_rte.snapshot import files
from guardian_rte.stages.curate import curated_edition
from guardian_rte.store.schema import open_store

JUDGE = "facebook/bart-large-mnli"  # Only ever measured against: nothing is filtered or tuned with it.
JUDGED, TIMED = 300, 64


def plain_seconds_per_pair(model: str, pairs: list[tuple[str, str]], batch_size: int) -> float:
    torch.set_num_threads(1)
    folder = str(hub.model_folder(model))
    pipeline = transformers.pipeline("text-classification", folder, device="cpu", dtype=torch.float32)
    inputs = [{"text": text, "text_pair": hypothesis} for text, hypothesis in pairs]
    pipeline(inputs[:1])
    start = time.process_time()
    pipeline(inputs, batch_size=batch_size)
    return (time.process_time() - start) / len(pairs)


def measure(dump: Path) -> dict[str, str]:
    with harness.scratch_home() as home, open_store(settings := load_settings()) as store:
        harness.command("import", dump)
        seconds = harness.cpu_seconds(home, "curate")
        harness.command("publish")
        edition = curated_edition(store, settings)
        days = [day for (day,) in store.rows("SELECT day FROM days ORDER BY day")]
        candidates = [c.pair for day in days for c in edition.work_out(store, day).candidates]
        snapshot = harness.SNAPSHOTS / dump.name.partition(".")[0]
        shutil.rmtree(snapshot, ignore_errors=True)
        shutil.copytree(next(home.glob("snapshots/v*")), snapshot)

    scored = sorted({(pair.text, pair.hypothesis) for pair in candidates if pair.score is not None})
    timed = random.Random(0).sample(scored, TIMED)
    plain = {size: plain_seconds_per_pair(settings.model, timed, size) for size in (1, 16)}
    manifest = files.read_manifest(snapshot)
    results, counts = manifest["funnel"]["curated"]["results"]["in"], manifest["counts"]["curated"]
    rows = {
        "Pairs": f"{counts['pairs']:,} ({counts['TRUE']:,} TRUE)",
        "Pairs per 100 results": f"{100 * counts['pairs'] / results:.1f}",
        "Candidates, and those that reach the model": f"{len(candidates):,}; {len(scored):,}",
        "`curate`, CPU seconds": f"{seconds:.0f}",
    }
    for name, count, size in (
        ("all candidates", len(candidates), 1),
        ("those that reach the model", len(scored), 1),
        ("those, in batches of 16", len(scored), 16),
    ):
        rows[f"Against the plain pipeline on {name}"] = f"{count * plain[size] / seconds:.1f}×"
    for name in ("classic", "curated"):
        path = snapshot / f"{name}.xml"
        found, pairs = audit.audit(rte_xml.read(path), files.articles_of(path), 10**6)
        rows |= {f"{name}: guessed from {probe}": percent(figure) for probe, figure in found["shortcuts"].items()}
    judge = entailment.load(JUDGE)
    unedited = [pair for pair in pairs if pair.entails or not pair.edited]
    for name, figure in audit.agreement(unedited, lambda batch: judge.scores(batch, 2), JUDGED).items():
        rows[f"The outside judge agrees on {name}"] = percent(figure)
    return rows


def main() -> None:
    transformers.logging.disable_progress_bar()
    for dump in harness.dumps():
        print(f"\n| | {dump.name} |\n|---|---|")
        print("\n".join(f"| {name} | {value} |" for name, value in measure(dump).items()), flush=True)


if __name__ == "__main__":
    main()
