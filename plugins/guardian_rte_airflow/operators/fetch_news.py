"""The API to the store, from the watermark."""

from airflow.sdk import Context

from guardian_rte.settings import Settings
from guardian_rte.stages.ingest import ingest_news
from guardian_rte.store.database import Database
from guardian_rte_airflow.operators.stage import ApiOperator


class FetchNewsOperator(ApiOperator):
    """Fetches from the watermark up to now, then edits, then rechecks some stored articles."""

    def run_stage(self, database: Database, settings: Settings, context: Context) -> dict[str, int]:
        return self.announce(context, ingest_news(database, settings))
