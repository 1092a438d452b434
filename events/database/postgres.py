"""A campaign in one schema of a PostgreSQL database."""

import os
import zlib
from contextlib import suppress
from urllib.parse import quote

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError

from events.database.base import LOCK_TIMEOUT, Access
from events.errors import ReadOnly, Refusal, StorageFault

_URL_HINT = (
    "write it as postgresql://user:password@host/database?schema=name, "
    "with any @ : / ? in the password percent-encoded."
)
_LOCKS = 0x57524B47
"""The first half of every advisory lock key that Wreckage takes; the schema gives the second."""

_SETTINGS = sa.text(
    "SELECT set_config('search_path', quote_ident(:schema), false),"
    " set_config('lock_timeout', :timeout, false),"
    " set_config('synchronous_commit', 'on', false),"
    # A laptop that sleeps in mid-command must not lock the other GMs out for good.
    " set_config('idle_in_transaction_session_timeout', '5min', false)"
)


def _parse(location: str) -> sa.URL:
    """The URL. No refusal quotes it, since a malformed one may hold a password anywhere."""
    try:
        url = sa.make_url(location)
    except (ArgumentError, ValueError):
        raise Refusal("The campaign's URL cannot be read.", _URL_HINT) from None
    if url.get_backend_name() not in {"postgresql", "postgres"}:
        raise Refusal("A campaign is a file's path or a postgresql:// URL.", _URL_HINT)
    if location.partition("?")[0].count("@") > 1 or "@" in f"{url.host}{url.database}":
        raise Refusal("The campaign's URL has an @ too many.", _URL_HINT)
    return url


class Postgres:
    """Readers share the campaign's lock and a writer has it alone, as in SQLite."""

    def __init__(self, location: str) -> None:
        url = _parse(location)
        schema = url.normalized_query.get("schema", ("",))[-1]
        if len(schema.encode(errors="replace")) > 63 or not (location + schema).isprintable():
            raise Refusal("The URL has a control character, or a schema over 63 bytes.", _URL_HINT)
        shown = sa.URL.create("postgresql", url.username, None, url.host, url.port, url.database)
        self.label = f"{shown}?schema={quote(schema)}" if schema else str(shown)
        self._schema = schema
        self._url = url.set(drivername="postgresql+psycopg").difference_update_query(["schema"])
        self._connection: sa.Connection | None = None
        self._connected = False

    def begin(self, access: Access) -> sa.Connection:
        connection = self._start()
        function = "pg_advisory_xact_lock" + ("" if access in {"write", "create"} else "_shared")
        key = zlib.crc32(self._schema.encode()) >> 1
        connection.exec_driver_sql(f"SELECT {function}({_LOCKS}, {key})")
        return connection

    def create_schema(self, connection: sa.Connection) -> None:
        if not sa.inspect(connection).has_schema(self._schema):
            connection.execute(sa.schema.CreateSchema(self._schema))

    def _start(self) -> sa.Connection:
        # Each statement must see what was committed while we waited for the lock.
        begin = "BEGIN ISOLATION LEVEL READ COMMITTED"
        if self._connection is not None:
            with suppress(DBAPIError):  # an idle connection may have been dropped
                self._connection.exec_driver_sql(begin)
                return self._connection
            self.close()
        self._connected = False
        self._connection = connection = self._engine().connect()
        self._connected = True
        self._schema = self._schema or connection.scalar(sa.func.current_schema()) or "public"
        connection.execute(_SETTINGS, {"schema": self._schema, "timeout": f"{LOCK_TIMEOUT}s"})
        connection.exec_driver_sql(begin)
        return connection

    def _engine(self) -> sa.Engine:
        options = {"client_encoding": "utf8"}
        if "connect_timeout" not in self._url.query and "PGCONNECT_TIMEOUT" not in os.environ:
            options["connect_timeout"] = "10"
        try:
            return sa.create_engine(
                self._url, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool, connect_args=options
            )
        except ImportError:
            raise Refusal(
                "PostgreSQL needs the `postgres` extra, which is not installed.",
                "in the Wreckage checkout, run `.venv/bin/pip install '.[postgres]'`.",
            ) from None
        except ArgumentError:
            raise Refusal("The campaign's URL cannot be read.", _URL_HINT) from None

    def translate_error(self, error: DBAPIError) -> StorageFault:
        cause = str(error.orig).partition("\n")[0].rstrip(".")
        for secret in (self._url.password, *self._url.normalized_query.get("password", ())):
            cause = cause.replace(secret, "***") if secret else cause
        state = getattr(error.orig, "sqlstate", None)
        if not self._connected:
            return StorageFault(
                f"Cannot connect to {self.label}: {cause}.",
                "check that the server is running, and the URL's host, user and password.",
            )
        if error.connection_invalidated:
            return StorageFault(
                f"The connection to {self.label} was lost: {cause}.",
                "see `wreck log` for whether the command landed, or repeat it with --expect N.",
            )
        if state in {"25006", "42501"}:  # read_only_sql_transaction, insufficient_privilege
            return ReadOnly(
                f"{self.label} does not allow this: {cause}.",
                "ask the database's owner for the right, or connect as another user.",
            )
        if state == "55P03":  # lock_not_available
            return StorageFault(
                f"Another program has kept {self.label} to itself for {LOCK_TIMEOUT} seconds.",
                "let it finish, then try again.",
            )
        return StorageFault(
            f"{self.label} failed: {cause}.",
            "if the server is sound and has space, run `wreck rebuild`. Earlier entries are safe.",
        )

    def finish(self, access: Access) -> None:
        """Nothing to do: even a new schema is made inside the transaction."""

    def close(self) -> None:
        if self._connection is not None:
            with suppress(DBAPIError):
                self._connection.close()
            self._connection = None
