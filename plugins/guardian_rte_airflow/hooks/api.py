"""The Guardian API's connection."""

from airflow.sdk import BaseHook
from airflow.sdk.exceptions import AirflowNotFoundException
from pydantic import SecretStr

from guardian_rte.settings import Settings


class ApiHook(BaseHook):
    """Reads the key from a connection's password, and the base URL from its host.

    :param conn_id: the connection. Without it, GUARDIAN_API_KEY and GUARDIAN_API_URL apply.
    """

    def __init__(self, conn_id: str) -> None:
        super().__init__()
        self.conn_id = conn_id

    def apply(self, settings: Settings) -> Settings:
        try:
            connection = self.get_connection(self.conn_id)
        except AirflowNotFoundException:
            return settings
        url = connection.host or settings.api_url
        if "://" not in url:
            url = f"{connection.schema or 'https'}://{url}"
        if connection.host and connection.port:
            url = f"{url.rstrip('/')}:{connection.port}"
        key = SecretStr(connection.password) if connection.password else settings.api_key
        return settings.model_copy(update={"api_key": key, "api_url": url})
