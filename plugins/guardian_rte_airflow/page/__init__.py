"""The monitoring page inside Airflow."""
