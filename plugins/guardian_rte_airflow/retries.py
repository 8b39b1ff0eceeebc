"""What Airflow does after each kind of failure."""

from datetime import timedelta
from typing import Any

from airflow.sdk import Context, RetryDecision, RetryPolicy

from guardian_rte.days import now
from guardian_rte.errors import Failure, Outage, OutOfQuota

# With less, a rescheduled task can lose a race with its own earlier process.
_MARGIN = timedelta(seconds=60)


class ByCause(RetryPolicy):
    """Wait for quota without a slot or a retry, retry outages, and fail at once where a person must act."""

    def evaluate(
        self, exception: BaseException, try_number: int, max_tries: int, context: Context | None = None
    ) -> RetryDecision:
        if isinstance(exception, OutOfQuota):
            delay = max(exception.until - now(), timedelta(0)) + _MARGIN
            return RetryDecision.reschedule(delay, reschedule_timeout=timedelta(days=365), reason=str(exception))
        if isinstance(exception, Outage):
            return RetryDecision.retry(reason=str(exception))
        if isinstance(exception, Failure):
            return RetryDecision.fail(str(exception))
        return RetryDecision.default()


DEFAULT_ARGS: dict[str, Any] = {
    "owner": "guardian-rte",
    "retries": 3,
    "retry_delay": timedelta(minutes=5),
    "retry_policy": ByCause(),
}
