"""Breathers, Repair Kits, materials, and replenishing shields."""

from decimal import Decimal

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Act, Repair, Rest, ShipRepair
from tracker.gamekit import NoOptions, Quote
from tracker.games.deadstar.objects import RULES, Harm, Item, Paper, condition, is_malfunctioning
from tracker.options import option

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
STILL_FAULTY = RULES.reading(
    "malfunction-after-a-kit",
    "Malfunction follows Condition, so a kit that is used at 0 leaves the object malfunctioning.",
    "At half Condition or less, it malfunctions.",
)
MATERIALS = RULES.book(
    "materials-repair",
    "The right materials restore an object in full, even a bricked one. The GM sets their price.",
    "Materials restore {name} in full.",
)
REPLENISH = RULES.book(
    "replenish",
    "Replenishing brings shields back to full. It is a minor action, or a major one in a vehicle.",
    "That is a {action} action.",
)
BREATHER = RULES.reminder("breather", "A Breather mends no object, but is the time to use kits.")


@frozen(kw_only=True)
class Job:
    """A Repair Kit gives back half of full Condition, with DT and shields. Use it in a Breather
    (`rest`), and make the aptitude Test at the table.
    """  # noqa: D205

    failed: bool = option("The Test for the kit failed, which bricks the object.", default=False)
    materials: bool = option("Buy materials instead, and restore everything.", default=False)


@frozen
class Replenish:
    """Bring an object's shields back to full."""


def breather(thing: Item, _event: Rest, _: NoOptions, _work: Paper) -> Harm:
    return evolve(thing.harm, needs_breather=False)


def breather_overall(_event: Rest, _: NoOptions, work: Paper) -> None:
    work.step(BREATHER)


def repair(thing: Item, _event: Repair, job: Job, work: Paper) -> Harm:
    if job.materials and job.failed:
        raise Refusal(
            "A repair with materials takes no Test, so it cannot fail.",
            "give --materials or --failed, not both.",
        )
    if job.materials:
        harm = _with_materials(thing, work)
        work.say("{who} restores {name} with materials")
    else:
        harm = _with_a_kit(thing, job, work)
    restored = thing.harm.damage - harm.damage
    work.result.update(cost=Decimal(0), success=not job.failed, restored=restored)
    return harm


def _with_materials(thing: Item, work: Paper) -> Harm:
    work.step(MATERIALS, name=thing.name)
    return Harm()


def _with_a_kit(thing: Item, job: Job, work: Paper) -> Harm:
    stats, harm = thing.stats, thing.harm
    if harm.bricked:
        raise Refusal(
            f"{thing.name} is bricked, and no kit will mend it.", "repair it with --materials."
        )
    if harm.needs_breather:
        work.warn(f"Kits are for a Breather (`rest`), and {thing.name} was damaged since the last.")
    if job.failed:
        work.step(BRICKED)
        work.say("{who} bricks {name}")
        return evolve(harm, bricked=True)
    half = stats.full_condition // 2
    damage = max(harm.damage - half, 0)
    harm = Harm(damage, needs_breather=harm.needs_breather and damage > 0)
    work.step(KIT, half=half)
    if is_malfunctioning(stats, harm):
        work.step(STILL_FAULTY)
    work.say(
        "{who} mends {name} with a kit: Condition {left} of {full}",
        left=condition(stats, harm),
        full=stats.full_condition,
    )
    return harm


def overhaul(thing: Item, _event: ShipRepair, _: NoOptions, work: Paper) -> Harm:
    work.result["cost"] = Decimal(0)
    return _with_materials(thing, work)


def replenish(thing: Item, event: Act, _: Replenish, work: Paper) -> Harm:
    if not thing.stats.shield:
        raise Refusal(f"{thing.name} has no shields.", "give it some with `set --shield TYPE=N`.")
    if thing.harm.shields_inoperable or thing.status == "destroyed":
        raise Refusal(f"The shields of {thing.name} are inoperable.", "`repair` it first.")
    work.result["restored"] = sum(each.points for each in thing.harm.spent)
    work.step(REPLENISH, action="major" if thing.stats.vehicle else "minor")
    work.say(
        "{who} replenishes the shields of {name}"
        if event.by
        else "The shields of {name} are replenished"
    )
    return evolve(thing.harm, spent=())


def quote(thing: Item) -> Quote:
    if thing.harm.bricked:
        return Quote(Job(materials=True), "materials, at the GM's price")
    gain = " (+{restored} Condition)" if thing.harm.damage else ""
    return Quote(Job(), f"a kit{gain}, or materials")
