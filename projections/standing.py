"""Which entries stand, and which of them an undo, a redo or a rewind would cancel.

An entry stands unless a later standing entry cancels it.
"""

from collections.abc import Iterable, Sequence
from functools import cache

import sqlalchemy as sa

from events import log
from events.model import Redo, Undo
from projections.rows import EntryRow, MergeRow
from projections.tables import cancels, entries, merges
from projections.transaction import Transaction

_MERGES = sa.select(merges).join(
    log.table, (log.table.c.number == merges.c.last) & (log.table.c.hash == merges.c.hash)
)


def cancelled(pairs: Iterable[tuple[int, int]]) -> set[int]:
    """The entries that do not stand, given (entry, target) pairs, newest entry first."""
    found: set[int] = set()
    for entry, target in pairs:
        if entry not in found:
            found.add(target)
    return found


def _reached(corrections: sa.ColumnElement[bool]) -> sa.CTE:
    """The targets of some corrections, the targets of those, and so on."""
    reached = sa.select(cancels.c.target).where(corrections).cte(recursive=True)
    return reached.union(sa.select(cancels.c.target).where(cancels.c.entry == reached.c.target))


def reached_by(tx: Transaction, first: int, last: int) -> Sequence[int]:
    """The entries whose standing may be changed by the entries from `first` to `last`."""
    return tx.connection.scalars(sa.select(_reached(cancels.c.entry.between(first, last)))).all()


def changed(connection: sa.Connection, *, since: int, known: int) -> set[int]:
    """The entries whose standing as of entry `known` differs from the `standing` column.

    Only corrections after entry `since` may be the cause. Standing depends on later entries alone,
    so nothing older than the oldest entry that those corrections lead back to is read.
    """
    reached = _reached(cancels.c.entry > since)
    oldest = connection.scalar(sa.select(sa.func.min(reached.c.target)))
    if oldest is None:
        return set()
    pairs = connection.execute(
        sa.select(cancels)
        .where(cancels.c.entry.between(oldest, known), cancels.c.target >= oldest)
        .order_by(cancels.c.entry.desc())
    )
    expected = cancelled(pairs)
    stored = connection.scalars(
        sa.select(entries.c.number).where(
            entries.c.number.in_(
                sa.select(cancels.c.target).where(cancels.c.target.between(oldest, known))
            ),
            ~entries.c.standing,
        )
    )
    return expected ^ set(stored)


def last_undoable(tx: Transaction) -> EntryRow:
    """The newest standing entry that is no undo, redo or player's; at the least, entry 1."""
    is_undoable = entries.c.type.not_in([Undo.type, Redo.type]) & entries.c.player.is_(None)
    row = tx.newest(entries.c.standing, is_undoable)
    return row or tx.row(1)


def batch(tx: Transaction, row: EntryRow) -> list[EntryRow]:
    """The entries of the command that wrote an entry."""
    numbers = tx.batch(row.number)
    return tx.rows(entries.c.number.between(numbers[0], numbers[-1]))


def recorded_merges(connection: sa.Connection) -> list[MergeRow]:
    """The merges into this copy, oldest first. A campaign whose tables were dropped has none."""
    if not sa.inspect(connection).has_table(merges.name):
        return []
    return list(map(MergeRow._make, connection.execute(_MERGES.order_by(merges.c.last))))


def undoable_merge(tx: Transaction, since: int) -> MergeRow | None:
    """The newest merge whose last entry stands, and is entry `since` or a later one."""
    query = _MERGES.join(entries, entries.c.number == merges.c.last).where(
        merges.c.last >= since, entries.c.standing
    )
    row = tx.connection.execute(query.order_by(merges.c.last.desc()).limit(1)).first()
    return MergeRow._make(row) if row else None


def standing_batch(tx: Transaction, row: EntryRow) -> list[EntryRow]:
    """The standing entries of the command that wrote an entry."""
    return [each for each in batch(tx, row) if each.standing]


def last_redoable(tx: Transaction) -> EntryRow | None:
    """The GM's newest standing undo, provided that only players have logged anything else since."""
    since = entries.c.number > last_undoable(tx).number
    is_gms_undo = (entries.c.type == Undo.type) & entries.c.player.is_(None)
    return tx.newest(since, entries.c.standing, is_gms_undo)


def rewind_targets(tx: Transaction, to: int) -> tuple[int, ...]:
    """Every entry after `to`, except remarks and the corrections that lead back to one.

    Cancelled entries are included: they would stand again once their cancellers are rewound.
    """
    later = {row.number: row for row in tx.rows(entries.c.number > to)}

    @cache
    def is_kept(number: int) -> bool:
        row = later.get(number) or tx.row(number)
        if row.type == Undo.type:  # that of a merge cancels entries of every kind
            targets = sa.select(cancels.c.target).where(cancels.c.entry == number)
            return all(map(is_kept, tx.connection.scalars(targets).all()))
        return row.kind == "remark" or (row.kind == "correction" and is_kept(row.about or 1))

    return tuple(number for number in later if not is_kept(number))
