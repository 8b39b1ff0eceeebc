"""The API to the store, for a range of days."""

from airflow.sdk import Context

from guardian_rte.settings import Settings
from guardian_rte.stages.ingest import ingest_days
from guardian_rte.store.database import Database
from guardian_rte_airflow.operators.stage import ApiOperator
from guardian_rte_airflow.windows import window_of


class FetchDaysOperator(ApiOperator):
    """Fetches the run's publication days, and leaves the watermark alone."""

    def run_stage(self, database: Database, settings: Settings, context: Context) -> dict[str, int]:
        days = window_of(context).days
        assert days
        return self.announce(context, ingest_days(database, settings, days))
