"""At which moment each entry's price was charged, as far as a correction may have changed it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from events.model import Amend
from projections import places
from projections.rows import EntryRow
from projections.tables import cancels, entries
from projections.transaction import Transaction


class Charge(NamedTuple):
    """An entry was charged at its price after entry `moment`, the last before it was in doubt.

    `slips` are its own corrections since then, in its own game session.
    """

    moment: int
    slips: list[int]


def charges(
    tx: Transaction, numbers: Sequence[int], last: int, session_starts: Sequence[int]
) -> dict[int, Charge]:
    """The charges of those of some entries, given in order, that a later one may have repriced."""
    corrections, found = list(_corrections(tx, last)), dict[int, Charge]()
    moved = {row.about for row, _ in corrections if row.type == Amend.type and row.object}
    corrected = {number for _, own in corrections for number in own}
    rows = {row.number: row for row in tx.rows_in("number", {*numbers, *corrected})}

    def object_of(number: int) -> int | None:
        """`None` if an entry may be about any."""
        return None if number in moved else rows[number].object

    for row, own in corrections:
        first = min(places.root(rows[number].place) for number in own)
        objects, session = set(map(object_of, own)), bisect_right(session_starts, row.number)
        for number in numbers[bisect_left(numbers, first) : bisect_left(numbers, row.batch)]:
            if number in own and bisect_right(session_starts, number) == session:
                if number in found:
                    found[number].slips.append(row.number)
            elif None in objects or object_of(number) in {None, *objects}:
                found.setdefault(number, Charge(row.batch - 1, []))
    return found


def _corrections(tx: Transaction, last: int) -> Iterator[tuple[EntryRow, set[int]]]:
    """Each correction or backdated entry, with the entries that it makes count differently."""
    targets, own = defaultdict[int, list[int]](list), dict[int, set[int]]()
    for entry, target in tx.connection.execute(sa.select(cancels)):
        targets[entry].append(target)
    rows = tx.rows(entries.c.about.is_not(None), entries.c.kind == "correction")
    for row in sorted([*rows, *tx.rows(entries.c.after.is_not(None))]):
        if row.number <= last:
            direct = targets[row.number] or [row.about or row.number]
            own[row.number] = {each for n in direct for each in own.get(n, [n])}
            yield row, own[row.number]
