"""The ledger: what each entry costs today, what was charged for it, and the refunds in between."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from events.model import Refund, Settle
from projections import places
from projections.payments import ZERO, Payment, payer_key, payments
from projections.places import Place
from projections.purses import Purses
from projections.read_model import ReadModel

PURSE = "the party's purse"

_Paid: TypeAlias = dict[str, Payment]
"""One entry's payments, by `payer_key`."""


class PayerLine(NamedTuple):
    """One payer's part in one entry.

    `amount` is what today's story says, and `charged` what the payer crossed off. They are the same
    for a payer with a purse, since a correction flows into that.
    """

    entry: int
    who: str | None
    amount: Decimal
    charged: Decimal
    materials: Decimal


def lines(model: ReadModel, numbers: Sequence[int] | None = None) -> list[PayerLine]:
    """The ledger, or the lines of some entries, which must be in order.

    If a correction changed an entry's payer, the entry has a line for each of the two.
    """
    numbers = model.money_entries() if numbers is None else numbers
    today, purses = _paid(model, numbers), model.purses()
    known = [number for number in numbers if number in today or model.cancellers(number)]
    then, found = _charged(model, known), list[PayerLine]()
    for number in known:
        now = today.get(number, {})
        charged = {k: p for k, p in then.get(number, now).items() if not _is_in_purse(purses, p)}
        charged |= {key: each for key, each in now.items() if _is_in_purse(purses, each)}
        found += _lines_of(number, now, charged)
    return [line for line in found if line.amount or line.charged or line.materials]


def _is_in_purse(purses: Purses, payment: Payment) -> bool:
    return payment.opens_purse or has_purse(purses, payment.who, payment.place)


def has_purse(purses: Purses, who: str | None, place: Place) -> bool:
    return (purse := purses.get(payer_key(who))) is not None and purse.opened <= place


def _charged(model: ReadModel, numbers: Sequence[int]) -> dict[int, _Paid]:
    """What was charged for those of some entries that a correction may have repriced since.

    A correction of the entry itself, in its own game session, is a slip: the new price is charged.
    """
    charges, by_moment = model.charges(numbers), defaultdict[int, list[int]](list)
    for number, charge in charges.items():
        by_moment[charge.moment].append(number)
    found: dict[int, _Paid] = {}
    for moment, group in by_moment.items():
        found |= _paid(model.at(moment), group)
    for number, charge in charges.items():
        for slip in charge.slips:
            before, after = (_paid(model.at(n), [number]).get(number, {}) for n in (slip - 1, slip))
            if before != after:
                found[number] = after
    return found


def differences(then: ReadModel, now: ReadModel, numbers: Collection[int]) -> list[Refund]:
    """By entry and payer, how much less some entries cost now than they did then."""
    old, new = _paid(then, numbers), _paid(now, numbers)
    known = (number for number in old if number in new or now.cancellers(number))
    return unsettled((line for n in known for line in _lines_of(n, new.get(n, {}), old[n])), ())


def _paid(model: ReadModel, numbers: Collection[int]) -> dict[int, _Paid]:
    """What some entries pay or earn, without those whose price is not part of the view."""
    return {
        applied.entry.number: {payer_key(each.who): each for each in payments(applied)}
        for applied in model.paying(numbers)
        if applied.has_numbers
    }


def _lines_of(entry: int, now: _Paid, then: _Paid) -> Iterator[PayerLine]:
    for key, latest in (then | now).items():
        nothing = Payment(latest.place, latest.who, ZERO)
        new, old = now.get(key, nothing), then.get(key, nothing)
        yield PayerLine(entry, latest.who, new.amount, old.amount, new.materials)


def settled(model: ReadModel) -> list[Refund]:
    """The refunds that have been paid, but for those on entries that a purse has since covered."""
    settling = (each for each in model.entries("oldest", types=[Settle.type]) if each.standing)
    events = (each.event for each in settling if isinstance(each.event, Settle))
    refunds = (refund for event in events for refund in event.refunds)
    return [e for e in refunds if not has_purse(model.purses(), e.who, places.of(e.entry))]


def refunds_due(model: ReadModel, ledger: Iterable[PayerLine]) -> list[Refund]:
    """By entry and payer, what was charged too much and has not been settled."""
    return unsettled(ledger, settled(model))


def unsettled(ledger: Iterable[PayerLine], settled: Iterable[Refund]) -> list[Refund]:
    """By entry and payer, what was charged too much, less what has been `settled`."""
    due: dict[tuple[int, str], Decimal] = defaultdict(Decimal)
    spellings: dict[str, str | None] = {"": None}
    differences = [(line.entry, line.who, line.charged - line.amount) for line in ledger]
    differences += [(each.entry, each.who, -each.amount) for each in settled]
    for entry, who, amount in differences:
        due[entry, payer_key(who)] += amount
        spellings.setdefault(payer_key(who), who)
    return [
        Refund(entry=entry, who=spellings[key], amount=amount)
        for (entry, key), amount in sorted(due.items())
        if amount
    ]


def totals(refunds: Iterable[Refund]) -> dict[str | None, Decimal]:
    """Refunds by payer, without the payers for whom they cancel out."""
    found: dict[str | None, Decimal] = defaultdict(Decimal)
    for refund in refunds:
        found[refund.who] += refund.amount
    return {who: amount for who, amount in found.items() if amount}
