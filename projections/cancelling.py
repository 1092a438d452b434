"""Which entries an undo, a redo or a rewind takes back, and what is standing in the way."""

from functools import cache

import sqlalchemy as sa

from events.model import Redo, Undo
from projections.rows import EntryRow
from projections.tables import entries
from projections.transaction import Transaction


def newest_deed(tx: Transaction) -> EntryRow:
    """The newest standing entry that is neither an undo nor a redo; at the least, entry 1."""
    deed = tx.newest(entries.c.standing, entries.c.type.not_in([Undo.type, Redo.type]))
    return deed or tx.row(1)


def standing_batch(tx: Transaction, row: EntryRow) -> tuple[int, ...]:
    """What stands of the command that wrote an entry."""
    beyond = sa.select(entries.c.number).where(
        entries.c.number > row.number, entries.c.batch != row.batch
    )
    end = tx.connection.scalar(beyond.order_by(entries.c.number).limit(1)) or tx.head.number + 1
    rows = tx.rows(entries.c.number.between(row.batch, end - 1), entries.c.standing)
    return tuple(each.number for each in rows)


def redoable(tx: Transaction) -> EntryRow | None:
    """The newest standing undo, provided that nothing else has been logged since."""
    since = entries.c.number > newest_deed(tx).number
    return tx.newest(since, entries.c.standing, entries.c.type == Undo.type)


def rewound(tx: Transaction, to: int) -> tuple[int, ...]:
    """Every entry after `to`, but for remarks and the corrections that lead back to one.

    Those that do not stand are among them, or cancelling their cancellers would bring them back.
    """
    later = {row.number: row for row in tx.rows(entries.c.number > to)}

    @cache
    def is_talk(number: int) -> bool:
        row = later.get(number) or tx.row(number)
        return row.kind == "remark" or (row.kind == "correction" and is_talk(row.about or 1))

    return tuple(number for number in later if not is_talk(number))


def last_before(tx: Transaction, time: str) -> int | None:
    """The last entry logged before a UTC time."""
    row = tx.newest(entries.c.time < time)
    return row.number if row else None
