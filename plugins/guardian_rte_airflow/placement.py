"""Where and how the heavy tasks run."""

from datetime import timedelta
from typing import Any

from guardian_rte.airflow_names import BUILD_POOL
from guardian_rte.settings import load_settings


def batch_options() -> dict[str, Any]:
    return {
        "pool": BUILD_POOL,
        "map_index_template": "{{ task.days[0] }} to {{ task.days[-1] }}",
        # The usual cause is a lost worker, whose days another can take over at once.
        "retry_delay": timedelta(seconds=30),
        "retry_exponential_backoff": 4,
    }


def model_options() -> dict[str, Any]:
    queue = load_settings().model_queue
    return {"pool": BUILD_POOL} | ({"queue": queue} if queue else {})
