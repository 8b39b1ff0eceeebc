"""A connection to the store, with its transactions and locks."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import psycopg2
import psycopg2.errors
from psycopg2.extensions import connection, parse_dsn

from guardian_rte.errors import Failure, Outage

SCHEMA = "guardian_rte"
_CURE = "Check GUARDIAN_RTE_DATABASE_URL (under Airflow, the guardian_rte_db connection)"
_DEFAULTS = {"connect_timeout": "10", "application_name": "guardian-rte", "keepalives_idle": "60"}

Row = tuple[Any, ...]


class Database:
    """Each statement commits by itself, unless it is inside `transaction`."""

    def __init__(self, link: connection, parameters: dict[str, Any]) -> None:
        self.link = link
        self.parameters = parameters

    def rows(self, sql: str, *values: Any) -> list[Row]:
        with self.link.cursor() as cursor:
            cursor.execute(sql, values or None)
            return [] if cursor.description is None else cursor.fetchall()

    def value(self, sql: str, *values: Any) -> Any:
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def stream(self, sql: str, *values: Any) -> Iterator[Row]:
        """Rows in flat memory. Needs a transaction."""
        self.rows(f"DECLARE stream NO SCROLL CURSOR FOR {sql}", *values)
        while rows := self.rows("FETCH 1000 FROM stream"):
            yield from rows
        self.rows("CLOSE stream")

    @contextmanager
    def transaction(self, *, frozen: bool = False) -> Iterator[None]:
        """A `frozen` one sees the store as it was at its first query."""
        self.rows("BEGIN ISOLATION LEVEL REPEATABLE READ" if frozen else "BEGIN")
        try:
            yield
        except BaseException:
            if not self.link.closed:
                self.rows("ROLLBACK")
            raise
        self.rows("COMMIT")

    @contextmanager
    def lock(self, name: str, *, shared: bool = False) -> Iterator[None]:
        """Wait for an advisory lock. It goes with the connection, so a killed holder blocks nobody."""
        suffix, key = "_shared" if shared else "", f"{SCHEMA}:{name}"
        self.rows(f"SELECT pg_advisory_lock{suffix}(hashtextextended(%s, 0))", key)
        try:
            yield
        finally:
            # In a failed transaction nothing can be sent, and closing is the only way to let go.
            if self.link.info.transaction_status == psycopg2.extensions.TRANSACTION_STATUS_INERROR:
                self.link.close()
            if not self.link.closed:
                self.rows(f"SELECT pg_advisory_unlock{suffix}(hashtextextended(%s, 0))", key)


@contextmanager
def connect(url: str) -> Iterator[Database]:
    """Connect, and turn the server's failures into messages that hold no password."""
    parameters = connection_parameters(url)
    try:
        with closing(psycopg2.connect(**parameters)) as link:
            link.autocommit = True
            database = Database(link, parameters)
            database.rows(f"SET search_path = {SCHEMA}; SET timezone = 'UTC'; SET jit = off")
            yield database
            return
    except psycopg2.Error as error:
        denied = isinstance(error, psycopg2.errors.InsufficientPrivilege)
        if error.pgcode and not denied and not isinstance(error, psycopg2.OperationalError):
            raise  # A fault in a query, which deserves its traceback.
        reason = " ".join(str(error).strip().partition("\n")[0].split())
    if password := parameters.get("password"):
        reason = reason.replace(password, "***")
    if denied:
        raise Failure(f"The database refused: {reason}. {_CURE}: its user must be able to create a schema.")
    raise Outage(f"The database is not available: {reason}. {_CURE} and the server, then run again. Nothing is lost.")


def connection_parameters(url: str) -> dict[str, Any]:
    url = re.sub(r"^(postgres(?:ql)?)\+\w+://", r"\1://", url)  # SQLAlchemy's spelling.
    # libpq would take pieces of such a password for a host or a port, and quote them in its errors.
    password = re.match(r"\w+://[^:/]*:(.*)@", url)
    try:
        if not (password and re.search("[/@]", password[1])):
            parameters = _DEFAULTS | parse_dsn(url) | {"client_encoding": "UTF8"}
            if re.fullmatch(r"\d{0,5}(,\d{0,5})*", parameters.get("port", "")):
                return parameters
    except psycopg2.ProgrammingError:
        pass
    raise Failure(
        f"The database URL cannot be read. {_CURE}: write postgresql://user:password@host:port/database, "
        "with any of / @ % ? # in the user or password percent-encoded."
    )


def ensure_database(database: Database, name: str) -> None:
    with database.lock("create database"):
        if not database.value("SELECT true FROM pg_database WHERE datname = %s", name):
            database.rows(f"CREATE DATABASE {psycopg2.extensions.quote_ident(name, database.link)}")
