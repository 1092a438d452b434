"""An object's stats: what it is made from, and the figures that follow from that."""

from decimal import Decimal
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from attrs import evolve, frozen

from events.errors import Refusal
from tracker.games.kit import rebased
from tracker.games.pokemon.catalogue import (
    EQUIPMENT,
    PRESETS,
    SUBSTANCES,
    Equipment,
    Matter,
    Preset,
    Substance,
)
from tracker.games.pokemon.chart import Class, Type
from tracker.inputs import values
from tracker.inputs.options import WHOLE, measure, option, whole

Terrain: TypeAlias = Literal["blocking", "rough"]
LENGTH = measure("LENGTH", values.METRES, "m")

_PLAIN = Matter(0, 0, "normal")
_FIGURES = ("hp", "dr", "class_", "break_dc")
_REPLACES = {
    "substance": ("equipment", "tier", "preset", *_FIGURES),
    "equipment": ("substance", "thickness", "preset", *_FIGURES),
    "preset": ("substance", "thickness", "equipment", "tier", *_FIGURES),
    "thickness": ("hp",),
    "tier": ("hp", "dr"),
}


class Profile(NamedTuple):
    """All that the rules ask of an object."""

    hp: int
    dr: int
    types: tuple[Type, ...]
    class_: Class
    break_dc: int | None
    terrain: Terrain | None


@frozen(kw_only=True, cache_hash=True)
class Stats:
    """Give one of: --substance and --thickness; --equipment and --tier; --preset; or --hp. Figures
    that you give win over theirs. Measure thickness at the thinnest point, in metres unless it
    names a unit. A rope's Break DC is 5 to 20.
    """  # noqa: D205

    substance: Substance | None = option("What it is made of.")
    thickness: Decimal | None = option("How thick the substance is.", LENGTH)
    equipment: Equipment | None = option("What sort of equipment it is.")
    tier: int | None = option("The equipment's tier.", whole(1))
    preset: Preset | None = option("One of the book's common objects.")
    hp: int | None = option("Its full HP.", whole(1))
    dr: int | None = option("Its DR.", WHOLE)
    type_: tuple[Type, ...] = option("Its type; give it twice for two.", default=())
    class_: Class | None = option("It resists attacks of the other class.")
    break_dc: int | None = option("The DC to break it by force.", WHOLE)
    hardened: bool = option("Double HP and DR, and add 3 to the Break DC.", default=False)
    weakened: bool = option("Halve HP and DR, and take 3 off the Break DC.", default=False)
    terrain: Terrain | None = option("The terrain that it makes.")
    weight_class: int | None = option("Its Weight Class.", whole(1))

    @property
    def made_of(self) -> Substance | None:
        return PRESETS[self.preset].substance if self.preset else self.substance

    @property
    def matter(self) -> Matter:
        if self.made_of:
            return SUBSTANCES[self.made_of]
        return EQUIPMENT[self.equipment] if self.equipment else _PLAIN

    def _tempered(self, figure: int | Decimal) -> int:
        """HP or DR, hardened or weakened, and only then rounded down."""
        return int(figure * 2 if self.hardened else Decimal(figure) / (2 if self.weakened else 1))

    @cached_property
    def profile(self) -> Profile:
        matter, sample = self.matter, PRESETS[self.preset] if self.preset else None
        hp = sample.hp if sample else matter.hp * (self.tier or self.thickness or 0)
        dr = matter.dr * (self.tier or 1) if self.dr is None else self.dr
        break_dc = sample.break_dc if sample and self.break_dc is None else self.break_dc
        return Profile(
            hp=max(self._tempered(self.hp or hp), 1),
            dr=self._tempered(dr),
            types=self.type_ or ((matter.type,) if matter.type else ()),
            class_=self.class_ or matter.class_,
            break_dc=None if break_dc is None else break_dc + 3 * (self.hardened - self.weakened),
            terrain=self.terrain or (sample.terrain if sample else None),
        )

    def section_hp(self, thickness: Decimal) -> int:
        """The full HP of a section this thick."""
        return min(max(self._tempered(self.matter.hp * thickness), 1), self.profile.hp)


def revised(old: Stats, new: Stats, named: frozenset[str]) -> Stats:
    """Stats after a `set`, rid of what its options put out of date."""
    new = rebased(new, named, _REPLACES)
    if new.hardened and new.weakened:
        new = evolve(new, hardened="hardened" in named, weakened="weakened" in named)
    if old.preset and not new.preset and "terrain" not in named:  # a wall stays where it stood
        new = evolve(new, terrain=old.profile.terrain)
    return new


def check(name: str, stats: Stats) -> None:
    """Refuse stats that contradict each other, or that leave something out."""
    bases = [f"--{each}" for each in ("substance", "equipment", "preset") if getattr(stats, each)]
    if len(bases) > 1:
        raise Refusal(
            f"{name} cannot have {values.listed(bases)} at once.",
            "keep one; in an amendment, --unset the other.",
        )
    if stats.thickness is not None and not stats.substance:
        raise Refusal(
            f"{name} has a thickness but no substance.", "give --substance, or no --thickness."
        )
    if bool(stats.tier) != bool(stats.equipment):
        raise Refusal(
            "--equipment and --tier go together.", "give both, as in --equipment weapon --tier 1."
        )
    if not (stats.hp or stats.preset or stats.equipment or stats.thickness is not None):
        raise Refusal(
            f"Nothing gives {name} its HP.",
            "give --substance and --thickness, --equipment and --tier, --preset, or --hp.",
        )
    if stats.hardened and stats.weakened:
        raise Refusal(f"{name} cannot be both hardened and weakened.", "give one of the two.")
    if not stats.profile.types:
        raise Refusal(f"{name} is pure energy, and needs a type.", "give one, as in --type fire.")
    if len(stats.profile.types) > 2:
        raise Refusal(f"{name} has more than two types.", "give --type once or twice.")
