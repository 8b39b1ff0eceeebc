"""Airflow connections as the product's own objects."""
