"""
### Is the dataset getting better?

Trains the quick models on the latest snapshot, tests them on your own human-labelled files, and stores the
scores for the Guardian RTE page. It runs on Mondays once `GUARDIAN_RTE_EVALUATION_FILES` names those files,
and has no schedule until then. Nothing depends on it. The runbook is `docs/runbook.md`.
"""

from airflow.sdk import DAG

from guardian_rte.settings import load_settings
from guardian_rte_airflow import alerts
from guardian_rte_airflow.on_call import documented
from guardian_rte_airflow.operators.score_snapshot import ScoreSnapshotOperator
from guardian_rte_airflow.placement import model_options
from guardian_rte_airflow.retries import DEFAULT_ARGS

with DAG(
    "guardian_score",
    description="The latest snapshot to scores on human-labelled pairs",
    doc_md=__doc__,
    schedule="0 6 * * 1" if load_settings().evaluation_files else None,
    catchup=False,
    max_active_runs=1,
    default_args=DEFAULT_ARGS,
    tags={"guardian-rte"},
    on_failure_callback=alerts.run_failed,
    deadline=alerts.deadline(),
) as dag:
    ScoreSnapshotOperator(**documented("score_snapshot"), **model_options())
