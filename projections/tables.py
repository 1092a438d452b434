"""The projection tables. All of them can be dropped and made again from the log."""

from collections.abc import Iterable

import sqlalchemy as sa

VERSION = 16
"""Raise this with any change to a table, a rule's outcome, or the fields that an event may hold.

A campaign whose tables have another version is rebuilt before use. So an older release rebuilds
too, and fails on an entry that it cannot read before it writes anything.
"""

metadata = sa.MetaData()

# Places must sort by code point, whatever the server's locale.
_PLACE = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def _sparse(table: sa.Table, column: str) -> sa.Index:
    """An index that leaves out nulls in SQLite. `postgresql_where` would slow every start-up."""
    present = table.c[column].is_not(None)
    return sa.Index(f"{table.name}_{column}", table.c[column], sqlite_where=present)


projection = sa.Table("projection", metadata, sa.Column("version", sa.Integer, nullable=False))

entries = sa.Table(
    "entries",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("type", sa.Text, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("time", sa.Text, nullable=False),
    sa.Column("batch", sa.Integer, nullable=False),
    sa.Column("place", _PLACE, nullable=False),
    sa.Column("standing", sa.Boolean, nullable=False),
    sa.Column("object", sa.Integer),  # as logged; on an amendment, the object it moves its entry to
    sa.Column("name", sa.Text),  # the name that the entry gives to an object
    sa.Column("about", sa.Integer),  # the entry that it refers to, or the first that it cancels
    sa.Column("settles", sa.Integer),
    sa.Column("after", sa.Integer),
    sa.Column("player", sa.Text),  # its author, if that is a player
    sa.Index("entries_object", "object", "type"),
)
for _column in ("name", "about", "settles", "after"):
    _sparse(entries, _column)
sa.Index("entries_cancelled", entries.c.standing, entries.c.name, sqlite_where=~entries.c.standing)

cancels = sa.Table(
    "cancels",
    metadata,
    sa.Column("entry", sa.Integer, primary_key=True),
    sa.Column("target", sa.Integer, primary_key=True),
    sa.Index("cancels_target", "target"),
    sqlite_with_rowid=False,
)

story = sa.Table(
    "story",
    metadata,
    sa.Column("entry", sa.Integer, primary_key=True),
    sa.Column("object", sa.Integer, primary_key=True),
    sa.Column("place", _PLACE, nullable=False),
    sa.Column("state", sa.Text),  # after the entry; null where the object does not exist
    sa.Column("result", sa.Text),  # null where the entry is without effect
    sa.Column("reminders", sa.Text),  # the ids of the entry's reminder rules, between spaces
    sa.Index("story_object", "object", "place"),
    sqlite_with_rowid=False,
)

objects = sa.Table(
    "objects",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("folded", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("damage", sa.BigInteger),
    sa.Column("damage_limit", sa.BigInteger),
    sa.Column("holder", sa.Text),
    sa.Column("part_of", sa.Text),
    sa.Column("value", sa.Text),
    sa.Column("hidden", sa.Boolean, nullable=False),
    sa.Column("removed", sa.Boolean, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("quantity", sa.BigInteger, nullable=False),
    sa.Column("container", sa.Integer),  # the object that it was put in, even if that is gone
    sa.Column("put_in_at", _PLACE),
    sa.Column("tags", sa.Text),  # a JSON list
    sa.Column("known_as", sa.Text),  # the name that players know it by, if that is another
    sa.Column("ship", sa.Text, nullable=False),  # `part_of`, or else its own name, folded
    sa.Column("vital", sa.Boolean, nullable=False),
    sa.Column("room", sa.Text),
    sa.Index("objects_folded", "folded"),
    sa.Index("objects_ship", "ship"),
)
_sparse(objects, "container")
_sparse(objects, "known_as")
sa.Index("objects_hidden", objects.c.hidden, sqlite_where=objects.c.hidden == sa.true())

passages = sa.Table(
    "passages",
    metadata,
    sa.Column("object", sa.Integer, primary_key=True),
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("size", sa.Double),
    sa.Column("count", sa.BigInteger, nullable=False),
    sa.Column("unrestricted", sa.Boolean, nullable=False),
    sqlite_with_rowid=False,
)

payments = sa.Table(
    "payments",
    metadata,
    sa.Column("entry", sa.Integer, primary_key=True),
    sa.Column("line", sa.Integer, primary_key=True),
    sa.Column("place", _PLACE, nullable=False),
    sa.Column("payer", sa.Text, nullable=False),  # `who`, folded; empty for the party
    sa.Column("who", sa.Text),
    sa.Column("amount", sa.Text, nullable=False),  # negative if it is received
    sa.Column("opens_purse", sa.Boolean, nullable=False),  # unless the payer has one already
    sa.Column("has_secret", sa.Boolean),  # true, or null if players were told all of it
    sa.Column("opened", _PLACE),  # its place, if it is the first of a purse
    sa.Column("balance", sa.Text),  # what it leaves in the purse, if there is one
    sa.Index("payments_payer", "payer", "place"),
    sqlite_with_rowid=False,
)
_sparse(payments, "opened")
_sparse(payments, "has_secret")

records = sa.MetaData()
"""The tables that do not follow from the log. A rebuild keeps them, and a backup copies them."""

merges = sa.Table(
    "merges",
    records,
    sa.Column("last", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("first", sa.Integer, nullable=False),
    sa.Column("hash", sa.Text, nullable=False),  # of the last entry
    sa.Column("author", sa.Text, nullable=False),
)
"""What each merge into this copy appended, for `undo`.

The log cannot say this: after a verbatim copy it must equal the other copy's.
"""

requests = sa.Table(
    "requests",
    records,
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("key", sa.Text, nullable=False, unique=True),
    sa.Column("digest", sa.Text, nullable=False),
    sa.Column("entry", sa.Integer, nullable=False),  # the first that it wrote
    sa.Column("answer", sa.Text),
)
"""The requests that wrote under a key."""

NAMES = frozenset({*metadata.tables, *records.tables})

_VERSION = sa.select(projection.c.version)
_LAST_SEEN = sa.select(
    sa.select(sa.func.coalesce(sa.func.max(entries.c.number), 0)).scalar_subquery()
).where(projection.c.version == VERSION)


def last_seen(connection: sa.Connection, table_names: Iterable[str]) -> int | None:
    """The last entry that the tables have seen, if they are all there and of this version."""
    return connection.scalar(_LAST_SEEN) if NAMES.issubset(table_names) else None


def are_as_declared(connection: sa.Connection) -> bool:
    """Whether the tables are all there, of this version, and with the columns declared here."""
    found = sa.inspect(connection).get_multi_columns(filter_names=list(metadata.tables))
    columns = {name: [each["name"] for each in found[schema, name]] for schema, name in found}
    declared = {name: table.c.keys() for name, table in metadata.tables.items()}
    return columns == declared and connection.scalar(_VERSION) == VERSION
