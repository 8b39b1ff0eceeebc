"""A rerun that makes no calls."""

from airflow.sdk import Context

from guardian_rte.settings import Settings
from guardian_rte.stages.building import rebuild
from guardian_rte.store.database import Database
from guardian_rte_airflow.operators.stage import StageOperator
from guardian_rte_airflow.windows import window_of


class RebuildDaysOperator(StageOperator):
    """Makes the run's days pending, so that guardian_build builds them again."""

    def run_stage(self, database: Database, settings: Settings, context: Context) -> None:
        days = window_of(context).days
        assert days
        self.announce(context, rebuild(database, days))
