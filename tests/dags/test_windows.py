from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from guardian_rte.days import DayRange
from guardian_rte.errors import BadRequest
from guardian_rte_airflow.windows import Window, choose_window

NOW = datetime(2025, 12, 20, 9, tzinfo=UTC)
TENTH = datetime(2025, 12, 10, tzinfo=UTC)
THAT_DAY = DayRange(date(2025, 12, 10), date(2025, 12, 10))
FORM = {"from": "2025-11-01", "to": "2025-11-03"}


def window(run_type, logical_date=None, params=None, cleared=False):
    return choose_window(
        run_type=run_type, logical_date=logical_date, run_after=NOW, cleared=cleared, params=params or {}
    )


@pytest.mark.parametrize(
    ("chosen", "news", "days"),
    [
        (window("scheduled", TENTH), True, None),
        (window("scheduled", TENTH, cleared=True), True, THAT_DAY),
        (window("manual"), True, None),
        (window("manual", NOW, {"from": "", "to": None}), True, None),
        (window("manual", TENTH), False, THAT_DAY),
        (window("manual", TENTH.astimezone(timezone(timedelta(hours=-5)))), False, THAT_DAY),
        (window("manual", TENTH, FORM), False, DayRange(date(2025, 11, 1), date(2025, 11, 3))),
        (window("operator_triggered", None, {"from": "2004-01-01"}), False, DayRange(date(2004, 1, 1))),
        (window("backfill", TENTH), False, THAT_DAY),
        (window("backfill", TENTH, FORM, cleared=True), False, THAT_DAY),
    ],
)
def test_every_run_type_covers_what_its_user_expects(chosen, news, days):
    assert chosen == Window(news, days, rebuild=False, dry_run=False)


def test_a_rebuild_covers_its_days_or_else_all():
    assert window("backfill", TENTH, {"mode": "rebuild"}) == Window(False, THAT_DAY, rebuild=True, dry_run=False)
    assert window("manual", NOW, {"mode": "rebuild"}).days == DayRange(date.min)


def test_a_reversed_range_is_refused():
    with pytest.raises(BadRequest, match="reversed"):
        window("manual", NOW, {"from": "2025-11-03", "to": "2025-11-01"})
