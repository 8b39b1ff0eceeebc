"""Built pairs to a snapshot."""

from airflow.sdk import Context
from airflow.sdk.exceptions import AirflowSkipException

from guardian_rte.settings import Settings
from guardian_rte.stages.publish import publish
from guardian_rte.store.database import Database
from guardian_rte_airflow.operators.stage import StageOperator


class PublishSnapshotOperator(StageOperator):
    """Publishes a snapshot. With nothing new it is skipped, so that no asset event claims otherwise."""

    def run_stage(self, database: Database, settings: Settings, context: Context) -> str:
        published = publish(database, settings, force=bool(context["params"].get("force")))
        self.note(context, str(published))
        if not published.is_new:
            raise AirflowSkipException(str(published))
        for asset in self.outlets:
            context["outlet_events"][asset].extra = {"version": published.path.name, **published.pairs}
        return published.path.name
