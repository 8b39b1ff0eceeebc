"""Two cores against one, from the command line and as mapped tasks. And `curate` against a plain pipeline."""

import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from datetime import datetime

from benchmarks import harness, inflate
from guardian_rte.models import hub
from guardian_rte.settings import load_settings
from guardian_rte.stages.curate import curated_edition
from guardian_rte.store.schema import open_store
from tests.dags.scheduler import airflow_up

# The edition, and the days and articles a day that give each command some minutes of work in all.
JOBS = {"extract": ("classic", 112, 200), "curate": ("curated", 14, 100)}
TIMED = 64


def plain_seconds_per_pair(pairs: list[tuple[str, str]]) -> float:
    import torch
    import transformers

    torch.set_num_threads(1)
    folder = str(hub.model_folder(load_settings().model))
    pipeline = transformers.pipeline("text-classification", folder, device="cpu", dtype=torch.float32)
    inputs = [{"text": text, "text_pair": hypothesis} for text, hypothesis in random.Random(0).sample(pairs, TIMED)]
    pipeline(inputs[:1])
    start = time.process_time()
    pipeline(inputs)
    return (time.process_time() - start) / TIMED


def against_the_pipeline(database, run: harness.Run) -> Iterator[harness.Row]:
    edition = curated_edition(database, load_settings())
    days = [day for (day,) in database.rows("SELECT day FROM days")]
    candidates = [candidate.pair for day in days for candidate in edition.work_out(database, day).candidates]
    scored = sorted({(pair.text, pair.hypothesis) for pair in candidates if pair.score is not None})
    ratio = plain_seconds_per_pair(scored) / run.cpu
    measured = f"{ratio * len(candidates):.1f}× on all candidates"
    measured += f"; {ratio * len(scored):.1f}× on those that pass the cheap checks"
    yield "`curate` against its model in a plain pipeline", "≥ 5×", measured
    yield "Peak memory to curate", "≤ 2 GB", f"{run.megabytes / 1000:.1f} GB"


def nothing_to_do() -> harness.Row:
    harness.command("publish")
    line = [sys.executable, "-X", "importtime", "-m", "guardian_rte", "run"]
    imports = subprocess.run(line, check=True, capture_output=True, text=True).stderr
    loaded = " and ".join(sorted(set(re.findall(r"\| +(spacy|torch)\b", imports)))) or "no model"
    return "A run with nothing to do", "loads no model", f"loads {loaded}; {harness.command('run').seconds:.1f} s"


def mapped_seconds(job: str) -> float:
    with airflow_up() as airflow:
        tasks = [task for task in airflow.tasks(airflow.settle()) if task["task_id"] == f"{job}_pairs"]
    assert {task["state"] for task in tasks} == {"success"}
    starts, ends = ([datetime.fromisoformat(task[edge]) for task in tasks] for edge in ("start_date", "end_date"))
    return (max(ends) - min(starts)).total_seconds()


def rows() -> Iterator[harness.Row]:
    for job, (edition, days, a_day) in JOBS.items():
        articles, seconds = list(inflate.articles(days * a_day, a_day=a_day)), {}
        for way, cores in ((way, cores) for way in ("command", "tasks") for cores in (1, 2)):
            with (
                harness.scratch_home(GUARDIAN_RTE_EDITIONS=edition, GUARDIAN_RTE_RECHECK_CALLS="0") as home,
                harness.on_cores(cores),
                open_store(load_settings()) as database,
                harness.serving([]),
            ):
                harness.command("import", inflate.dump(articles, home / "dump.jsonl"))
                seconds[way, cores] = (run := harness.command(job)).seconds if way == "command" else mapped_seconds(job)
                if (job, way, cores) == ("curate", "command", 1):
                    yield from against_the_pipeline(database, run)
                    yield nothing_to_do()
        ratios = {
            way: f"{seconds[way, 1] / seconds[way, 2]:.2f}× ({seconds[way, 1]:.0f} s to {seconds[way, 2]:.0f} s)"
            for way, _ in seconds
        }
        yield (
            f"Two cores against one: `{job}`",
            "≥ 1.7×",
            "{command} as a command; {tasks} as mapped tasks".format(**ratios),
        )
