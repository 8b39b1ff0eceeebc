"""The Airflow side of guardian-rte."""
