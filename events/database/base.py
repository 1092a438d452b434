"""Transactions, the same on every database. What differs is behind `Backend`."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, Protocol, TypeAlias

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from events.errors import StorageFault

Access: TypeAlias = Literal["read", "long read", "salvage", "write", "create"]
"""A `long read` makes way for writers from its start. `salvage` reads what it can of a damaged
database, and `create` also makes a missing one."""

WRITING = {"write", "create"}

SET_ASIDE = ".replaced"
"""How the name ends of a schema that a restore has made for what it replaced."""

# SQLAlchemy would scan the tables of every schema. These dependencies have an index.
_TABLES_OF_SCHEMA = sa.text(
    "SELECT relname FROM pg_depend JOIN pg_class ON pg_class.oid = objid"
    " WHERE classid = 'pg_class'::regclass AND refclassid = 'pg_namespace'::regclass"
    " AND refobjid = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())"
    " AND relkind IN ('r', 'p')"
)


class Backend(Protocol):
    """One kind of database. Its driver runs in autocommit, and `begin` sends BEGIN itself."""

    label: str
    """The location as it may be shown: never with a password."""

    @property
    def path(self) -> Path | None:
        """The file that holds the campaign, if it is in one."""

    def begin(self, access: Access) -> sa.Connection:
        """Start a transaction, connecting if need be.

        A writer waits for its turn. A reader sees one state throughout, and holds no writer up.
        """

    def commit(self, connection: sa.Connection) -> None: ...

    def rollback(self, connection: sa.Connection) -> None: ...

    def is_intact(self, connection: sa.Connection) -> bool:
        """Whether the database's own structure is sound. Ask it in a transaction that reads."""

    def create_schema(self, connection: sa.Connection) -> None:
        """Create the schema for the tables, if this database has schemas."""

    def translate_error(self, error: DBAPIError) -> StorageFault:
        """Turn a driver's error into a refusal that a GM can act on."""

    def finish(self, access: Access) -> None:
        """Clean up after a transaction, whether it committed or not."""

    def close(self) -> None: ...


@contextmanager
def transaction(backend: Backend, access: Access) -> Iterator[sa.Connection]:
    """Commit if the block ends well; otherwise leave everything as it was."""
    connection = None
    try:
        connection = backend.begin(access)
        yield connection
        backend.commit(connection)
    except BaseException as error:
        if connection is not None and not connection.invalidated:
            with suppress(SQLAlchemyError):  # a failed database may have rolled back by itself
                backend.rollback(connection)
        if connection is None or connection.invalidated or isinstance(error, DBAPIError):
            backend.close()
        if isinstance(error, DBAPIError):
            raise backend.translate_error(error) from None  # the driver's words may hold a password
        raise
    finally:
        backend.finish(access)


def table_names(connection: sa.Connection) -> list[str]:
    if connection.dialect.name == "postgresql":
        return list(connection.scalars(_TABLES_OF_SCHEMA))
    return sa.inspect(connection).get_table_names()


@contextmanager
def savepoint(connection: sa.Connection) -> Iterator[sa.Connection]:
    """Roll back only this block if it raises. A driver's error ends the whole transaction."""
    connection.exec_driver_sql("SAVEPOINT command")
    try:
        yield connection
    except DBAPIError:
        raise
    except BaseException:
        connection.exec_driver_sql("ROLLBACK TO command")
        connection.exec_driver_sql("RELEASE command")
        raise
    connection.exec_driver_sql("RELEASE command")
