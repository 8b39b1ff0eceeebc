"""What every stage's operator shares."""

from collections.abc import Sequence
from typing import Any

from airflow.sdk import BaseOperator, Context

from guardian_rte.airflow_names import API_CONNECTION, DATABASE_CONNECTION
from guardian_rte.errors import Failure
from guardian_rte.settings import Settings, load_settings
from guardian_rte.stages.report import Report
from guardian_rte.store.database import Database
from guardian_rte.store.schema import open_store
from guardian_rte_airflow.hooks.api import ApiHook
from guardian_rte_airflow.hooks.store import StoreHook


class StageOperator(BaseOperator):
    """Opens the store, runs a stage, and puts any expected failure in the run's note.

    :param database_conn_id: the Postgres connection of the article store.
    """

    template_fields: Sequence[str] = ("database_conn_id",)

    def __init__(self, *, database_conn_id: str = DATABASE_CONNECTION, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.database_conn_id = database_conn_id

    def execute(self, context: Context) -> Any:
        try:
            settings = self.settings()
            with open_store(settings) as database:
                return self.run_stage(database, settings, context)
        except Failure as failure:
            self.note(context, "\n".join([*getattr(failure, "__notes__", ()), str(failure)]))
            raise

    def settings(self) -> Settings:
        return StoreHook(self.database_conn_id).apply(load_settings())

    def run_stage(self, database: Database, settings: Settings, context: Context) -> Any:
        raise NotImplementedError

    def note(self, context: Context, text: str) -> None:
        self.log.info("%s", text)
        context["ti"].update_dagrun_note(text[:1000])  # Airflow's limit.

    def announce(self, context: Context, report: Report) -> dict[str, int]:
        self.note(context, str(report))
        for asset in self.outlets:
            context["outlet_events"][asset].extra = dict(report.totals())
        return report.totals()


class ApiOperator(StageOperator):
    """A stage that calls the Guardian API.

    :param api_conn_id: the connection that holds the key.
    """

    template_fields: Sequence[str] = (*StageOperator.template_fields, "api_conn_id")

    def __init__(self, *, api_conn_id: str = API_CONNECTION, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.api_conn_id = api_conn_id

    def settings(self) -> Settings:
        return ApiHook(self.api_conn_id).apply(super().settings())
