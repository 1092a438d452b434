"""The type chart, and what steps of effectiveness do to damage."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

Type: TypeAlias = Literal[
    "normal",
    "fire",
    "water",
    "electric",
    "grass",
    "ice",
    "fighting",
    "poison",
    "ground",
    "flying",
    "psychic",
    "bug",
    "rock",
    "ghost",
    "dragon",
    "dark",
    "steel",
    "fairy",
]
AttackType: TypeAlias = Literal[Type, "typeless"]
Class: TypeAlias = Literal["physical", "special"]


class Matchups(NamedTuple):
    """The types that are weak to one attacking type, that resist it, and that are immune."""

    weak: tuple[Type, ...]
    resist: tuple[Type, ...]
    immune: tuple[Type, ...] = ()


CHART: Mapping[Type, Matchups] = {
    "normal": Matchups((), ("rock", "steel"), ("ghost",)),
    "fire": Matchups(("grass", "ice", "bug", "steel"), ("fire", "water", "rock", "dragon")),
    "water": Matchups(("fire", "ground", "rock"), ("water", "grass", "dragon")),
    "electric": Matchups(("water", "flying"), ("electric", "grass", "dragon"), ("ground",)),
    "grass": Matchups(
        ("water", "ground", "rock"), ("fire", "grass", "poison", "flying", "bug", "dragon", "steel")
    ),
    "ice": Matchups(("grass", "ground", "flying", "dragon"), ("fire", "water", "ice", "steel")),
    "fighting": Matchups(
        ("normal", "ice", "rock", "dark", "steel"),
        ("poison", "flying", "psychic", "bug", "fairy"),
        ("ghost",),
    ),
    "poison": Matchups(("grass", "fairy"), ("poison", "ground", "rock", "ghost"), ("steel",)),
    "ground": Matchups(
        ("fire", "electric", "poison", "rock", "steel"), ("grass", "bug"), ("flying",)
    ),
    "flying": Matchups(("grass", "fighting", "bug"), ("electric", "rock", "steel")),
    "psychic": Matchups(("fighting", "poison"), ("psychic", "steel"), ("dark",)),
    "bug": Matchups(
        ("grass", "psychic", "dark"),
        ("fire", "fighting", "poison", "flying", "ghost", "steel", "fairy"),
    ),
    "rock": Matchups(("fire", "ice", "flying", "bug"), ("fighting", "ground", "steel")),
    "ghost": Matchups(("psychic", "ghost"), ("dark",), ("normal",)),
    "dragon": Matchups(("dragon",), ("steel",), ("fairy",)),
    "dark": Matchups(("psychic", "ghost"), ("fighting", "dark", "fairy")),
    "steel": Matchups(("ice", "rock", "fairy"), ("fire", "water", "electric", "steel")),
    "fairy": Matchups(("fighting", "dragon", "dark"), ("fire", "poison", "steel")),
}

MULTIPLIERS = {
    -2: Decimal("0.25"),
    -1: Decimal("0.5"),
    0: Decimal(1),
    1: Decimal("1.5"),
    2: Decimal(2),
    3: Decimal(3),
}


def type_steps(attack: Type, defence: tuple[Type, ...]) -> int | None:
    """The steps that an object's types give an attack, or `None` if one of them is immune."""
    weak, resist, immune = CHART[attack]
    if any(each in immune for each in defence):
        return None
    return sum((each in weak) - (each in resist) for each in defence)


def multiplier(steps: int) -> Decimal:
    return MULTIPLIERS[min(max(steps, min(MULTIPLIERS)), max(MULTIPLIERS))]


def format_types(types: tuple[Type, ...]) -> str:
    return "/".join(types).title()
