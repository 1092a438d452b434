"""Reading the declaration of an option."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import TypeAlias, get_args

from attrs import evolve

from events.errors import Refusal
from events.model import Roll
from tracker.games.from_file.faults import message_of, suggestion
from tracker.games.from_file.formulas.numbers import to_decimal, to_plain
from tracker.games.from_file.formulas.syntax import FormulaValue, Rows
from tracker.games.from_file.limits import MAX_COUNT
from tracker.games.from_file.model import LISTS, NUMERIC, FileOption, OptionKind
from tracker.games.from_file.section import MAX_NAME, TomlTable
from tracker.games.from_file.wording import label
from tracker.inputs import dice, options, value_types, values
from tracker.inputs.dice import distributions
from tracker.inputs.value_types import ValueType

MEAN_BUDGET = 20_000
"""The additions that the mean of one default may take. Those of 2d6! are about 2,000."""

_KEYS = ("help", "default", "kind", "min", "max", "choices", "once", "prominent")

NamedChoices: TypeAlias = Mapping[str, Rows | tuple[str, ...]]
"""What an option's `choices` can name: each table, and `types`."""


def read_options(section: TomlTable, named: NamedChoices) -> dict[str, FileOption]:
    """The options that a section such as `[stat]` declares.

    If it marks none as prominent, they all are.
    """
    found = {
        name: _option(name, section.section(name, f"{name} = {{ default = 1 }}"), named)
        for name in section.names()
    }
    if any(each.prominent for each in found.values()):
        return found
    return {name: evolve(each, prominent=True) for name, each in found.items()}


def read_value(section: TomlTable, name: str, option: FileOption) -> FormulaValue | None:
    """A plain value that the file gives an option. It must be one that could be typed."""
    if (value := section.value(name)) is None or option.is_faulty:
        return None
    try:
        return option.read(to_plain(value) if isinstance(value, Fraction) else value)
    except Refusal as refusal:
        section.fault(name, message_of(refusal))
        return None


def _option(name: str, section: TomlTable, named: NamedChoices) -> FileOption:
    is_stat = section.key.startswith("stat.")
    section.allow_only(*_KEYS, *(("label", "adjust") if is_stat else ()))
    stated: OptionKind | None = section.one_of("kind", get_args(OptionKind))
    kind, is_faulty = stated or "number", "kind" in section and not stated
    value_type: ValueType[options.Value] = value_types.FLAG
    choices: tuple[str, ...] = ()
    rows = None
    if kind in {"choice", *LISTS}:
        choices, rows = _choices(section, named)
        value_type, is_faulty = value_types.choice(*choices, metavar=name.upper()), not choices
        if kind == "amounts":
            value_type = ValueType("TYPE:N", partial(_amount, choices=choices))
        if kind in LISTS and len(choices) > MAX_COUNT:
            section.fault("choices", f"A list may have {MAX_COUNT} choices. Take some out.")
    elif "choices" in section and not is_faulty:
        section.fault("choices", 'Only a choice or a list has choices. Add kind = "choice".')
        is_faulty = True
    if kind in NUMERIC:
        value_type = _numeric_type(section, kind)
    else:
        for key in ("min", "max", "adjust"):
            if key in section:
                section.fault(key, f"A {kind} has no {key}. Take it out.")
    option = FileOption(
        key=section.key,
        name=name,
        kind=kind,
        value_type=value_type,
        help=section.text("help"),
        label=section.text("label", MAX_NAME) or ("HP" if name == "hp" else label(name)),
        adjust=section.optional_formula("adjust") if kind in NUMERIC else None,
        choices=choices,
        rows=rows if kind == "choice" else None,
        once=section.flag("once") or name == "to_hit",
        prominent=section.flag("prominent"),
        is_faulty=is_faulty,
    )
    return _with_default(option, section) if "default" in section and not is_faulty else option


def _choices(section: TomlTable, named: NamedChoices) -> tuple[tuple[str, ...], Rows | None]:
    """An option's choices, and the table whose rows they are, if any."""
    source = section.items.get("choices", [])
    if source == []:
        section.fault("choices", 'There are none. List them, or name a table or "types".')
    elif not isinstance(source, str):
        return section.words("choices"), None
    elif (found := named.get(source)) is None:
        offer = suggestion(source, named)
        section.fault("choices", f"There is no table {values.quoted(source)}. {offer}")
    elif found == ():
        section.fault("choices", 'The file has no damage types. Add types = ["fire", ...].')
    else:
        return tuple(found), None if isinstance(found, tuple) else found
    return (), None


def _amount(text: str, choices: tuple[str, ...]) -> str:
    """A choice with a whole number, as it is stored: `fire:5`. A card prints `fire 5`."""
    word, separator, number = text.rpartition(":" if ":" in text else " ")
    if not separator:
        raise Refusal(f"{values.quoted(text)} has no number.", f"write it as in {choices[0]}:5.")
    return f"{values.choice(word, choices)}:{values.whole(number)}"


def _bound(section: TomlTable, name: str, kind: OptionKind, default: int) -> Fraction:
    bound = section.number(name)
    if bound is not None and abs(bound) > values.LIMIT:
        section.fault(name, f"It is too far from 0. Keep it within {values.LIMIT:,}.")
    elif bound is not None and bound.denominator != 1 and kind != "decimal":
        section.fault(name, 'It is not a whole number. Round it, or add kind = "decimal".')
    elif bound is not None:
        return bound
    return Fraction(default)


def _numeric_type(section: TomlTable, kind: OptionKind) -> ValueType[options.Value]:
    low, high = _bound(section, "min", kind, 0), _bound(section, "max", kind, values.LIMIT)
    if low > high:
        section.fault("max", "It is below min, which is 0 unless given. Raise it, or lower min.")
        high = Fraction(values.LIMIT)
    if kind == "decimal":
        return ValueType("N", partial(values.decimal, low=to_decimal(low), high=to_decimal(high)))
    whole = value_types.whole(int(low), int(high))
    if kind == "number":
        return whole
    if low == 0 and high == values.LIMIT:
        return evolve(value_types.DAMAGE, metavar="DICE")
    metavar = "DICE" if high == values.LIMIT else whole.metavar
    return ValueType(metavar, partial(_dice_within, low=int(low), high=int(high)), compound=Roll)


def _dice_within(text: str, low: int, high: int) -> dice.Dice:
    parsed = dice.read(text)
    least, most = (max(total, 0) for total in parsed.bounds())
    if least < low or most > high:
        raise Refusal(
            f"{values.quoted(text)} is out of range.",
            f"give a number or dice from {low:,} to {high:,}.",
            "limit" if most > high else "invalid",
        )
    return parsed


def _with_default(option: FileOption, section: TomlTable) -> FileOption:
    written = section.items["default"]
    if option.kind not in NUMERIC or not isinstance(written, str):
        return evolve(option, default=read_value(section, "default", option))
    if option.kind == "dice" and (rolled := _as_dice(written)):
        return evolve(option, default=_mean(rolled, option, section), dice=rolled.text)
    return evolve(option, default=section.formula("default"))


def _as_dice(text: str) -> dice.Dice | None:
    try:
        parsed = dice.parse(text)
    except Refusal:
        return None
    return parsed if parsed.count else None


def _mean(rolled: dice.Dice, option: FileOption, section: TomlTable) -> Fraction | None:
    """The mean of a default's dice, rounded down."""
    try:
        option.value_type.read(rolled.text)
    except Refusal as refusal:
        if refusal.code != "ambiguous":  # a stored file may have such dice, and must still open
            section.fault("default", message_of(refusal))
    if (mean := distributions.mean(rolled, MEAN_BUDGET)) is None:
        section.fault("default", "These dice have too many outcomes to average. Use fewer.")
        return None
    return Fraction(math.floor(mean))
