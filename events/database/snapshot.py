"""Lets a long read of a SQLite file go on in a private copy, so that no writer waits for it.

With a rollback journal, no writer can commit while a reader has its lock. So a thread looks out for
a writer's journal, and then moves the read to a snapshot. That is taken under the same lock, so the
read sees one state from start to end. It takes a thread, because a question may compute for long
between two statements. A read that is short, or that holds nobody up, is not copied.
One that is known to be long is moved at its start, as the thread takes a while to get its turn.
"""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

LOOK_SECONDS = 0.1
"""How often to look for a writer. A shorter read is never moved."""

LARGE_CACHE = "PRAGMA cache_size = -32000"

_LINGER_SECONDS = 0.5
_PAGES_A_STEP = 8000

_Row: TypeAlias = tuple[object, ...]


class Connection(sqlite3.Connection):
    """The driver's connection. While it has a `read`, all statements go through that."""

    read: "Read | None" = None

    def cursor(self) -> "sqlite3.Cursor | _Cursor":  # type: ignore[override]
        return _Cursor(self.read) if self.read else super().cursor()


def connect(uri: str) -> Connection:
    """Open a database. A lock is an error at once, since Ctrl-C cannot end SQLite's own wait."""
    connection = sqlite3.connect(
        uri, uri=True, timeout=0, isolation_level=None, check_same_thread=False, factory=Connection
    )
    # Bytes that are not UTF-8 must reach the hash check, which names the entry.
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    return connection


@contextmanager
def _small_cache(connection: sqlite3.Connection) -> Iterator[None]:
    """Free the connection's cached pages, and keep only a few during the block."""
    cursor = sqlite3.Cursor(connection)
    [(usual,)] = cursor.execute("PRAGMA cache_size")
    cursor.execute("PRAGMA cache_size = 100")
    try:
        yield
    finally:
        cursor.execute(f"PRAGMA cache_size = {usual}")


class _Ended(Exception):
    """Raised to stop the copy for a read that has ended meanwhile."""


class Read:
    """A read transaction. `file` has begun it, and holds the lock."""

    def __init__(self, file: Connection) -> None:
        self.began = time.monotonic()
        self.has_ended = False
        self._file = file
        self._snapshot: sqlite3.Connection | None = None
        self._has_tried_to_move = False
        self._in_use = threading.Lock()
        file.read = self

    def execute(self, sql: str, parameters: Sequence[object]) -> tuple[Any, list[_Row]]:
        """A statement's description, and all its rows: an open cursor would keep the lock."""
        with self._in_use:
            cursor = sqlite3.Cursor(self._snapshot or self._file).execute(sql, parameters)
            return cursor.description, cursor.fetchall()

    def holds_up_a_writer(self, path: Path) -> bool:
        """Whether there is a journal. It looks only while it has the lock, and none can commit.

        On Windows a look opens the journal, which delays the deletion that commits.
        """
        with self._in_use:
            has_lock = not (self.has_ended or self._snapshot)
            return has_lock and os.path.lexists(f"{os.path.realpath(path)}-journal")

    def move_to_snapshot(self) -> None:
        """Copy the file and unlock it. Without room for a copy, the read stays on the file."""
        with self._in_use:
            if self.has_ended or self._has_tried_to_move:
                return
            self._has_tried_to_move = True
            snapshot = connect("")  # a temporary file, which SQLite deletes
            try:
                with _small_cache(self._file):
                    self._file.backup(snapshot, pages=_PAGES_A_STEP, progress=self._stop_if_ended)
                snapshot.executescript(f"{LARGE_CACHE}; BEGIN")
                sqlite3.Cursor(self._file).execute("ROLLBACK")
            except (sqlite3.Error, _Ended):
                snapshot.close()
            else:
                self._snapshot = snapshot

    def _stop_if_ended(self, *_: int) -> None:
        if self.has_ended:
            raise _Ended

    def end(self) -> None:
        self.has_ended = True
        self._file.read = None
        with self._in_use:
            if self._snapshot:
                self._snapshot.close()


class ReadMover:
    """Moves a file's current read to a snapshot when a writer's journal appears.

    Its thread lingers for the next read, since starting one costs more than a short question does.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._read: Read
        self._thread: threading.Thread | None = None

    def watch(self, read: Read) -> None:
        with self._lock:
            self._read = read
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()

    def _run(self) -> None:
        while True:
            time.sleep(LOOK_SECONDS)
            with self._lock:
                read, age = self._read, time.monotonic() - self._read.began
                if read.has_ended and age > _LINGER_SECONDS:
                    self._thread = None
                    return
            if age >= LOOK_SECONDS and read.holds_up_a_writer(self._path):
                read.move_to_snapshot()


class _Cursor:
    """As much of a DB-API cursor as SQLAlchemy uses for a query."""

    description = None
    rowcount = -1

    def __init__(self, read: Read) -> None:
        self._read = read
        self._rows: Iterator[_Row] = iter(())

    def execute(self, sql: str, parameters: Sequence[object] = ()) -> None:
        self.description, rows = self._read.execute(sql, parameters)
        self._rows = iter(rows)

    def fetchone(self) -> _Row | None:
        return next(self._rows, None)

    def fetchmany(self, size: int = 1) -> list[_Row]:
        return list(islice(self._rows, size))

    def fetchall(self) -> list[_Row]:
        return list(self._rows)

    def close(self) -> None:
        self._rows = iter(())
