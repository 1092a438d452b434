"""Running a file's `[[example]]`s in memory, through the same replay as a campaign.

Dice count as their mean, rounded down.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import partial

from attrs import frozen

from events import codec
from events.errors import Refusal
from events.model import Add, Attack, Fields, HouseRule, LogEntry, RepairEvent, Rest, Roll, Story
from projections import places
from projections.replay import Replay
from tracker.games.from_file.classes import Given
from tracker.games.from_file.definition import FileGame
from tracker.games.from_file.faults import Faults, message_of, suggestion
from tracker.games.from_file.limits import MAX_WORK, most_work
from tracker.games.from_file.model import Example
from tracker.games.from_file.read_options import MEAN_BUDGET
from tracker.games.from_file.state import Harm, plain
from tracker.inputs.dice import Dice, distributions
from tracker.inputs.options import as_option, describe, option, rolled
from tracker.inputs.scanning import given_twice, is_readable, scan
from tracker.inputs.value_types import DAMAGE, HOURS, LABEL, MONEY, QUANTITY
from tracker.inputs.values import choice, quoted, slug
from tracker.inputs.words import split_line

OBJECT_ID = 1
MAX_LINES = 2000


@frozen(kw_only=True)
class _CommonOptions:
    """The options of every game that an example can use, named as the fields of their events."""

    holder: str | None = option("", LABEL)
    value: Decimal | None = option("", MONEY)
    qty: int | None = option("", QUANTITY)
    damage: Roll | None = option("", DAMAGE)
    miss: bool = option("", default=False)
    by: str | None = option("", LABEL)
    with_: str | None = option("", LABEL)
    cost: Decimal | None = option("", MONEY)
    hours: Decimal | None = option("", HOURS)


_COMMANDS: Mapping[str, tuple[type[Story], Mapping[str, object], tuple[str, ...]]] = {
    "add": (Add, {"name": "The object"}, ("holder", "value", "qty")),
    "attack": (Attack, {"object": OBJECT_ID}, ("damage", "miss", "by", "with")),
    "repair": (RepairEvent, {"object": OBJECT_ID}, ("by", "cost")),
    "rest": (Rest, {}, ("hours",)),
}
"""By command: its event, the fields that a line leaves out, and its common options."""
_LATER_COMMANDS = ("attack", "repair", "rest", "house-rule")


def read_add(game: FileGame, line: str) -> Story:
    """The event for an example's `add`."""
    return _event("add", game.stats, split_line(line))


def read_then(game: FileGame, line: str) -> Story:
    """The event for one line of an example's `then`."""
    command, *words = split_line(line) or [""]
    if command not in _LATER_COMMANDS:
        raise Refusal(
            f"An example cannot run {quoted(command)}.", suggestion(command, _LATER_COMMANDS)
        )
    if command == "house-rule":
        return _house_rule(game, words)
    return _event(command, game.verbs[command].options, words)


def _house_rule(game: FileGame, words: Sequence[str]) -> HouseRule:
    rules = {each.name.replace("_", "-"): each for each in describe(game.house)}
    if not rules:
        raise Refusal("The file has no house rules.", "declare one under [house].")
    if len(words) != 2:
        raise Refusal("`house-rule` takes two words.", "write `house-rule NAME VALUE`.")
    name = choice(words[0], tuple(rules))
    return HouseRule(name=name, value=str(rules[name].read(words[1])))


def _event(command: str, own: type, words: Sequence[str]) -> Story:
    event, fixed, common = _COMMANDS[command]
    specs = (each for each in describe(_CommonOptions, "event") if each.name in common)
    by_flag = {flag: each for each in (*specs, *describe(own)) for flag in each.flags}
    given, runs, long_values = scan(by_flag, words, partial(_no_such_option, by_flag))
    for name in long_values.keys() & {"by", "with"}:  # the damage may follow: `attack --by Kit 5`
        given[name], *rest = long_values[name]
        runs.append(rest)
    if damage := " ".join(word for run in runs for word in run):
        if "damage" in given:
            raise given_twice(by_flag["--damage"])
        given["damage"] = damage
        if "--damage" not in by_flag or not is_readable(by_flag["--damage"], damage):
            raise Refusal(
                f"{quoted(damage)} is neither an attack's damage nor an option's value.",
                "give one damage at most, and leave the object out: an example has only one.",
            )
    stored: Fields = {**fixed, "game": {}}
    for name, value in given.items():
        spec = by_flag[as_option(name)]
        part = stored["game"] if spec.scope == "game" else stored
        part[name] = codec.unstructure(rolled(spec.read(value), _mean))
    return codec.structure(stored, event)


def _no_such_option(known: Iterable[str], flag: str) -> Refusal:
    return Refusal(f"There is no option {quoted(flag)}.", suggestion(flag, known))


def _mean(dice: Dice) -> Roll:
    # A file has room for thousands of dice, so each gets far less time than an option's default.
    if (mean := distributions.mean(dice, MEAN_BUDGET // 5)) is None:
        raise Refusal(f"{quoted(dice.text)} is too hard to average.", "give a number.")
    return Roll(math.floor(mean))


def run_examples(game: FileGame, faults: Faults) -> None:
    """Add a fault for each line that is refused, and for each value that is not as expected."""
    file = game.stats.FILE
    later = [line for each in file.examples for line in each.then]
    types = 1 + max((line.count(":") for line in later), default=0)  # each --plus has a colon
    lines = len(file.examples) + len(later)
    if lines > (limit := min(MAX_LINES, 4 * MAX_WORK // (most_work(file, types) + 1))):
        faults.add(
            "example",
            f"The examples have {lines:,} commands, and with formulas of this length the limit is"
            f" {limit:,}. Take some out.",
        )
        return
    for example in file.examples:
        if (outcome := _play(game, example, faults)) is not None:
            _compare(example, outcome, faults)


def _play(game: FileGame, example: Example, faults: Faults) -> Fields | None:
    """Everything that an example can expect at its end, or `None` if a line is refused."""
    replay, key = Replay(game, {}, game.house()), "add"
    try:
        result = _record(replay, 1, read_add(game, example.add)) or {}
        for number, line in enumerate(example.then, 1):
            key = f"then[{number}]"
            if (latest := _record(replay, number + 1, read_then(game, line))) is not None:
                result = latest
    except Refusal as refusal:
        message = f"{quoted(example.name)} is refused here. {message_of(refusal)}"
        faults.add(f"{example.key}.{key}", message)
        return None
    obj = replay.objects[OBJECT_ID]
    condition = game.condition(obj)
    own = {"status": obj.status, "damage": condition.damage, "conditions": condition.conditions}
    return {**condition.details, **result, **own}


def _record(replay: Replay[Given, Harm, Given], number: int, event: Story) -> Fields | None:
    """Apply an event, and return its result for the object. A house rule has none."""
    entry = LogEntry(number=number, time="", author="", batch=number, event=event)
    applied = replay.apply(entry, places.of(number))
    if applied.refusal:
        raise applied.refusal
    if applied.outcomes:
        return applied.outcomes[0].trace.result
    return {"restored": 0, "cost": 0} if isinstance(event, Rest) else None


def _compare(example: Example, outcome: Mapping[str, object], faults: Faults) -> None:
    for name, value in example.expect.items():
        key, expected = f"{example.key}.expect.{name}", plain(value)
        if name not in outcome:
            faults.add(key, f"The example ends with no such value. {suggestion(name, outcome)}")
        elif _comparable(actual := outcome[name]) != _comparable(expected):
            faults.add(
                key,
                f"{quoted(example.name)} expects {_shown(expected)}, but gets {_shown(actual)}."
                " Correct the steps or the example.",
            )


def _comparable(value: object) -> object:
    """Words are compared as choices are, and a flag never equals a number."""
    if isinstance(value, list | tuple):
        return list(map(_comparable, value))
    return slug(value) if isinstance(value, str) else (isinstance(value, bool), value)


def _shown(value: object) -> str:
    """A value as the file would spell it."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_shown, value))}]"
    if isinstance(value, str):
        return quoted(value)
    return "an unknown value" if value is None else str(value).lower()
