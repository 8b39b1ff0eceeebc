"""Which window a run of guardian_ingest covers."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

from guardian_rte.days import DayRange
from guardian_rte.errors import BadRequest


@dataclass(frozen=True, slots=True)
class Window:
    """`news` is everything from the watermark up to now."""

    news: bool
    days: DayRange | None
    rebuild: bool
    dry_run: bool


def choose_window(
    *,
    run_type: str,
    logical_date: datetime | None,
    run_after: datetime,
    cleared: bool,
    params: Mapping[str, Any],
) -> Window:
    """The data interval is no guide: a manual run's ends on its logical date, and a backfill reuses that run."""
    rebuild, dry_run = params.get("mode") == "rebuild", bool(params.get("dry_run"))
    day = logical_date.astimezone(UTC).date() if logical_date else None
    own_day = DayRange(day, day) if day else None
    if run_type == "scheduled":
        # Whoever clears a night wants that day again, or else the catching up that the night failed at.
        return Window(news=True, days=own_day if cleared else None, rebuild=False, dry_run=False)
    if run_type == "backfill":
        days = own_day
    else:
        # The trigger form fills in the present as the logical date, which asks for nothing in particular.
        in_the_past = day is not None and day < run_after.astimezone(UTC).date()
        days = DayRange.parse(params.get("from"), params.get("to")) or (own_day if in_the_past else None)
    if rebuild and dry_run:
        raise BadRequest("A rebuild makes no calls, so it has no dry run. Choose one or the other.")
    if rebuild:
        days = days or DayRange(date.min)
    return Window(news=days is None, days=days, rebuild=rebuild, dry_run=dry_run)


def window_of(context: Mapping[str, Any]) -> Window:
    run = context["dag_run"]
    return choose_window(
        run_type=getattr(run.run_type, "value", run.run_type),
        logical_date=run.logical_date,
        run_after=run.run_after,
        cleared=bool(run.clear_number),
        params=context["params"],
    )
