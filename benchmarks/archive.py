"""Every command, DAG and the page: with one night stored, with the 2012 dataset's 78,696 articles, and with more."""

import sys
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from statistics import median

from benchmarks import harness, inflate
from guardian_rte import api
from guardian_rte.days import DAY, midnight, now
from guardian_rte.settings import load_settings
from guardian_rte.snapshot import files
from guardian_rte.stages.curate import curated_edition
from guardian_rte.store.database import Database
from guardian_rte.store.schema import open_store
from tests.dags.scheduler import airflow_up, until

DATASET = 78_696


class Times(dict[str, float]):
    def __setitem__(self, job: str, seconds: float) -> None:
        print(f"{job}: {seconds:.2f} s", file=sys.stderr, flush=True)
        super().__setitem__(job, seconds)


def night(database: Database) -> tuple[float, float]:
    """The CPU seconds and peak memory of ingest, extract and curate. It is then undone, to be run again."""
    # Curating what is stored would take hours, so its days are marked as built, with a stored score for each article.
    database.rows(
        """
        INSERT INTO builds SELECT 'curated', day, fingerprint, %s, '{}' FROM days ON CONFLICT DO NOTHING;
        INSERT INTO verdicts SELECT substr(hash, 1, 16), '', 0 FROM articles ON CONFLICT DO NOTHING
        """,
        curated_edition(database, load_settings()).recipe,
    )
    database.rows("CHECKPOINT")  # Or writing out what was loaded before would count as the night's work.
    runs = [harness.command(name) for name in ("ingest", "extract", "curate")]
    database.rows(
        """
        DELETE FROM builds WHERE day >= %s; DELETE FROM articles WHERE day >= %s; DELETE FROM days WHERE articles = 0;
        DELETE FROM verdicts WHERE model <> ''; TRUNCATE watermark, scans
        """,
        *[now().date() - DAY] * 2,
    )
    return sum(run.cpu for run in runs), max(run.megabytes for run in runs)


def under_the_scheduler(times: Times, **range_of_days: str) -> None:
    def took(run: dict) -> float:
        assert run["state"] == "success", run
        return (datetime.fromisoformat(run["end_date"]) - datetime.fromisoformat(run["start_date"])).total_seconds()

    def page(path: str) -> float:
        start = time.perf_counter()
        airflow.session.get(f"{airflow.url}/guardian-rte/{path}").raise_for_status()
        return time.perf_counter() - start

    with airflow_up() as airflow:
        load = airflow.finish(until(airflow.runs)[0] if range_of_days or len(airflow.runs()) < 2 else airflow.start())
        if range_of_days:
            airflow.settle()
            load = airflow.finish(airflow.start(**range_of_days))
        times["DAG `guardian_ingest`"], times["DAG `guardian_build`"] = took(load), took(airflow.settle())
        for name, path in {
            "The page": "",
            "Its search": "search?q=minister+budget",
            "Its search, a rare word": "search?q=zugzwang",
        }.items():
            times[name] = median(page(path) for _ in range(5))
        times["DAG `guardian_score`"] = took(airflow.finish(airflow.start("guardian_score")))


def commands(home: Path, times: Times, article: str) -> None:
    for name in ("--help", "status", "run"):
        times[f"`{name}`{', with nothing to do' if name == 'run' else ''}"] = median(
            harness.command(name).seconds for _ in range(3)
        )
    xml = api.find_snapshot("latest") / "classic.xml"
    for line in (
        ["explain", article],
        ["verify", "latest"],
        ["diff", "latest", "latest"],
        ["convert", "latest", home / "pairs.jsonl"],
        ["audit", xml],
        ["train", "naive-bayes", "--train", xml, "--out", home / "model", "--max-pairs", "50000"],
        ["evaluate", home / "model", harness.data_folder() / "rte/rte2_dev.xml"],
        ["predict", home / "model", "The council has approved a new ferry link.", "Council backs ferry link"],
        ["rewrite", harness.data_folder() / "cast/dev.tsv"],
        ["index"],
        ["ask", "Who wrote most about Theresa May?"],
        ["doctor"],
        ["pin", api.find_snapshot("latest").name],
        ["backup", home / "store.dump"],
        ["purge", "--id", article, "--dry-run"],
    ):
        times[f"`{line[0]}`"] = harness.command(*line).seconds
    (home / "store.dump").unlink()


def rows() -> Iterator[harness.Row]:
    stored, fresh = list(inflate.articles(DATASET)), list(inflate.articles(inflate.A_DAY, midnight(now().date() - DAY)))
    tests = str(harness.data_folder() / "rte/rte2_dev.xml")
    settings = {
        "GUARDIAN_RTE_EDITIONS": "classic",
        "GUARDIAN_RTE_EVALUATION_FILES": tests,
        "GUARDIAN_RTE_RECHECK_CALLS": "0",
    }
    small, middle, large = Times(), Times(), Times()

    with harness.scratch_home(**settings) as home, open_store(load_settings()), harness.serving(fresh):
        under_the_scheduler(small)
        commands(home, small, fresh[0]["id"])

    with harness.scratch_home(**settings) as home, open_store(load_settings()) as database:
        with harness.serving(stored):
            under_the_scheduler(
                middle, **{"from": str(inflate.START.date()), "to": stored[-1]["webPublicationDate"][:10]}
            )
            commands(home, middle, stored[0]["id"])
        size = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"
        in_a_snapshot = sum(path.stat().st_size for path in harness.SNAPSHOT.iterdir()) / len(inflate.real())
        disk = (
            f"{database.value(size) / DATASET / 1000:.1f} KB in Postgres; {in_a_snapshot / 1000:.1f} KB in a snapshot"
        )
        yield "Disk for each article", "", disk
        database.rows("TRUNCATE watermark, scans")
        with harness.serving([stored[0], *fresh]):
            before = min(night(database) for _ in range(2))
            inflate.store(database, 1, 12)
            after = min(night(database) for _ in range(2))
            measured = f"{after[0] / before[0]:.2f}× ({before[0]:.0f} to {after[0]:.0f} CPU seconds)"
            measured += f"; {before[1]:,.0f} and {after[1]:,.0f} MB"
            yield "A night, with 13× as much stored", "≤ 1.2×, same memory", measured
            publishing = harness.command("publish")
            pairs = files.read_manifest(api.find_snapshot("latest"))["counts"]["classic"]["pairs"]
            measured = f"{publishing.megabytes:.0f} MB for {pairs:,} pairs, in {publishing.seconds:.0f} s"
            yield "Peak memory to publish", "≤ 400 MB", measured
            under_the_scheduler(large)
            commands(home, large, stored[0]["id"])
        articles = database.value("SELECT sum(articles) FROM days")

    status = f"{large['`--help`']:.2f} s; {large['`status`']:.2f} s with {articles:,} articles"
    yield "`--help`; `status`", "≤ 0.3 s; ≤ 0.7 s", status
    for name in small:
        yield (
            name,
            "",
            " / ".join(f"{times[name]:.{2 if times[name] < 1 else 1}f}" for times in (small, middle, large)) + " s",
        )
