"""Stored articles to classic pairs."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from airflow.sdk import Context

from guardian_rte.settings import Settings
from guardian_rte.stages.extract import extract
from guardian_rte.store.database import Database
from guardian_rte_airflow.operators.stage import StageOperator


class ExtractPairsOperator(StageOperator):
    """Extracts and filters the pairs of one batch of days.

    :param days: the publication days, as YYYY-MM-DD. Any that is no longer pending is passed over.
    """

    template_fields: Sequence[str] = (*StageOperator.template_fields, "days")

    def __init__(self, *, days: list[str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.days = days

    def run_stage(self, database: Database, settings: Settings, context: Context) -> int:
        return extract(database, settings, [date.fromisoformat(day) for day in self.days])
