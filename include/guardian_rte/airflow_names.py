"""What the DAGs expect to find in Airflow."""

INGEST_DAG = "guardian_ingest"
BUILD_DAG = "guardian_build"

API_CONNECTION = "guardian_default"
DATABASE_CONNECTION = "guardian_rte_db"

# The nightly fetch is in neither pool, so that no backfill can keep it waiting.
RANGE_POOL = "guardian_ranges"
BUILD_POOL = "guardian_build"
