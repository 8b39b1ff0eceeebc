"""
### Build pairs and publish a snapshot

Runs after each load. It builds every day whose articles or rules have changed, then publishes
`snapshots/<version>/`. It makes no API calls, and is safe to repeat.

`publish_snapshot` is skipped when the dataset is the same as the latest snapshot. It fails when the dataset
is empty, lopsided or much smaller: read the run's note, and trigger with `force` if that is intended.
The runbook is `docs/runbook.md`.
"""

from airflow.sdk import DAG, AssetTriggeredTimetable, Param

from guardian_rte_airflow import alerts
from guardian_rte_airflow.assets import ARTICLES, SNAPSHOT
from guardian_rte_airflow.on_call import documented
from guardian_rte_airflow.operators.curate_pairs import CuratePairsOperator
from guardian_rte_airflow.operators.extract_pairs import ExtractPairsOperator
from guardian_rte_airflow.operators.plan_batches import PlanBatchesOperator
from guardian_rte_airflow.operators.publish_snapshot import PublishSnapshotOperator
from guardian_rte_airflow.placement import batch_options, model_options
from guardian_rte_airflow.retries import DEFAULT_ARGS

with DAG(
    "guardian_build",
    description="Stored articles to a versioned RTE snapshot",
    doc_md=__doc__,
    schedule=AssetTriggeredTimetable(ARTICLES, batch_asset_events=True),
    max_active_runs=1,
    default_args=DEFAULT_ARGS,
    tags={"guardian-rte"},
    on_failure_callback=alerts.run_failed,
    deadline=alerts.deadline(),
    params={
        "force": Param(
            False,
            type="boolean",
            title="Force",
            description="Publish even an empty, lopsided or much smaller snapshot.",
        ),
    },
) as dag:
    batches = PlanBatchesOperator(**documented("plan_batches"))
    built = [
        ExtractPairsOperator.partial(**documented("extract_pairs"), **batch_options()).expand(days=batches.output),
        CuratePairsOperator.partial(**documented("curate_pairs"), **batch_options() | model_options()).expand(
            days=batches.output
        ),
    ]
    # With nothing pending the mapped tasks are skipped, but an earlier run may still have left pairs unpublished.
    built >> PublishSnapshotOperator(**documented("publish_snapshot"), outlets=[SNAPSHOT], trigger_rule="none_failed")
