"""The latest snapshot to scores."""

from airflow.sdk import Context
from airflow.sdk.exceptions import AirflowSkipException

from guardian_rte.settings import Settings
from guardian_rte.snapshot.location import open_shelf
from guardian_rte.store.database import Database
from guardian_rte_airflow.operators.stage import StageOperator


class ScoreSnapshotOperator(StageOperator):
    """Trains the quick models and stores their scores. It is skipped before the first snapshot."""

    def run_stage(self, database: Database, settings: Settings, context: Context) -> None:
        from guardian_rte.stages.scoring import score

        if not open_shelf(settings).latest():
            raise AirflowSkipException("There is no snapshot yet.")
        self.note(context, score(database, settings))
