"""What `rules`, `status OBJECT` and `repairs` say about a file's game."""

from bisect import bisect_left
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

from attrs import evolve

from projections.ruleset import Status
from tracker.games.from_file.classes import Given
from tracker.games.from_file.formulas.syntax import FormulaValue
from tracker.games.from_file.model import GameFile
from tracker.games.from_file.objects import least_damage, stats_in_words
from tracker.games.from_file.state import Harm, StatBlock, State, bare_object, severity
from tracker.games.from_file.steps import action_in_words, rule_of
from tracker.games.from_file.wording import in_words, is_something, label
from tracker.games.kit import Gauge, NoOptions, Quote, Rulebook, RulesTable
from tracker.inputs.values import listed

_TOPICS = {"presets", "steps", "stages", "derived", "book", "readings", "reminders", "house"}
"""The topics of `rules` that are not one of the file's tables."""
_VERBS: Mapping[Status, str] = {"disabled": "disables", "destroyed": "destroys"}
_MOST_THRESHOLDS = 5


def facts(obj: State) -> list[str]:
    block = StatBlock.of(obj)
    subject = "It" if obj.status == "intact" else "Unharmed, it"
    stats = [f"{block.full_hp} {block.file.hp}", *stats_in_words(block.with_harm(Harm()))]
    sentences = [f"{subject} has {'; '.join(stats)}."]
    derived = {label(name): block.scope.values[name] for name in block.file.derived}
    if now := [f"{name} {in_words(each)}" for name, each in derived.items() if is_something(each)]:
        sentences.append(f"As it is now: {'; '.join(now)}.")
    thresholds = (f"{word} at {block.full_hp - at}" for at, word in gauge(obj).thresholds)
    return [*sentences, f"It is {listed(thresholds, most=10)} {block.file.hp}."]


def margin(obj: State) -> str | None:
    block = StatBlock.of(obj)
    for status, verb in _VERBS.items():
        at = least_damage(block, status) if severity(status) > severity(obj.status) else None
        if at and at > obj.harm.damage and block.with_damage(at).status == status:
            return f"Losing {at - obj.harm.damage} more {block.file.hp} {verb} it."
    return None


def gauge(obj: State) -> Gauge:
    bare = bare_object(obj.stats, Harm(wear=obj.harm.wear))
    holder = "someone" if obj.holder else None  # no formula reads the name, so it is not cached
    return _gauge(evolve(bare, value=obj.value, holder=holder, vital=obj.vital))


@lru_cache(maxsize=1024)
def _gauge(undamaged: State) -> Gauge:
    """The damage at which each stage begins.

    Each takes a search, and a chronicle asks for them again after every hit.
    """
    block, at, found = StatBlock.of(undamaged), 0, []
    for _ in range(_MOST_THRESHOLDS):
        stages, at = block.with_damage(at).stages, _next_change(block, at)
        if at == block.full_hp:
            break
        new = [each.name for each in block.with_damage(at).stages if each not in stages]
        if new:
            found.append((at, new[0]))
    return Gauge([*found, (block.full_hp, block.file.zero)], counts_down=True)


def _next_change(block: StatBlock, damage: int) -> int:
    """The least damage at which the stages are not those of this much; or else full HP."""
    stages, totals = block.with_damage(damage).stages, range(block.full_hp)
    return bisect_left(totals, 1, damage, key=lambda n: block.with_damage(n).stages != stages)


def weight(stats: Given) -> Decimal | None:
    """A file's own stat of that name may be in any unit, so it is not added up."""
    return None if "weight" in stats.FILE.stats else getattr(stats, "weight", None)


def quote(obj: State) -> Quote:
    hp = obj.stats.FILE.hp.replace("{", "{{").replace("}", "}}")
    return Quote(NoOptions(), f"restores {{restored}} {hp}")


def rulebook(file: GameFile) -> Rulebook:
    """The steps that are readings or have a help. The topic `steps` has them all."""
    return Rulebook([rule_of(step) for step in file.steps if step.help or step.is_reading])


def tables(file: GameFile) -> dict[str, RulesTable]:
    found = {}
    for name, rows in file.tables.items():
        topic = name.replace("_", "-") + ("-table" if name in _TOPICS else "")
        found[topic] = _table(label(name).capitalize(), label(name), rows)
    steps = [
        (command, step.name, step.when.text if step.when else "always", action_in_words(step))
        for command, each in file.procedures.items()
        for step in each.steps
    ]
    stages = [(each.name, each.when.text, each.status) for each in file.stages]
    stages.append((f"no {file.hp} left", "hp == 0", file.zero))
    if file.open:
        stages.append(("wide open", file.open.text, "breached"))
    derived = [(name, formula.text) for name, formula in file.derived.items()]
    found |= {
        "presets": _table("Presets", "preset", file.presets),
        "derived": RulesTable("Derived values", ("Name", "Formula"), derived),
        "steps": RulesTable("Steps, in order", ("Command", "Step", "When", "Does"), steps),
        "stages": RulesTable("Stages", ("Stage", "When", "Status"), stages),
    }
    return {topic: table for topic, table in found.items() if table.rows}


def _table(title: str, first: str, rows: Mapping[str, Mapping[str, FormulaValue]]) -> RulesTable:
    """Rows under their columns. If there are many columns, each row lists its own in one cell."""
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    if len(columns) > 12:
        cell = [
            (name, "; ".join(f"{label(column)} {in_words(row[column])}" for column in row))
            for name, row in rows.items()
        ]
        return RulesTable(title, (first.capitalize(), "Has"), cell)
    cells = [
        (name, *(in_words(row[column]) if column in row else "" for column in columns))
        for name, row in rows.items()
    ]
    return RulesTable(title, [label(each).capitalize() for each in (first, *columns)], cells)
