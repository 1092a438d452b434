"""Repairs, which take more Difficulty Dice for a worse grade."""

from decimal import Decimal

from attrs import frozen

from events.errors import Refusal
from events.model import RepairEvent, ShipRepair
from projections.ruleset import Trace
from tracker.games.gaft.objects import RULES, Harm, House, State
from tracker.games.kit import NoOptions, Quote, fails_to_mend, mends
from tracker.inputs.options import option

DIFFICULTY = RULES.book(
    "repair-difficulty",
    "A repair takes 1 more Difficulty Die if the object is damaged, and 2 if it is broken. What is"
    " destroyed is past repair.",
    "Its damage adds {extra} DD to the attempt.",
)
STUFF_DIFFICULTY = RULES.reading(
    "repair-difficulty",
    "Stuff needs no roll, but if a repair of it is logged, we treat it as a Prop's.",
    DIFFICULTY.template,
)
OUTCOME = RULES.reading(
    "repair-outcome",
    "A repair that succeeds makes an object fine, and one that fails changes nothing.",
    "{name} {outcome}.",
).untold


@frozen(kw_only=True)
class RepairOptions:
    """Roll the attempt at the table first: `repairs` shows the Difficulty Dice to add."""

    failed: bool = option("The attempt failed.", default=False, prominent=True)


def _extra_dd(obj: State, trace: Trace[House]) -> int:
    """Record and return the Difficulty Dice added to a repair. A destroyed object is refused."""
    if (extra := obj.harm.effect.repair_dd) is None:
        raise Refusal(
            f"{obj.name} is destroyed, and past repair.",
            "`remove` it; or, if the XP allows it, `override` its status.",
        )
    trace.result.update(cost=Decimal(0), extra_dd=extra)
    return extra


def repair(obj: State, event: RepairEvent, options: RepairOptions, trace: Trace[House]) -> Harm:
    rule = STUFF_DIFFICULTY if obj.stats.stuff else DIFFICULTY
    extra = _extra_dd(obj, trace)
    trace.step(rule.told_if(extra), extra=extra)
    if obj.stats.stuff:
        trace.warn(f"{obj.name} is Stuff, so mending it needs no roll: `fate` will do.")
    trace.result["success"] = not options.failed
    trace.step(
        OUTCOME,
        name="It",
        outcome="is no better and no worse" if options.failed else "is fine again",
    )
    trace.say(fails_to_mend(event) if options.failed else mends(event))
    return obj.harm if options.failed else Harm()


def ship_repair(obj: State, _event: ShipRepair, _: NoOptions, trace: Trace[House]) -> Harm:
    _extra_dd(obj, trace)
    trace.step(OUTCOME, name=obj.name, outcome="is fine again")
    return Harm()


def quote(obj: State) -> Quote:
    extra_dd = obj.harm.effect.repair_dd
    return Quote(
        RepairOptions(), "a repair roll, at +{extra_dd} DD" if extra_dd else "a plain repair roll"
    )
