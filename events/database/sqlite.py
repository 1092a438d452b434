"""A campaign in one file."""

import os
import sqlite3
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path, PurePath
from typing import Literal, NamedTuple, cast
from urllib.parse import quote

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from events.database import snapshot
from events.database.base import WRITING, Access
from events.database.damaged import open_damaged
from events.database.waiting import Waiting, attempts
from events.errors import RESTORE, Damaged, NoCampaign, NotACampaign, ReadOnly, StorageFault

_SETTINGS = (
    "PRAGMA synchronous = EXTRA",
    "PRAGMA fullfsync = ON",
    # Some builds blank each freed page, though all that we free is still in the log.
    "PRAGMA secure_delete = OFF",
    snapshot.LARGE_CACHE,
)


class _Fingerprint(NamedTuple):
    """Values that change when the file is replaced or written to."""

    inode: int
    size: int
    modified: int


def _fingerprint(path: Path) -> _Fingerprint:
    stat = path.stat()
    return _Fingerprint(stat.st_ino, stat.st_size, stat.st_mtime_ns)


def fingerprint_or_none(path: Path) -> _Fingerprint | None:
    with suppress(OSError):
        return _fingerprint(path)
    return None


def file_uri(path: PurePath, mode: Literal["ro", "rw"] = "rw") -> str:
    r"""A URI that opens the file and never creates it.

    The separators are escaped too, or SQLite would take the start of `\\nas\games` for a host.
    """
    return f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"


_opening = ContextVar[str]("opening")


@cache
def _engine() -> sa.Engine:
    """One for all files, as each engine compiles every statement anew. It holds no connection."""
    return sa.create_engine(
        "sqlite://", creator=lambda: snapshot.connect(_opening.get()), poolclass=sa.NullPool
    )


def _connect(uri: str) -> sa.Connection:
    token = _opening.set(uri)
    try:
        return _engine().connect()
    finally:
        _opening.reset(token)


def _driver(connection: sa.Connection) -> snapshot.Connection:
    return cast("snapshot.Connection", connection.connection.dbapi_connection)


def _code(error: DBAPIError) -> int:
    """SQLite's primary result code."""
    return getattr(error.orig, "sqlite_errorcode", 0) & 0xFF


def _unless_locked(connection: sa.Connection, *statements: str) -> bool:
    """Run statements. False if one of them met another connection's lock."""
    try:
        for statement in statements:
            connection.exec_driver_sql(statement).close()
    except DBAPIError as error:
        if _code(error) != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def temporary_database() -> sa.Connection:
    """A private database with a transaction open. SQLite moves it to disk if it grows large."""
    connection = _connect("")
    connection.exec_driver_sql(snapshot.LARGE_CACHE)
    connection.exec_driver_sql("BEGIN")
    return connection


class SQLite:
    """Keeps the rollback journal, so that between commands the one file is the whole campaign.

    A copy of a write-ahead-log database's main file can lack commits and still look sound.
    """

    def __init__(
        self, location: str, waiting: Waiting | None = None, *, read_only: bool = False
    ) -> None:
        self.label = location
        self._mode: Literal["ro", "rw"] = "ro" if read_only else "rw"
        self.path = Path(os.path.expanduser(location)).absolute()  # noqa: PTH111 - never raises
        self._waiting = waiting
        self._connection: sa.Connection | None = None
        self._salvages = self._has_lost_tables = False
        self._last_seen: _Fingerprint | None = None
        """The file as the connection knows it."""
        self._changes_before = 0
        self._read: snapshot.Read | None = None
        self._mover = snapshot.ReadMover(self.path)

    def begin(self, access: Access) -> sa.Connection:
        tries = attempts(self.label, self._waiting)
        connection = next(filter(None, (self._try_to_begin(access) for _ in tries)))
        driver = _driver(connection)
        self._changes_before = driver.total_changes
        if access not in WRITING:
            self._read = snapshot.Read(driver)
            if access == "long read":
                self._read.move_to_snapshot()
            else:
                self._mover.watch(self._read)
        return connection

    def _try_to_begin(self, access: Access) -> sa.Connection | None:
        # A syncing folder replaces or overwrites the file, and an old connection would go on with
        # its cached pages. So a connection is reused only while the file is unchanged.
        found, salvages = self._find(create=access == "create"), access == "salvage"
        # A writer locks at once: one that upgrades a read lock cannot wait.
        statements = ["BEGIN IMMEDIATE"] if access in WRITING else ["BEGIN", "PRAGMA user_version"]
        if self._connection is None or (found, salvages) != (self._last_seen, self._salvages):
            self.close()
            self._last_seen = found  # so that a failure to open it is not taken for a replacement
            self._connection = _connect(file_uri(self.path, self._mode))
            self._has_lost_tables = salvages and open_damaged(_driver(self._connection), self.path)
            statements = [*_SETTINGS, *statements]
        self._last_seen, self._salvages = found, salvages
        has_begun = _unless_locked(self._connection, *statements)
        if has_begun and fingerprint_or_none(self.path) == found:
            return self._connection
        self.close()
        return None

    def _find(self, *, create: bool) -> _Fingerprint:
        try:
            if create and not self.path.exists():
                self.path.touch()
            if self.path.is_dir():
                raise NotACampaign(
                    f"{self.label} is a folder, not a campaign.",
                    f"name a file in it, such as {Path(self.label, 'campaign.wreck')}.",
                )
            return _fingerprint(self.path)
        except OSError as error:
            if isinstance(error, FileNotFoundError) and not create:
                raise NoCampaign.at(self.label) from None
            raise StorageFault(
                f"Cannot {'create' if create else 'open'} {self.label}: {error.strerror}.",
                "check that its folder exists and that you may use it.",
            ) from None

    def commit(self, connection: sa.Connection) -> None:
        if self._read or _driver(connection).total_changes == self._changes_before:
            self.rollback(connection)  # there is nothing to commit
            return
        for _ in attempts(self.label, self._waiting):  # readers may have to finish first
            if self._is_replaced() or self._is_overwritten():
                raise self._replaced()
            if _unless_locked(connection, "COMMIT"):
                break
        if self._is_replaced():
            raise self._replaced()
        self._last_seen = fingerprint_or_none(self.path)

    def rollback(self, connection: sa.Connection) -> None:
        self._end_read()
        if _driver(connection).in_transaction:  # a read that was moved has ended it already
            connection.exec_driver_sql("ROLLBACK")

    def _is_replaced(self) -> bool:
        """Whether the path leads to another file than the connection's, or to none."""
        now = fingerprint_or_none(self.path)
        return not (now and self._last_seen and now.inode == self._last_seen.inode)

    def _is_overwritten(self) -> bool:
        """Whether something that ignores locks has written to the file during this transaction.

        A transaction that outgrows its cache writes early, and from then on locks readers out.
        """
        if fingerprint_or_none(self.path) == self._last_seen:
            return False
        with _connect(file_uri(self.path, self._mode)) as reader:
            return _unless_locked(reader, "PRAGMA user_version")

    def _replaced(self) -> StorageFault:
        return StorageFault(
            f"{self.label} was replaced while the command ran, and holds nothing of that command.",
            "let any copying or syncing finish, look at `log`, and repeat the command.",
        )

    def is_intact(self, connection: sa.Connection) -> bool:
        if self._has_lost_tables:
            return False
        if self._read:  # the check is one long statement
            self._read.move_to_snapshot()
        # A write that has not been committed may have added pages that the header does not count.
        counted = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        if self._last_seen and self._last_seen.size > connection.scalar(sa.text(counted)):
            return False
        return bool(connection.scalar(sa.text("PRAGMA quick_check(1)")) == "ok")

    def create_schema(self, connection: sa.Connection) -> None:
        """Nothing to do: SQLite has no schemas."""

    def translate_error(self, error: DBAPIError) -> StorageFault:
        if self._is_replaced():
            return self._replaced()
        match _code(error):
            case sqlite3.SQLITE_NOTADB:
                return NotACampaign.at(self.label)
            case sqlite3.SQLITE_CORRUPT:
                return Damaged(f"{self.label} is damaged or cut short.", RESTORE)
            case sqlite3.SQLITE_CANTOPEN if not os.access(self.path, os.R_OK):
                return StorageFault(f"You may not read {self.label}.", "check its permissions.")
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
                return ReadOnly(
                    f"{self.label} or its folder is read-only, so nothing can be logged.",
                    "make it writable or work on a copy. Questions and exports still work.",
                )
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return StorageFault(
                    f"The disk that holds {self.label} is full or failing ({error.orig}).",
                    "free some space and try again. Earlier entries are safe.",
                )
            case _:
                return StorageFault(
                    f"{self.label} is not as Wreckage left it: {error.orig}.",
                    f"run `rebuild`. If that fails, {RESTORE}",
                )

    def finish(self, access: Access) -> None:
        if os.name == "nt":  # or nothing could restore or sync the file while it is served
            self.close()
        with suppress(OSError):
            if access == "create" and self.path.is_file() and not self.path.stat().st_size:
                self.close()
                self.path.unlink()  # a creation that failed leaves nothing behind

    def _end_read(self) -> None:
        if self._read:
            self._read.end()
            self._read = None

    def close(self) -> None:
        self._end_read()
        if self._connection is not None:
            self._connection.close()
            self._connection = None
