"""The book's substances, its equipment, and its common objects with their Break DCs."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from tracker.games.pokemon.chart import Class, Type


class BaseStats(NamedTuple):
    """What a substance or equipment gives. A substance's HP is per metre of thickness.

    Equipment's HP and DR are both per tier. Without a `type`, the GM must give one.
    """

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
SUBSTANCES: Mapping[Substance, BaseStats] = {
    "paper": BaseStats(0, 40, "normal"),
    "cloth": BaseStats(0, 40, "normal"),
    "rope": BaseStats(0, 40, "normal"),
    "vine": BaseStats(0, 40, "grass"),
    "webbing": BaseStats(0, 40, "bug"),
    "glass": BaseStats(5, 20, "normal"),
    "ice": BaseStats(5, 60, "ice"),
    "dirt": BaseStats(5, 100, "ground"),
    "wood": BaseStats(10, 200, "grass"),
    "plaster": BaseStats(10, 200, "normal"),
    "drywall": BaseStats(10, 200, "normal"),
    "stone": BaseStats(15, 300, "rock"),
    "brick": BaseStats(15, 300, "rock"),
    "concrete": BaseStats(15, 300, "rock"),
    "plastic": BaseStats(20, 400, "normal"),
    "iron": BaseStats(30, 600, "steel"),
    "steel": BaseStats(30, 600, "steel"),
    "energy": BaseStats(0, 20, None, "special"),
    "psychic-barrier": BaseStats(15, 50, "psychic", "special"),
}

Equipment: TypeAlias = Literal[
    "weapon", "shield", "held-item", "light-armor", "greatshield", "heavy-armor"
]
EQUIPMENT: Mapping[Equipment, BaseStats] = {
    "weapon": BaseStats(10, 10, "normal"),
    "shield": BaseStats(10, 10, "normal"),
    "held-item": BaseStats(10, 10, "normal"),
    "light-armor": BaseStats(10, 15, "steel"),
    "greatshield": BaseStats(10, 15, "steel"),
    "heavy-armor": BaseStats(15, 20, "steel"),
}


class PresetStats(NamedTuple):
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
PRESETS: Mapping[Preset, PresetStats] = {
    "window": PresetStats("glass", 2, 5),
    "wooden-door": PresetStats("wood", 10, 10, "blocking"),
    "dirt-wall": PresetStats("dirt", 100, 20, "blocking"),
    "apartment-wall": PresetStats("drywall", 40, 20, "blocking"),
    "plastic-furniture": PresetStats("plastic", 20, 23),
    "brick-wall": PresetStats("brick", 60, 26, "blocking"),
    "chains": PresetStats("steel", 30, 26),
    "steel-door": PresetStats("steel", 30, 26, "blocking"),
    "stone-wall": PresetStats("stone", 300, 36, "blocking"),
    "steel-wall": PresetStats("steel", 600, 42, "blocking"),
    "thick-steel-wall": PresetStats("steel", 1800, 54, "blocking"),
    "psychic-barrier": PresetStats("psychic-barrier", 25, 18, "blocking"),
}
