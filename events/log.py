"""The append-only log: one table, in which each entry's hash depends on all before it."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import sqlalchemy as sa

from events import codec
from events.chunks import CHUNK, insert
from events.database.base import table_names
from events.errors import NoCampaign, NotACampaign, Unreadable
from events.model import FORMAT, Init, LogEntry

table = sa.Table(
    "log",
    sa.MetaData(),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("hash", sa.Text, nullable=False),
)

_REFUSE = "'the Wreckage log is append-only'"
_TRIGGERS = {
    "sqlite": (
        *(
            f"CREATE TRIGGER log_no_{verb} BEFORE {verb} ON log "
            f"BEGIN SELECT RAISE(ABORT, {_REFUSE}); END"
            for verb in ("update", "delete")
        ),
        # INSERT OR REPLACE deletes the old row without firing the delete trigger.
        (
            "CREATE TRIGGER log_no_replace BEFORE INSERT ON log "  # noqa: S608 - constant text
            "WHEN EXISTS (SELECT 1 FROM log WHERE number = NEW.number) "
            f"BEGIN SELECT RAISE(ABORT, {_REFUSE}); END"
        ),
    ),
    "postgresql": (
        (
            "CREATE OR REPLACE FUNCTION log_refuse() RETURNS trigger LANGUAGE plpgsql AS "
            f"$$ BEGIN RAISE EXCEPTION {_REFUSE}; END $$"
        ),
        (
            "CREATE TRIGGER log_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON log "
            "FOR EACH STATEMENT EXECUTE FUNCTION log_refuse()"
        ),
    ),
}

_HEAD = sa.select(table).order_by(table.c.number.desc()).limit(1)
_LAST = sa.select(sa.func.max(table.c.number)).scalar_subquery()
_ENDS = sa.union_all(*(sa.select(table).where(table.c.number == each) for each in (1, _LAST)))
_SOME = sa.select(table.c.number, table.c.text).where(table.c.number.in_(sa.bindparam("numbers")))
_PAGE = (
    sa.select(table)
    .where(table.c.number > sa.bindparam("after"))
    .order_by(table.c.number)
    .limit(CHUNK)
)


class StoredEntry(NamedTuple):
    """An entry as it is stored."""

    number: int
    text: str
    hash: str


START = StoredEntry(0, "", "")
"""What comes before entry 1."""


def chain(previous: StoredEntry, text: str) -> StoredEntry:
    """The stored entry that follows `previous`, with its number and its hash."""
    digest = hashlib.sha256(f"{previous.hash}\n{text}".encode()).hexdigest()
    return StoredEntry(previous.number + 1, text, digest)


def chain_fault(previous: StoredEntry, stored: StoredEntry) -> str | None:
    """Why `stored` cannot follow `previous`, if it cannot."""
    expected = previous.number + 1
    if stored.number != expected:
        return f"Entry #{expected} is missing: #{stored.number} comes in its place."
    if stored == chain(previous, stored.text):
        return None
    try:
        claimed = codec.parse(expected, stored.text).get("number")
    except Unreadable:
        claimed = None
    if isinstance(claimed, int) and claimed != expected:
        return f"Entry #{expected} is out of order: its place holds the text of #{claimed}."
    return f"Entry #{expected} was altered: its text does not match its hash."


def create(connection: sa.Connection) -> None:
    """Create the table, with triggers that refuse any change to a stored entry."""
    table.create(connection)
    for statement in _TRIGGERS[connection.dialect.name]:
        connection.exec_driver_sql(statement)


def require(connection: sa.Connection, location: str) -> list[str]:
    """Refuse a database that is empty or another program's. Give the names of its tables."""
    if not (names := table_names(connection)):
        raise NoCampaign.at(location)
    if table.name in names:
        with connection.exec_driver_sql("SELECT * FROM log LIMIT 0") as result:
            if set(table.c.keys()) <= set(result.keys()):
                return names
    raise NotACampaign.at(location)


def append(connection: sa.Connection, entries: Iterable[StoredEntry]) -> None:
    """Add entries at the end, which is the only write that the log allows."""
    insert(connection, table, entries)


def head(connection: sa.Connection) -> StoredEntry:
    """The last entry."""
    row = connection.execute(_HEAD).first()
    return StoredEntry(*row) if row else START


def read(connection: sa.Connection, after: int = 0) -> Iterator[StoredEntry]:
    """The entries after a number, in order. No cursor stays open between chunks."""
    while rows := connection.execute(_PAGE, {"after": after}).all():
        yield from map(StoredEntry._make, rows)
        after = rows[-1].number


def fetch(connection: sa.Connection, numbers: Iterable[int]) -> dict[int, LogEntry]:
    """Up to `CHUNK` entries, by number."""
    wanted = list(numbers)
    rows = connection.execute(_SOME, {"numbers": wanted})
    found = {number: codec.decode(number, text) for number, text in rows}
    if missing := set(wanted) - found.keys():
        raise codec.unreadable(min(missing), "it is missing from the log.")
    return found


def ends(connection: sa.Connection) -> tuple[Init, StoredEntry]:
    """The event of entry 1, and the last entry."""
    found = {row.number: StoredEntry(*row) for row in connection.execute(_ENDS)}
    return decode_init(found.get(1, START).text), found[max(found)]


def decode_init(text: str) -> Init:
    """The event of entry 1, provided that it is in a format that this release knows."""
    event = codec.parse(1, text).get("event")
    version = event.get("format") if isinstance(event, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise Unreadable(
            f"This campaign is in format {version}, and this release reads up to {FORMAT}.",
            "upgrade Wreckage.",
        )
    event = codec.decode(1, text).event
    if not isinstance(event, Init):
        raise codec.unreadable(1, "it does not start a campaign.")
    return event
