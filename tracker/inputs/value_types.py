"""The types of value that an option can take."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Generic, Literal, TypeAlias, TypeVar

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Roll
from projections.coins import Coins
from projections.stacks import MAX_QUANTITY
from tracker.inputs import dice, money, values

T_co = TypeVar("T_co", covariant=True)

Refers: TypeAlias = Literal[
    "object", "holder", "ship", "room", "tag", "weapon", "entry", "topic", "file"
]


@frozen
class Die:
    """A roll that the game makes unless the table gives its total. It is stored, used or not.

    `notation(obj, **inputs)` says what to roll, if anything. `inputs` are the other options that
    it depends on: an amendment that names one of them rolls again.
    """

    notation: Callable[..., str | None]
    inputs: tuple[str, ...] = ()


@frozen
class ValueType(Generic[T_co]):
    """How a value is read from text, and how help and completion show it.

    `compound` is the attrs class of a value with several parts, whose `str` is as it is typed.
    A repeatable option drops a value that it was given before, unless the values are `cumulative`.
    """

    metavar: str
    read: Callable[[str], T_co]
    choices: tuple[str, ...] = ()
    refers: Refers | None = None
    compound: type | None = None
    die: Die | None = None
    unit: str = ""
    cumulative: bool = False

    @property
    def is_text(self) -> bool:
        """Whether any words make a value, as they do a name or a note."""
        return self.read in {values.label, values.prose}


@frozen
class TypedDice:
    """Damage of one type, before it is rolled."""

    dice: dice.Dice
    type: str


@frozen
class TypedRoll:
    """Damage of one type, as it is stored."""

    roll: Roll
    type: str

    def __str__(self) -> str:
        return f"{self.roll}:{self.type}"


def whole(low: int = 0, high: int = values.LIMIT) -> ValueType[int]:
    metavar = "N" if high == values.LIMIT else f"{low}..{high}"
    return ValueType(metavar, partial(values.whole, low=low, high=high))


def measure(metavar: str, units: Mapping[str, Fraction], own: str) -> ValueType[Decimal]:
    """An amount that may be typed in any of `units`, and is kept in the unit `own`."""
    return ValueType(metavar, partial(values.measure, units=units, own=own), unit=own)


def in_coins(coins: Coins) -> ValueType[Decimal]:
    """MONEY in one game. The catalog puts it in the place of `MONEY`."""
    return ValueType("MONEY", partial(money.read, coins=coins), unit=coins.unit)


def choice(*choices: str, metavar: str = "CHOICE") -> ValueType[str]:
    """One of some words. Help lists them if they are short, and shows `metavar` if not."""
    short = len(spelled := "|".join(choices)) <= 26
    return ValueType(
        spelled if short else metavar, partial(values.choice, choices=choices), choices
    )


def die(notation: str) -> ValueType[Roll]:
    """The game's own die. A number given for it is the total of real dice."""
    low, high = dice.parse(notation).bounds()
    return ValueType(
        f"{low}..{high}",
        lambda text: Roll(values.whole(text, low, high)),
        compound=Roll,
        die=Die(lambda _obj: notation),
    )


def typed_damage(*types: str) -> ValueType[TypedDice]:
    """DAMAGE:TYPE, rolled when the entry is written: in a game's class, it is a `TypedRoll`."""

    def read(text: str) -> TypedDice:
        damage, colon, type_ = text.rpartition(":")
        if not colon:
            raise Refusal(
                f"{values.quoted(text)} is not DAMAGE:TYPE.", f"write it as in 2d6:{types[-1]}."
            )
        return TypedDice(dice.read(damage), values.choice(type_, types))

    return ValueType("DAMAGE:TYPE", read, compound=TypedRoll, cumulative=True)


def _moment(text: str) -> str:
    """A REF, which is one word. The campaign says what it means."""
    if " " in (ref := values.label(text).replace(": ", ":")):
        raise Refusal(f"{values.quoted(text)} is not a moment.", "write it as 41 or session:3.")
    return ref


FLAG = ValueType("", bool)
WHOLE = whole()
SIGNED = whole(-values.LIMIT)
NUMBER = measure("N", {}, "")
HOURS = measure("H", values.HOURS, "h")
MONEY = in_coins(Coins())
WEIGHT = measure("WEIGHT", values.POUNDS, "lb")
LABEL = ValueType("NAME", values.label)
TEXT = ValueType("TEXT", values.prose)
ENTRY = ValueType("N", lambda text: values.whole(text.strip().removeprefix("#"), 1))
ENTRY_OR_LAST = ValueType(
    "N", lambda text: "last" if values.slug(text) == "last" else ENTRY.read(text), refers="entry"
)
"""`last` is replaced by the newest standing story entry's number before a handler sees it."""
ENTRY_OR_OWN_LAST = evolve(ENTRY_OR_LAST)
"""Here the handler gets `last`, for a command that takes more than story entries."""
REF = ValueType("REF", _moment)
FILE = ValueType("FILE", str, refers="file")
QUANTITY = ValueType("N", partial(values.whole, low=1, high=MAX_QUANTITY))
TAG = ValueType("TAG", values.label, refers="tag")
OBJECT = ValueType("OBJECT", values.label, refers="object")
WHO = ValueType("WHO", values.label, refers="holder")
SHIP = ValueType("SHIP", values.label, refers="ship")
ROOM = ValueType("ROOM", values.label, refers="room")
WEAPON = ValueType("WEAPON", values.label, refers="weapon")
DAMAGE = ValueType("DAMAGE", dice.read, compound=Roll)
"""Dice that are rolled when the entry is written: in a game's class, the field is a `Roll`."""
DICE = ValueType("DICE", lambda text: dice.read(text).text)
"""Dice kept as notation, to be rolled some other time: the field is a `str`."""
