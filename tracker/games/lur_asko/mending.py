"""Rests, repairs, General Labor and ship repairs."""

from decimal import Decimal
from typing import Literal

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Repair, Rest, ShipRepair
from tracker.gamekit import NoOptions, Quote
from tracker.games.lur_asko.objects import RULES, Harm, Item, Paper
from tracker.options import WHOLE, option, whole

UPKEEP = RULES.book(
    "upkeep",
    "A rest of 4 hours clears the damage of small objects that are below critical damage.",
    "{name}: {damage} damage is cleared.",
)
SHORT_REST = RULES.book(
    "short-rest", "A rest of under 4 hours mends nothing.", "Upkeep takes a rest of 4 hours."
)
WHOSE = RULES.reading(
    "whose-upkeep",
    "A rest that names no holder mends every small object that has upkeep, held or not.",
    "No holder is named, so upkeep covers {which}.",
    house_rule="rest_mends",
)
FREE = RULES.book(
    "free-repair",
    "Damage below critical is mended anywhere, for nothing.",
    "{damage} damage is below critical ({critical}), so it costs nothing.",
)
PRICED = RULES.book(
    "repair-price",
    "A disabled object costs a tenth of its value to mend: money in a city, materials at a base"
    " or a ship's repair bay. A destroyed one cannot be mended.",
    "10% of {value} is {cost}, in {paid_in}.",
)
FIELD = RULES.book(
    "field-repair",
    "Something as simple as a rope can be mended in the field.",
    "It is simple enough to mend in the field, for nothing.",
)
PATCHED = RULES.reading(
    "barrier-repair",
    "Repairing a barrier closes all its passages. The book sets no price, so it costs nothing"
    " unless the GM gives one.",
    "{name}: every passage is closed.",
)
LABOR = RULES.book(
    "general-labor",
    "A barrier may be mended by General Labor, towards a goal that the GM sets.",
    "{before} + {points} = {total} points, of {goal}.",
)
DCN = RULES.book(
    "ship-repair",
    "A ship's repairs patch its barriers, with no DCN roll unless the ship has other damage.",
    "{roll}",
)
SPOILED = RULES.reminder("heavy-upkeep", "With much to mend, the GM may rule that it was no rest.")
MATERIALS = RULES.reminder("tough-barrier", "A tough barrier may need materials for full strength.")


@frozen(kw_only=True)
class Job:
    """Damage below critical is free to mend. A disabled object costs a tenth of its value.
    Repairing a barrier closes its passages, at once or by General Labor.
    """  # noqa: D205

    where: Literal["city", "base", "bay", "field"] = option("Where it is mended.", default="city")
    goal: int | None = option("The points of General Labor that the barrier needs.", whole(1))
    points: int | None = option("The points of General Labor that were just earned.", WHOLE)


@frozen(kw_only=True)
class Refit:
    """It patches the ship's barriers, and leaves small objects alone."""

    ship_damaged: bool = option("The ship has other damage, so it takes a DCN roll.", default=False)


def rest(thing: Item, event: Rest, _: NoOptions, work: Paper) -> Harm:
    tended = thing.stats.upkeep and (thing.holder or work.house.rest_mends == "all")
    if event.hours < 4 or thing.status != "damaged" or not tended:
        return thing.harm
    work.step(UPKEEP, name=thing.name, damage=thing.harm.damage)
    return Harm()


def rest_overall(event: Rest, _: NoOptions, work: Paper) -> None:
    if event.hours < 4:
        work.step(SHORT_REST)
    elif not event.holder:
        work.step(WHOSE, which="all gear" if work.house.rest_mends == "all" else "held gear only")
    if len(work.result["mended"]) > 3:
        work.step(SPOILED)


def repair(thing: Item, event: Repair, job: Job, work: Paper) -> Harm:
    if thing.status == "destroyed":
        raise Refusal(
            f"{thing.name} is destroyed, and beyond repair.",
            "`remove` it; or, if the GM allows it, `override` its status.",
        )
    paid_in = "materials" if job.where in {"base", "bay"} else "money"
    cost: Decimal | None = Decimal(0)
    if thing.stats.is_barrier:
        harm = _mend_barrier(thing, job, work)
        work.step(MATERIALS)
    else:
        harm, cost = Harm(), _price(thing, event, job, paid_in, work)
    paid = cost if event.cost is None else event.cost
    work.result.update(cost=cost, paid_in=None if paid == 0 else paid_in)

    if harm.labor_goal:
        sentence = "{who} works on {name}: {harm.labor_points} of {harm.labor_goal} points"
    else:
        sentence = "{who} mends {name}"
    if paid != 0:
        sentence += ", for {paid} in {paid_in}" if paid else ", at a price not yet known"
    work.say(sentence, harm=harm, paid=paid, paid_in=paid_in)
    return harm


def _price(thing: Item, event: Repair, job: Job, paid_in: str, work: Paper) -> Decimal | None:
    if job.goal is not None or job.points is not None:
        raise Refusal(
            f"General Labor is for barriers, and {thing.name} is a small object.",
            "leave out --goal and --points.",
        )
    if thing.status == "damaged":
        work.step(FREE, damage=thing.harm.damage, critical=thing.stats.limit)
        return Decimal(0)
    if job.where == "field":
        if not thing.stats.mends_in_the_field:
            raise Refusal(
                f"{thing.name} is disabled, and cannot be mended in the field.",
                "take it to a city, base or bay; if it is simple enough, `set` --field-repair.",
            )
        work.step(FIELD)
        return Decimal(0)
    if thing.value is None:
        if event.cost is None:
            work.warn(
                f"{thing.name} has no value, so the price is not known: "
                f"`amend {thing.id} --value MONEY` fills it in."
            )
        return None
    work.step(PRICED, value=thing.value, cost=thing.value / 10, paid_in=paid_in)
    return thing.value / 10


def _mend_barrier(thing: Item, job: Job, work: Paper) -> Harm:
    if job.goal is not None or job.points is not None:
        if (goal := job.goal or thing.harm.labor_goal) is None:
            raise Refusal(
                f"The labor on {thing.name} has no goal yet.", "give the points needed as --goal N."
            )
        before, points = thing.harm.labor_points, job.points or 0
        work.step(LABOR, before=before, points=points, total=before + points, goal=goal)
        if before + points < goal:
            return evolve(thing.harm, labor_points=before + points, labor_goal=goal)
    work.step(PATCHED, name=thing.name)
    return Harm()


def patch(thing: Item, _event: ShipRepair, _refit: Refit, work: Paper) -> Harm:
    if not thing.stats.is_barrier or thing.status == "destroyed":
        return thing.harm
    work.step(PATCHED, name=thing.name)
    return Harm()


def refit_overall(_: ShipRepair, refit: Refit, work: Paper) -> None:
    work.result["dcn_roll"] = refit.ship_damaged
    other = "The ship has other damage, so the crew makes a DCN roll."
    work.step(DCN, roll=other if refit.ship_damaged else "The crew needs no DCN roll.")


def quote(thing: Item) -> Quote:
    if thing.stats.is_barrier:
        how = "with the ship's repairs" if thing.part_of else "General Labor; the GM sets the goal"
        if goal := thing.harm.labor_goal:
            how = f"General Labor: {goal - thing.harm.labor_points} points to go"
    elif thing.status == "damaged":
        how = "free, anywhere"
    elif thing.stats.mends_in_the_field:
        how = "in a city, or free in the field"
    else:
        how = "in a city; or materials at a base or bay"
    return Quote(Job(), how)
