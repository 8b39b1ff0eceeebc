"""Stored articles to curated pairs."""

from datetime import date

from guardian_rte.settings import Settings
from guardian_rte.stages.curate import curate
from guardian_rte.store.database import Database
from guardian_rte_airflow.operators.build_days import BuildDaysOperator


class CuratePairsOperator(BuildDaysOperator):
    """Builds the curated pairs of one batch of days, on one core or a GPU."""

    edition = "curated"

    def build(self, database: Database, settings: Settings, days: list[date]) -> int:
        return curate(database, settings, days)
