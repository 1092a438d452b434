"""An object's stats, and the critical damage that follows from them."""

import re
from decimal import Decimal
from functools import cached_property
from typing import Literal

from attrs import evolve, frozen

from events.errors import Refusal
from projections.ruleset import MissingStats
from tracker.inputs import values
from tracker.inputs.options import as_option, option
from tracker.inputs.value_types import WEIGHT, WHOLE, ValueType, measure, whole


@frozen
class Armor:
    low: int
    high: int

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


def _read_armor(text: str) -> Armor:
    ends = [values.whole(end) for end in re.split(r"(?<=[0-9])\s*[-–]", text, maxsplit=1)]
    if ends[0] > ends[-1]:
        raise Refusal(f"{values.quoted(text)} runs backwards.", "write the range as in 10-15.")
    return Armor(ends[0], ends[-1])


@frozen(kw_only=True)
class Stats:
    """An item needs --weight or --critical. A barrier (door, security-door or wall) needs
    --critical. Weights are in pounds and lengths in feet, unless they name a unit.
    """  # noqa: D205

    kind: Literal["item", "rope", "chain", "door", "security-door", "wall"] = option(
        "A small object or a barrier.", default="item", prominent=True
    )
    weight: Decimal | None = option("What it weighs.", WEIGHT, prominent=True)
    critical: int | None = option(
        "Its critical damage, whatever it weighs.", whole(1), prominent=True
    )
    armor: Armor | None = option(
        "Its armor range.", ValueType("N|LOW-HIGH", _read_armor, compound=Armor), prominent=True
    )
    slots: int | None = option("The carry slots that it takes.", WHOLE)
    worn_slots: int | None = option("The slots that it takes when worn.", WHOLE)
    carried: Literal["one-hand", "two-hands", "stowed", "worn"] | None = option(
        "How its holder carries it; stowed unless given."
    )
    attachment: bool = option("An armor attachment: a target even when worn.", default=False)
    restraint: bool = option("A restraint: a target even when worn.", default=False)
    explosive: Literal["gunpowder", "volatite", "grenade", "ammunition"] | None = option(
        "What sort of explosive it is."
    )
    armed: bool = option("It is set to go off on impact.", default=False)
    field_repair: bool = option("It can be mended in the field, as rope can.", default=False)
    indestructible: bool = option("Damage never destroys it, as with rope.", default=False)
    upkeep: bool = option(
        "Someone mends it in a rest; not so for scenery or an enemy's gear.", default=True
    )
    thickness: Decimal | None = option(
        "How thick the barrier is.", measure("LENGTH", values.METRES, "ft"), prominent=True
    )
    max_passage: int | None = option("The largest passage that the barrier allows.", whole(1))

    @property
    def is_barrier(self) -> bool:
        return self.kind in {"door", "security-door", "wall"}

    @property
    def counted_weight(self) -> Decimal:
        """The weight in pounds that counts towards critical damage."""
        return Decimal(1) if self.kind in {"rope", "chain"} else self.weight or Decimal(0)

    @property
    def exact_critical(self) -> Decimal:
        """The critical damage that its weight gives, before rounding."""
        weight = self.counted_weight
        return 2 * (weight if weight <= 100 else 100 + (weight - 100) / 4)

    @cached_property
    def critical_damage(self) -> int:
        """As given, or else from its weight."""
        return self.critical or max(int(self.exact_critical), 2)

    @property
    def can_be_destroyed(self) -> bool:
        return not self.indestructible and self.kind != "rope"

    @property
    def is_field_repairable(self) -> bool:
        return self.field_repair or self.kind == "rope"


def hindrance(stats: Stats) -> int:
    """The Hindrance on a ranged attack against something this small."""
    return {0: 2, 1: 1, 2: 1}.get(stats.slots, 0) if stats.slots is not None else 0


def fit_to_kind(name: str, stats: Stats, named: frozenset[str]) -> Stats:
    """Refuse named stats that do not apply to the kind, and clear those left from another kind."""
    if stats.is_barrier:
        if stats.critical is None:
            raise MissingStats(
                f"{name} is a barrier, and needs its critical damage.",
                "give --critical N.",
                "--critical N",
                field="critical",
            )
        inapplicable, fitted = ("explosive", "armed"), evolve(stats, explosive=None, armed=False)
    else:
        if stats.kind == "item" and stats.weight is None and stats.critical is None:
            raise MissingStats(
                f"{name} needs a weight or a critical damage.",
                "give --weight, as in --weight 5; for a barrier, --kind and --critical.",
                "--weight POUNDS",
                field="weight",
            )
        inapplicable = ("thickness", "max_passage")
        fitted = evolve(stats, thickness=None, max_passage=None)
    for stat in inapplicable:
        if stat in named and getattr(stats, stat):
            meant_for = "small objects" if stats.is_barrier else "barriers"
            raise Refusal(
                f"{as_option(stat)} is for {meant_for}, and {name} is not one.",
                "leave it out, or give another --kind.",
                "invalid",
                field=stat,
            )
    if fitted.armed and fitted.explosive in {None, "ammunition"}:
        raise Refusal(
            f"{name} cannot be armed: only gunpowder, volatite and grenades can.",
            "give one of those as --explosive, or use --no-armed.",
            field="armed",
        )
    return fitted
