"""The book's figures: damage types, materials, sizes and gravity."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from tracker.inputs import values

DamageType: TypeAlias = Literal[
    "ballistic", "energy", "heat", "toxic", "shock", "chill", "nerve", "radiation", "void"
]
ShieldType: TypeAlias = Literal[DamageType, "universal"]
IGNORES_DT: frozenset[DamageType] = frozenset({"energy", "radiation"})

LENGTHS = {
    **dict.fromkeys(("u", "unit", "units"), Fraction(1)),
    "nu": Fraction(1, 100),
    **values.METRES,
}


class MaterialStats(NamedTuple):
    dt: int
    condition_per_nano_unit: int


Material: TypeAlias = Literal["pseudophlex", "solid", "plastic", "porous", "fibrous"]
MATERIALS: Mapping[Material, MaterialStats] = {
    "pseudophlex": MaterialStats(30, 20),
    "solid": MaterialStats(20, 20),
    "plastic": MaterialStats(10, 10),
    "porous": MaterialStats(5, 20),
    "fibrous": MaterialStats(0, 20),
}
NO_MATERIAL = MaterialStats(0, 20)
"""An object whose material is not given."""

MICRO_UNDER = Decimal("0.5")
SIZES_UP_TO = {"small": 1, "medium": 2, "large": 8, "mega": 45, "giga": 125}

Gravity: TypeAlias = Literal["low", "regular", "strong"]
UNITS_PER_DIE: Mapping[Gravity, int] = {"low": 4, "regular": 2, "strong": 1}
SHORTEST_FALL = 2


def size_category(units: Decimal) -> str:
    if units < MICRO_UNDER:
        return "micro"
    return next((name for name, most in SIZES_UP_TO.items() if units <= most), "tera")


def falling_dice(units: Decimal, gravity: Gravity) -> int:
    """How many d10 a fall deals."""
    return int(units // UNITS_PER_DIE[gravity]) if units >= SHORTEST_FALL else 0
