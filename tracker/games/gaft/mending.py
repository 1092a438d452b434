"""Repairs, which are harder the worse the grade."""

from decimal import Decimal

from attrs import frozen

from events.errors import Refusal
from events.model import Repair, ShipRepair
from tracker.gamekit import NoOptions, Quote
from tracker.games.gaft.objects import RULES, Harm, Item, Paper
from tracker.options import option

DIFFICULTY = RULES.book(
    "repair-difficulty",
    "A repair takes 1 more Difficulty Die if the object is damaged, and 2 if it is broken. What is"
    " destroyed is past repair.",
    "Its grade was {grade}: +{extra} DD on the attempt.",
)
OUTCOME = RULES.reading(
    "repair-outcome",
    "A repair that succeeds makes an object fine, and one that fails changes nothing.",
    "{name} {outcome}.",
)


@frozen(kw_only=True)
class Job:
    """Roll the attempt at the table first: `wreck repairs` shows the Difficulty Dice to add."""

    failed: bool = option("The attempt failed.", default=False)


def _extra_dd(thing: Item, work: Paper) -> int:
    if (extra := thing.harm.effect.repair_dd) is None:
        raise Refusal(
            f"{thing.name} is destroyed, and past repair.",
            "`remove` it; or, if the XP allows it, `override` its status.",
        )
    work.result.update(cost=Decimal(0), extra_dd=extra)
    return extra


def repair(thing: Item, _event: Repair, job: Job, work: Paper) -> Harm:
    work.step(DIFFICULTY, grade=thing.harm.grade, extra=_extra_dd(thing, work))
    work.result["success"] = not job.failed
    work.step(OUTCOME, name="It", outcome="is no worse for it" if job.failed else "is fine again")
    work.say("{who} fails to mend {name}" if job.failed else "{who} mends {name}")
    return thing.harm if job.failed else Harm()


def overhaul(thing: Item, _event: ShipRepair, _: NoOptions, work: Paper) -> Harm:
    _extra_dd(thing, work)
    work.step(OUTCOME, name=thing.name, outcome="is fine again")
    return Harm()


def quote(thing: Item) -> Quote:
    harder = thing.harm.effect.repair_dd
    return Quote(Job(), "a repair roll, at +{extra_dd} DD" if harder else "a plain repair roll")
