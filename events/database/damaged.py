"""Opens a SQLite file that is cut short or has lost pages, so that its log can be rescued."""

import sqlite3
from contextlib import closing
from pathlib import Path

_HEADER_BYTES = 100


def open_damaged(connection: sqlite3.Connection, path: Path) -> bool:
    """Let a new connection to the file read as much of it as it can.

    If the list of tables is lost, the connection reads a copy in memory that lists only the log,
    and the result is true.
    """
    # This lets SQLite open a file that is shorter than its header says.
    connection.execute("PRAGMA writable_schema = ON")
    try:
        connection.execute("SELECT sql FROM sqlite_master").fetchall()
    except sqlite3.DatabaseError as error:  # the caller's next statement reports any other fault
        if error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT:
            connection.deserialize(_listing_only_the_log(path.read_bytes()))
            return True
    return False


def _listing_only_the_log(file: bytes) -> bytes:
    """The file with a new first page. The log is a campaign's first table, and so is on page 2."""
    with closing(sqlite3.connect(":memory:")) as blank:
        blank.execute("CREATE TABLE log (number INTEGER PRIMARY KEY, text, hash)")
        [(page_size,)] = blank.execute("PRAGMA page_size")
        return file[:_HEADER_BYTES] + blank.serialize()[_HEADER_BYTES:page_size] + file[page_size:]
