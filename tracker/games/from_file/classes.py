"""The attrs classes of one file: its stats, its house rules, and each command's options.

attrs and cattrs write Python source from the names of fields. Those names are the only text of a
file that they see: `TomlTable.names` has limited them to lower-case letters, digits and inner
underscores, and `_attribute` keeps them clear of Python's own words.
"""

import keyword
import re
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import ClassVar, NamedTuple, TypeAlias, TypeVar

from attrs import evolve, fields, frozen

from events import codec
from events.errors import Refusal
from events.model import Roll
from projections.game_fields import stored_names
from projections.game_files import FromFile
from tracker.games.from_file.formulas.numbers import to_decimal, to_plain, to_text
from tracker.games.from_file.formulas.syntax import (
    Call,
    Formula,
    FormulaValue,
    TableCell,
    names_in,
    walk,
)
from tracker.games.from_file.model import LISTS, FileOption, GameFile, OptionKind, type_option
from tracker.games.kit import WEIGHT_HELP
from tracker.inputs import options, value_types
from tracker.inputs.options import as_option
from tracker.inputs.value_types import Die, TypedRoll, ValueType
from tracker.inputs.values import listed, quoted

_ANNOTATIONS: Mapping[OptionKind, object] = {
    "number": int | None,
    "decimal": Decimal | None,
    "dice": Roll | None,
    "flag": bool | None,
    "choice": str | None,
    "list": tuple[str, ...],
    "amounts": tuple[str, ...],
}


_WEIGHT = FileOption(
    key="weight", name="weight", kind="decimal", value_type=value_types.WEIGHT, help=WEIGHT_HELP
)
"""The `--weight` of a file that has no such stat. Its formulas cannot read it."""


class Default(str):
    """A house rule's default, as opposed to the same setting made by the table."""

    __slots__ = ()


@frozen
class Given(FromFile):
    """The base of a file's classes. A field holds what was given, and never a default or preset."""

    FILE: ClassVar[GameFile]
    OPTIONS: ClassVar[Mapping[str, FileOption]]
    """By name, the option behind each field but `plus`."""


class Classes(NamedTuple):
    stats: type[Given]
    house: type[Given]
    attack: type[Given]
    repair: type[Given]


GivenT = TypeVar("GivenT", bound=Given)
_Field: TypeAlias = tuple[object, object]
"""An annotation, and the result of `option(...)`."""


def given_values(instance: Given) -> dict[str, object]:
    """The values that were given, by the name of their option."""
    held = {each.name.rstrip("_"): getattr(instance, each.name) for each in fields(type(instance))}
    return {
        name: value
        for name, value in held.items()
        if value is not None and value != () and not isinstance(value, Default)
    }


def fitting_values(instance: Given, declared: Mapping[str, FileOption]) -> dict[str, FormulaValue]:
    """The house rules that the table set, where `declared` has the rule and takes the setting."""
    found = {}
    for name, text in given_values(instance).items():
        if name in declared:
            with suppress(Refusal):
                found[name] = declared[name].read(text)
    return found


def read_stored(cls: type[GivenT], stored: Mapping[str, object]) -> GivenT:
    """Stored options, perhaps written under another file, in this class.

    An option may have changed its kind, as from dice to a number. Raises `Refusal` if the class
    lacks an option or does not take its value.
    """
    if lacking := sorted(stored.keys() - stored_names(cls)):
        cause = f"{cls.FILE.name} has no option {quoted(as_option(lacking[0]))}."
        raise Refusal(cause, "leave it out.", "invalid", field=lacking[0])
    fitted = {
        name: _fit(cls.OPTIONS[name], value) if name in cls.OPTIONS else value
        for name, value in stored.items()
    }
    return codec.structure(fitted, cls)


def _fit(option: FileOption, stored: object) -> object:
    given = codec.structure(stored, Roll) if isinstance(stored, dict) else stored
    value = option.read(given)
    if not isinstance(value, Fraction):
        return codec.unstructure(value)
    if option.kind == "dice":
        return codec.unstructure(given if isinstance(given, Roll) else Roll(int(value)))
    return codec.plain(to_decimal(value)) if option.kind == "decimal" else int(value)


def setting_text(value: object) -> str:
    """A house rule's setting, as its class and the log hold it."""
    if isinstance(value, Decimal):
        return codec.plain(value)
    return to_text(value) if isinstance(value, Fraction) else str(value)


def make_classes(file: GameFile) -> Classes:
    stats = dict(file.stats)
    if file.presets:
        preset = FileOption(
            key="preset",
            name="preset",
            kind="choice",
            value_type=value_types.choice(*file.presets, metavar="PRESET"),
            help="A row of `rules presets`. Other options win over its stats.",
            prominent=True,
        )
        stats = {"preset": preset, **stats}
    stats.setdefault("weight", _WEIGHT)
    attack, repair = file.procedures["attack"].options, file.procedures["repair"].options
    attack_fields = {name: _field(each) for name, each in attack.items()}
    if file.types:
        attack = {"type": type_option(file.types), **attack}
        plus = options.option(
            "More damage in the same hit.", value_types.typed_damage(*file.types), ()
        )
        attack_fields = {
            "type": _field(attack["type"]),
            "plus": (tuple[TypedRoll, ...], plus),
            **attack_fields,
        }
    return Classes(
        _make("Stats", file, stats, {n: _field(each, file) for n, each in stats.items()}),
        _make("House", file, file.house, {n: _house_field(each) for n, each in file.house.items()}),
        _make("AttackOptions", file, attack, attack_fields),
        _make("RepairOptions", file, repair, {n: _field(each) for n, each in repair.items()}),
    )


def _attribute(name: str) -> str:
    """The field for an option. Its trailing underscore is neither typed nor stored."""
    return f"{name}_" if keyword.iskeyword(name) or name == "self" else name


def _make(
    title: str, file: GameFile, declared: Mapping[str, FileOption], own: Mapping[str, _Field]
) -> type[Given]:
    body = {
        "__annotations__": {_attribute(name): annotation for name, (annotation, _) in own.items()},
        **{_attribute(name): field for name, (_, field) in own.items()},
        "FILE": file,
        "OPTIONS": declared,
    }
    return frozen(kw_only=True)(type(title, (Given,), body))


def _default_in_words(default: Formula) -> str:
    """Plain arithmetic is shown as it is. Of any other formula, only the options that it reads."""
    sources = [as_option(name) for name in names_in(default.tree)]
    if sources and any(isinstance(node, Call | TableCell) for node in walk(default.tree)):
        return f"Unless given, it follows from {listed(sources)}."
    return f"Default: {default.text}."


def _field(option: FileOption, stat_of: GameFile | None = None) -> _Field:
    value_type, default = option.value_type, option.default
    notes, implied = [option.help], None
    if option.dice:
        value_type = _with_die(option, stat_of)
        notes.append(f"Unless given, Wreckage rolls {option.dice}.")
    elif isinstance(default, Formula):
        notes.append(_default_in_words(default))
    elif isinstance(default, tuple):
        notes.append(f"Default: {', '.join(default) or 'none'}.")
    else:
        implied = to_plain(default) if isinstance(default, Fraction) else default
    field = options.option(
        " ".join(notes).strip(),
        value_type,
        () if option.kind in LISTS else None,
        aliases=_aliases(stat_of) if stat_of and option.name == "hp" else (),
        implied=implied,
        prominent=option.prominent,
        once=option.once,
    )
    return _ANNOTATIONS[option.kind], field


def _aliases(file: GameFile) -> tuple[str, ...]:
    """Other names for `--hp`: its label, if that is in capitals, as SP is, and names no stat."""
    name = file.hp.lower()
    return (name,) if re.fullmatch("[A-Z]+", file.hp) and name not in file.stats else ()


def _with_die(option: FileOption, stat_of: GameFile | None) -> ValueType[options.Value]:
    """The value type of an option whose default is dice.

    A stat is rolled by `add` alone, which has no object yet, and not if the preset gives it.
    """

    def notation(obj: object, preset: str = "") -> str | None:
        if stat_of and (obj is not None or option.name in stat_of.presets.get(preset, ())):
            return None
        return option.dice

    return evolve(option.value_type, die=Die(notation, ("preset",) if stat_of else ()))


def _house_field(rule: FileOption) -> _Field:
    as_text = evolve(rule.value_type, read=lambda text: setting_text(rule.value_type.read(text)))
    return str, options.option(rule.help, as_text, Default(setting_text(rule.default)))
