"""Failed and late runs, sent to the notifier that the settings name. As a program, it checks those settings."""

import logging
import sys
from collections.abc import Mapping
from datetime import timedelta
from pkgutil import resolve_name
from typing import Any
from urllib.parse import quote

from airflow.sdk import BaseNotifier, DeadlineAlert, DeadlineReference, SyncCallback, conf

from guardian_rte.errors import BadRequest
from guardian_rte.settings import Settings, load_settings

log = logging.getLogger(__name__)


def deadline() -> DeadlineAlert:
    # From when it was queued, since by its logical date a backfill would be late at once.
    return DeadlineAlert(
        reference=DeadlineReference.DAGRUN_QUEUED_AT,
        interval=timedelta(hours=load_settings().deadline_hours),
        callback=SyncCallback(run_is_late),
    )


def run_failed(context: Any) -> None:
    run, task = context["dag_run"], context.get("ti")
    _send(context, run.dag_id, run.run_id, f"failed{f' in {task.task_id}' if task else ''}. Its note has the cause.")


def run_is_late(context: Any) -> None:
    run = context["dag_run"]
    # A failed run has had its alert, and a range may rightly wait weeks for quota.
    if run["state"] in ("queued", "running") and run["run_type"] != "backfill" and not (run["conf"] or {}).get("from"):
        hours = load_settings().deadline_hours
        _send(context, run["dag_id"], run["dag_run_id"], f"has not finished after {hours:g} hours.")


def _send(context: Mapping[str, Any], dag_id: str, run_id: str, news: str) -> None:
    alert, settings = f"{dag_id}, run {run_id}, {news}", load_settings()
    log.warning("%s", alert)
    if settings.notifier:
        url = f"{conf.get('api', 'base_url', fallback='').rstrip('/')}/dags/{dag_id}/runs/{quote(run_id)}"
        _notifier(settings)({**context, "alert": alert, "alert_url": url})


def _notifier(settings: Settings) -> BaseNotifier:
    try:
        notifier = resolve_name(settings.notifier or "")(**settings.notifier_options)
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise BadRequest(f"GUARDIAN_RTE_NOTIFIER cannot be made with GUARDIAN_RTE_NOTIFIER_OPTIONS: {error}") from None
    if not isinstance(notifier, BaseNotifier):
        raise BadRequest(f"GUARDIAN_RTE_NOTIFIER must name an Airflow notifier, and {settings.notifier} is not one.")
    return notifier


if __name__ == "__main__":
    try:
        _notifier(load_settings())
    except BadRequest as failure:
        sys.exit(str(failure))
