"""The article store's connection."""

from airflow.sdk import BaseHook
from airflow.sdk.exceptions import AirflowNotFoundException
from psycopg2.extensions import make_dsn
from pydantic import SecretStr

from guardian_rte.errors import Failure
from guardian_rte.settings import Settings

# Extras that Airflow's Postgres provider reads, and libpq would refuse.
_NOT_FOR_LIBPQ = {"cursor", "iam", "redshift", "sqlalchemy_query", "sqlalchemy_scheme", "dialect"}


class StoreHook(BaseHook):
    """Reads the database's address from a Postgres connection.

    :param conn_id: the connection. Without it, GUARDIAN_RTE_DATABASE_URL applies.
    """

    def __init__(self, conn_id: str) -> None:
        super().__init__()
        self.conn_id = conn_id

    def apply(self, settings: Settings) -> Settings:
        try:
            found = self.get_connection(self.conn_id)
        except AirflowNotFoundException:
            if settings.database_url:
                return settings
            # An embedded server would be a different one on every worker.
            raise Failure(f"Airflow has no connection {self.conn_id}. Add a Postgres one for the articles.") from None
        parts = {"host": found.host, "port": found.port, "user": found.login, "password": found.password}
        parts |= {"dbname": found.schema} | {k: v for k, v in found.extra_dejson.items() if k not in _NOT_FOR_LIBPQ}
        dsn = make_dsn(**{name: str(value) for name, value in parts.items() if value})
        return settings.model_copy(update={"database_url": SecretStr(dsn)})
