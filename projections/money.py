"""The ledger: what each entry costs today, and what it was charged at on its night."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from events.model import Add, Event, Gain, Refund, Repair, Rest, Sell, Settle, ShipRepair
from projections.names import name_key
from projections.read_model import ReadModel
from projections.replay import AnyApplied

ZERO = Decimal(0)
PURSE = "the party's purse"


class Payment(NamedTuple):
    """Money that an entry moves: negative for a sale. Without `who`, the party's purse pays."""

    who: str | None
    amount: Decimal
    materials: Decimal = ZERO
    """The worth of materials that were used in place of money."""


class Line(NamedTuple):
    """One payer's part in one entry.

    `amount` is what today's story says. `charged` is what the story said at the end of the game
    session in which the entry was logged.
    """

    entry: int
    who: str | None
    amount: Decimal
    charged: Decimal
    materials: Decimal


def payer_key(who: str | None) -> str:
    """The form in which payers are compared."""
    return name_key(who or "")


def payment(applied: AnyApplied) -> Payment | None:
    """What an entry pays or earns. `None` if it is cancelled, without effect or of another type."""
    if not (applied.effective and applied.trace):
        return None
    result = applied.trace.result
    obj = applied.outcomes[0].after if applied.object else None
    holder = obj.holder if obj else None
    match event := applied.event:
        case Add():
            return Payment(event.paid_by or event.holder, event.paid or ZERO)
        case Gain():
            return Payment(event.paid_by or holder, event.paid or ZERO)
        case Sell():
            return Payment(event.paid_to or holder, ZERO - result.get("price", ZERO))
        case Repair() | ShipRepair():
            who, cost = event.paid_by or holder, Decimal(result.get("cost") or 0)
            in_materials = result.get("paid_in") == "materials"
            scrap = Decimal(result.get("scrap") or 0)
            return Payment(who, ZERO, cost + scrap) if in_materials else Payment(who, cost, scrap)
        case Rest() if result.get("cost"):
            return Payment(None, result["cost"])
        case _:
            return None


def names_payer(event: Event) -> bool:
    """Whether an event says itself who pays or is paid."""
    return isinstance(event, Add) or any(
        getattr(event, key, None) for key in ("paid_by", "paid_to")
    )


def lines(model: ReadModel, numbers: Iterable[int] | None = None) -> list[Line]:
    """The ledger, or the lines of some entries, which must be in order.

    If a correction changed an entry's payer, the entry has a line for each of the two.
    """
    starts, found = [number for number, _ in model.sessions()], []
    numbers = model.money_entries() if numbers is None else list(numbers)
    today = _payments(model, numbers)
    known = (number for number in numbers if number in today or model.cancellers(number))
    for index, group in groupby(known, lambda number: bisect_right(starts, number)):
        logged = list(group)
        is_over = index < len(starts)
        then = _payments(model.at(starts[index] - 1), logged) if is_over else today
        for number in logged:
            now = today.get(number)
            found += _lines_of(number, now, then.get(number, now))
    return [line for line in found if line.amount or line.charged or line.materials]


def differences(then: ReadModel, now: ReadModel, numbers: Collection[int]) -> list[Refund]:
    """By entry and payer, how much less some entries cost now than they did then."""
    old, new = _payments(then, numbers), _payments(now, numbers)
    known = (number for number in old if number in new or now.cancellers(number))
    return unsettled((line for n in known for line in _lines_of(n, new.get(n), old[n])), ())


def _payments(model: ReadModel, numbers: Collection[int]) -> dict[int, Payment | None]:
    """What some entries pay or earn, without those whose price is not part of the view."""
    return {
        applied.entry.number: payment(applied)
        for applied in model.paying(numbers)
        if applied.has_numbers
    }


def _lines_of(entry: int, now: Payment | None, then: Payment | None) -> list[Line]:
    if now and then and payer_key(now.who) == payer_key(then.who):
        return [Line(entry, now.who, now.amount, then.amount, now.materials)]
    charged = [Line(entry, then.who, ZERO, then.amount, ZERO)] if then else []
    return [*charged, *([Line(entry, now.who, now.amount, ZERO, now.materials)] if now else [])]


def refunds_due(model: ReadModel, ledger: Iterable[Line]) -> list[Refund]:
    """By entry and payer, what was charged too much and has not been settled."""
    settling = (each for each in model.entries("oldest", types=[Settle.type]) if each.standing)
    events = (each.event for each in settling if isinstance(each.event, Settle))
    return unsettled(ledger, (refund for event in events for refund in event.refunds))


def unsettled(ledger: Iterable[Line], settled: Iterable[Refund]) -> list[Refund]:
    """By entry and payer, what was charged too much, less what has been `settled`."""
    due: dict[tuple[int, str], Decimal] = defaultdict(Decimal)
    spellings: dict[str, str | None] = {}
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
