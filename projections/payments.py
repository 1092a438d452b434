"""The money that one entry moves, and whose it is."""

from decimal import Decimal
from typing import NamedTuple

from events.model import Add, Earn, Event, Gain, Pay, RepairEvent, Rest, Sell, Share, ShipRepair
from projections.names import name_key
from projections.places import Place
from projections.replay import AnyApplied

ZERO = Decimal(0)
PARTY = "Party"
NOBODY = "nobody"


class Payment(NamedTuple):
    """What `who` pays in an entry: negative if they are paid. Without `who`, the party pays."""

    place: Place
    who: str | None
    amount: Decimal
    materials: Decimal = ZERO
    """The worth of materials that were used in place of money."""
    opens_purse: bool = False
    """Whether it gives `who` a purse, if they have none yet."""


def payer_key(who: str | None) -> str:
    """The form in which payers are compared. Party and no holder at all are the same."""
    return "" if (key := name_key(who or "")) == name_key(PARTY) else key


def payments(applied: AnyApplied) -> list[Payment]:
    """An entry's payments, one for each payer. It has none if it is cancelled or without effect."""
    if not (applied.effective and applied.trace):
        return []

    def of(who: str | None, amount: Decimal, materials: Decimal = ZERO) -> Payment:
        amount = ZERO if payer_key(who) == NOBODY else amount
        return Payment(applied.place, who if payer_key(who) else None, amount, materials)

    def into_purse(who: str | None, amount: Decimal) -> Payment:
        return of(who, ZERO - amount)._replace(opens_purse=payer_key(who) != NOBODY)

    result = applied.trace.result
    match event := applied.event:
        case Add() | Gain() if event.paid is not None or not applied.has_numbers:
            return [of(_payer(applied), event.paid or ZERO)]
        case Sell():
            return [of(_payer(applied), ZERO - result.get("price", ZERO))]
        case RepairEvent() | ShipRepair():
            cost, scrap = (Decimal(result.get(key) or 0) for key in ("cost", "scrap"))
            if result.get("paid_in") == "materials":
                return [of(_payer(applied), ZERO, cost + scrap)]
            return [of(_payer(applied), cost, scrap)]
        case Rest() if result.get("cost"):
            return [of(_payer(applied), result["cost"])]
        case Earn():
            return [into_purse(event.paid_to, event.money)]
        case Pay(paid_to=None):
            return [of(event.paid_by, event.money)]
        case Pay() if payer_key(event.paid_to) != payer_key(event.paid_by):
            return [of(event.paid_by, event.money), into_purse(event.paid_to, event.money)]
        case Share():
            others = {payer_key(who): who for who in event.among}
            others.pop(payer_key(event.paid_by), None)
            shares = [into_purse(who, event.each) for who in others.values()]
            return [of(event.paid_by, event.each * len(shares)), *shares]
        case _:
            return []


def _payer(applied: AnyApplied) -> str | None:
    """Who pays for an entry on objects: whoever it names, or else their holder or their ship."""
    event, obj = applied.event, applied.outcomes[0].after if applied.object else None
    holder = event.holder if isinstance(event, Add) else obj and obj.holder
    if who := named_payer(event) or holder:
        return who
    match event:
        case ShipRepair(ship_pays=True):
            return event.ship
        case Rest(ship_pays=True, holder=(), ship=(ship,)):
            return ship
        case _:
            return (obj.part_of or obj.name) if obj and getattr(event, "ship_pays", False) else None


def named_payer(event: Event) -> str | None:
    """Who pays or is paid, if an event says so itself."""
    return getattr(event, "paid_by", None) or getattr(event, "paid_to", None)
