"""Runs the migrations inside the transaction that `store.schema` has opened."""

from alembic import context

from guardian_rte.store.database import SCHEMA

context.configure(
    connection=context.config.attributes["connection"],
    version_table="schema_version",
    version_table_schema=SCHEMA,
)
context.run_migrations()
