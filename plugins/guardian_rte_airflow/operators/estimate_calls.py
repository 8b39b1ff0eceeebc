"""The dry run."""

from airflow.sdk import Context

from guardian_rte.settings import Settings
from guardian_rte.stages.ingest import estimate
from guardian_rte.store.database import Database
from guardian_rte_airflow.operators.stage import ApiOperator
from guardian_rte_airflow.windows import window_of


class EstimateCallsOperator(ApiOperator):
    """Notes the calls and days of quota that the run's window needs."""

    def run_stage(self, database: Database, settings: Settings, context: Context) -> None:
        self.note(context, estimate(database, settings, window_of(context).days))
