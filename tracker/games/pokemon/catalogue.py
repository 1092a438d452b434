"""The book's substances, its equipment, and its common objects with their Break DCs."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from tracker.games.pokemon.chart import Class, Type


class Matter(NamedTuple):
    """DR and HP: for a substance the HP of a metre, and for equipment both of one tier."""

    dr: int
    hp: int
    type: Type | None
    class_: Class = "physical"


Substance: TypeAlias = Literal[
    "paper",
    "cloth",
    "rope",
    "vine",
    "webbing",
    "glass",
    "ice",
    "dirt",
    "wood",
    "plaster",
    "drywall",
    "stone",
    "brick",
    "concrete",
    "plastic",
    "iron",
    "steel",
    "energy",
    "psychic-barrier",
]
SUBSTANCES: Mapping[Substance, Matter] = {
    "paper": Matter(0, 40, "normal"),
    "cloth": Matter(0, 40, "normal"),
    "rope": Matter(0, 40, "normal"),
    "vine": Matter(0, 40, "grass"),
    "webbing": Matter(0, 40, "bug"),
    "glass": Matter(5, 20, "normal"),
    "ice": Matter(5, 60, "ice"),
    "dirt": Matter(5, 100, "ground"),
    "wood": Matter(10, 200, "grass"),
    "plaster": Matter(10, 200, "normal"),
    "drywall": Matter(10, 200, "normal"),
    "stone": Matter(15, 300, "rock"),
    "brick": Matter(15, 300, "rock"),
    "concrete": Matter(15, 300, "rock"),
    "plastic": Matter(20, 400, "normal"),
    "iron": Matter(30, 600, "steel"),
    "steel": Matter(30, 600, "steel"),
    "energy": Matter(0, 20, None, "special"),
    "psychic-barrier": Matter(15, 50, "psychic", "special"),
}

Equipment: TypeAlias = Literal[
    "weapon", "shield", "held-item", "light-armor", "greatshield", "heavy-armor"
]
EQUIPMENT: Mapping[Equipment, Matter] = {
    "weapon": Matter(10, 10, "normal"),
    "shield": Matter(10, 10, "normal"),
    "held-item": Matter(10, 10, "normal"),
    "light-armor": Matter(10, 15, "steel"),
    "greatshield": Matter(10, 15, "steel"),
    "heavy-armor": Matter(15, 20, "steel"),
}


class Sample(NamedTuple):
    """A common object. Its DR, type and class are those of its substance."""

    substance: Substance
    hp: int
    break_dc: int
    terrain: Literal["blocking"] | None = None


Preset: TypeAlias = Literal[
    "window",
    "wooden-door",
    "dirt-wall",
    "apartment-wall",
    "plastic-furniture",
    "brick-wall",
    "chains",
    "steel-door",
    "stone-wall",
    "steel-wall",
    "thick-steel-wall",
    "psychic-barrier",
]
PRESETS: Mapping[Preset, Sample] = {
    "window": Sample("glass", 2, 5),
    "wooden-door": Sample("wood", 10, 10, "blocking"),
    "dirt-wall": Sample("dirt", 100, 20, "blocking"),
    "apartment-wall": Sample("drywall", 40, 20, "blocking"),
    "plastic-furniture": Sample("plastic", 20, 23),
    "brick-wall": Sample("brick", 60, 26, "blocking"),
    "chains": Sample("steel", 30, 26),
    "steel-door": Sample("steel", 30, 26, "blocking"),
    "stone-wall": Sample("stone", 300, 36, "blocking"),
    "steel-wall": Sample("steel", 600, 42, "blocking"),
    "thick-steel-wall": Sample("steel", 1800, 54, "blocking"),
    "psychic-barrier": Sample("psychic-barrier", 25, 18, "blocking"),
}
