"""The rules of `attack`, `repair`, `rest` and `ship-repair` under an object's own file.

The options and the house rules may be of another file's classes. Names that the object's file
lacks are passed over, and those that it alone has take its defaults.
"""

import math
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import cast

from attrs import evolve

from events import codec
from events.model import Attack, Fields, RepairEvent, Rest, Roll, ShipRepair
from projections.ruleset import Rule, Trace
from tracker.games.from_file.classes import Given, given_values
from tracker.games.from_file.formulas.evaluation import Values
from tracker.games.from_file.formulas.numbers import to_decimal
from tracker.games.from_file.model import GameFile, type_option
from tracker.games.from_file.state import Harm, StatBlock, State, plain
from tracker.games.from_file.steps import ROLLED, Run
from tracker.games.from_file.wording import in_words, is_something
from tracker.games.kit import NoOptions, fails_to_mend, mends, say_hit, say_miss, say_wear, voice
from tracker.inputs.value_types import TypedRoll
from tracker.inputs.values import listed

DEALT = Rule(
    "dealt",
    "file",
    "The object takes whatever damage nothing has stopped, rounded down.",
    "It goes from {before} to {after} {hp}.",
    told=False,
)
RESTORED = Rule(
    "restored",
    "file",
    "The object gets back whole points, and no more than it had lost.",
    "{restored} {hp} restored, from {before} to {after}.",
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
        run.record(DEALT, hp=after.file.hp, before=run.block.hp, after=after.hp)
    trace.result.update(dealt=dealt, **_reported(run))
    fate, aside = _fate(obj, after), _new_passage(obj, after)
    passed_on = run.reports.get("bearer_damage")
    has_other_effect = bool(run.sentences) if passed_on is None else is_something(passed_on)
    if event.miss or (run.reports.get("hit") is False and not dealt):
        say_miss(trace, event)
    elif not dealt and (fate or has_other_effect):
        say_wear(trace, event, fate, aside)
    else:
        say_hit(trace, event, dealt, fate, aside)
    if passed_on and isinstance(passed_on, Fraction) and "bearer_damage" not in run.in_sentences:
        damage = f"{in_words(passed_on)} damage"
        run.sentences.append(
            f"{obj.holder} takes {damage}" if obj.holder else f"It lets {damage} through"
        )
    _add_sentences(run.sentences, trace)
    return after.final_harm(trace.entry)


def repair(obj: State, event: RepairEvent, options: Given, trace: Trace[Given]) -> Harm:
    run = Run(obj, event, options, {}, trace)
    harm = _repair(obj, run, trace)
    left = StatBlock.of(evolve(obj, harm=harm))
    if harm.damage > obj.harm.damage:
        opening = voice(event, "{who} damages {name} in repairing it", "{name} suffers in repair")
    elif evolve(harm, status=None) == evolve(obj.harm, status=None):
        opening = fails_to_mend(event)
    elif harm.damage:
        opening = voice(event, "{who} partly mends {name}", "{name} is partly mended")
    else:
        opening = mends(event)
    cost = trace.result["cost"] if event.cost is None else event.cost
    price = f", for {left.file.coins.show(cost)}" if cost else ""
    trace.say(opening + "{price}: it {state}", price=price, state=_state_in_words(left))
    _add_sentences(run.sentences, trace)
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
        type_ = type_option(file.types).read(part.type or file.types[0]) if file.types else ""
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
        run.record(
            RESTORED.told_if(run.names_object),
            restored=restored,
            hp=after.file.hp,
            before=run.block.hp,
            after=after.hp,
        )
    trace.result.update({"restored": restored, **_reported(run), "cost": _cost(run, obj.quantity)})
    return after


def _cost(run: Run, pieces: int) -> Decimal | None:
    if not isinstance(reported := run.reports.get("cost", Fraction(0)), Fraction):
        return None
    each = max(reported, Fraction(0))
    cost = to_decimal(each * pieces)
    if cost and pieces > 1:
        show = run.block.file.coins.show
        run.record(STACK, pieces=pieces, each=show(to_decimal(each)), cost=show(cost))
    return cost


def _state_in_words(block: StatBlock) -> str:
    """How a repair leaves an object, with the object as the subject."""
    status, stages = block.status, block.stage_names
    if status == "intact":
        return "is whole again"
    if status == "destroyed":
        return "is destroyed"
    hp = f"has {block.hp} of {block.full_hp} {block.file.hp}"
    if status == "damaged" and not stages:
        return hp
    return f"{hp}, and is {listed(stages) or status}"


def _new_passage(obj: State, after: StatBlock) -> str:
    """A clause about the passage that a hit opened, if it did."""
    if after.is_open:
        return "" if after.with_harm(obj.harm).is_open else "the way is open"
    if after.harm.holes != obj.harm.holes:
        return f"there is a hole of size {codec.plain(after.harm.holes[-1].size)}"
    return ""


def _fate(obj: State, after: StatBlock) -> str:
    """The stages that a hit led to, and what is left of each stat that it changed."""
    if after.status == "destroyed":
        return "is destroyed"
    earlier = after.with_harm(obj.harm).stage_names
    states = [name for name in after.stage_names if name not in earlier]
    if not states and after.status == "disabled" and obj.status != "disabled":
        states = ["disabled"]
    stats = after.file.stats
    changed = (n for n in dict.fromkeys(("hp", *stats)) if after.harm.worn(n) != obj.harm.worn(n))
    left = listed(f"{in_words(after.scope.values[n])} {stats[n].label}" for n in changed)
    if not states:
        return f"has {left} left" if left else ""
    return f"is {listed(states)}, with {left} left" if left else f"is {listed(states)}"


def _add_sentences(sentences: Sequence[str], trace: Trace[Given]) -> None:
    """Let some sentences follow the entry's own."""
    if sentences and trace.sentence:
        template, numbers = trace.sentence
        added = ". ".join(each.removesuffix(".") for each in dict.fromkeys(sentences))
        trace.say(template + ". {added}", **numbers, added=added)
