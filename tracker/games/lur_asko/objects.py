"""What an object is: its stats, its harm, its critical damage and its status."""

import re
from decimal import Decimal
from functools import cached_property
from typing import Literal, TypeAlias

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Override
from projections.ruleset import Condition, ObjectState, PassageState, Status
from projections.work import Rulebook, Trace
from tracker.inputs import values
from tracker.inputs.options import WHOLE, ValueType, measure, option, whole

RULES = Rulebook()
CRITICAL = RULES.book(
    "critical-damage",
    "A small object's critical damage is twice its weight in pounds, and at least 2. Rope and"
    " chain count as 1 lb.",
    "Critical damage is {critical}, from {weight} lb.",
)
HEAVY = RULES.book(
    "heavy-objects",
    "Weight above 100 lb counts a quarter towards critical damage.",
    "Critical damage is {critical}: of {weight} lb, all above 100 counts a quarter.",
)
ROUNDING = RULES.reading(
    "round-down",
    "Critical damage is rounded down, once, at the end.",
    "{exact} is rounded down to {critical}.",
)
GIVEN = RULES.reading(
    "given-critical",
    "The GM gives each armor range, and a barrier's critical damage. A critical damage that is"
    " given wins over weight.",
    "Critical damage is {critical}, as given.",
)
RECAST = RULES.reading(
    "changed-kind",
    "An object that changes between small object and barrier starts afresh.",
    "It is now a {kind}, so its harm is cleared.",
)

UNRESTRICTED = 126
"""The first passage size that restricts nobody. Larger sizes are stored as this one."""


@frozen
class Armor:
    low: int
    high: int

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


def _armor(text: str) -> Armor:
    ends = [values.whole(end) for end in re.split(r"(?<=[0-9])\s*[-–]", text, maxsplit=1)]
    if ends[0] > ends[-1]:
        raise Refusal(f"{values.quoted(text)} runs backwards.", "write the range as in 10-15.")
    return Armor(ends[0], ends[-1])


@frozen(kw_only=True, cache_hash=True)
class Stats:
    """An item needs --weight or --critical. A barrier (door, security-door or wall) needs
    --critical. Weights are in pounds and lengths in feet, unless they name a unit.
    """  # noqa: D205

    kind: Literal["item", "rope", "chain", "door", "security-door", "wall"] = option(
        "A small object or a barrier.", default="item"
    )
    weight: Decimal | None = option("What it weighs.", measure("WEIGHT", values.POUNDS, "lb"))
    critical: int | None = option("Its critical damage, whatever it weighs.", whole(1))
    armor: Armor | None = option(
        "Its armor range.", ValueType("N|LOW-HIGH", _armor, compound=Armor)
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
        "How thick the barrier is.", measure("LENGTH", values.METRES, "ft")
    )
    max_passage: int | None = option("The largest passage that the barrier allows.", whole(1))

    @property
    def is_barrier(self) -> bool:
        return self.kind in {"door", "security-door", "wall"}

    @property
    def counted_weight(self) -> Decimal:
        return Decimal(1) if self.kind in {"rope", "chain"} else self.weight or Decimal(0)

    @property
    def exact_limit(self) -> Decimal:
        weight = self.counted_weight
        return 2 * (weight if weight <= 100 else 100 + (weight - 100) / 4)

    @cached_property
    def limit(self) -> int:
        """Critical damage."""
        return self.critical or max(int(self.exact_limit), 2)

    @property
    def can_be_destroyed(self) -> bool:
        return not self.indestructible and self.kind != "rope"

    @property
    def mends_in_the_field(self) -> bool:
        return self.field_repair or self.kind == "rope"


@frozen
class Hole:
    """A way through a barrier. An open door's has no size of its own."""

    id: int
    size: int | None = None


@frozen
class Harm:
    damage: int = 0
    holes: tuple[Hole, ...] = ()
    detonated: bool = False
    ruled: Literal["disabled", "destroyed"] | None = None
    labor_points: int = 0
    labor_goal: int | None = None


@frozen(kw_only=True)
class House:
    partial_drive: Literal["full", "half", "none"] = option(
        "How much damage lands when the drive is inside the armor range.", default="full"
    )
    rest_mends: Literal["all", "held"] = option(
        "Whether a rest that names no holder mends every small object, or only held ones.",
        default="all",
    )


State: TypeAlias = ObjectState[Stats, Harm]


def status(stats: Stats, harm: Harm) -> Status:
    if harm.detonated or harm.ruled == "destroyed":
        return "destroyed"
    if stats.is_barrier:
        if harm.ruled or (harm.holes and stats.kind == "door"):
            return "disabled"
        return "breached" if harm.holes else "intact"
    if harm.damage >= stats.limit:
        ruined = harm.damage >= 5 * stats.limit and stats.can_be_destroyed
        return "destroyed" if ruined else "disabled"
    return "damaged" if harm.damage else "intact"


def passage(stats: Stats, hole: Hole) -> PassageState:
    own = None if stats.kind == "door" and hole.size != UNRESTRICTED else hole.size
    size = min(filter(None, (own, stats.max_passage)), default=None)
    if size is not None and size >= UNRESTRICTED:
        return PassageState(hole.id, unrestricted=True)
    return PassageState(hole.id, size)


def size_in_words(way: PassageState) -> str:
    return "unrestricted" if way.unrestricted else str(way.size or "open")


def hindrance(stats: Stats) -> int:
    """The Hindrance on a ranged attack against something this small."""
    return {0: 2, 1: 1, 2: 1}.get(stats.slots, 0) if stats.slots is not None else 0


def look(obj: State) -> Condition:
    stats, harm = obj.stats, obj.harm
    holes = harm.holes[:1] if stats.kind == "door" else harm.holes
    ways = tuple(passage(stats, hole) for hole in holes)
    is_dud = (
        stats.explosive not in {None, "gunpowder"}
        and harm.damage >= stats.limit
        and not harm.detonated
    )
    if not stats.is_barrier:
        words = "blown up" if harm.detonated else f"{harm.damage}/{stats.limit} damage"
    elif ways:
        sizes = ", ".join(map(size_in_words, ways))
        words = sizes if sizes == "open" else f"passage {sizes}"
    else:
        words = f"critical {stats.limit}"
    if harm.labor_goal:
        words += f", labor {harm.labor_points}/{harm.labor_goal}"
    return Condition(
        damage=harm.damage,
        limit=stats.limit,
        words=f"{words}, a dud" if is_dud else words,
        conditions=("dud",) if is_dud else (),
        passages=ways,
        details={
            "kind": stats.kind,
            "ranged_hindrance": hindrance(stats),
            "bearer_easing": 4 if obj.holder else 0,
            "labor_points": harm.labor_points,
            "labor_goal": harm.labor_goal,
        },
    )


def validate(old: State | None, new: State, named: frozenset[str], trace: Trace[House]) -> State:
    stats, harm = new.stats, new.harm
    if old and "holder" in named:  # a new holder carries it and cares for it in their own way
        stats = evolve(
            stats,
            carried=stats.carried if "carried" in named else None,
            upkeep=stats.upkeep if "upkeep" in named else True,
        )
    stats = _suited_to_its_kind(new.name, stats, named)
    if old and old.stats.is_barrier != stats.is_barrier:
        harm = Harm()
        trace.step(RECAST, kind="barrier" if stats.is_barrier else "small object")
    if not old or old.stats.limit != stats.limit:
        _show_critical(stats, trace)
    return evolve(new, stats=stats, harm=harm)


def _suited_to_its_kind(name: str, stats: Stats, named: frozenset[str]) -> Stats:
    """Refuse what does not fit the kind, or drop it if it is left over from another kind."""
    if stats.is_barrier:
        if stats.critical is None:
            raise Refusal(
                f"{name} is a barrier, and needs its critical damage.", "give --critical N."
            )
        misfits, suited = ("explosive", "armed"), evolve(stats, explosive=None, armed=False)
    else:
        if stats.kind == "item" and stats.weight is None and stats.critical is None:
            raise Refusal(
                f"{name} needs a weight or a critical damage.",
                "give --weight, as in --weight 5; for a barrier, --kind and --critical.",
            )
        misfits = ("thickness", "max_passage")
        suited = evolve(stats, thickness=None, max_passage=None)
    for misfit in misfits:
        if misfit in named and getattr(stats, misfit):
            sort = "small objects" if stats.is_barrier else "barriers"
            raise Refusal(
                f"--{misfit.replace('_', '-')} is for {sort}, and {name} is not one.",
                "leave it out, or give another --kind.",
            )
    if suited.armed and suited.explosive in {None, "ammunition"}:
        raise Refusal(
            f"{name} cannot be armed: only gunpowder, volatite and grenades can.",
            "give one of those as --explosive, or use --no-armed.",
        )
    return suited


def _show_critical(stats: Stats, trace: Trace[House]) -> None:
    if stats.critical:
        trace.step(GIVEN, critical=stats.limit)
        return
    weight = stats.counted_weight
    trace.step(HEAVY if weight > 100 else CRITICAL, weight=round(weight, 3), critical=stats.limit)
    if stats.exact_limit > stats.limit:
        trace.step(ROUNDING, exact=round(stats.exact_limit, 3), critical=stats.limit)


def override(obj: State, ruling: Override, trace: Trace[House]) -> Harm:
    stats, harm = obj.stats, obj.harm
    if not stats.is_barrier:
        if ruling.damage is not None:
            return Harm(ruling.damage)
        if ruling.status == "disabled":
            return Harm(stats.limit)
        return (
            Harm(5 * stats.limit)
            if stats.can_be_destroyed
            else Harm(harm.damage, ruled="destroyed")
        )
    if ruling.damage is not None:
        raise Refusal(
            f"{obj.name} is a barrier, and keeps no running total of damage.",
            "use --status, or log the hit with `attack`.",
        )
    if ruling.status == "destroyed":
        return Harm(holes=(Hole(trace.entry, UNRESTRICTED),), ruled="destroyed")
    holes = () if harm.ruled == "destroyed" else harm.holes
    if stats.kind != "wall":
        holes = holes or (Hole(trace.entry),)
    return evolve(harm, holes=holes, ruled=None if stats.kind == "door" else "disabled")
