"""An object's status and condition, and the rules for `add`, `set` and `override`."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction

from attrs import evolve

from events.errors import Refusal
from events.model import Override, Roll
from projections.ruleset import Condition, MissingStats, PassageState, Rule, Status, Trace
from tracker.games.from_file.classes import Given, given_values
from tracker.games.from_file.formulas.evaluation import Unknown, holds, value_or_unknown
from tracker.games.from_file.formulas.numbers import to_plain
from tracker.games.from_file.formulas.syntax import Call, Formula, Node, names_in, tested_with_known
from tracker.games.from_file.model import FileOption
from tracker.games.from_file.state import Harm, StatBlock, State, bare_object, rule_stats, severity
from tracker.games.from_file.steps import ROLLED
from tracker.games.from_file.wording import in_words, is_something, label
from tracker.inputs.values import LIMIT

STATS = Rule(
    "stats",
    "file",
    "An option that is given wins over the preset, and the preset over the default.",
    "It has {stats}.",
)


def status(stats: Given, harm: Harm) -> Status:
    if harm.status:
        return harm.status
    # Only `override --status intact` makes a harm that no rule here has seen.
    return StatBlock.of(bare_object(stats, harm)).status


def condition(obj: State) -> Condition:
    block, harm = StatBlock.of(obj), obj.harm
    now, full = block.scope.values, block.scope.unworn
    conditions = block.stage_names
    worn = [
        f"{block.file.stats[name].label} {in_words(now[name])}/{in_words(full[name])}"
        for name in (each.stat for each in harm.wear)
    ]
    passages = tuple(PassageState(each.id, to_plain(Fraction(each.size))) for each in harm.holes)
    if block.is_open:
        passages = (PassageState(harm.opened_in or obj.id, unrestricted=True),)
    return Condition(
        damage=harm.damage,
        limit=block.full_hp,
        words=", ".join([f"{block.hp}/{block.full_hp} {block.file.hp}", *worn, *conditions]),
        conditions=conditions,
        passages=passages,
        details=block.details,
    )


def validate(old: State | None, new: State, _named: frozenset[str], trace: Trace[Given]) -> State:
    block = checked_block(new)
    earlier = given_values(old.stats) if old else {}
    for name, value in given_values(new.stats).items():
        if isinstance(value, Roll) and value.dice and value != earlier.get(name):
            trace.step(ROLLED, roll=value, what=label(name))
    if old is None or old.stats != new.stats:
        stats = shown(new) if block.file.shown else stats_in_words(block)
        trace.step(STATS, stats="; ".join([f"{block.full_hp} {block.file.hp}", *stats]))
    return evolve(new, harm=block.final_harm(trace.entry))


def checked_block(obj: State) -> StatBlock:
    """The stat block for new stats, with the harm cut to them. Refused if the file says so."""
    block = StatBlock.of(obj).cut_to_stats()
    for forbid in block.file.forbids:
        if holds(forbid.when.tree, block.scope):
            hint = "`help add` lists this game's options."
            if lacking := _lacking(forbid.when.tree, block):
                value = "N" if lacking.name == "hp" else lacking.value_type.metavar
                wanted = f"{lacking.spelling} {value}"
                raise MissingStats(forbid.say, hint, wanted, field=lacking.name)
            raise Refusal(forbid.say, hint)
    if isinstance(hp := block.scope.unworn["hp"], Unknown):
        raise MissingStats(
            f"{obj.name} has unknown {block.file.hp}, since {hp}.",
            "give --hp, or the options from which it is worked out: see `help add`.",
            "--hp N",
            field="hp",
        )
    if obj.unrated and not rule_stats(obj.stats) and StatBlock.of(evolve(obj, value=None)).full_hp:
        raise MissingStats(
            f"{obj.name} has only the file's defaults.", "give a stat.", "--hp N", field="hp"
        )
    if not 1 <= block.full_hp <= LIMIT:
        raise Refusal(
            f"{obj.name} would have {in_words(hp)} {block.file.hp}.",
            f"give it from 1 to {LIMIT:,}, with --hp.",
            "limit" if block.full_hp else "invalid",
            field="hp",
        )
    return block


def _lacking(condition: Node, block: StatBlock) -> FileOption | None:
    """A stat that a condition tests with `known`, and that the object lacks."""
    tested = tested_with_known(condition)
    unknown = (each for each in tested if isinstance(value_or_unknown(each, block.scope), Unknown))
    names = {name for each in unknown for name in names_in(each)}
    stats = block.file.stats
    return next((stats[name] for name in ("hp", *stats) if name in names), None)


def stats_in_words(block: StatBlock) -> Iterator[str]:
    """The stats but `hp`, less those that are unknown, off, 0 or the same for most objects."""
    for name, stat in block.file.stats.items():
        value = block.scope.values[name]
        if name != "hp" and is_something(value) and value != stat.default:
            yield stat.label if value is True else f"{stat.label} {in_words(value)}"


def shown(obj: State) -> list[str]:
    scope = StatBlock.of(obj).scope
    return [each.fill(scope, obj.holder) for each in obj.stats.FILE.shown if each.applies(scope)]


def shortcuts_for(obj: State) -> list[str]:
    return [
        name
        for name, each in obj.stats.FILE.shortcuts.items()
        if each.when is None or holds(each.when.tree, StatBlock.of(obj).scope)
    ]


def is_barrier(obj: State) -> bool:
    """Whether `open` holds of it in ruins, or nothing about it rules out a `hole` step."""
    now = StatBlock.of(obj)
    whole = ruin = now.with_harm(Harm())
    steps = now.file.steps
    for stat in {"hp", *(n for step in steps if step.action == "wear" for n in step.formulas)}:
        ruin = ruin.with_harm(ruin.harm.with_worn(stat, whole.most_wear(stat)))
    blocks = (now, whole.with_damage(whole.full_hp - 1), ruin)
    holing = [step.when for step in steps if step.action == "hole"]
    return any(each.is_open or any(_may_hold(when, each) for when in holing) for each in blocks)


def _may_hold(when: Formula | None, block: StatBlock) -> bool:
    """False if a step's condition has a part, joined by `and`, that the object alone fails."""
    if when is None:
        return True
    tree = when.tree
    parts = tree.arguments if isinstance(tree, Call) and tree.function == "and" else [tree]
    own = (each for each in parts if block.scope.values.keys() >= {*names_in(each)})
    return all(holds(each, block.scope) for each in own)


def least_damage(block: StatBlock, wanted: Status) -> int | None:
    """The least damage that gives a status or a worse one, given that more is never better."""
    totals = range(block.full_hp + 1)
    least = bisect_left(
        totals, severity(wanted), key=lambda total: severity(block.with_damage(total).status)
    )
    return least if least in totals else None


def override(obj: State, event: Override, trace: Trace[Given]) -> Harm:
    block = StatBlock.of(evolve(obj, harm=evolve(obj.harm, forced=None)))
    if event.status is None:
        return block.with_damage(event.damage or 0).final_harm(trace.entry)
    if severity(block.with_damage(0).status) > severity(event.status):
        block = block.with_harm(evolve(block.harm, wear=()))  # wear alone has destroyed it
    least = least_damage(block, event.status)
    if least is not None and block.with_damage(least).status == event.status:
        return block.with_damage(least).final_harm(trace.entry)
    if least == 0:
        raise Refusal(
            f"{obj.name} is destroyed even without harm.",
            "change its stats with `set` first.",
            field="status",
        )
    damage = block.harm.damage if least is None else min(block.harm.damage, least - 1)
    forced = evolve(block.harm, damage=damage, forced=event.status)
    return block.with_harm(forced).final_harm(trace.entry)
