"""Breathers, Repair Kits and materials."""

from decimal import Decimal

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import RepairEvent, Rest, ShipRepair
from projections.ruleset import Trace
from tracker.games.deadstar import burns
from tracker.games.deadstar.objects import (
    RULES,
    Harm,
    House,
    State,
    condition_left,
    is_malfunctioning,
)
from tracker.games.kit import NoOptions, Quote, mends, voice
from tracker.inputs.options import option

KIT = RULES.book(
    "repair-kit",
    "A Repair Kit, used in a Breather, gives back half of full Condition, and what was shredded.",
    "A kit gives back up to {half} Condition, and any DT and shields that were lost.",
)
BRICKED = RULES.book(
    "bricked",
    "Failing the Test for a kit bricks the object: it is inoperable, and takes no more kits.",
    "It is inoperable, and only materials will mend it now.",
)
MALFUNCTION_AFTER_KIT = RULES.reading(
    "malfunction-after-a-kit",
    "Malfunction follows Condition, so a kit that is used at 0 leaves the object malfunctioning.",
    "At half Condition or less, it malfunctions.",
)
MATERIALS = RULES.book(
    "materials-repair",
    "The right materials restore an object in full. The GM sets their price.",
    "Materials restore {name} in full.",
)
UNBRICKED = RULES.reading(
    "materials-unbrick",
    "The book denies a bricked object only kits, so we let materials restore it.",
    "{name} is no longer bricked.",
)
STACK = RULES.reading(
    "stack-repair",
    "A stack is mended as a whole. Each piece takes a kit or materials of its own, and one Test"
    " stands for all.",
    "{name}: {quantity} pieces take {needs}.",
)
BREATHER = RULES.reminder("breather", "A Breather mends no object, but is the time to use kits.")


@frozen(kw_only=True)
class RepairOptions:
    """A Repair Kit gives back half of full Condition, with DT and shields. Use it in a Breather
    (`rest`), and make the aptitude Test at the table.
    """  # noqa: D205

    failed: bool = option(
        "The Test for the kit failed, which bricks the object.", default=False, prominent=True
    )
    materials: bool = option(
        "Buy materials instead, and restore everything.", default=False, prominent=True
    )


def breather(obj: State, _event: Rest, _: NoOptions, _trace: Trace[House]) -> Harm:
    return evolve(obj.harm, needs_breather=False)


def breather_overall(_event: Rest, _: NoOptions, trace: Trace[House]) -> None:
    trace.step(BREATHER)


def repair(obj: State, event: RepairEvent, options: RepairOptions, trace: Trace[House]) -> Harm:
    if options.materials and options.failed:
        raise Refusal(
            "A repair with materials takes no Test, so it cannot fail.",
            "give --materials or --failed, not both.",
            "invalid",
            field="failed",
        )
    if options.materials:
        harm = _repair_with_materials(obj, trace)
        trace.say(voice(event, "{who} restores {name}", "{name} is restored") + " with materials")
    else:
        harm = _repair_with_kit(obj, event, options, trace)
    restored = obj.harm.damage - harm.damage
    trace.result.update(cost=Decimal(0), success=not options.failed, restored=restored)
    return harm


def _repair_with_materials(obj: State, trace: Trace[House]) -> Harm:
    if obj.quantity != 1:
        trace.step(STACK, name=obj.name, quantity=obj.quantity, needs="materials for each")
    trace.step(MATERIALS, name=obj.name)
    if obj.harm.bricked:
        trace.step(UNBRICKED, name=obj.name)
    if obj.harm.burned:
        trace.step(burns.REPAIRED, name=obj.name)
    return Harm()


def _kits(obj: State) -> str:
    return "a kit" if obj.quantity == 1 else f"{obj.quantity} kits"


def _repair_with_kit(
    obj: State, event: RepairEvent, options: RepairOptions, trace: Trace[House]
) -> Harm:
    stats, harm = obj.stats, obj.harm
    if harm.bricked:
        raise Refusal(
            f"{obj.name} is bricked, and no kit will mend it.", "repair it with --materials."
        )
    if harm.needs_breather:
        trace.warn(
            f"Kits are for a Breather (`rest`), and {obj.name} was damaged after the last one."
        )
    if obj.quantity != 1:
        trace.step(STACK, name=obj.name, quantity=obj.quantity, needs=_kits(obj))
    if options.failed:
        trace.step(BRICKED)
        trace.say(voice(event, "{who} bricks {name}", "{name} is bricked by a failed repair"))
        return evolve(harm, bricked=True)
    half = stats.full_condition // 2
    damage = max(harm.damage - half, 0)
    harm = Harm(damage, needs_breather=harm.needs_breather and damage > 0)
    trace.step(KIT, half=half)
    if obj.harm.burned:
        trace.step(burns.REPAIRED, name=obj.name)
    if is_malfunctioning(stats, harm):
        trace.step(MALFUNCTION_AFTER_KIT)
    trace.say(
        mends(event) + " with {kits}: Condition {left} of {full}",
        kits=_kits(obj),
        left=condition_left(stats, harm),
        full=stats.full_condition,
    )
    return harm


def ship_repair(obj: State, _event: ShipRepair, _: NoOptions, trace: Trace[House]) -> Harm:
    trace.result["cost"] = Decimal(0)
    return _repair_with_materials(obj, trace)


def quote(obj: State) -> Quote:
    if obj.harm.bricked:
        return Quote(RepairOptions(materials=True), "materials, at the GM's price")
    gain = " (+{restored} Condition)" if obj.harm.damage else ""
    return Quote(RepairOptions(), f"{_kits(obj)}{gain}, or materials")
