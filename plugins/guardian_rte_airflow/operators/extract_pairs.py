"""Stored articles to classic pairs."""

from datetime import date

from guardian_rte.settings import Settings
from guardian_rte.stages.extract import extract
from guardian_rte.store.database import Database
from guardian_rte_airflow.operators.build_days import BuildDaysOperator


class ExtractPairsOperator(BuildDaysOperator):
    """Extracts and filters the classic pairs of one batch of days."""

    edition = "classic"

    def build(self, database: Database, settings: Settings, days: list[date]) -> int:
        return extract(database, settings, days)
