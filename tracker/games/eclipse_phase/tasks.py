"""Task actions: repairing, crafting and modifying, each a test that takes time."""

from decimal import Decimal

from attrs import frozen

from events.errors import Refusal
from events.model import RepairEvent, Roll, ShipRepair
from projections.ruleset import Rule, Trace
from tracker.games.eclipse_phase.objects import RULES, Harm, House, State
from tracker.games.kit import NoOptions, Quote, fails_to_mend, mends, plural
from tracker.inputs import values
from tracker.inputs.options import option
from tracker.inputs.value_types import HOURS, WHOLE, ValueType, die, whole

TIME = RULES.reading(
    "repair-time",
    "A repair takes an hour for every 5 damage, and 8 hours a wound. We count odd points of damage"
    " pro rata.",
    "{name}: {damage} damage and {wounds} are {hours} of work.",
)
STACK = RULES.reading(
    "stack-repair",
    "A stack is mended as a whole, with one test. Each piece takes its own time.",
    "{quantity} pieces at {each} each take {hours}.",
)
TARGET = RULES.book(
    "task-modifiers",
    "Blueprints add 10 to the skill, a poor workspace takes off up to 30, and tools add or take"
    " off up to 30. Without the tools that it needs, a task cannot be done.",
    "Skill {skill} {modifiers} gives a target of {target}.",
)
TEST = RULES.book(
    "task-test",
    "A test succeeds on a d100 at or under its target. 0 always succeeds, and 99 never does.",
    "A roll of {roll.total} against {target} {outcome}.",
)
FAILURE = RULES.book(
    "failed-task",
    "A task that fails uses up a quarter of its time.",
    "Failure costs a quarter of the {hours}.",
)

BLUEPRINTS = 10


def _read_tools(text: str) -> int:
    if values.slug(text) == "none":
        raise Refusal(
            "Without the tools that it needs, the task cannot be done.",
            "find some first; for makeshift ones, give -10 to -30.",
        )
    return values.whole(text, -30, 30)


@frozen(kw_only=True)
class TaskOptions:
    skill: int | None = option(
        "The skill to test; without it, the task succeeds.", WHOLE, prominent=True
    )
    roll: Roll = option("The d100, if you rolled it.", die("1d100-1"), required=True)
    blueprints: bool = option("There are blueprints or a manual: +10.", default=False)
    workspace: int = option("The modifier for poor conditions.", whole(-30, 0), 0)
    tools: int = option(
        "The modifier for good or bad tools.", ValueType("-30..30|none", _read_tools), 0
    )
    failed: bool = option("It fails, whatever the dice say.", default=False, prominent=True)


@frozen(kw_only=True)
class RepairOptions(TaskOptions):
    """It is a task action of 1 hour for every 5 damage and 8 hours a wound. Success clears the
    damage, wounds and holes.
    """  # noqa: D205


@frozen(kw_only=True)
class CraftOptions(TaskOptions):
    """Build an object, as a task action.

    It takes the options of `add`, and adds the object if the test succeeds.
    """

    hours: Decimal = option("The timeframe that the GM sets.", HOURS, required=True)


@frozen(kw_only=True)
class ModifyOptions(CraftOptions):
    """Alter an object, as a task action.

    It takes the options of `set`, and applies them if the test succeeds.
    """


def _format_hours(hours: Decimal) -> str:
    return plural(round(hours, 2), "hour")


def _passes_test(task: TaskOptions, trace: Trace[House]) -> bool:
    trace.result["target"] = None
    if task.skill is None:
        if task.roll.dice is None and not task.failed:
            trace.refuse_if_new(
                "--roll counts only with --skill.",
                "give the --skill, or else leave --roll out.",
                "missing",
                field="skill",
            )
        return not task.failed
    modifiers = {
        "blueprints": BLUEPRINTS if task.blueprints else 0,
        "workspace": task.workspace,
        "tools": task.tools,
    }
    target = trace.result["target"] = task.skill + sum(modifiers.values())
    if listed := " ".join(f"{amount:+} ({name})" for name, amount in modifiers.items() if amount):
        trace.step(TARGET, skill=task.skill, modifiers=listed, target=target)
    if task.failed:
        return False
    passed = task.roll.total == 0 or task.roll.total <= min(target, 98)
    shown = Roll(task.roll.total, "d100")  # the stored face runs from 1, and the game's from 0
    trace.step(TEST, roll=shown, target=target, outcome="succeeds" if passed else "fails")
    return passed


def _run_task(
    task: TaskOptions, hours: Decimal, trace: Trace[House], on_success: str, on_failure: str
) -> bool:
    """Make the test, record the time spent and the sentence, and return whether it succeeded."""
    success = _passes_test(task, trace)
    if not success:
        trace.step(FAILURE, hours=_format_hours(hours))
        hours /= 4
    trace.result.update(success=success, hours=hours)
    sentence = f"{on_success}, in {{time}}" if success else f"{on_failure}, after {{time}}"
    trace.say(sentence, time=_format_hours(hours))
    return success


def _hours_for_one(harm: Harm) -> Decimal:
    return Decimal(harm.damage) / 5 + 8 * harm.wounds


def _repair_time(obj: State, rule: Rule, trace: Trace[House]) -> Decimal:
    """Record and return the hours that a repair takes. A destroyed object is refused."""
    if obj.status == "destroyed":
        raise Refusal(
            f"{obj.name} is destroyed, and cannot be repaired.",
            "`craft` a new one; or, if the GM allows it, `override` its damage.",
        )
    hours = _hours_for_one(obj.harm)
    trace.step(
        rule,
        name=obj.name,
        damage=obj.harm.damage,
        wounds=plural(obj.harm.wounds, "wound"),
        hours=_format_hours(hours),
    )
    if obj.quantity != 1:
        each, hours = hours, hours * obj.quantity
        trace.step(
            STACK, quantity=obj.quantity, each=_format_hours(each), hours=_format_hours(hours)
        )
    trace.result.update(cost=Decimal(0), hours=hours)
    return hours


def repair(obj: State, event: RepairEvent, options: RepairOptions, trace: Trace[House]) -> Harm:
    hours = _repair_time(obj, TIME.untold, trace)
    repaired = _run_task(options, hours, trace, mends(event), fails_to_mend(event))
    return Harm() if repaired else obj.harm


def ship_repair(obj: State, _event: ShipRepair, _: NoOptions, trace: Trace[House]) -> Harm:
    _repair_time(obj, TIME, trace)
    return Harm()


def craft(task: CraftOptions, trace: Trace[House]) -> bool:
    return _run_task(
        task, task.hours, trace, "{name} is built", "The attempt to build {name} fails"
    )


def modify(task: ModifyOptions, trace: Trace[House]) -> bool:
    return _run_task(
        task, task.hours, trace, "{name} is modified", "The attempt to modify {name} fails"
    )


def quote(obj: State) -> Quote:
    hours = _format_hours(_hours_for_one(obj.harm) * obj.quantity)
    return Quote(RepairOptions(roll=Roll(0, "1d100-1")), f"{hours} of work")
