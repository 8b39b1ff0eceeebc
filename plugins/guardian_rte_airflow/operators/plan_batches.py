"""Pending days to batches of work."""

import math

from airflow.sdk import Context

from guardian_rte.settings import Settings
from guardian_rte.stages.editions import pending_days
from guardian_rte.store.database import Database
from guardian_rte_airflow.operators.stage import StageOperator

# A task takes seconds to start and load its model, and Airflow maps at most 1,024.
_LEAST_DAYS, _USUAL_DAYS = 7, 31
_ENOUGH_BATCHES = 16
_MOST_BATCHES = 256


class PlanBatchesOperator(StageOperator):
    """Asks Postgres what is pending, since asset events are lost while a DAG is paused."""

    def run_stage(self, database: Database, settings: Settings, context: Context) -> list[list[str]]:
        days = [str(day) for day in pending_days(database, settings)]
        size = max(_LEAST_DAYS, min(_USUAL_DAYS, len(days) // _ENOUGH_BATCHES), math.ceil(len(days) / _MOST_BATCHES))
        return [days[start : start + size] for start in range(0, len(days), size)]
