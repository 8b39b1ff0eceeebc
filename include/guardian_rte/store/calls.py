"""The count and pace of API calls, shared by every process that uses this database."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime

from guardian_rte.days import DAY, midnight
from guardian_rte.errors import OutOfQuota
from guardian_rte.settings import Settings
from guardian_rte.source.quota import Purpose, left, share
from guardian_rte.store.database import Database

_STAMP = """
    INSERT INTO calls VALUES (%s, %s, %s, clock_timestamp())
    ON CONFLICT (day, purpose) DO UPDATE SET count = calls.count + excluded.count, last_at = excluded.last_at
    RETURNING last_at
"""


def used_today(database: Database) -> dict[str, int]:
    return dict(database.rows("SELECT purpose, count FROM calls WHERE day = current_date"))


@contextmanager
def permit(database: Database, settings: Settings, purpose: Purpose) -> Iterator[datetime]:
    """Wait for a turn, and hold it while the call is made.

    The pause runs from the start of the last answer. That call had surely arrived by then, so no delay on
    the way can bring two calls closer than the limit.
    """
    with database.lock("calls"):
        idle = database.value(
            "SELECT date_part('epoch', clock_timestamp() - max(last_at)) FROM calls WHERE day >= current_date - 1"
        )
        if idle is not None:
            time.sleep(max(0, 1 / settings.calls_per_second - max(0, idle)))
        today: date = database.value("SELECT current_date")
        used, limit = used_today(database), settings.calls_per_day
        if sum(used.values()) >= limit:
            raise OutOfQuota(f"Today's {limit} calls are spent.", midnight(today + DAY))
        if not left(purpose, limit, used):
            cause = f"Today's {share(purpose, limit)} calls for {purpose} are spent; the rest are kept for the news."
            raise OutOfQuota(cause, midnight(today + DAY))
        try:
            yield database.value(_STAMP, today, purpose.value, 1)
        finally:
            database.rows(_STAMP, today, purpose.value, 0)
