"""Postgres: the schema, every query, and the embedded server."""
