"""Adds the monitoring page to Airflow's navigation. Airflow finds it by the package's entry point."""

from typing import Any
from urllib.parse import quote

from airflow.plugins_manager import AirflowPlugin

PREFIX = "guardian-rte"


class _Page:
    """Every task process loads plugins, so the web framework is imported only by the first request."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        from guardian_rte_airflow.page.app import app

        await app(scope, receive, send)


def _icon(colour: str) -> str:
    return "data:image/svg+xml," + quote(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="{colour}" stroke-width="2" '
        'stroke-linecap="round" stroke-linejoin="round"><path d="M3 6h18M3 12h9M3 18h6M14 17l3 3 5-7"/></svg>'
    )


class GuardianRtePlugin(AirflowPlugin):
    name = "guardian_rte"
    fastapi_apps = [{"name": "Guardian RTE", "app": _Page(), "url_prefix": f"/{PREFIX}"}]  # noqa: RUF012
    external_views = [  # noqa: RUF012
        {
            "name": "Guardian RTE",
            "href": f"{PREFIX}/",  # Relative, for an Airflow that is served under a path.
            "url_route": PREFIX,
            "destination": "nav",
            "nav_top_level": True,
            "icon": _icon("#8193b5"),
            "icon_dark_mode": _icon("#9daac2"),
        }
    ]
