"""Options, each declared once as an attrs field and free of click.

From a field made with `option(...)` come the command-line option, the same option in `set` and
`amend`, an import column, completions and a line of the reference.
"""

import io
import os
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from types import UnionType
from typing import Any, Literal, TypeAlias, TypeVar, Union, get_args, get_origin

import attrs
from attrs import field, frozen

from events import codec
from events.errors import BadUsage, Code, Refusal, in_field
from events.model import REFERENCE, Reference, Roll
from projections.coins import rounded
from tracker.inputs.dice import Dice
from tracker.inputs.value_types import (
    DAMAGE,
    FLAG,
    MONEY,
    Refers,
    TypedDice,
    TypedRoll,
    ValueType,
    choice,
)

T = TypeVar("T")

Value: TypeAlias = (
    bool | int | str | Decimal | Dice | Roll | io.IOBase | attrs.AttrsInstance | tuple["Value", ...]
)
"""An option's value once it has been read. The attrs classes are a game's own, such as an armor."""

Scope: TypeAlias = Literal["event", "game", "command"]
"""Where a value goes: into the event, under the event's `game` key, or to the command alone."""

_DECLARATION = "option"
_SHORT_FLAGS = {"by": "-b", "with": "-w", "note": "-n", "output": "-o"}


def as_option(name: str) -> str:
    """A Python keyword, or a name from a game file, as it is typed on a line: `--to-hit`."""
    return f"--{name.replace('_', '-')}"


@frozen(kw_only=True)
class Option:
    """One argument or option of a command.

    `name` is its keyword in Python, and `spelling` how it is typed. `many` options repeat. A form
    shows the `prominent` ones first, and `shared` ones belong to every command of their kind.
    `refers` says which of the campaign's names it takes, if any. If it is `file`, it takes one of
    its `choices`, a binary stream or an `os.PathLike`.
    """

    name: str
    help: str
    default: Any
    argument: bool
    required: bool
    many: bool
    aliases: tuple[str, ...]
    flag: bool
    metavar: str
    choices: tuple[str, ...]
    refers: Refers | None
    prominent: bool
    shared: bool

    @property
    def spelling(self) -> str:
        return self.name.upper() if self.argument else self.flags[0]

    @cached_property
    def flags(self) -> Sequence[str]:
        """Each way to name it on a line, the usual one first. An argument can be named too."""
        names = (self.name, *self.aliases)
        short = (_SHORT_FLAGS[name] for name in names if name in _SHORT_FLAGS)
        return [*map(as_option, names), *short]


@frozen(kw_only=True)
class OptionSpec(Option):
    """An option, with the parts that are not public: how its value is read, and where it goes."""

    value_type: ValueType[Value] = field(repr=False)
    scope: Scope = field(repr=False)
    owner: type = field(repr=False)
    """The class that it is a field of."""
    attribute: str = field(repr=False)
    """The name of that field, which ends in `_` if `name` is a Python keyword or taken."""
    preposition: str | None = field(repr=False)
    may_end_line: bool = field(repr=False)
    once: bool = field(repr=False)

    def read(self, value: object) -> Value:
        """Check and convert a value that a program or a person gave."""
        with in_field(self.name):
            if self.flag:
                if not isinstance(value, bool):
                    raise BadUsage(f"{self.spelling} is a flag.", "pass True or False.")
                return value
            if self.refers == "file" and isinstance(value, io.IOBase):
                return value
            if self.refers == "file" and isinstance(value, os.PathLike):
                value = os.fspath(value)
            if not self.many:
                return checked(self.spelling, self.value_type, value)
            several = value if isinstance(value, list | tuple) else [value]
            read = (checked(self.spelling, self.value_type, each) for each in several)
            return tuple(read if self.value_type.cumulative else dict.fromkeys(read))

    def show(self, stored: object) -> str:
        """A stored value, as a person would type it."""
        if self.metavar == MONEY.metavar and isinstance(stored, str):
            stored = codec.plain(rounded(Decimal(stored)))
        return show(stored, self.value_type.compound, self.value_type.unit)


def show(stored: object, compound: type | None = None, unit: str = "") -> str:
    """A stored value, as a person would type it. `compound` and `unit` are its value type's.

    A game file's value needs neither, so it can be shown even where its option is unknown.
    """
    if isinstance(stored, list):
        return ", ".join(show(each, compound, unit) for each in stored) or "none"
    if isinstance(stored, bool):
        return "yes" if stored else "no"
    if isinstance(stored, dict):
        cls: type = compound or (TypedRoll if "type" in stored else Roll)
        return str(codec.structure(stored, cls))
    return "none" if stored is None else f"{stored} {unit}".rstrip()


def checked(spelling: str, value_type: ValueType[T], value: object) -> T:
    """Read text or a number. A refusal begins with `spelling`, to say which value is wrong."""
    try:
        return value_type.read(_as_text(value))
    except Refusal as refusal:
        code: Code = "limit" if refusal.code == "limit" else "invalid"
        cause = f"{spelling}: {refusal.error}"
        raise Refusal(cause, refusal.hint, code, candidates=refusal.candidates) from None


def dice_in(value: Value) -> list[Dice]:
    """All the dice in a value that was read, in the order in which `rolled` meets them."""
    match value:
        case Dice():
            return [value]
        case TypedDice():
            return [value.dice]
        case tuple():
            return [dice for each in value for dice in dice_in(each)]
        case _:
            return []


def rolled(value: Value, roll: Callable[[Dice], Roll]) -> Value:
    """A value that was read, with a roll in place of all the dice in it."""
    match value:
        case Dice():
            return roll(value)
        case TypedDice():
            return TypedRoll(roll(value.dice), value.type)
        case tuple():
            return tuple(rolled(each, roll) for each in value)
        case _:
            return value


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        raise Refusal(f"A {type(value).__name__} will not do.", "pass text or a number.")
    number = Decimal(repr(value) if isinstance(value, float) else value)
    return f"{number:f}" if number.is_finite() and abs(number.adjusted()) < 40 else f"{number:.3}"


@frozen(kw_only=True)
class _Declaration:
    help: str
    value_type: ValueType[Value] | None
    argument: bool
    aliases: tuple[str, ...]
    stored: bool
    implied: object
    prominent: bool
    preposition: str | None
    may_end_line: bool
    once: bool


def option(  # noqa: PLR0913 - all but three are optional keywords
    help_text: str,
    value_type: ValueType[Value] | None = None,
    default: object = None,
    *,
    required: bool = False,
    argument: bool = False,
    aliases: tuple[str, ...] = (),
    stored: bool = True,
    ref: bool = False,
    implied: object = None,
    prominent: bool = False,
    preposition: str | None = None,
    may_end_line: bool = False,
    once: bool = False,
) -> Any:
    """Declare a field that a user gives. A `bool` or a `Literal` needs no `value_type`.

    A field that is a tuple repeats. A `required` field has no default; if its type has a `die`, it
    is required in the stored entry, and rolled when the table leaves it out. A field that is not
    `stored`, such as `--dry-run`, is no part of the event. A `ref` holds an entry's number.
    `implied` is the default that help shows for a field that stays `None` until it is given.

    An argument and a required option are always `prominent`. On a line, an argument may follow its
    `preposition`, and a bare number at the end may have been meant for an option that
    `may_end_line`. An option that holds `once`, such as an attack roll, is not repeated by `again`.
    """
    declaration = _Declaration(
        help=help_text,
        value_type=value_type,
        argument=argument,
        aliases=aliases,
        stored=stored,
        implied=implied,
        prominent=prominent or argument or required,
        preposition=preposition,
        may_end_line=may_end_line,
        once=once,
    )
    metadata = {_DECLARATION: declaration, **({REFERENCE: Reference()} if ref else {})}
    return field(default=attrs.NOTHING if required else default, metadata=metadata)


def describe(cls: type, scope: Scope = "game") -> tuple[OptionSpec, ...]:
    """The options that an attrs class declares itself or inherits, in the order of its fields."""
    declared = (each for each in attrs.fields(cls) if _DECLARATION in each.metadata)
    return tuple(_spec(cls, each, scope) for each in declared)


def _spec(owner: type, attribute: "attrs.Attribute[object]", scope: Scope) -> OptionSpec:
    annotation: object = attribute.type
    many = get_origin(annotation) is tuple
    if many or get_origin(annotation) in {Union, UnionType}:
        annotation = get_args(annotation)[0]
    name = attribute.name.rstrip("_")
    declared: _Declaration = attribute.metadata[_DECLARATION]
    value_type = declared.value_type or (
        FLAG if annotation is bool else choice(*get_args(annotation), metavar=name.upper())
    )
    no_default = attribute.default is attrs.NOTHING
    return OptionSpec(
        name=name,
        help=declared.help,
        default=declared.implied if no_default or attribute.default is None else attribute.default,
        argument=declared.argument,
        required=no_default and value_type.die is None,
        many=many,
        aliases=declared.aliases,
        flag=value_type is FLAG,
        metavar=value_type.metavar,
        choices=value_type.choices,
        refers=value_type.refers,
        prominent=declared.prominent and value_type.die is None,
        shared=scope != "game" and attribute.name not in owner.__annotations__,
        value_type=value_type,
        owner=owner,
        scope=scope if declared.stored else "command",
        attribute=attribute.name,
        preposition=declared.preposition,
        may_end_line=declared.may_end_line,
        once=declared.once or value_type.die is not None,
    )


def typed_rolls(options: attrs.AttrsInstance) -> Iterator[tuple[str, tuple[TypedRoll, ...]]]:
    """The fields of a game's options that were given as DAMAGE:TYPE, by name."""
    for each in attrs.fields(type(options)):
        rolls = getattr(options, each.name)
        if isinstance(rolls, tuple) and rolls and isinstance(rolls[0], TypedRoll):
            yield each.name.rstrip("_"), rolls


def damage_rolls(options: attrs.AttrsInstance) -> Iterator[tuple[str, Roll]]:
    """The fields of a game's options that were given as DAMAGE, by name."""
    for each in attrs.fields(type(options)):
        roll = getattr(options, each.name)
        if isinstance(roll, Roll) and each.metadata[_DECLARATION].value_type.read is DAMAGE.read:
            yield each.name.rstrip("_"), roll
