"""Repairs: broken equipment has a price, and nothing else does."""

from decimal import Decimal

from attrs import frozen

from events.model import RepairEvent, ShipRepair
from projections.ruleset import Trace
from tracker.games.kit import NoOptions, Quote, mends, warn_of_no_value
from tracker.games.pokemon.objects import RULES, Harm, House, State
from tracker.inputs.options import option

PRICE = RULES.book(
    "equipment-repair",
    "Broken equipment is repaired in Downtime, for half its value.",
    "Mending {name} costs half its value of {value}.",
)
STACK = RULES.reading(
    "stack-repair",
    "A stack is mended as a whole, and its price goes by the value of all its pieces.",
    "{name}: {quantity} pieces at {value} each are worth {total}.",
)
SCRAP = RULES.reading(
    "scrap",
    "Scrap can pay half of a repair. We read that as a quarter of the value in money, and a"
    " quarter in Scrap.",
    "Scrap pays {scrap}, which leaves {cost} to pay in money.",
).untold
FREE = RULES.reading(
    "other-repairs",
    "The book prices only broken equipment. We restore anything else in full, even if it is"
    " destroyed, for nothing unless the GM names a price.",
    "{name} is restored in full, at no set price.",
).untold


@frozen(kw_only=True)
class RepairOptions:
    """Broken equipment costs half its value. Anything else is restored at no set price."""

    scrap: bool = option("Pay half of the price in Scrap.", default=False, prominent=True)


def _is_broken_equipment(obj: State) -> bool:
    return bool(obj.stats.equipment and obj.harm.felled_in)


def _price(obj: State, trace: Trace[House]) -> Decimal | None:
    """The cost of a repair, or `None` for broken equipment that has no value."""
    if not _is_broken_equipment(obj):
        trace.step(FREE, name=obj.name)
        return Decimal(0)
    if (value := obj.total_value) is None:
        return None
    if obj.quantity != 1:
        trace.step(STACK, name=obj.name, quantity=obj.quantity, value=obj.value, total=value)
    trace.step(PRICE, name=obj.name, value=value)
    return value / 2


def repair(obj: State, event: RepairEvent, options: RepairOptions, trace: Trace[House]) -> Harm:
    cost = _price(obj, trace)
    scrap: Decimal | None = Decimal(0)
    if options.scrap and cost != 0:
        cost = scrap = None if cost is None else cost / 2
        if scrap:
            trace.step(SCRAP, scrap=scrap, cost=cost)
    trace.result.update(cost=cost, scrap=scrap)

    paid = cost if event.cost is None else event.cost
    sentence = mends(event)
    if paid is None:
        warn_of_no_value(obj, trace)
        sentence += ", at a price not yet known"
    elif paid or scrap:
        sentence += ", at a cost of {paid}" + (" in money and {scrap} in Scrap" if scrap else "")
    trace.say(sentence, paid=paid, scrap=scrap)
    return Harm()


def ship_repair(obj: State, _event: ShipRepair, _: NoOptions, trace: Trace[House]) -> Harm:
    trace.result["cost"] = _price(obj, trace)
    return Harm()


def quote(obj: State) -> Quote:
    priced = "in Downtime; Scrap can pay half"
    return Quote(RepairOptions(), priced if _is_broken_equipment(obj) else "as the GM rules")
