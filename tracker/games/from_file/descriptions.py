"""What `rules`, `status OBJECT` and `repairs` say about a file's game."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from attrs import evolve

from projections.ruleset import Status
from tracker.games.from_file.classes import Given
from tracker.games.from_file.formulas.syntax import FormulaValue
from tracker.games.from_file.model import GameFile
from tracker.games.from_file.objects import least_damage, stats_in_words
from tracker.games.from_file.state import Harm, StatBlock, State, in_words, label, severity
from tracker.games.from_file.steps import action_in_words, rule_of
from tracker.games.kit import NoOptions, Quote, Rulebook, RulesTable

_TOPICS = {"presets", "steps", "stages", "derived", "book", "readings", "reminders", "house"}
"""The topics of `rules` that are not one of the file's tables."""
_VERBS: Mapping[Status, str] = {"disabled": "disables", "destroyed": "destroys"}


def facts(obj: State) -> list[str]:
    block = StatBlock.of(obj)
    subject = "It" if obj.status == "intact" else "Unharmed, it"
    sentences = [f"{subject} has {stats_in_words(block.with_harm(Harm()))}."]
    if block.file.derived:
        now = (f"{label(n)} {in_words(block.scope.values[n])}" for n in block.file.derived)
        sentences.append(f"As it is now: {'; '.join(now)}.")
    undamaged = block.with_harm(evolve(block.harm, damage=0, forced=None))
    return sentences + [f"It is {status} at {at} damage." for status, at in _thresholds(undamaged)]


def margin(obj: State) -> str | None:
    for status, at in _thresholds(StatBlock.of(obj)):
        if at > obj.harm.damage and severity(status) > severity(obj.status):
            return f"{at - obj.harm.damage} more damage {_VERBS[status]} it."
    return None


def _thresholds(block: StatBlock) -> Iterator[tuple[Status, int]]:
    """The damage at which it is disabled and destroyed, where damage does that."""
    for status in _VERBS:
        least = least_damage(block, status)
        if least and block.with_damage(least).status == status:
            yield status, least


def weight(stats: Given) -> Decimal | None:
    """A file's own stat of that name may be in any unit, so it is not added up."""
    return None if "weight" in stats.FILE.stats else getattr(stats, "weight", None)


def quote(_obj: State) -> Quote:
    return Quote(NoOptions(), "a repair that restores {restored} HP")


def rulebook(file: GameFile) -> Rulebook:
    """The steps that are readings or have a help. The topic `steps` has them all."""
    steps = (step for each in file.procedures.values() for step in each.steps)
    return Rulebook([rule_of(step) for step in steps if step.help or step.is_reading])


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
    stages.append(("no HP left", "hp == 0", file.zero))
    if file.open:
        stages.append(("an unrestricted passage", file.open.text, "breached"))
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
        listed = [
            (name, "; ".join(f"{label(column)} {in_words(row[column])}" for column in row))
            for name, row in rows.items()
        ]
        return RulesTable(title, (first.capitalize(), "Has"), listed)
    cells = [
        (name, *(in_words(row[column]) if column in row else "" for column in columns))
        for name, row in rows.items()
    ]
    return RulesTable(title, [label(each).capitalize() for each in (first, *columns)], cells)
