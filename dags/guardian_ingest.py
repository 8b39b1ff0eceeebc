"""
### Fetch Guardian articles into Postgres

| Run | Window |
|---|---|
| Nightly, or triggered with no dates | From the watermark up to now, then edits and takedowns |
| Triggered with `from` (and `to`) | Those publication days (UTC), both included |
| Backfill, or triggered with a past logical date | That publication day |

The run's note has the window and the counts, or the cause of a failure and its cure. Any run is safe to
repeat. A task that is *up for reschedule* is waiting for the next day's quota, and needs nothing from you.
The runbook is `docs/runbook.md`.
"""

from airflow.sdk import DAG, CronDataIntervalTimetable, Param

from guardian_rte.airflow_names import RANGE_POOL
from guardian_rte_airflow import alerts
from guardian_rte_airflow.assets import ARTICLES
from guardian_rte_airflow.on_call import documented
from guardian_rte_airflow.operators.choose_window import ChooseWindowOperator
from guardian_rte_airflow.operators.estimate_calls import EstimateCallsOperator
from guardian_rte_airflow.operators.fetch_days import FetchDaysOperator
from guardian_rte_airflow.operators.fetch_news import FetchNewsOperator
from guardian_rte_airflow.operators.rebuild_days import RebuildDaysOperator
from guardian_rte_airflow.retries import DEFAULT_ARGS

with DAG(
    "guardian_ingest",
    description="Guardian API to Postgres",
    doc_md=__doc__,
    # At midnight exactly, or a backfill drops its last day.
    schedule=CronDataIntervalTimetable("0 0 * * *", timezone="UTC"),
    catchup=False,
    # Ranges can wait weeks for quota, and must never fill the room that the nightly run needs.
    max_active_runs=1000,
    default_args=DEFAULT_ARGS,
    tags={"guardian-rte"},
    on_failure_callback=alerts.run_failed,
    deadline=alerts.deadline(),
    params={
        "from": Param(
            None,
            type=["null", "string"],
            format="date",
            title="From",
            description="The first publication day. Empty: from the watermark.",
        ),
        "to": Param(
            None,
            type=["null", "string"],
            format="date",
            title="To",
            description="The last day, included. Empty: up to now.",
        ),
        "mode": Param(
            "fetch",
            enum=["fetch", "rebuild"],
            title="Mode",
            description="fetch: call the API again. rebuild: use stored articles, with no calls.",
        ),
        "dry_run": Param(
            False,
            type="boolean",
            title="Dry run",
            description="Only note the calls and days of quota that fetching needs.",
        ),
    },
) as dag:
    ChooseWindowOperator(**documented("choose_window")) >> [
        FetchNewsOperator(**documented("fetch_news"), outlets=[ARTICLES], priority_weight=100),
        FetchDaysOperator(**documented("fetch_days"), outlets=[ARTICLES], pool=RANGE_POOL),
        RebuildDaysOperator(**documented("rebuild_days"), outlets=[ARTICLES]),
        EstimateCallsOperator(**documented("estimate_calls")),
    ]
