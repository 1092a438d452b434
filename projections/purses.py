"""What is in each purse.

The `payments` table has every payment of today's story, each with the balance that it leaves. So a
balance is read from one row. Where a story differs from that one, its own payments take the place
of the stored ones, and the balances are worked out from the first of them on.
"""

from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from operator import attrgetter
from typing import NamedTuple, TypeAlias

import sqlalchemy as sa

from events import codec
from events.chunks import chunks, insert
from projections import places, tables
from projections.payments import ZERO, payer_key, payments
from projections.places import Place
from projections.replay import AnyApplied

_ROW, _LATER = tables.payments, tables.payments.alias("later")
_BEFORE = sa.bindparam("before", type_=sa.Text)
_BALANCE = (
    sa.select(_LATER.c.balance)
    .where(_LATER.c.payer == _ROW.c.payer, _LATER.c.place < _BEFORE)
    .order_by(_LATER.c.place.desc())
    .limit(1)
    .scalar_subquery()
)
_PURSES = sa.select(_ROW.c.payer, _ROW.c.who, _ROW.c.opened, _BALANCE).where(
    _ROW.c.opened < _BEFORE
)
_OF_ENTRIES = sa.select(_ROW).where(_ROW.c.entry.in_(sa.bindparam("numbers")))
_END = "a"
"""It sorts after every place."""


class KeptPurse(NamedTuple):
    """`who` has had it since the place `opened`. Players may get none or part of its `balance`."""

    who: str | None
    opened: Place
    balance: Decimal
    is_shown: bool = True
    is_partial: bool = False


Purses: TypeAlias = dict[str, KeptPurse]
"""By `payer_key`."""


class PaymentRow(NamedTuple):
    entry: int
    line: int
    place: Place
    payer: str
    who: str | None
    amount: str
    opens_purse: bool
    has_secret: bool | None
    opened: Place | None = None
    balance: str | None = None


def payment_rows(applied: AnyApplied) -> list[PaymentRow]:
    """An entry's rows, which have no balance yet."""
    return [
        PaymentRow(
            entry=applied.entry.number,
            line=line,
            place=each.place,
            payer=payer_key(each.who),
            who=each.who,
            amount=codec.plain(each.amount),
            opens_purse=each.opens_purse,
            has_secret=_has_secret(applied) or None,
        )
        for line, each in enumerate(payments(applied))
    ]


def _has_secret(applied: AnyApplied) -> bool:
    """Whether an entry or one of its objects kept anything from the players at the time."""
    states = (obj for each in applied.outcomes for obj in (each.before, each.after) if obj)
    return any(each.secret for each in (applied.entry, *applied.amendments)) or any(
        obj.hidden or obj.secret_stats or obj.appears_as or obj.known for obj in states
    )


def with_balances(purses: Purses, rows: Iterable[PaymentRow]) -> Iterator[PaymentRow]:
    """Make some payments in turn, which changes `purses`."""
    for row in rows:
        is_first = row.opens_purse and row.payer not in purses
        if purse := KeptPurse(row.who, row.place, ZERO) if is_first else purses.get(row.payer):
            purses[row.payer] = purse = purse._replace(balance=purse.balance - Decimal(row.amount))
        balance = codec.plain(purse.balance) if purse else None
        yield row._replace(opened=row.place if is_first else None, balance=balance)


def stored(connection: sa.Connection, before: Place = _END) -> Purses:
    """The purses of today's story: just before a place, or at its end."""
    rows = sorted(connection.execute(_PURSES, {"before": before}), key=attrgetter("opened"))
    return {payer: KeptPurse(who, opened, Decimal(balance)) for payer, who, opened, balance in rows}


class Recount(NamedTuple):
    """The rows from a place on, and the purses that they leave."""

    since: Place
    rows: list[PaymentRow]
    purses: Purses


def recount(
    connection: sa.Connection,
    numbers: Collection[int],
    new: Iterable[PaymentRow],
    until: Place = _END,
) -> Recount:
    """The story up to a place, if the entries with these `numbers` had the `new` rows instead."""
    new, numbers = list(new), set(numbers)
    found = (connection.execute(_OF_ENTRIES, {"numbers": chunk}) for chunk in chunks(numbers))
    old = (PaymentRow(*row[:-2]) for rows in found for row in rows)
    since = min([until, *(row.place for row in {*old} ^ {*new})])
    purses, rows = stored(connection, since), [row for row in new if since <= row.place < until]
    if since < until:
        later = sa.select(_ROW).where(_ROW.c.entry >= places.root(since), _ROW.c.place >= since)
        kept = connection.execute(later.where(_ROW.c.place < until))
        rows += (PaymentRow(*row) for row in kept if row.entry not in numbers)
    rows.sort(key=attrgetter("place", "line"))
    return Recount(since, list(with_balances(purses, rows)), purses)


def extend(connection: sa.Connection, batch: Iterable[AnyApplied]) -> None:
    """Store the payments of entries at the story's end."""
    if rows := [row for applied in batch for row in payment_rows(applied)]:
        insert(connection, _ROW, with_balances(stored(connection), rows))


def replace(connection: sa.Connection, entries: Iterable[AnyApplied]) -> None:
    """Store the payments that some entries now make, and the balances that follow."""
    new = {applied.entry.number: payment_rows(applied) for applied in entries}
    since, rows, _ = recount(connection, new, (row for rows in new.values() for row in rows))
    if since < _END:
        connection.execute(_ROW.delete().where(_ROW.c.place >= since))
        insert(connection, _ROW, rows)


def with_secrets(connection: sa.Connection, concealed: Iterable[int]) -> set[int]:
    """The paying entries that had a secret at the time, or touch an object that has one now."""
    found = set(connection.scalars(sa.select(_ROW.c.entry).where(_ROW.c.has_secret.is_not(None))))
    story = tables.story
    touching = sa.select(_ROW.c.entry).join(story, story.c.entry == _ROW.c.entry)
    for chunk in chunks(concealed):
        found.update(connection.scalars(touching.where(story.c.object.in_(chunk))))
    return found
