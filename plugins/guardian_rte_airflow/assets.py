"""The assets that link the DAGs."""

from airflow.sdk import Asset

ARTICLES = Asset("guardian_articles", group="guardian-rte")
SNAPSHOT = Asset("guardian_snapshot", group="guardian-rte")
