"""A campaign in one schema of a PostgreSQL database.

A pooler may give each transaction another session, which other programs use too. So nothing is
left in a session or expected of it: no setting, lock or prepared statement. That lets the
campaigns of one process share their connections too.
"""

import os
import secrets
import zlib
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from functools import lru_cache
from pathlib import Path
from weakref import WeakSet

import sqlalchemy as sa
from attrs import define, field
from sqlalchemy.exc import ArgumentError, DBAPIError

from events.database import postgres_url
from events.database.base import SET_ASIDE, WRITING, Access
from events.database.waiting import LOCK_TIMEOUT, Waiting, attempts, timed_out
from events.errors import ReadOnly, StorageFault

_LOCKS = 0x57524B47
"""The first half of every advisory lock key that Wreckage takes; the schema gives the second."""

# Each statement of a writer must see what was committed while it waited for the lock.
_BEGIN_WRITE = "BEGIN ISOLATION LEVEL READ COMMITTED"
_BEGIN_READ = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"

_SETTINGS = sa.text(
    "SELECT (SELECT NOT has_schema_privilege(oid, 'USAGE') FROM pg_catalog.pg_namespace"
    "  WHERE nspname = :schema) AS is_forbidden,"
    " set_config('search_path', quote_ident(:schema), true),"
    " set_config('lock_timeout', :timeout, true),"
    " set_config('synchronous_commit', 'on', true),"
    # A laptop that sleeps in mid-command must not lock the other GMs out for good.
    " set_config('idle_in_transaction_session_timeout', '5min', true)"
)


@define
class _Pool:
    """The connections to a database that are between transactions, while it has `users`."""

    idle: list[sa.Connection] = field(factory=list)
    users: WeakSet["Postgres"] = field(factory=WeakSet)

    def take(self) -> sa.Connection | None:
        with suppress(IndexError):
            return self.idle.pop()
        return None


_pools = defaultdict[tuple[int, sa.URL], _Pool](_Pool)
"""By process too, since one that is forked must not use its parent's."""


@lru_cache(maxsize=8)
def _engine(url: sa.URL) -> sa.Engine:
    """It holds no connection, and is kept for the statements that it has compiled."""
    options = {"client_encoding": "utf8", "prepare_threshold": None}
    if "connect_timeout" not in url.query and "PGCONNECT_TIMEOUT" not in os.environ:
        options["connect_timeout"] = "10"
    try:
        return sa.create_engine(
            url, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool, connect_args=options
        )
    except ImportError:
        raise StorageFault(
            "PostgreSQL needs the `postgres` extra, which is not installed.",
            "in the Wreckage checkout, run `.venv/bin/pip install '.[postgres]'`.",
        ) from None
    except ArgumentError:
        raise postgres_url.unreadable() from None


def set_aside(connection: sa.Connection, tables: Iterable[str], day: date) -> str:
    """Move tables to a new schema, and give its name."""
    schema = f"{day}.{secrets.token_hex(3)}{SET_ASIDE}"
    connection.execute(sa.schema.CreateSchema(schema))
    for table in tables:
        connection.exec_driver_sql(f'ALTER TABLE IF EXISTS "{table}" SET SCHEMA "{schema}"')
    return schema


class Postgres:
    """Writers take turns at an advisory lock, since a sequence would leave gaps in the numbers.

    A reader takes none, and sees one snapshot.
    """

    path: Path | None = None

    def __init__(self, location: str, waiting: Waiting | None = None) -> None:
        self._url, self._schema, self.label = postgres_url.parse(location)
        self._waiting = waiting
        self._connection: sa.Connection | None = None
        self._connected = False

    def begin(self, access: Access) -> sa.Connection:
        connection = self._start(_BEGIN_WRITE if access in WRITING else _BEGIN_READ)
        if not self._schema:
            connection.exec_driver_sql("SET LOCAL search_path TO DEFAULT")
            self._schema = connection.scalar(sa.func.current_schema()) or "public"
        settings = {"schema": self._schema, "timeout": f"{LOCK_TIMEOUT}s"}
        if connection.execute(_SETTINGS, settings).one().is_forbidden:
            raise StorageFault(
                f"{self.label} is closed to you: your role lacks USAGE on its schema.",
                "ask its owner to GRANT you USAGE on the schema, and rights on its tables.",
            )
        if access in WRITING:
            key = zlib.crc32(self._schema.encode()) >> 1
            lock = f"SELECT pg_try_advisory_xact_lock({_LOCKS}, {key})"
            for _ in attempts(self.label, self._waiting):
                if connection.exec_driver_sql(lock).scalar():
                    break
        return connection

    def commit(self, connection: sa.Connection) -> None:
        connection.exec_driver_sql("COMMIT")

    def rollback(self, connection: sa.Connection) -> None:
        connection.exec_driver_sql("ROLLBACK")

    def is_intact(self, connection: sa.Connection) -> bool:  # noqa: ARG002 - a server checks itself
        return True

    def create_schema(self, connection: sa.Connection) -> None:
        if not sa.inspect(connection).has_schema(self._schema):
            connection.execute(sa.schema.CreateSchema(self._schema))

    @property
    def _pool(self) -> _Pool:
        return _pools[os.getpid(), self._url]

    def _start(self, begin: str) -> sa.Connection:
        self._connected = True
        (pool := self._pool).users.add(self)
        while connection := pool.take():
            self._connection = connection
            with suppress(DBAPIError):  # an idle connection may have been dropped
                connection.exec_driver_sql(begin)
                return connection
            self._disconnect()
        self._connected = False
        self._connection = connection = _engine(self._url).connect()
        self._connected = True
        connection.exec_driver_sql(begin)
        return connection

    def translate_error(self, error: DBAPIError) -> StorageFault:
        cause = str(error.orig).partition("\n")[0].rstrip(".")
        query = self._url.normalized_query
        passwords = self._url.password, *query.get("password", ()), *query.get("sslpassword", ())
        for password in filter(None, passwords):
            cause = cause.replace(password, "***")
        state = getattr(error.orig, "sqlstate", None)
        if not self._connected:
            return StorageFault(
                f"Cannot connect to {self.label}: {cause}.",
                "check that the server is running, and the URL's host, user and password.",
            )
        if error.connection_invalidated:
            return StorageFault(
                f"The connection to {self.label} was lost: {cause}.",
                "see `log` for whether the command landed, or repeat it with --expect N.",
            )
        if state in {"25006", "42501"}:  # read_only_sql_transaction, insufficient_privilege
            return ReadOnly(
                f"{self.label} does not allow this: {cause}.",
                "ask the database's owner for the right, or connect as another user.",
            )
        if state == "55P03":  # lock_not_available
            return timed_out(self.label)
        return StorageFault(
            f"{self.label} failed: {cause}.",
            "if the server is sound and has space, run `rebuild`; if that fails, "
            "`restore` a backup into a new schema.",
        )

    def finish(self, access: Access) -> None:  # noqa: ARG002 - a new schema is in the transaction
        if self._connection is not None:
            self._pool.idle.append(self._connection)
            self._connection = None

    def close(self) -> None:
        self._disconnect()
        (pool := self._pool).users.discard(self)
        while not pool.users and (connection := pool.take()):
            with suppress(DBAPIError):
                connection.close()

    def _disconnect(self) -> None:
        if self._connection is not None:
            with suppress(DBAPIError):
                self._connection.close()
            self._connection = None
