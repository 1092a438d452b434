"""An object's stats: its substance, equipment or preset, and the HP and DR that follow."""

from decimal import Decimal
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from attrs import evolve, frozen

from events.errors import Refusal
from projections.ruleset import MissingStats
from tracker.games.kit import WEIGHT_HELP, clear_outdated
from tracker.games.pokemon.catalogue import (
    EQUIPMENT,
    PRESETS,
    SUBSTANCES,
    BaseStats,
    Equipment,
    Preset,
    Substance,
)
from tracker.games.pokemon.chart import Class, Type
from tracker.inputs import values
from tracker.inputs.options import option
from tracker.inputs.value_types import WEIGHT, WHOLE, measure, whole

Terrain: TypeAlias = Literal["blocking", "rough"]
LENGTH = measure("LENGTH", values.METRES, "m")

_NO_BASIS = BaseStats(0, 0, "normal")

_DERIVED = ("hp", "dr", "class_", "break_dc")
_REPLACED_BY_SET = {
    "substance": ("equipment", "tier", "preset", *_DERIVED),
    "equipment": ("substance", "thickness", "preset", *_DERIVED),
    "preset": ("substance", "thickness", "equipment", "tier", *_DERIVED),
    "thickness": ("hp",),
    "tier": ("hp", "dr"),
}
"""For each basis, the stats that `set` clears. An existing object keeps its types and terrain."""
REPLACES = _REPLACED_BY_SET | {
    "substance": (*_REPLACED_BY_SET["substance"], "type_"),
    "equipment": (*_REPLACED_BY_SET["equipment"], "type_"),
    "preset": (*_REPLACED_BY_SET["preset"], "type_", "terrain"),
}
"""The same for `add --like`. A new object also takes its type and terrain from the new basis."""


class Profile(NamedTuple):
    """The stats that the rules use: those that were given, and derived ones for the rest."""

    hp: int
    dr: int
    types: tuple[Type, ...]
    class_: Class
    break_dc: int | None
    terrain: Terrain | None


@frozen(kw_only=True)
class Stats:
    """Give one of: --substance and --thickness; --equipment and --tier; --preset; or --hp. Figures
    that you give win over theirs. Measure thickness at the thinnest point, in metres unless it
    names a unit. A rope has no set HP, and so no preset; its Break DC is 5 to 20.
    """  # noqa: D205

    substance: Substance | None = option("What it is made of.", prominent=True)
    thickness: Decimal | None = option("How thick the substance is.", LENGTH, prominent=True)
    equipment: Equipment | None = option("What sort of equipment it is.", prominent=True)
    tier: int | None = option("The equipment's tier.", whole(1), prominent=True)
    preset: Preset | None = option("One of the book's common objects.", prominent=True)
    hp: int | None = option("Its full HP.", whole(1), prominent=True)
    dr: int | None = option("Its DR.", WHOLE, prominent=True)
    type_: tuple[Type, ...] = option("Its type; give it twice for two.", default=())
    class_: Class | None = option("Its class; it resists the other one.")
    break_dc: int | None = option("The DC to break it by force.", WHOLE)
    hardened: bool = option("Double HP and DR, and add 3 to the Break DC.", default=False)
    weakened: bool = option("Halve HP and DR, and take 3 off the Break DC.", default=False)
    terrain: Terrain | None = option("The terrain that it makes.")
    weight_class: int | None = option("Its Weight Class.", whole(1))
    weight: Decimal | None = option(WEIGHT_HELP, WEIGHT)

    @property
    def made_of(self) -> Substance | None:
        return PRESETS[self.preset].substance if self.preset else self.substance

    @property
    def base(self) -> BaseStats:
        if self.made_of:
            return SUBSTANCES[self.made_of]
        return EQUIPMENT[self.equipment] if self.equipment else _NO_BASIS

    def _harden_or_weaken(self, amount: int | Decimal) -> int:
        """HP or DR, doubled if hardened or halved if weakened, and then rounded down."""
        return int(amount * 2 if self.hardened else Decimal(amount) / (2 if self.weakened else 1))

    @cached_property
    def profile(self) -> Profile:
        base, preset = self.base, PRESETS[self.preset] if self.preset else None
        hp = preset.hp if preset else base.hp * (self.tier or self.thickness or 0)
        dr = base.dr * (self.tier or 1) if self.dr is None else self.dr
        break_dc = preset.break_dc if preset and self.break_dc is None else self.break_dc
        return Profile(
            hp=max(self._harden_or_weaken(self.hp or hp), 1),
            dr=self._harden_or_weaken(dr),
            types=self.type_ or ((base.type,) if base.type else ()),
            class_=self.class_ or base.class_,
            break_dc=None if break_dc is None else break_dc + 3 * (self.hardened - self.weakened),
            terrain=self.terrain or (preset.terrain if preset else None),
        )

    def section_hp(self, thickness: Decimal, panel: Substance | None) -> int:
        """The full HP of a section this thick. A panel is neither hardened nor weakened."""
        if panel:
            hp = int(SUBSTANCES[panel].hp * thickness)
        else:
            hp = self._harden_or_weaken(self.base.hp * thickness)
        return min(max(hp, 1), self.profile.hp)


def stats_after_set(old: Stats, new: Stats, named: frozenset[str]) -> Stats:
    """The stats after a `set`, without those that its options replace."""
    new = clear_outdated(new, named, _REPLACED_BY_SET)
    if new.hardened and new.weakened:
        new = evolve(new, hardened="hardened" in named, weakened="weakened" in named)
    if old.preset and not new.preset and "terrain" not in named:  # keep the preset's terrain
        new = evolve(new, terrain=old.profile.terrain)
    return new


def check_stats(name: str, stats: Stats) -> None:
    """Refuse stats that contradict each other, or that leave something out."""
    bases = [f"--{each}" for each in ("substance", "equipment", "preset") if getattr(stats, each)]
    if len(bases) > 1:
        raise Refusal(
            f"{name} cannot have {values.listed(bases)} at once.",
            "keep one; in an amendment, --unset the other.",
            "invalid",
        )
    if stats.thickness is not None and not stats.substance:
        raise MissingStats(
            f"{name} has a thickness but no substance.",
            "give --substance, or no --thickness.",
            "--substance SUBSTANCE",
            field="substance",
        )
    if bool(stats.tier) != bool(stats.equipment):
        raise MissingStats(
            "--equipment and --tier go together.",
            "give both, as in --equipment weapon --tier 1.",
            "--tier N" if stats.equipment else "--equipment EQUIPMENT",
            field="tier" if stats.equipment else "equipment",
        )
    if not (stats.hp or stats.preset or stats.equipment or stats.thickness is not None):
        raise MissingStats(
            f"Nothing gives {name} its HP.",
            "give --substance and --thickness, --equipment and --tier, --preset, or --hp.",
            "--thickness LENGTH" if stats.substance else "--hp N",
            field="thickness" if stats.substance else "hp",
        )
    if stats.hardened and stats.weakened:
        raise Refusal(
            f"{name} cannot be both hardened and weakened.", "give one of the two.", "invalid"
        )
    if not stats.profile.types:
        raise MissingStats(
            f"{name} is pure energy, and needs a type.",
            "give one, as in --type fire.",
            "--type TYPE",
            field="type",
        )
    if len(stats.profile.types) > 2:
        raise Refusal(
            f"{name} has more than two types.", "give --type once or twice.", field="type"
        )
