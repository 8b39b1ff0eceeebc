"""What Airflow knows of the DAGs' runs."""

from dataclasses import dataclass
from datetime import datetime
from urllib.parse import quote

from airflow.models import DagModel, DagRun
from airflow.utils.session import create_session
from sqlalchemy import select

from guardian_rte.airflow_names import BUILD_DAG, INGEST_DAG
from guardian_rte.days import age, now
from guardian_rte.settings import Settings


@dataclass(frozen=True, slots=True)
class Run:
    dag_id: str
    run_id: str
    state: str
    queued: datetime
    note: str | None

    @property
    def path(self) -> str:
        return f"dags/{self.dag_id}/runs/{quote(self.run_id, safe='')}"


def find(dag_id: str, run_id: str | None = None) -> Run | None:
    """That run, or else the last. Of the loads, only nights count: a range says nothing of freshness."""
    query = select(DagRun).where(DagRun.dag_id == dag_id).order_by(DagRun.run_after.desc()).limit(1)
    if run_id:
        query = query.where(DagRun.run_id == run_id)
    elif dag_id == INGEST_DAG:
        query = query.where(DagRun.run_type == "scheduled")
    with create_session() as session:
        run = session.scalar(query)
        return run and Run(dag_id, run.run_id, str(run.state), run.queued_at or run.run_after, run.note)


def troubles(night: Run | None, build: Run | None, settings: Settings) -> list[str]:
    with create_session() as session:
        paused = select(DagModel.dag_id).where(DagModel.dag_id.in_((INGEST_DAG, BUILD_DAG)), DagModel.is_paused)
        found = [f"{dag_id} is paused." for dag_id in session.scalars(paused)]
    for name, run in (("nightly run", night), ("build", build)):
        hours = (now() - run.queued).total_seconds() / 3600 if run else 0
        if not run:
            found.append(f"There has been no {name} yet.")
        elif run.state == "failed":
            found.append(f"The last {name} failed.")
        elif run.state != "success" and hours > settings.deadline_hours:
            found.append(f"The last {name} has not finished after {age(run.queued)}.")
        elif hours > settings.stale_hours:
            found.append(f"The last {name} was {age(run.queued)} ago.")
    return found
