"""Reading a game file's sections. What they mean together is checked in `consistency.py`."""

import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Literal, get_args

from attrs import evolve

from projections.coins import Coins
from projections.ruleset import Status
from tracker.games.from_file.faults import Faults, suggestion
from tracker.games.from_file.formulas.numbers import to_decimal
from tracker.games.from_file.formulas.syntax import Formula, FormulaValue, Rows
from tracker.games.from_file.limits import check_counts
from tracker.games.from_file.model import (
    Action,
    AmountAction,
    CommandName,
    Example,
    FileOption,
    FileShortcut,
    FileStep,
    Forbid,
    GameFile,
    Procedure,
    Stage,
    type_option,
)
from tracker.games.from_file.read_options import NamedChoices, read_options, read_value
from tracker.games.from_file.section import MAX_NAME, MAX_TEXT, TomlTable
from tracker.games.from_file.toml_text import parse_toml
from tracker.games.from_file.wording import Wording
from tracker.inputs.values import LIMIT, listed

FORMAT = 1

_TOP_KEYS = ("format", "name", "credit", "types", "zero", "open", "shown", "unit")
_HEADINGS = (
    "table",
    "stat",
    "preset",
    "derived",
    "forbid",
    "house",
    "stage",
    "example",
    "shortcut",
    "coins",
)
_COIN = re.compile(r"[^\W\d_]+( [^\W\d_]+)*")
_COMMANDS: tuple[CommandName, ...] = get_args(CommandName)
_SHORTCUT_COMMANDS: tuple[CommandName, ...] = ("attack", "repair")
_STAGE_STATUSES: tuple[Status, ...] = ("damaged", "disabled", "destroyed")
_ZERO_STATUSES: tuple[Status, ...] = ("disabled", "destroyed")
_ACTIONS: tuple[Action, ...] = get_args(Action)
_ROUNDINGS: tuple[Literal["down", "up"], ...] = ("down", "up")


def read_file(text: str, faults: Faults) -> GameFile:
    """The file, which is fit for use only if no fault was added.

    Raises `FaultyFile` at once if the text is not TOML, is of another format or is past a limit.
    """
    top = TomlTable("", parse_toml(text), faults)
    _check_format(top)
    check_counts(top)
    top = _with_misplaced_keys(top)
    top.allow_only(*_TOP_KEYS, *_HEADINGS, *_COMMANDS)
    name, types = top.required_text("name", "My Game"), top.words("types")
    tables = _tables(top.section("table", "[table.material]"))
    named: NamedChoices = {**tables, "types": types}
    stats = _stats(top.section("stat", "[stat]"), named)
    derived = top.section("derived", "[derived]")
    procedures = {each: _procedure(top, each, named) for each in _COMMANDS}
    shortcuts = top.section("shortcut", "[shortcut.block]")
    return GameFile(
        name=name,
        credit=top.text("credit"),
        types=types,
        tables=tables,
        stats=stats,
        presets=_presets(top.section("preset", "[preset]"), stats),
        derived={each: derived.formula(each) for each in derived.names()},
        forbids=tuple(map(_forbid, top.sections("forbid"))),
        house=_house(top.section("house", "[house]"), named),
        procedures=procedures,
        stages=tuple(map(_stage, top.sections("stage"))),
        zero=top.one_of("zero", _ZERO_STATUSES) or "destroyed",
        open=top.optional_formula("open"),
        shown=tuple(Wording.read(top, "shown", each) for each in top.texts("shown")),
        shortcuts={
            word: _shortcut(shortcuts.section(key, f"[shortcut.{word}]"), procedures, types)
            for word, key in shortcuts.word_keys().items()
        },
        coins=_coins(top),
        examples=tuple(map(_example, top.sections("example"))),
    )


def _check_format(top: TomlTable) -> None:
    top.require("format", str(FORMAT))
    if top.number("format") not in {FORMAT, None}:
        top.fault(
            "format",
            f"This release reads only format {FORMAT}. Write format = {FORMAT}, or upgrade"
            " Wreckage if the file is for a newer one.",
        )
        top.faults.refuse_if_any()


def _with_misplaced_keys(top: TomlTable) -> TomlTable:
    """The file as it was meant, if a key such as `zero` has slipped under `[stat]` or `[house]`."""
    items = dict(top.items)
    for heading in ("stat", "house"):
        if isinstance(under := items.get(heading), dict):
            slipped = [key for key in _TOP_KEYS if not isinstance(under.get(key, {}), dict)]
            for key in slipped:
                top.faults.add(f"{heading}.{key}", "Move this line above the first [heading].")
                items.setdefault(key, under[key])
            items[heading] = {key: each for key, each in under.items() if key not in slipped}
    return TomlTable("", items, top.faults)


def _tables(section: TomlTable) -> dict[str, Rows]:
    tables: dict[str, Rows] = {}
    for name in section.names():
        table = section.section(name, f"[table.{name}]")
        if name == "types":
            section.fault(name, 'choices = "types" means the damage types. Rename the table.')
        elif section.items[name] == {}:
            section.fault(name, "The table has no rows. Add one, such as wood = { hp = 10 }.")
        tables[name] = {
            row: _row(table.section(key, f"{row} = {{ hp = 10 }}"))
            for row, key in table.word_keys().items()
        }
    return tables


def _row(row: TomlTable) -> dict[str, Fraction]:
    return {column: row.number(key) or Fraction(0) for column, key in row.word_keys().items()}


def _stats(section: TomlTable, named: NamedChoices) -> dict[str, FileOption]:
    stats = read_options(section, named)
    if "hp" not in stats:
        section.fault("hp", "Every game needs this stat. Under [stat], add hp = { default = 10 }.")
    elif stats["hp"].kind not in {"number", "dice"}:
        section.faults.add("stat.hp.kind", 'Hit points are whole. Use "number" or "dice".')
    return stats


def _presets(
    section: TomlTable, stats: Mapping[str, FileOption]
) -> dict[str, Mapping[str, FormulaValue]]:
    return {
        name: _values(section.section(key, f"{name} = {{ hp = 10 }}"), stats, "stat")
        for name, key in section.word_keys().items()
    }


def _values(
    row: TomlTable, options: Mapping[str, FileOption], noun: str
) -> dict[str, FormulaValue]:
    """What a preset or a shortcut gives to some options."""
    found = {}
    for name in row.items:
        if name not in options:
            row.fault(name, f"There is no such {noun}. {suggestion(name, options)}")
        elif (value := read_value(row, name, options[name])) is not None:
            found[name] = value
    return found


def _house(section: TomlTable, named: NamedChoices) -> dict[str, FileOption]:
    rules = read_options(section, named)
    for name, rule in rules.items():
        if rule.kind not in {"number", "decimal", "choice"}:
            section.faults.add(
                f"{rule.key}.kind",
                'A house rule is a number or a choice. Use "number", "decimal" or "choice",'
                ' for a switch with choices = ["off", "on"].',
            )
        elif isinstance(rule.default, Formula):
            section.faults.add(
                rule.default.key, "It cannot be a formula. Give a number, without quotes."
            )
        elif isinstance(declared := section.items[name], dict) and "default" not in declared:
            section.faults.add(f"{rule.key}.default", "A house rule needs a default. Add one.")
    return rules


def _procedure(top: TomlTable, command: CommandName, named: NamedChoices) -> Procedure:
    section = top.section(command, f"[[{command}.step]]")
    if command == "rest":
        section.allow_only("step")
        return Procedure({}, _steps(section, command))
    section.allow_only("option", "step")
    options = read_options(section.section("option", f"[{command}.option]"), named)
    return Procedure(options, _steps(section, command))


def _shortcut(
    section: TomlTable, procedures: Mapping[CommandName, Procedure], types: tuple[str, ...]
) -> FileShortcut:
    section.allow_only("command", "options", "when", "help")
    section.require("command", '"attack"')
    section.require("options", "{ block = true }")
    command = section.one_of("command", _SHORTCUT_COMMANDS) or "attack"
    options = dict(procedures[command].options)
    if command == "attack" and types:
        options["type"] = type_option(types)
    return FileShortcut(
        key=section.key,
        command=command,
        options=_values(section.section("options", "{ block = true }"), options, "option"),
        when=section.optional_formula("when"),
        help=section.required_text("help", "Block a blow with a shield.", MAX_TEXT),
    )


def _coins(top: TomlTable) -> Coins:
    unit, section = top.text("unit", MAX_NAME), top.section("coins", "[coins]")
    worth: dict[str, Decimal] = {}
    if unit and not _COIN.fullmatch(unit):
        top.fault("unit", 'It must be letters alone. Write it as in unit = "gp".')
    for name in section.items:
        amount = section.number(name)
        if not _COIN.fullmatch(name) or name.casefold() in map(str.casefold, worth):
            section.fault(name, "A coin needs a name of its own, in letters alone, such as sp.")
        elif amount is not None and not (0 < amount <= LIMIT and amount * LIMIT % 1 == 0):
            section.fault(name, f"Give a worth above 0, up to {LIMIT:,}, and to nine places.")
        elif name.casefold() == unit.casefold() and amount not in {1, None}:
            section.fault(name, "It is the unit, so it is worth 1.")
        else:
            worth[name] = to_decimal(amount or Fraction(1))
    return Coins(unit, worth or {unit: Decimal(1)}) if unit or worth else Coins()


def _forbid(section: TomlTable) -> Forbid:
    section.allow_only("when", "say")
    section.require("when", '"hp > 100"')
    return Forbid(section.formula("when"), section.required_text("say", "Too big.", MAX_TEXT))


def _stage(section: TomlTable) -> Stage:
    section.allow_only("name", "when", "status")
    section.require("when", '"hp <= full(hp) / 2"')
    name = section.required_text("name", "cracked")
    return Stage(name, section.formula("when"), section.one_of("status", _STAGE_STATUSES))


def _example(section: TomlTable) -> Example:
    section.allow_only("name", "add", "then", "expect")
    section.require("expect", "{ damage = 5 }")
    expect = section.section("expect", "expect = { damage = 5 }")
    return Example(
        key=section.key,
        name=section.required_text("name", "A hit on a door"),
        add=section.text("add"),
        then=section.texts("then"),
        expect={key: value for key in expect.names() if (value := expect.value(key)) is not None},
    )


def _steps(section: TomlTable, command: CommandName) -> tuple[FileStep, ...]:
    """The steps under `[[COMMAND.step]]`."""
    steps: list[FileStep] = []
    for each in section.sections("step"):
        step = _step(each)
        if step.each and command != "attack":
            each.fault("each", f"A {command} has no damage types. Take it out.")
        elif step.each and step.action == "report":
            each.fault("each", "A step for each type cannot report. Report in a later step.")
        elif step.each and not all(earlier.each for earlier in steps):
            each.fault(
                "each",
                "Steps for each type come first. Move it above the others, or give those"
                ' each = true too: soak = "armor * amount / rolled" shares armor among the types.',
            )
        steps.append(step)
    return tuple(steps)


def _step(section: TomlTable) -> FileStep:
    texts = ("tell", "sentence", "explain")
    section.allow_only("name", "when", "help", "reading", "each", "round", *texts, *_ACTIONS)
    actions = [each for each in _ACTIONS if each in section]
    is_silent = section.items.get("tell") is False
    tell = None if is_silent else _wording(section, "tell")
    sentence, explain = _wording(section, "sentence"), _wording(section, "explain")
    if not (actions or tell or sentence):
        offer = listed(_ACTIONS, "or", most=len(_ACTIONS))
        section.faults.add(section.key, f"The step does nothing. Give it one of {offer}.")
    elif len(actions) > 1:
        section.faults.add(
            section.key, f"A step has one action, and this has {listed(actions)}. Split it."
        )
    step = FileStep(
        key=section.key,
        name=section.required_text("name", "Armor"),
        help=section.text("help"),
        is_reading=section.flag("reading"),
        each=section.flag("each"),
        when=section.optional_formula("when"),
        action=actions[0] if actions else "say",
        round=section.one_of("round", _ROUNDINGS),
        tell=tell,
        is_silent=is_silent,
        sentence=sentence,
        explain=explain,
    )
    if step.round and actions and step.action not in get_args(AmountAction):
        section.fault("round", f"`{step.action}` takes no round. Use floor or ceil in a formula.")
    return _with_operand(step, section) if actions else step


def _wording(section: TomlTable, key: str) -> Wording | None:
    if key not in section:
        return None
    return Wording.read(section, key, section.required_text(key, "It loses {amount}.", MAX_TEXT))


def _with_operand(step: FileStep, section: TomlTable) -> FileStep:
    match action := step.action:
        case "say" | "refuse":
            return evolve(step, text=section.required_text(action, "It is too late.", MAX_TEXT))
        case "wear" | "mend" | "report":
            example = f'{action} = {{ {"noise" if action == "report" else "armor"} = "1" }}'
            if section.items[action] == {}:
                section.fault(action, f"It is empty. Write it as in {example}.")
            table = section.section(action, example)
            return evolve(step, formulas={name: table.formula(name) for name in table.names()})
        case _:
            return evolve(step, formula=section.formula(action))
