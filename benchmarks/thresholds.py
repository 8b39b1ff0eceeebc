"""How right an entailment model is on RTE-1 dev at each threshold.

python -m benchmarks.thresholds [MODEL ...]
"""

import sys
import time

from benchmarks import harness
from guardian_rte.formats import rte_xml
from guardian_rte.models import entailment
from guardian_rte.settings import DEFAULT_MODEL


def main() -> None:
    pairs = list(rte_xml.read(harness.data_folder() / "rte/rte1_dev.xml"))
    for name in sys.argv[1:] or [DEFAULT_MODEL]:
        model, start = entailment.load(name), time.process_time()
        scored = list(zip(model.scores([(p.text, p.hypothesis) for p in pairs]), pairs, strict=True))
        speed = len(pairs) / (time.process_time() - start)
        accuracy = sum((score > 0.5) is pair.entails for score, pair in scored) / len(pairs)
        print(f"{name}: {accuracy:.1%} of {len(pairs)} right, {speed:.0f} pairs per CPU second")
        for label, thresholds in ((True, (0.9, 0.95, 0.97, 0.98, 0.99)), (False, (0.2, 0.05, 0.02, 0.01, 0.005))):
            for bound in thresholds:
                kept = [
                    pair.entails is label for score, pair in scored if (score >= bound if label else score <= bound)
                ]
                print(
                    f"  {'≥' if label else '≤'} {bound}: {len(kept)} pairs, {sum(kept) / max(1, len(kept)):.1%} right"
                )


if __name__ == "__main__":
    main()
