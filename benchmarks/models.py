"""Each model on SICK and on MRPC, with its default options.

python -m benchmarks.models [MODEL ...]
"""

import sys
import time
from collections.abc import Iterator

import torch

from benchmarks import harness
from guardian_rte import api
from guardian_rte.classifiers.options import MODELS

_HALVES = {"association alone": api.Options(vector_space=False), "vector space alone": api.Options(association=False)}


def rows(wanted: list[str]) -> Iterator[str]:
    sick = "SICK trial", "sick/SICK_train.txt", "sick/SICK_trial.txt"
    mrpc = "MRPC validation", "mrpc/msr-para-train.tsv", "mrpc/msr-para-val.tsv"
    runs = [(sick, name, "", api.Options()) for name in MODELS]
    runs += [(mrpc, name, "", api.Options()) for name in ("overlap", "paraphrase")]
    runs += [(mrpc, "paraphrase", f", {half}", options) for half, options in _HALVES.items()]
    for (title, train, test), name, half, options in runs:
        if name in wanted:
            start = time.process_time()
            model = api.train(name, harness.data_folder() / train, options=options)
            seconds, found = time.process_time() - start, api.evaluate(model, harness.data_folder() / test)
            accuracy = f"{found.accuracy:.1%} ({100 * found.low:.1f} to {100 * found.high:.1f})"
            yield f"| {title} | `{name}`{half} | {accuracy} | {seconds:.0f} |"


if __name__ == "__main__":
    torch.set_num_threads(1)
    print("| Test | Model | Accuracy | CPU seconds to train |\n|---|---|---|---|")
    for row in rows(sys.argv[1:] or list(MODELS)):
        print(row, flush=True)
