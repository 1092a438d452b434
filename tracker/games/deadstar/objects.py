"""An object's stats, harm and status, and the rules for `add`, `set` and `override`."""

from collections.abc import Mapping
from decimal import Decimal
from functools import cached_property
from typing import Literal, TypeAlias, cast, get_args

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Override
from projections.ruleset import Condition, MissingStats, ObjectState, Status, Trace
from tracker.games.deadstar.physics import (
    LENGTHS,
    MATERIALS,
    NO_MATERIAL,
    DamageType,
    Material,
    MaterialStats,
    ShieldType,
    size_category,
)
from tracker.games.kit import WEIGHT_HELP, Rulebook, clear_outdated
from tracker.inputs import values
from tracker.inputs.options import option
from tracker.inputs.value_types import DICE, WEIGHT, WHOLE, ValueType, choice, measure, whole

RULES = Rulebook()
MATERIAL = RULES.book(
    "materials",
    "An object's material gives its Damage Threshold. It has 20 Condition for each nano unit of"
    " thickness, or 10 if it is plastic.",
    "It has {numbers}.",
)
NANO_UNITS = RULES.reading(
    "nano-units",
    "We take a nano unit for 1 cm, and round Condition down, to at least 1.",
    "It is {thickness} NU thick, at {rate} Condition for each NU.",
)
DURABLE = RULES.book(
    "durable",
    "Nothing shreds the thresholds of a durable object.",
    "It is durable, and keeps its {threshold}.",
)

_DAMAGE_TYPE = choice(*get_args(DamageType), metavar="TYPE")
REPLACES = {"material": ("dt",), "thickness": ("condition",)}
"""A new material replaces a DT that was given before, and a new thickness a Condition."""


@frozen
class Shield:
    type: ShieldType
    points: int

    def __str__(self) -> str:
        return f"{self.type}={self.points}"


def _read_shield(text: str) -> Shield:
    against, equals, points = text.partition("=")
    if not equals:
        raise Refusal(
            f"{values.quoted(text)} is not a type and a number.",
            "write it as in ballistic=5 or universal=3.",
        )
    chosen = cast("ShieldType", values.choice(against, get_args(ShieldType)))
    return Shield(chosen, values.whole(points))


@frozen(kw_only=True)
class Stats:
    """Give --material and --thickness, or --condition and --dt, which win over them. Thickness is
    in nano units (1 cm each) and size in units, unless they name another measure.
    """  # noqa: D205

    material: Material | None = option("What it is made of.", prominent=True)
    thickness: Decimal | None = option(
        "How thick it is.", measure("NU", LENGTHS, "nu"), prominent=True
    )
    condition: int | None = option("Its full Condition.", whole(1), prominent=True)
    dt: int | None = option("Its Damage Threshold.", WHOLE, prominent=True)
    shield: tuple[Shield, ...] = option(
        "Its Shield Threshold for a damage type, or a universal one.",
        ValueType("TYPE=N", _read_shield, compound=Shield),
        (),
        prominent=True,
    )
    resist: tuple[DamageType, ...] = option("It takes half of this damage.", _DAMAGE_TYPE, ())
    vulnerable: tuple[DamageType, ...] = option("It takes double of this damage.", _DAMAGE_TYPE, ())
    immune: tuple[DamageType, ...] = option("It takes none of this damage.", _DAMAGE_TYPE, ())
    durable: bool = option("Its thresholds are never shredded.", default=False)
    volatile: bool = option("It goes haywire at 0 Condition.", default=False)
    drone: bool = option("It is a drone, and takes double shock damage.", default=False)
    vehicle: bool = option("Once its shields are empty, they need a repair.", default=False)
    weapon_damage: str | None = option("What it deals when it busts or goes haywire.", DICE)
    size: Decimal | None = option("The units that it takes up.", measure("UNITS", LENGTHS, "units"))
    weight: Decimal | None = option(WEIGHT_HELP, WEIGHT)

    @property
    def material_stats(self) -> MaterialStats:
        return MATERIALS[self.material] if self.material else NO_MATERIAL

    @cached_property
    def full_condition(self) -> int:
        by_thickness = int((self.thickness or 0) * self.material_stats.condition_per_nano_unit)
        return self.condition or max(by_thickness, 1)

    @property
    def full_dt(self) -> int:
        return self.material_stats.dt if self.dt is None else self.dt


@frozen
class Harm:
    """What is missing: `damage` from Condition, `shredded` from DT and `spent` from the shields."""

    damage: int = 0
    shredded: int = 0
    spent: tuple[Shield, ...] = ()
    shields_inoperable: bool = False
    """All its shields have failed together."""
    failed_shields: tuple[ShieldType, ...] = ()
    """The shields that have failed one by one, under the house rule `shields-fail`."""
    burned: bool = False
    bricked: bool = False
    ruled_destroyed: bool = False
    """An override destroyed it. Damage alone never does."""
    needs_breather: bool = False
    """It was damaged after the last Breather."""

    def has_failed(self, shield: ShieldType) -> bool:
        return self.shields_inoperable or shield in self.failed_shields

    @property
    def any_shield_failed(self) -> bool:
        return self.shields_inoperable or bool(self.failed_shields)


@frozen(kw_only=True)
class House:
    multipliers: Literal["before-dt", "after-dt"] = option(
        "Whether shock on a drone, vulnerability and resistance count before DT or after it.",
        default="before-dt",
    )
    shields_fail: Literal["together", "each"] = option(
        "Whether a vehicle's shields fail when all types are empty, or each type by itself.",
        default="together",
    )


State: TypeAlias = ObjectState[Stats, Harm]


def condition_left(stats: Stats, harm: Harm) -> int:
    return stats.full_condition - harm.damage


def dt_left(stats: Stats, harm: Harm) -> int:
    return stats.full_dt - harm.shredded


def shields_left(stats: Stats, harm: Harm) -> dict[ShieldType, int]:
    """Each Shield Threshold as it is now."""
    spent = {each.type: each.points for each in harm.spent}
    return {
        each.type: 0
        if harm.has_failed(each.type)
        else max(each.points - spent.get(each.type, 0), 0)
        for each in stats.shield
    }


def shields_spent(stats: Stats, left: Mapping[ShieldType, int]) -> tuple[Shield, ...]:
    """What the shields have lost, given what they have left."""
    lost = (Shield(each.type, each.points - left[each.type]) for each in stats.shield)
    return tuple(each for each in lost if each.points)


def is_malfunctioning(stats: Stats, harm: Harm) -> bool:
    return 0 < 2 * condition_left(stats, harm) <= stats.full_condition


def is_inoperable(stats: Stats, harm: Harm) -> bool:
    return harm.bricked or not condition_left(stats, harm)


def status(stats: Stats, harm: Harm) -> Status:
    if harm.ruled_destroyed:
        return "destroyed"
    if is_inoperable(stats, harm):
        return "disabled"
    return "damaged" if harm.damage or harm.shredded or harm.any_shield_failed else "intact"


def condition(obj: State) -> Condition:
    stats, harm = obj.stats, obj.harm
    conditions = {
        "malfunction": is_malfunctioning(stats, harm),
        "inoperable": is_inoperable(stats, harm),
        "bricked": harm.bricked,
        "shredded": harm.shredded > 0,
        "shield-inoperable": harm.any_shield_failed,
        "burned": harm.burned,
    }
    left = shields_left(stats, harm)
    words = [f"Condition {condition_left(stats, harm)}/{stats.full_condition}"]
    if worst := next((c for c in ("bricked", "inoperable", "malfunction") if conditions[c]), None):
        words.append(worst)
    if harm.shredded:
        words.append(f"DT {dt_left(stats, harm)}/{stats.full_dt}")
    if harm.shields_inoperable:
        words.append("shields inoperable")
    elif stats.shield:
        words.append(f"ST {sum(left.values())}/{sum(each.points for each in stats.shield)}")
    if not harm.shields_inoperable:
        words += [f"{shield} shield inoperable" for shield in harm.failed_shields]
    if harm.burned:
        words.append("burned")
    return Condition(
        damage=harm.damage,
        limit=stats.full_condition,
        words=", ".join(words),
        conditions=tuple(name for name, applies in conditions.items() if applies),
        details={
            "condition": condition_left(stats, harm),
            "dt": dt_left(stats, harm),
            "shields": left,
            "size": None if stats.size is None else size_category(stats.size),
        },
    )


def _numbers(stats: Stats) -> str:
    shields = (f"{each.type} shield {each.points}" for each in stats.shield)
    return values.listed([f"Condition {stats.full_condition}", f"DT {stats.full_dt}", *shields])


def validate(old: State | None, new: State, named: frozenset[str], trace: Trace[House]) -> State:
    stats, harm = clear_outdated(new.stats, named, REPLACES), new.harm
    if stats.condition is None and stats.thickness is None:
        raise MissingStats(
            f"{new.name} needs a thickness or a Condition.",
            "give --material and --thickness, as in --material solid --thickness 1;"
            " or --condition N.",
            "--thickness NU" if stats.material else "--condition N",
            field="thickness" if stats.material else "condition",
        )
    if len({each.type for each in stats.shield}) < len(stats.shield):
        raise Refusal(
            f"{new.name} has two shields of one type.",
            "add them up, and give each type once.",
            "invalid",
            field="shield",
        )
    full = stats.full_condition
    if not old or _numbers(old.stats) != _numbers(stats):
        if stats.condition is None:
            trace.step(
                NANO_UNITS,
                thickness=stats.thickness,
                rate=stats.material_stats.condition_per_nano_unit,
            )
        trace.step(MATERIAL, numbers=_numbers(stats))
    harm = evolve(
        harm,
        damage=full if harm.ruled_destroyed else min(harm.damage, full),
        shredded=min(harm.shredded, stats.full_dt),
        spent=shields_spent(stats, shields_left(stats, harm)),
        shields_inoperable=harm.shields_inoperable and bool(stats.shield),
        failed_shields=tuple(s.type for s in stats.shield if s.type in harm.failed_shields),
    )
    return evolve(new, stats=stats, harm=harm)


def override(obj: State, event: Override, trace: Trace[House]) -> Harm:
    harm, full = obj.harm, obj.stats.full_condition
    damage = full if event.damage is None else event.damage
    if damage > full:
        trace.warn(f"{obj.name} has only {full} Condition to lose.")
    return evolve(
        harm,
        damage=min(damage, full),
        ruled_destroyed=event.status == "destroyed",
        needs_breather=harm.needs_breather or damage > harm.damage,
    )
