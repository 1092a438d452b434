"""The book's sample objects and structures."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from attrs import frozen

ObjectKind: TypeAlias = Literal["object", "device", "sensitive", "structure"]
Preset: TypeAlias = Literal[
    "airlock-standard",
    "airlock-service",
    "cortical-stack",
    "dome-inflated",
    "dome-structural",
    "door-polymer",
    "door-metallic-foam",
    "electronics-console",
    "furniture",
    "hull-light",
    "hull-standard",
    "hull-heavy",
    "tree",
    "wall-aerogel",
    "wall-concrete",
    "wall-metal",
    "wall-reinforced",
    "window-aerogel",
    "window-aluminum",
]


@frozen
class Armor:
    energy: int
    kinetic: int

    def __str__(self) -> str:
        return f"{self.energy}/{self.kinetic}"


class Profile(NamedTuple):
    """The stats that the rules use. An object with a Wound Threshold of 0 takes no wounds."""

    armor: Armor
    rating: int
    wound_threshold: int
    kind: ObjectKind


PRESETS: Mapping[Preset, Profile] = {
    "airlock-standard": Profile(Armor(25, 15), 150, 15, "structure"),
    "airlock-service": Profile(Armor(25, 20), 300, 30, "structure"),
    "cortical-stack": Profile(Armor(20, 20), 40, 0, "object"),
    "dome-inflated": Profile(Armor(10, 20), 60, 6, "structure"),
    "dome-structural": Profile(Armor(30, 40), 100, 10, "structure"),
    "door-polymer": Profile(Armor(4, 8), 60, 6, "structure"),
    "door-metallic-foam": Profile(Armor(25, 20), 100, 10, "structure"),
    "electronics-console": Profile(Armor(6, 4), 80, 8, "device"),
    "furniture": Profile(Armor(4, 6), 50, 5, "object"),
    "hull-light": Profile(Armor(70, 50), 500, 50, "structure"),
    "hull-standard": Profile(Armor(80, 60), 750, 75, "structure"),
    "hull-heavy": Profile(Armor(100, 100), 1500, 150, "structure"),
    "tree": Profile(Armor(6, 8), 80, 8, "object"),
    "wall-aerogel": Profile(Armor(10, 5), 150, 15, "structure"),
    "wall-concrete": Profile(Armor(6, 10), 200, 20, "structure"),
    "wall-metal": Profile(Armor(25, 15), 300, 30, "structure"),
    "wall-reinforced": Profile(Armor(40, 30), 500, 50, "structure"),
    "window-aerogel": Profile(Armor(7, 5), 50, 5, "structure"),
    "window-aluminum": Profile(Armor(10, 15), 100, 10, "structure"),
}
