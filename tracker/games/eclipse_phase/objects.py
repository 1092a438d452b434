"""An object's stats, harm and status, and the rules for `add`, `set` and `override`."""

from collections.abc import Mapping
from decimal import Decimal
from functools import cached_property
from typing import Literal, TypeAlias

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Override
from projections.ruleset import Condition, MissingStats, ObjectState, PassageState, Status, Trace
from tracker.games.eclipse_phase.presets import PRESETS, Armor, ObjectKind, Preset, Profile
from tracker.games.kit import WEIGHT_HELP, Rulebook, clear_outdated, plural
from tracker.inputs import values
from tracker.inputs.options import option
from tracker.inputs.value_types import WEIGHT, ValueType, whole

RULES = Rulebook()
_SCORES_TEMPLATE = (
    "It is a {kind}, with armor {armor}, Destruction Rating {rating} and {threshold}."
)
SCORES = RULES.book(
    "scores",
    "An object has armor against energy and against kinetic damage, a Destruction Rating and a"
    " Wound Threshold.",
    _SCORES_TEMPLATE,
)
PRESET = RULES.reading(
    "presets",
    "A preset is a row of the book's samples, at its minimum. We take the console for a device,"
    " the stack, furniture and tree for plain objects, and the rest for structures. None is"
    " flammable unless the GM says so.",
    _SCORES_TEMPLATE,
)
OVERRIDE_KEEPS_WOUNDS = RULES.reading(
    "override-keeps-wounds",
    "An override of the damage leaves the wounds, unless it is to 0.",
    "It still has {wounds}.",
)

HOLE_SIZE = Decimal("0.5")
"""Metres across."""
MODIFIER_PER_WOUND = -10
WOUND_EFFECTS: Mapping[ObjectKind, str] = {
    "object": "breaks off a part or impairs it, as the GM likes",
    "device": f"gives {MODIFIER_PER_WOUND} on tests that use it",
    "sensitive": "disables it",
    "structure": f"is a hole {HOLE_SIZE} m across",
}

_NO_PRESET = Profile(Armor(0, 0), 1, 0, "object")
REPLACES = {"preset": Profile._fields}
"""A new preset replaces the armor, rating, Wound Threshold and kind that were given before."""


def _read_armor(text: str) -> Armor:
    energy, slash, kinetic = text.partition("/")
    if not slash:
        raise Refusal(
            f"{values.quoted(text)} is not a pair of armor values.",
            "write energy, then kinetic, as in 4/8.",
        )
    return Armor(values.whole(energy), values.whole(kinetic))


def _read_threshold(text: str) -> int:
    return 0 if values.slug(text) == "none" else values.whole(text)


@frozen(kw_only=True)
class Stats:
    """Give --preset, or --rating and --kind; other options win over the preset's figures. Add each
    part of a large structure as an object of its own, all with the same --part-of.
    """  # noqa: D205

    preset: Preset | None = option("One of the book's samples.", prominent=True)
    kind: ObjectKind | None = option("What a wound does to it: see `rules kinds`.", prominent=True)
    armor: Armor | None = option(
        "Its armor; 0/0 unless given.",
        ValueType("ENERGY/KINETIC", _read_armor, compound=Armor),
        prominent=True,
    )
    rating: int | None = option("Its Destruction Rating.", whole(1), prominent=True)
    wound_threshold: int | None = option(
        "Its Wound Threshold; without one it takes no wounds.",
        ValueType("N|none", _read_threshold),
        prominent=True,
    )
    flammable: bool = option("Energy damage may set it on fire.", default=False)
    weight: Decimal | None = option(WEIGHT_HELP, WEIGHT)

    @cached_property
    def profile(self) -> Profile:
        """The stats in effect: those that were given, and the preset's for the rest."""
        base = PRESETS[self.preset] if self.preset else _NO_PRESET
        return Profile(
            self.armor or base.armor,
            self.rating or base.rating,
            base.wound_threshold if self.wound_threshold is None else self.wound_threshold,
            self.kind or base.kind,
        )


@frozen
class Wounding:
    """The wounds from one hit. `id` is the number of its entry."""

    id: int
    wounds: int


@frozen
class Harm:
    damage: int = 0
    woundings: tuple[Wounding, ...] = ()
    destroyed_in: int | None = None
    """The entry in which the damage reached the Destruction Rating."""
    ruled_disabled: bool = False
    """An override disabled it."""

    @property
    def wounds(self) -> int:
        return sum(each.wounds for each in self.woundings)


@frozen(kw_only=True)
class House:
    rounding: Literal["up", "down"] = option(
        "Which way halved armor and halved damage are rounded.", default="up"
    )


State: TypeAlias = ObjectState[Stats, Harm]


def status(stats: Stats, harm: Harm) -> Status:
    kind = stats.profile.kind
    if harm.destroyed_in:
        return "destroyed"
    if harm.ruled_disabled or (harm.woundings and kind == "sensitive"):
        return "disabled"
    if harm.woundings and kind == "structure":
        return "breached"
    return "damaged" if harm.damage else "intact"


def update_destroyed(stats: Stats, harm: Harm, entry: int) -> Harm:
    """Set `destroyed_in` if the damage reaches the Destruction Rating, and clear it if not."""
    destroyed = harm.damage >= stats.profile.rating
    return evolve(harm, destroyed_in=(harm.destroyed_in or entry) if destroyed else None)


def wound_modifier(stats: Stats, harm: Harm) -> int:
    """The modifier that its wounds give to tests that use it."""
    return MODIFIER_PER_WOUND * harm.wounds if stats.profile.kind in {"device", "sensitive"} else 0


def _passages(stats: Stats, harm: Harm) -> tuple[PassageState, ...]:
    if stats.profile.kind != "structure":
        return ()
    if harm.destroyed_in:
        return (PassageState(harm.destroyed_in, unrestricted=True),)
    return tuple(PassageState(each.id, HOLE_SIZE, each.wounds) for each in harm.woundings)


def condition(obj: State) -> Condition:
    stats, harm, profile = obj.stats, obj.harm, obj.stats.profile
    words = f"{harm.damage}/{profile.rating} damage"
    if harm.woundings and not harm.destroyed_in:
        words += f", {plural(harm.wounds, 'wound')}"
        if wound_modifier(stats, harm) and obj.status != "disabled":
            words += f", {wound_modifier(stats, harm)} to use"
    return Condition(
        damage=harm.damage,
        limit=profile.rating,
        words=words,
        passages=_passages(stats, harm),
        details={
            "kind": profile.kind,
            "armor_energy": profile.armor.energy,
            "armor_kinetic": profile.armor.kinetic,
            "wound_threshold": profile.wound_threshold or None,
            "wounds": harm.wounds,
            "modifier": wound_modifier(stats, harm),
        },
    )


def validate(old: State | None, new: State, named: frozenset[str], trace: Trace[House]) -> State:
    stats = clear_outdated(new.stats, named, REPLACES)
    if not stats.preset and not (stats.rating and stats.kind):
        raise MissingStats(
            f"{new.name} needs a preset, or a Destruction Rating and a kind.",
            "give --preset (`rules presets` lists them), or --rating N and --kind.",
            "--rating N" if stats.kind else f"--rating {stats.rating or 'N'} --kind KIND",
            field="kind" if stats.rating else "rating",
        )
    if not old or old.stats.profile != stats.profile:
        armor, rating, threshold, kind = stats.profile
        trace.step(
            PRESET if stats.preset else SCORES,
            armor=armor,
            rating=rating,
            threshold=f"Wound Threshold {threshold}" if threshold else "no Wound Threshold",
            kind={"object": "plain object", "sensitive": "sensitive device"}.get(kind, kind),
        )
    return evolve(new, stats=stats, harm=update_destroyed(stats, new.harm, trace.entry))


def override(obj: State, event: Override, trace: Trace[House]) -> Harm:
    harm, rating = obj.harm, obj.stats.profile.rating
    if event.damage == 0:
        return Harm()
    if event.status == "disabled":
        harm = evolve(harm, damage=min(harm.damage, rating - 1), ruled_disabled=True)
    else:
        harm = evolve(harm, damage=event.damage or rating, ruled_disabled=False)
    if event.damage and harm.woundings:
        trace.step(OVERRIDE_KEEPS_WOUNDS, wounds=plural(harm.wounds, "wound"))
    return update_destroyed(obj.stats, harm, trace.entry)
