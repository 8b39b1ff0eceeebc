"""The curated edition's quality, for each month.

It first builds both months, unless build/benchmarks has them, and leaves them there for the other benchmarks.
"""

import shutil
from collections.abc import Iterator

from benchmarks import harness
from guardian_rte import api
from guardian_rte.models import entailment
from guardian_rte.quality import audit
from guardian_rte.quality.intervals import percent
from guardian_rte.source.dumps import read_dumps

JUDGE = "facebook/bart-large-mnli"  # Only ever measured against: nothing is filtered or tuned with it.
JUDGED = 300


def build() -> None:
    with harness.scratch_home():
        harness.command("import", *harness.months())
        harness.command("curate")
        harness.command("publish")
        shutil.copytree(api.find_snapshot("latest"), harness.SNAPSHOT)
        harness.command("backup", harness.STORE)


def rows() -> Iterator[tuple[str, ...]]:
    results = [sum(1 for _ in read_dumps([path])) for path in harness.months()]
    for edition in ("classic", "curated"):
        pairs = list(api.read_pairs(harness.SNAPSHOT, edition=edition))
        parts = [*([pair for pair in pairs if pair.extras["date"].startswith(m)] for m in harness.MONTHS), pairs]
        sizes = zip(map(len, parts), [*results, sum(results)], strict=True)
        yield f"{edition}: pairs, and per 100 results", *(f"{size:,}; {100 * size / of:.1f}" for size, of in sizes)
        found = [audit.audit(part, [pair.extras["article"] for pair in part], 10**6)[0]["shortcuts"] for part in parts]
        for probe in found[0]:
            yield f"{edition}: guessed from {probe}", *(percent(each[probe]) for each in found)
    judge, unedited = entailment.load(JUDGE), [pair for pair in pairs if pair.entails or not pair.edited]
    for name, figure in audit.agreement(unedited, lambda batch: judge.scores(batch, 2), JUDGED).items():
        yield f"The outside judge agrees on {name}", "", "", percent(figure)


if __name__ == "__main__":
    if not harness.SNAPSHOT.exists():
        build()
    print(f"| | {' | '.join(harness.MONTHS)} | Both |\n|---|---|---|---|")
    for row in rows():
        print(f"| {' | '.join(row)} |", flush=True)
