"""Which entries an undo, a redo or a rewind takes back, and what is standing in the way."""

from functools import cache

import sqlalchemy as sa

from events.model import Redo, Undo
from projections.ledger import Ledger
from projections.rows import EntryRow
from projections.tables import entries


def newest_deed(ledger: Ledger) -> EntryRow:
    """The newest standing entry that is neither an undo nor a redo; at the least, entry 1."""
    deed = ledger.newest(entries.c.standing, entries.c.type.not_in([Undo.type, Redo.type]))
    return deed or ledger.row(1)


def standing_batch(ledger: Ledger, row: EntryRow) -> tuple[int, ...]:
    """What stands of the command that wrote an entry."""
    beyond = sa.select(entries.c.number).where(
        entries.c.number > row.number, entries.c.batch != row.batch
    )
    end = (
        ledger.connection.scalar(beyond.order_by(entries.c.number).limit(1))
        or ledger.head.number + 1
    )
    rows = ledger.rows(entries.c.number.between(row.batch, end - 1), entries.c.standing)
    return tuple(each.number for each in rows)


def redoable(ledger: Ledger) -> EntryRow | None:
    """The newest standing undo, provided that nothing else has been logged since."""
    since = entries.c.number > newest_deed(ledger).number
    return ledger.newest(since, entries.c.standing, entries.c.type == Undo.type)


def rewound(ledger: Ledger, to: int) -> tuple[int, ...]:
    """Every entry after `to`, but for remarks and the corrections that lead back to one.

    Those that do not stand are among them, or cancelling their cancellers would bring them back.
    """
    later = {row.number: row for row in ledger.rows(entries.c.number > to)}

    @cache
    def is_talk(number: int) -> bool:
        row = later.get(number) or ledger.row(number)
        return row.kind == "remark" or (row.kind == "correction" and is_talk(row.about or 1))

    return tuple(number for number in later if not is_talk(number))


def last_before(ledger: Ledger, time: str) -> int | None:
    """The last entry logged before a UTC time."""
    row = ledger.newest(entries.c.time < time)
    return row.number if row else None
