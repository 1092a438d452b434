"""Repairs: broken equipment has a price, and nothing else does."""

from decimal import Decimal

from attrs import frozen

from events.model import Repair, ShipRepair
from tracker.gamekit import NoOptions, Quote
from tracker.games.pokemon.objects import RULES, Harm, Item, Paper
from tracker.options import option

PRICE = RULES.book(
    "equipment-repair",
    "Broken equipment is repaired in Downtime, for half its value.",
    "{name}: half of {value} is {cost}.",
)
SCRAP = RULES.reading(
    "scrap",
    "Scrap can pay half of a repair. We read that as a quarter of the value in money, and a"
    " quarter in Scrap.",
    "Scrap pays {scrap} of that, which leaves {cost} in money.",
)
FREE = RULES.reading(
    "other-repairs",
    "The book prices only broken equipment. We restore anything else in full, even if it is"
    " destroyed, for nothing unless the GM names a price.",
    "{name} is restored in full, at no set price.",
)


@frozen(kw_only=True)
class Job:
    """Broken equipment costs half its value. Anything else is restored at no set price."""

    scrap: bool = option("Pay half of the price in Scrap.", default=False)


def _is_broken_equipment(thing: Item) -> bool:
    return bool(thing.stats.equipment and thing.harm.felled_in)


def _price(thing: Item, work: Paper) -> Decimal | None:
    if not _is_broken_equipment(thing):
        work.step(FREE, name=thing.name)
        return Decimal(0)
    if thing.value is None:
        return None
    work.step(PRICE, name=thing.name, value=thing.value, cost=thing.value / 2)
    return thing.value / 2


def repair(thing: Item, event: Repair, job: Job, work: Paper) -> Harm:
    cost = _price(thing, work)
    scrap: Decimal | None = Decimal(0)
    if job.scrap and cost != 0:
        cost = scrap = None if cost is None else cost / 2
        if scrap:
            work.step(SCRAP, scrap=scrap, cost=cost)
    work.result.update(cost=cost, scrap=scrap)

    paid = cost if event.cost is None else event.cost
    sentence = "{who} mends {name}"
    if paid is None:
        work.warn(f"{thing.name} has no value to price it by: `amend {thing.id} --value MONEY`.")
        sentence += ", at a price not yet known"
    elif paid or scrap:
        sentence += ", for {paid} in money and {scrap} in Scrap" if scrap else ", for {paid}"
    work.say(sentence, paid=paid, scrap=scrap)
    return Harm()


def overhaul(thing: Item, _event: ShipRepair, _: NoOptions, work: Paper) -> Harm:
    work.result["cost"] = _price(thing, work)
    return Harm()


def quote(thing: Item) -> Quote:
    priced = "in Downtime; Scrap can pay half"
    return Quote(Job(), priced if _is_broken_equipment(thing) else "at no set price")
