"""Sends a run to the task that covers its window."""

from airflow.sdk import BaseBranchOperator, Context

from guardian_rte.errors import Failure
from guardian_rte_airflow.windows import window_of


class ChooseWindowOperator(BaseBranchOperator):
    """Branches to `fetch_news`, `fetch_days`, `rebuild_days` or `estimate_calls`."""

    def choose_branch(self, context: Context) -> list[str]:
        try:
            window = window_of(context)
        except Failure as failure:
            context["ti"].update_dagrun_note(str(failure))
            raise
        if window.dry_run:
            return ["estimate_calls"]
        if window.rebuild:
            return ["rebuild_days"]
        return [task for task, wanted in (("fetch_news", window.news), ("fetch_days", window.days)) if wanted]
