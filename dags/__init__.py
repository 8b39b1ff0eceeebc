"""Installed as guardian_rte_dags."""
