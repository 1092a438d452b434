"""What an object is: its stats, its damage and wounds, and its status."""

from decimal import Decimal
from functools import cached_property
from typing import Literal, TypeAlias

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Override
from projections.ruleset import Condition, ObjectState, PassageState, Status
from projections.work import Rulebook, Trace
from tracker.games.eclipse_phase.presets import PRESETS, Armor, Preset, Profile, Sort
from tracker.games.kit import plural, rebased
from tracker.inputs import values
from tracker.inputs.options import ValueType, option, whole

RULES = Rulebook()
_SCORES = "Armor {armor}, Destruction Rating {rating}, {threshold}; kind: {kind}."
SCORES = RULES.book(
    "scores",
    "An object has armor against energy and against kinetic damage, a Destruction Rating and a"
    " Wound Threshold.",
    _SCORES,
)
SAMPLE = RULES.reading(
    "presets",
    "A preset is a row of the book's samples, at its minimum. We take the console for a device,"
    " the stack, furniture and tree for plain objects, and the rest for structures.",
    _SCORES,
)
RULED_WOUNDS = RULES.reading(
    "override-keeps-wounds",
    "An override of the damage leaves the wounds, unless it is to 0.",
    "It still has {wounds}.",
)

HOLE_SIZE = Decimal("0.5")
"""Metres across."""
WOUND_MODIFIER = -10

_BARE = Profile(Armor(0, 0), 1, 0, "object")
_PRESET_REPLACES = {"preset": Profile._fields}


def _armor(text: str) -> Armor:
    energy, slash, kinetic = text.partition("/")
    if not slash:
        raise Refusal(
            f"{values.quoted(text)} is not a pair of armor values.",
            "write energy, then kinetic, as in 4/8.",
        )
    return Armor(values.whole(energy), values.whole(kinetic))


def _threshold(text: str) -> int:
    return 0 if values.slug(text) == "none" else values.whole(text)


@frozen(kw_only=True, cache_hash=True)
class Stats:
    """Give --preset, or --rating and --kind; other options win over the preset's figures. Add each
    part of a large structure as an object of its own, all with the same --part-of.
    """  # noqa: D205

    preset: Preset | None = option("One of the book's samples.")
    kind: Sort | None = option("What a wound does to it: see `wreck rules kinds`.")
    armor: Armor | None = option(
        "Its armor; 0/0 unless given.", ValueType("ENERGY/KINETIC", _armor, compound=Armor)
    )
    rating: int | None = option("Its Destruction Rating.", whole(1))
    wound_threshold: int | None = option(
        "Its Wound Threshold; without one it takes no wounds.", ValueType("N|none", _threshold)
    )
    flammable: bool = option("Energy damage may set it on fire.", default=False)

    @cached_property
    def profile(self) -> Profile:
        """The preset's figures, with those that were given on top."""
        base = PRESETS[self.preset] if self.preset else _BARE
        return Profile(
            self.armor or base.armor,
            self.rating or base.rating,
            base.wound_threshold if self.wound_threshold is None else self.wound_threshold,
            self.kind or base.kind,
        )


@frozen
class Wounding:
    """The wounds from one hit, whose entry is the id."""

    id: int
    wounds: int


@frozen
class Harm:
    damage: int = 0
    woundings: tuple[Wounding, ...] = ()
    destroyed_in: int | None = None
    """The entry in which the damage reached the Destruction Rating."""
    ruled_disabled: bool = False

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


def settled(stats: Stats, harm: Harm, entry: int) -> Harm:
    """Harm that is held against the Destruction Rating, after an entry changed either."""
    destroyed = harm.damage >= stats.profile.rating
    return evolve(harm, destroyed_in=(harm.destroyed_in or entry) if destroyed else None)


def modifier(stats: Stats, harm: Harm) -> int:
    """What its wounds take off tests that use it."""
    return WOUND_MODIFIER * harm.wounds if stats.profile.kind in {"device", "sensitive"} else 0


def _passages(stats: Stats, harm: Harm) -> tuple[PassageState, ...]:
    if stats.profile.kind != "structure":
        return ()
    if harm.destroyed_in:
        return (PassageState(harm.destroyed_in, unrestricted=True),)
    return tuple(PassageState(each.id, HOLE_SIZE, each.wounds) for each in harm.woundings)


def look(obj: State) -> Condition:
    stats, harm, profile = obj.stats, obj.harm, obj.stats.profile
    words = f"{harm.damage}/{profile.rating} damage"
    if harm.woundings and not harm.destroyed_in:
        words += f", {plural(harm.wounds, 'wound')}"
        if modifier(stats, harm) and obj.status != "disabled":
            words += f", {modifier(stats, harm)}"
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
            "modifier": modifier(stats, harm),
        },
    )


def validate(old: State | None, new: State, named: frozenset[str], trace: Trace[House]) -> State:
    stats = rebased(new.stats, named, _PRESET_REPLACES)
    if not stats.preset and not (stats.rating and stats.kind):
        raise Refusal(
            f"{new.name} needs a preset, or a Destruction Rating and a kind.",
            "give --preset (`wreck rules presets` lists them), or --rating N and --kind.",
        )
    if not old or old.stats.profile != stats.profile:
        armor, rating, threshold, kind = stats.profile
        trace.step(
            SAMPLE if stats.preset else SCORES,
            armor=armor,
            rating=rating,
            threshold=f"Wound Threshold {threshold}" if threshold else "no wounds",
            kind=kind,
        )
    return evolve(new, stats=stats, harm=settled(stats, new.harm, trace.entry))


def override(obj: State, ruling: Override, trace: Trace[House]) -> Harm:
    harm, rating = obj.harm, obj.stats.profile.rating
    if ruling.damage == 0:
        return Harm()
    if ruling.status == "disabled":
        harm = evolve(harm, damage=min(harm.damage, rating - 1), ruled_disabled=True)
    else:
        harm = evolve(harm, damage=ruling.damage or rating, ruled_disabled=False)
    if ruling.damage and harm.woundings:
        trace.step(RULED_WOUNDS, wounds=plural(harm.wounds, "wound"))
    return settled(obj.stats, harm, trace.entry)
