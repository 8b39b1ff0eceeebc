"""Prepares an Airflow for the DAGs: `python -m guardian_rte_airflow.provision [DAG_ID ...]`.

It makes Airflow's tables, the pools, and the connections from the settings in the environment. Any DAGs
named are then run once each, in this process.
"""

import json
import os
import sys

from airflow.dag_processing.bundles.manager import DagBundlesManager
from airflow.dag_processing.dagbag import BundleDagBag, sync_bag_to_db
from airflow.models import Connection, Pool
from airflow.sdk import DAG
from airflow.utils import db
from airflow.utils.session import create_session
from sqlalchemy import delete

from guardian_rte.airflow_names import API_CONNECTION, BUILD_POOL, DATABASE_CONNECTION, RANGE_POOL
from guardian_rte.settings import Settings, load_settings
from guardian_rte.store.database import connection_parameters


def provision(settings: Settings) -> dict[str, DAG]:
    db.upgradedb()
    with create_session() as session:
        for connection in _connections(settings):
            session.execute(delete(Connection).where(Connection.conn_id == connection.conn_id))
            session.add(connection)
        for name, slots, purpose in (
            (RANGE_POOL, 2, "Fetches of date ranges, which share one rate limit"),
            (BUILD_POOL, os.cpu_count() or 1, "Building pairs: one core a task"),
        ):
            if not Pool.get_pool(name, session=session):
                session.add(Pool(pool=name, slots=slots, description=purpose, include_deferred=False))
    # Parsed now, so that the DAGs can be triggered the moment the UI is up.
    bundles = DagBundlesManager()  # type: ignore[no-untyped-call]
    dags: dict[str, DAG] = {}
    bundles.sync_bundles_to_db()
    for bundle in bundles.get_all_dag_bundles():
        bundle.initialize()
        bag = BundleDagBag(dag_folder=bundle.path, bundle_path=bundle.path, bundle_name=bundle.name)
        sync_bag_to_db(bag, bundle.name, None)
        dags |= {name: dag for name, dag in bag.dags.items() if isinstance(dag, DAG)}
    return dags


def _connections(settings: Settings) -> list[Connection]:
    """Airflow encrypts their passwords."""
    connections = []
    if settings.api_key:
        key = settings.api_key.get_secret_value()
        connections.append(Connection(API_CONNECTION, "generic", host=settings.api_url, password=key))
    if settings.database_url:
        parts = connection_parameters(settings.database_url.get_secret_value())
        connections.append(
            Connection(
                DATABASE_CONNECTION,
                "postgres",
                host=parts.pop("host", None),
                login=parts.pop("user", None),
                password=parts.pop("password", None),
                schema=parts.pop("dbname", None),
                port=int(parts.pop("port")) if parts.get("port", "").isdecimal() else None,
                extra=json.dumps(parts),
            )
        )
    return connections


if __name__ == "__main__":
    _dags = provision(load_settings())
    for _dag_id in sys.argv[1:]:
        if _dags[_dag_id].test(logical_date=None).state != "success":
            sys.exit(f"{_dag_id} failed. Its tasks' output is above.")
