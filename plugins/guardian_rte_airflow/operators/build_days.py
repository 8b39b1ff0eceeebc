"""What the operators that build an edition share."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from airflow.sdk import Context

from guardian_rte.settings import Settings
from guardian_rte.store.database import Database
from guardian_rte_airflow.operators.stage import StageOperator


class BuildDaysOperator(StageOperator):
    """Builds one batch of days, and gives how many it built. It builds none if its edition is turned off.

    :param days: the publication days, as YYYY-MM-DD. Any that is no longer pending is passed over.
    """

    template_fields: Sequence[str] = (*StageOperator.template_fields, "days")
    edition: str

    def __init__(self, *, days: list[str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.days = days

    def run_stage(self, database: Database, settings: Settings, context: Context) -> int:
        if self.edition not in settings.editions:
            return 0
        return self.build(database, settings, [date.fromisoformat(day) for day in self.days])

    def build(self, database: Database, settings: Settings, days: list[date]) -> int:
        raise NotImplementedError
