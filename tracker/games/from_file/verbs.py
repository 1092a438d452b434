"""The rules of `attack`, `repair`, `rest` and `ship-repair` under an object's own file.

The options and the house rules may be of another file's classes. Names that the object's file
lacks are passed over, and those that it alone has take its defaults.
"""

import math
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from typing import cast

from attrs import evolve

from events import codec
from events.model import Attack, Fields, Repair, Rest, Roll, ShipRepair
from projections.ruleset import Rule, Trace
from tracker.games.from_file.classes import Given, given_values, type_option
from tracker.games.from_file.formulas.evaluation import Values
from tracker.games.from_file.formulas.numbers import to_decimal
from tracker.games.from_file.model import GameFile
from tracker.games.from_file.state import Harm, StatBlock, State, plain
from tracker.games.from_file.steps import ROLLED, Run
from tracker.games.kit import NoOptions, fails_to_mend, mends, say_hit, say_miss, voice
from tracker.inputs.value_types import TypedRoll
from tracker.inputs.values import listed

DEALT = Rule(
    "dealt",
    "book",
    "What is left after the last step, rounded down, comes off its HP.",
    "{dealt} dealt: HP {before} -> {after}.",
)
RESTORED = Rule(
    "restored",
    "book",
    "What is left after the last step, rounded down, is restored, up to full HP.",
    "{restored} restored: HP {before} -> {after}.",
)
STACK = Rule(
    "stack",
    "table",
    "The steps price one piece of a stack.",
    "{pieces} pieces at {each} each cost {cost}.",
)


def attack(obj: State, event: Attack, options: Given, trace: Trace[Given]) -> Harm:
    parts = _damage_by_type(obj.stats.FILE, event, options, trace)
    rolled = sum(parts.values(), Fraction(0))
    of_event: Values = {"type": next(iter(parts)), "rolled": rolled, "miss": event.miss}
    run = Run(obj, event, options, of_event, trace)
    for step in run.steps:
        if step.each:
            parts = {type_: run.apply(step, part, type_) for type_, part in parts.items()}
    amount = _finish(run, sum(parts.values(), Fraction(0)))
    dealt = 0 if event.miss else amount
    after = run.block.with_damage(run.block.harm.damage + dealt)
    if dealt:
        run.record(DEALT, dealt=dealt, before=run.block.hp, after=after.hp)
    trace.result.update(dealt=dealt, **_reported(run))
    if event.miss or (run.reports.get("hit") is False and not dealt):
        say_miss(trace, event)
    else:
        _say_hit(obj, event, after, dealt, trace)
    return after.final_harm(trace.entry)


def repair(obj: State, event: Repair, options: Given, trace: Trace[Given]) -> Harm:
    run = Run(obj, event, options, {}, trace)
    harm = _repair(obj, run, trace)
    left = StatBlock.of(evolve(obj, harm=harm))
    if harm.damage > obj.harm.damage:
        opening = voice(event, "{who} damages {name} in repairing it", "{name} suffers in repair")
    elif evolve(harm, status=None) == evolve(obj.harm, status=None):
        opening = fails_to_mend(event)
    else:
        opening = mends(event)
    cost = trace.result["cost"] if event.cost is None else event.cost
    trace.say(
        opening + (", for {cost}" if cost else "") + ": it is {status}, at {hp} of {full} HP",
        cost=cost,
        status=harm.status,
        hp=left.hp,
        full=left.full_hp,
    )
    return harm


def ship_repair(obj: State, event: ShipRepair, options: Given, trace: Trace[Given]) -> Harm:
    return _repair(obj, Run(obj, event, options, {}, trace), trace)


def rest(obj: State, event: Rest, _options: NoOptions, trace: Trace[Given]) -> Harm:
    if obj.status == "destroyed" or not obj.stats.FILE.procedures["rest"].steps:
        return obj.harm
    run = Run(obj, event, None, {"hours": Fraction(event.hours)}, trace)
    after = _restore(obj, run, _finish(run, Fraction(0)), trace)
    return obj.harm if after.harm == obj.harm else after.final_harm(trace.entry)


def _damage_by_type(
    file: GameFile, event: Attack, options: Given, trace: Trace[Given]
) -> dict[str, Fraction]:
    """The hit's damage, with `--type` first. In a file without types, its one type is empty."""
    given = given_values(options)
    main = TypedRoll(Roll(event.amount), str(given.get("type", "")))
    totals: Counter[str] = Counter()
    for part in (main, *cast("tuple[TypedRoll, ...]", given.get("plus", ()))):
        type_ = type_option(file).read(part.type or file.types[0]) if file.types else ""
        totals[str(type_)] += 0 if event.miss else part.roll.total
        if part.roll.dice and not event.miss:
            trace.step(ROLLED, roll=part.roll, what=part.type)
    return {type_: Fraction(total) for type_, total in totals.items()}


def _finish(run: Run, amount: Fraction) -> int:
    """The outcome of the steps that see the whole amount."""
    for step in run.steps:
        if not step.each:
            amount = run.apply(step, amount)
    return max(math.floor(amount), 0)


def _reported(run: Run) -> Fields:
    """Every result that a step could report, as it will be when read back from the log."""
    results = {name: plain(value) for name, value in run.reports.items()}
    return codec.read_result(dict.fromkeys(run.report_names) | results)


def _repair(obj: State, run: Run, trace: Trace[Given]) -> Harm:
    after = _restore(obj, run, _finish(run, Fraction(obj.harm.damage)), trace)
    return after.repaired().final_harm(trace.entry)


def _restore(obj: State, run: Run, amount: int, trace: Trace[Given]) -> StatBlock:
    """The stat block once a repair or a rest restores an amount. Its results go on the trace."""
    restored = min(amount, run.block.harm.damage)
    after = run.block.with_damage(run.block.harm.damage - restored)
    if restored:
        run.record(RESTORED, restored=restored, before=run.block.hp, after=after.hp)
    trace.result.update({"restored": restored, **_reported(run), "cost": _cost(run, obj.quantity)})
    return after


def _cost(run: Run, pieces: int) -> Decimal | None:
    if not isinstance(reported := run.reports.get("cost", Fraction(0)), Fraction):
        return None
    each = max(reported, Fraction(0))
    cost = to_decimal(each * pieces)
    if cost and pieces > 1:
        run.record(STACK, pieces=pieces, each=to_decimal(each), cost=cost)
    return cost


def _say_hit(obj: State, event: Attack, after: StatBlock, dealt: int, trace: Trace[Given]) -> None:
    """Say what was dealt, the stages or the status that it led to, and any new passage."""
    before = after.with_harm(obj.harm)
    earlier = {each.name for each in before.stages}
    states = [each.name for each in after.stages if each.name not in earlier]
    status = after.status
    if status == "destroyed" or (status == "disabled" and obj.status != status and not states):
        states = [status]
    change = f"is {listed(dict.fromkeys(states))}" if states else ""
    asides = [f"it {change}"] if change and not dealt else []
    if after.is_open and not before.is_open:
        asides.append("the way is open")
    elif after.harm.holes != obj.harm.holes and not after.is_open:
        asides.append(f"there is a hole of size {codec.plain(after.harm.holes[-1].size)}")
    say_hit(trace, event, dealt, change or f"has {after.hp} HP left", ", and ".join(asides))
