"""Who pays or is paid: the one that a command names, or a ship that is not the party's."""

import re
from decimal import Decimal

from attrs import evolve

from events.errors import Refusal
from events.model import Add, Event, Gain, RepairEvent, Rest, Sell, ShipRepair
from projections.names import name_key
from projections.payments import NOBODY, PARTY, payer_key
from tracker.commands import naming
from tracker.commands.context import Context
from tracker.inputs import values


def named(ctx: Context, text: str | None, field: str = "paid_by") -> str | None:
    """One payer or receiver, as the campaign spells them."""
    if text is None:
        return None
    for special in (PARTY, NOBODY):
        if payer_key(text) == payer_key(special):
            return special
    check_one(ctx, text, field)
    ship = ctx.candidates.ships.get(name_key(text))
    return ship.name if ship else naming.spelled(ctx, "holder", text)


def of_purchase(ctx: Context, text: str | None, paid: Decimal | None) -> str | None:
    """Who `--paid-by` names, provided that `--paid` says how much."""
    if text and paid is None:
        raise Refusal(
            "--paid-by needs the amount too.", "add --paid MONEY.", "missing", field="paid"
        )
    return named(ctx, text)


def names_in(ctx: Context, text: str) -> list[str]:
    """The known holders that a text lists, or else the text itself."""
    known = {name_key(each): each for each in naming.known_labels(ctx, "holder")}
    key = name_key(text)
    for parts in ([key], re.split(r" ?[,&+] ?(?:and )?| and ", key), key.split()):
        if all(each in known for each in parts):
            return [known[each] for each in parts]
    return [text]


def check_one(ctx: Context, text: str, field: str) -> None:
    """Refuse a list of known holders, which would become one new holder."""
    if len(several := names_in(ctx, text)) > 1:
        raise Refusal(
            f"That names {values.listed(several)}, and one is wanted here.",
            f"name one of them. To divide money, write `share MONEY --among {', '.join(several)}`.",
            "ambiguous",
            field=field,
            candidates=several,
        )


def with_payer(ctx: Context, event: Event) -> Event:
    """An event that says so if its ship pays. Replay could not tell: it reads no other object."""
    return evolve(event, ship_pays=True) if ship_pays(ctx, event) else event  # type: ignore[call-arg]


def ship_pays(ctx: Context, event: Event) -> bool:
    """Whether an event is about a ship that is not the party's, when the party has one."""
    if not (hasattr(event, "ship_pays") and ctx.party_ships):
        return False
    ship, party = _ship_of(ctx, event), {"", *map(payer_key, ctx.party())}
    if ship is None or name_key(ship) in party:
        return False
    whole = None if isinstance(event, Add) else ctx.candidates.ships.get(name_key(ship))
    holders = (payer_key(part.holder) for part in (whole.parts if whole else ()) if part.holder)
    return party.isdisjoint(holders)


def _ship_of(ctx: Context, event: Event) -> str | None:
    match event:
        case Add(holder=None, part_of=ship) | ShipRepair(ship=ship) | Rest(holder=(), ship=(ship,)):
            return ship
        case Gain() | RepairEvent() | Sell():
            obj = ctx.candidates.present.get(event.object)
            if obj and not obj.holder:
                whole = ctx.candidates.ships.get(name_key(obj.part_of or obj.name))
                return whole.name if whole else None
    return None
