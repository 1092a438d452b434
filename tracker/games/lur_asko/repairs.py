"""Rests, repairs, General Labor and ship repairs."""

from decimal import Decimal
from typing import Literal

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import RepairEvent, Rest, ShipRepair
from projections.ruleset import Trace
from tracker.games.kit import NoOptions, Quote, mends, plural, voice, warn_of_no_value
from tracker.games.lur_asko.objects import RULES, Harm, House, State
from tracker.inputs.options import option
from tracker.inputs.value_types import WHOLE, whole

UPKEEP = RULES.book(
    "upkeep",
    "A rest of 4 hours clears the damage of small objects that are below critical damage.",
    "{name}: {damage} damage is cleared.",
)
UNHELD_UPKEEP = RULES.reading(
    "upkeep",
    "The book speaks of the characters' own gear. We let a rest mend what nobody holds as well.",
    "{name}: {damage} damage is cleared. Nobody holds it: `set` --no-upkeep to leave it out.",
)
SHORT_REST = RULES.reading(
    "short-rest",
    "Upkeep usually takes a rest of 4 hours. We take that as a hard line.",
    "Upkeep takes a rest of 4 hours.",
)
WHOSE_UPKEEP = RULES.reading(
    "whose-upkeep",
    "A rest that names no holder mends every small object that has upkeep, held or not.",
    "Upkeep covers {which}.",
    house_rule="rest_mends",
)
FREE_REPAIR = RULES.reading(
    "free-repair",
    "Damage below critical is mended for nothing. We let that be done anywhere, with no rest.",
    "{damage} damage is below critical ({critical}), so it costs nothing.",
)
REPAIR_PRICE = RULES.book(
    "repair-price",
    "A disabled object costs a tenth of its value to mend: money in a city, materials at a base"
    " or a ship's repair bay. A destroyed one cannot be mended.",
    "Mending costs a tenth of its value of {value}.",
)
STACK = RULES.reading(
    "stack-repair",
    "A stack is mended as a whole, and its price goes by the value of all its pieces.",
    "{quantity} pieces at {value} each are worth {total}.",
)
FIELD_REPAIR = RULES.reading(
    "field-repair",
    "The GM may let something simple be mended in the field. We make that free, and allow it for"
    " every rope, but for a chain only if the GM says so.",
    "It is simple enough to mend in the field, for nothing.",
)
BARRIER_REPAIR = RULES.reading(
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
SHIP_REPAIR = RULES.book(
    "ship-repair",
    "A ship's repairs patch its barriers, with no DCN roll unless the ship has other damage.",
    "{roll}",
)
HEAVY_UPKEEP = RULES.reminder(
    "heavy-upkeep", "With much to mend, the GM may rule that it was no rest."
)
TOUGH_BARRIER = RULES.reminder(
    "tough-barrier", "A tough barrier may need materials for full strength."
)


@frozen(kw_only=True)
class RepairOptions:
    """Damage below critical is free to mend. A disabled object costs a tenth of its value.
    Repairing a barrier closes its passages, at once or by General Labor.
    """  # noqa: D205

    where: Literal["city", "base", "bay", "field"] = option(
        "Where it is mended.", default="city", prominent=True
    )
    goal: int | None = option(
        "The points of General Labor that the barrier needs.", whole(1), prominent=True
    )
    points: int | None = option(
        "The points of General Labor that were just earned.", WHOLE, prominent=True
    )


@frozen(kw_only=True)
class ShipRepairOptions:
    """It patches the ship's barriers, and leaves small objects alone."""

    ship_damaged: bool = option(
        "The ship has other damage, so it takes a DCN roll.", default=False, prominent=True
    )


def rest(obj: State, event: Rest, _: NoOptions, trace: Trace[House]) -> Harm:
    has_upkeep = obj.stats.upkeep and (obj.holder or trace.house.rest_mends == "all")
    if event.hours < 4 or obj.status != "damaged" or not has_upkeep:
        return obj.harm
    trace.step(UPKEEP if obj.holder else UNHELD_UPKEEP, name=obj.name, damage=obj.harm.damage)
    return Harm()


def rest_overall(event: Rest, _: NoOptions, trace: Trace[House]) -> None:
    if event.hours < 4:
        trace.step(SHORT_REST)
    elif not event.holder:
        held_only = trace.house.rest_mends == "held"
        which = "only gear that someone holds" if held_only else "all gear"
        trace.step(WHOSE_UPKEEP.told_if(held_only), which=which)
    if len(trace.result["mended"]) > 3:
        trace.step(HEAVY_UPKEEP)


def repair(obj: State, event: RepairEvent, options: RepairOptions, trace: Trace[House]) -> Harm:
    if obj.status == "destroyed":
        raise Refusal(
            f"{obj.name} is destroyed, and beyond repair.",
            "`remove` it; or, if the GM allows it, `override` its status.",
        )
    paid_in = "materials" if options.where in {"base", "bay"} else "money"
    cost: Decimal | None = Decimal(0)
    if obj.stats.is_barrier:
        harm = _repair_barrier(obj, options, trace)
        trace.step(TOUGH_BARRIER)
    else:
        harm, cost = Harm(), _price(obj, event, options, trace)
    paid = cost if event.cost is None else event.cost
    trace.result.update(cost=cost, paid_in=None if paid == 0 else paid_in)

    if harm.labor_goal:
        sentence = voice(event, "{who} works on {name}", "Work on {name} goes on")
        sentence += ": {harm.labor_points} of {harm.labor_goal} points"
    else:
        sentence = mends(event)
    if paid != 0:
        price = ", at a cost of {paid}" + " in materials" * (paid_in == "materials")
        sentence += price if paid else ", at a price not yet known"
    trace.say(sentence, harm=harm, paid=paid)
    return harm


def _price(
    obj: State, event: RepairEvent, options: RepairOptions, trace: Trace[House]
) -> Decimal | None:
    """The cost of repairing a small object, or `None` if that depends on a value it lacks."""
    if options.goal is not None or options.points is not None:
        raise Refusal(
            f"General Labor is for barriers, and {obj.name} is a small object.",
            "leave out --goal and --points.",
            "invalid",
            field="points" if options.goal is None else "goal",
        )
    if obj.status == "damaged":
        trace.step(FREE_REPAIR, damage=obj.harm.damage, critical=obj.stats.critical_damage)
        return Decimal(0)
    if options.where == "field":
        if not obj.stats.is_field_repairable:
            raise Refusal(
                f"{obj.name} is disabled, and cannot be mended in the field.",
                "take it to a city, base or bay; if it is simple enough, `set` --field-repair.",
                field="where",
            )
        trace.step(FIELD_REPAIR)
        return Decimal(0)
    if (value := obj.total_value) is None:
        if event.cost is None:
            warn_of_no_value(obj, trace)
        return None
    if obj.quantity != 1:
        trace.step(STACK, quantity=obj.quantity, value=obj.value, total=value)
    trace.step(REPAIR_PRICE, value=value)
    return value / 10


def _repair_barrier(obj: State, options: RepairOptions, trace: Trace[House]) -> Harm:
    if options.goal is not None or options.points is not None:
        if (goal := options.goal or obj.harm.labor_goal) is None:
            raise Refusal(
                f"The labor on {obj.name} has no goal yet.",
                "give the points needed as --goal N.",
                "missing",
                field="goal",
            )
        before, points = obj.harm.labor_points, options.points or 0
        trace.step(LABOR, before=before, points=points, total=before + points, goal=goal)
        if before + points < goal:
            return evolve(obj.harm, labor_points=before + points, labor_goal=goal)
    trace.step(BARRIER_REPAIR, name=obj.name)
    return Harm()


def ship_repair(
    obj: State, _event: ShipRepair, _options: ShipRepairOptions, trace: Trace[House]
) -> Harm:
    if not obj.stats.is_barrier or obj.status == "destroyed":
        if obj.status in {"disabled", "destroyed"}:
            trace.warn(f"{obj.name} stays {obj.status}: the ship's repairs do not cover it.")
        return obj.harm
    trace.step(BARRIER_REPAIR, name=obj.name)
    return Harm()


def ship_repair_overall(_: ShipRepair, options: ShipRepairOptions, trace: Trace[House]) -> None:
    trace.result["dcn_roll"] = options.ship_damaged
    other = "The ship has other damage, so the crew makes a DCN roll."
    trace.step(SHIP_REPAIR, roll=other if options.ship_damaged else "The crew needs no DCN roll.")


def quote(obj: State) -> Quote:
    if obj.stats.is_barrier:
        how = "with the ship's repairs" if obj.part_of else "General Labor; the GM sets the goal"
        if goal := obj.harm.labor_goal:
            how = f"General Labor: {plural(goal - obj.harm.labor_points, 'point')} to go"
    elif obj.status == "damaged":
        how = "free, anywhere"
    elif obj.stats.is_field_repairable:
        how = "in a city, or free in the field"
    else:
        how = "in a city; or materials at a base or bay"
    return Quote(RepairOptions(), how)
