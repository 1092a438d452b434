"""Options, described once and free of click.

A game declares a field with `option(...)`. From that come the command-line option, its twins in
`set` and `amend`, an import column, completions and a line of the reference.
"""

from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import partial
from types import UnionType
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin

import attrs
from attrs import frozen

from events import codec
from events.errors import BadUsage, Refusal
from events.model import Roll
from projections.ruleset import AnyObjectState
from tracker.inputs import dice, values

Refers: TypeAlias = Literal["object", "holder", "ship"]
Scope: TypeAlias = Literal["event", "game", "command"]


@frozen
class Die:
    """A roll that the game makes unless the table gives its total. It is stored, used or not.

    `notation(options, obj)` says what to roll, if anything. An amendment that names one of
    `inputs` rolls it afresh.
    """

    notation: Callable[[Mapping[str, Any], AnyObjectState | None], str | None]
    inputs: tuple[str, ...] = ()


@frozen
class ValueType:
    """How a sort of value is read. `compound` is its attrs class, whose `str` is as typed."""

    metavar: str
    read: Callable[[str], Any]
    choices: tuple[str, ...] = ()
    refers: Refers | None = None
    compound: type | None = None
    die: Die | None = None
    unit: str = ""


def whole(low: int = 0, high: int = values.LIMIT) -> ValueType:
    metavar = "N" if high == values.LIMIT else f"{low}..{high}"
    return ValueType(metavar, partial(values.whole, low=low, high=high))


def measure(metavar: str, units: Mapping[str, Fraction], own: str) -> ValueType:
    return ValueType(metavar, partial(values.measure, units=units, own=own), unit=own)


def choice(*choices: str, metavar: str = "CHOICE") -> ValueType:
    short = len(spelled := "|".join(choices)) <= 26
    return ValueType(
        spelled if short else metavar, partial(values.choice, choices=choices), choices
    )


def die(notation: str) -> ValueType:
    """The game's own die. A number given for it is the total of real dice."""
    low, high = dice.parse(notation).bounds()
    return ValueType(
        f"{low}..{high}",
        lambda text: Roll(values.whole(text, low, high)),
        compound=Roll,
        die=Die(lambda _options, _obj: notation),
    )


FLAG = ValueType("", bool)
WHOLE = whole()
SIGNED = whole(-values.LIMIT)
NUMBER = measure("N", {}, "")
HOURS = measure("H", values.HOURS, "h")
MONEY = ValueType("MONEY", values.money)
LABEL = ValueType("NAME", values.label)
TEXT = ValueType("TEXT", values.prose)
DAMAGE = ValueType("DAMAGE", dice.parse, compound=Roll)
"""Dice that are rolled when the entry is written: the field's type is `Roll`."""
DICE = ValueType("DICE", lambda text: dice.parse(text).text)
"""Dice kept as notation, to be rolled some other time: the field's type is `str`."""


@frozen
class Option:
    """One argument or option of a command.

    `name` is its keyword in Python, and `spelling` how it is typed. `many` options repeat.
    `refers` says which of the campaign's names it takes, if any.
    """

    name: str
    help: str
    _kind: ValueType = attrs.field(repr=False)
    default: Any = None
    argument: bool = False
    required: bool = False
    many: bool = False
    aliases: tuple[str, ...] = ()
    _scope: Scope = attrs.field(default="event", repr=False)

    @property
    def spelling(self) -> str:
        return self.name.upper() if self.argument else f"--{self.name.replace('_', '-')}"

    @property
    def flag(self) -> bool:
        return self._kind is FLAG

    @property
    def metavar(self) -> str:
        return self._kind.metavar

    @property
    def choices(self) -> tuple[str, ...]:
        return self._kind.choices

    @property
    def refers(self) -> Refers | None:
        return self._kind.refers


# What follows is the inner face of an option, kept off the class because the class is public.


def kind_of(described: Option) -> ValueType:
    return described._kind  # noqa: SLF001


def scope_of(described: Option) -> Scope:
    """Where the value goes: into the event, under its `game` key, or to the command alone."""
    return described._scope  # noqa: SLF001


def read(described: Option, value: object) -> Any:
    """A value as a program or a person gave it, checked and converted."""
    if described.flag:
        if not isinstance(value, bool):
            raise BadUsage(f"{described.spelling} is a flag.", "pass True or False.")
        return value
    try:
        if not described.many:
            return kind_of(described).read(_as_text(value))
        several = value if isinstance(value, list | tuple) else [value]
        return tuple(dict.fromkeys(kind_of(described).read(_as_text(each)) for each in several))
    except Refusal as refusal:
        raise Refusal(f"{described.spelling}: {refusal.error}", refusal.hint) from None


def checked(name: str, kind: ValueType, value: object) -> Any:
    """`read`, for a value that belongs to no described command."""
    return read(Option(name, "", kind, argument=True), value)


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        raise Refusal(f"A {type(value).__name__} will not do.", "pass text or a number.")
    number = Decimal(repr(value) if isinstance(value, float) else value)
    return f"{number:f}" if number.is_finite() and abs(number.adjusted()) < 40 else f"{number:.3}"


def show(described: Option, stored: Any) -> str:
    """A stored value, as a person would type it."""
    if isinstance(stored, list):
        return ", ".join(show(described, each) for each in stored) or "none"
    if isinstance(stored, bool):
        return "yes" if stored else "no"
    if isinstance(stored, dict) and (compound := kind_of(described).compound):
        return str(codec.structure(stored, compound))
    return "none" if stored is None else f"{stored} {kind_of(described).unit}".rstrip()


def damage_rolls(given: Any) -> Iterator[tuple[str, Roll]]:
    """The options of a game's class that were given as DAMAGE, by name."""
    for each in attrs.fields(type(given)):
        roll = getattr(given, each.name)
        if isinstance(roll, Roll) and each.metadata["kind"].read is DAMAGE.read:
            yield each.name, roll


def option(
    help_text: str,
    kind: ValueType | None = None,
    default: Any = None,
    *,
    required: bool = False,
    argument: bool = False,
    aliases: tuple[str, ...] = (),
) -> Any:
    """Declare a field of a game's class. A `bool` or a `Literal` needs no `kind`.

    A field that is a tuple repeats. A `required` field has no default; one whose kind is a die is
    required in the stored entry, and rolled if the table leaves it out.
    """
    metadata = {"help": help_text, "kind": kind, "argument": argument, "aliases": aliases}
    return attrs.field(default=attrs.NOTHING if required else default, metadata=metadata)


def describe(cls: type[Any]) -> tuple[Option, ...]:
    """The options of one of a game's classes."""
    return tuple(map(_described, attrs.fields(cls)))


def _described(field: "attrs.Attribute[Any]") -> Option:
    annotation: Any = field.type
    many = get_origin(annotation) is tuple
    if many or get_origin(annotation) in {Union, UnionType}:
        annotation = get_args(annotation)[0]
    name, metadata = field.name.rstrip("_"), field.metadata
    kind = metadata["kind"] or (
        FLAG if annotation is bool else choice(*get_args(annotation), metavar=name.upper())
    )
    no_default = field.default is attrs.NOTHING
    return Option(
        name,
        metadata["help"],
        kind,
        default=None if no_default else field.default,
        argument=metadata["argument"],
        required=no_default and kind.die is None,
        many=many,
        aliases=metadata["aliases"],
        scope="game",
    )
