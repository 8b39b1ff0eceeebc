"""Airflow on one machine, for `up` and `demo`."""
