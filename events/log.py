"""The append-only log: one table, in which each entry's hash depends on all before it."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import sqlalchemy as sa

from events import codec
from events.errors import NoCampaign, NotACampaign, Unreadable
from events.model import FORMAT, Entry, Init
from events.prepared import CHUNK, Prepared

table = sa.Table(
    "log",
    sa.MetaData(),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("hash", sa.Text, nullable=False),
)

_REFUSE = "'the Wreckage log is append-only'"
_GUARDS = {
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

append = Prepared(table.insert())
"""`append(connection, links)` is the only write that the log allows."""

_HEAD = sa.select(table).order_by(table.c.number.desc()).limit(1)
_FIRST = sa.select(table.c.text).where(table.c.number == 1)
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


def seal(previous: StoredEntry, text: str) -> StoredEntry:
    digest = hashlib.sha256(f"{previous.hash}\n{text}".encode()).hexdigest()
    return StoredEntry(previous.number + 1, text, digest)


def fault(previous: StoredEntry, link: StoredEntry) -> str | None:
    """Why `link` cannot follow `previous`, if it cannot."""
    expected = previous.number + 1
    if link.number != expected:
        return f"Entry #{expected} is missing: #{link.number} comes in its place."
    if link == seal(previous, link.text):
        return None
    try:
        claimed = codec.parse(expected, link.text).get("number")
    except Unreadable:
        claimed = None
    if isinstance(claimed, int) and claimed != expected:
        return f"Entry #{expected} is out of order: its place holds the text of #{claimed}."
    return f"Entry #{expected} was altered: its text does not match its hash."


def create(connection: sa.Connection) -> None:
    table.create(connection)
    for statement in _GUARDS[connection.dialect.name]:
        connection.exec_driver_sql(statement)


def require(connection: sa.Connection, location: str) -> None:
    """Refuse a database that is empty, or is some other program's."""
    if not (names := sa.inspect(connection).get_table_names()):
        raise NoCampaign.at(location)
    if table.name in names:
        with connection.exec_driver_sql("SELECT * FROM log LIMIT 0") as result:
            if set(table.c.keys()) <= set(result.keys()):
                return
    raise NotACampaign.at(location)


def head(connection: sa.Connection) -> StoredEntry:
    row = connection.execute(_HEAD).first()
    return StoredEntry(*row) if row else START


def read(connection: sa.Connection, holding: Iterable[str] = ()) -> Iterator[StoredEntry]:
    """Every link in order, or those whose text is `holding` any of some marks.

    No cursor stays open between chunks.
    """
    after, marks = 0, [table.c.text.contains(mark, autoescape=True) for mark in holding]
    page = _PAGE.where(sa.or_(*marks)) if marks else _PAGE
    while rows := connection.execute(page, {"after": after}).all():
        yield from map(StoredEntry._make, rows)
        after = rows[-1].number


def fetch(connection: sa.Connection, numbers: Iterable[int]) -> dict[int, Entry]:
    """Up to `CHUNK` entries, by number."""
    wanted = list(numbers)
    rows = connection.execute(_SOME, {"numbers": wanted})
    found = {number: codec.decode(number, text) for number, text in rows}
    if missing := set(wanted) - found.keys():
        raise codec.unreadable(min(missing), "it is missing from the log.")
    return found


def first(connection: sa.Connection) -> str:
    """The text of entry 1."""
    return connection.scalar(_FIRST) or ""


def opening(text: str) -> Init:
    """What entry 1 says, provided that it is in a format that this release knows."""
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
