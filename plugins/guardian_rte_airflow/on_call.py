"""Each task's page in Airflow, for whoever is on call."""

from typing import Any

_SAFE = "It is safe to clear. The run's note has the cause of a failure, and `docs/runbook.md` the cure."
_DOCS = {
    "choose_window": (
        "Reads the run's type and params, and picks the task that covers them; the others are skipped. It "
        "fails on a wrong date: trigger a new run with the right one."
    ),
    "fetch_news": (
        "Fetches from the watermark up to now, then edits and takedowns. If it fails, the next night makes up"
        " for it. *Up for reschedule* means that it is waiting for tomorrow's quota."
    ),
    "fetch_days": (
        "Fetches the run's days, and leaves the watermark alone. A long range takes days, *up for reschedule*"
        " between quotas, and resumes from its last page. The Guardian RTE page shows its progress."
    ),
    "rebuild_days": ("Marks the run's days to be built again from stored articles, with no API calls."),
    "estimate_calls": ("The dry run. It puts the calls and days of quota that the window needs in the run's note."),
    "plan_batches": (
        "Asks Postgres which days are pending, and groups them. With none, the two mapped tasks are skipped."
    ),
    "extract_pairs": (
        "Builds the classic pairs of the days in its label. Each day commits by itself, so a retry does only "
        "what is left."
    ),
    "curate_pairs": (
        "Builds the curated pairs of the days in its label, with the entailment model: 2 GB of memory, and a "
        "download on first use. If it stays *queued*, no worker serves its queue "
        "(`GUARDIAN_RTE_MODEL_QUEUE`)."
    ),
    "publish_snapshot": (
        "Writes a snapshot, whole or not at all. *Skipped* means that the dataset has not changed. It refuses"
        " one that is empty, lopsided or much smaller, unless the run has `force`."
    ),
    "score_snapshot": (
        "Trains the quick models on the latest snapshot, and tests them on `GUARDIAN_RTE_EVALUATION_FILES`, "
        "which its worker must be able to read. A snapshot is scored once."
    ),
}


def documented(task_id: str) -> dict[str, Any]:
    return {"task_id": task_id, "doc_md": f"{_DOCS[task_id]}\n\n{_SAFE}"}
