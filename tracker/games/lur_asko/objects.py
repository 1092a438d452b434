"""An object's harm, status and passages, and the rules for `add`, `set` and `override`."""

from typing import Literal, TypeAlias

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Override
from projections.ruleset import Condition, ObjectState, PassageState, Status, Trace
from tracker.games.kit import Rulebook
from tracker.games.lur_asko.stats import Stats, fit_to_kind, hindrance
from tracker.inputs.options import option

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
GIVEN_CRITICAL = RULES.reading(
    "given-critical",
    "The GM gives each armor range, and a barrier's critical damage. A critical damage that is"
    " given wins over weight.",
    "The GM puts its critical damage at {critical}.",
).untold
CHANGED_KIND = RULES.reading(
    "changed-kind",
    "An object that changes between small object and barrier starts afresh.",
    "It is now a {kind}, so its harm is cleared.",
)

UNRESTRICTED = 126
"""The first passage size that restricts nobody. Larger sizes are stored as this one."""


@frozen
class Hole:
    """A hole in a barrier, or an open door, which has no size. `id` is the entry that made it."""

    id: int
    size: int | None = None


@frozen
class Harm:
    damage: int = 0
    holes: tuple[Hole, ...] = ()
    detonated: bool = False
    ruled: Literal["disabled", "destroyed"] | None = None
    """The status that an override gave it, where its damage and holes cannot express that."""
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
    if harm.damage >= stats.critical_damage:
        is_destroyed = harm.damage >= 5 * stats.critical_damage and stats.can_be_destroyed
        return "destroyed" if is_destroyed else "disabled"
    return "damaged" if harm.damage else "intact"


def is_dud(stats: Stats, harm: Harm) -> bool:
    """Whether it is an explosive, other than gunpowder, that critical damage has spoiled."""
    can_be_dud = stats.explosive not in {None, "gunpowder"}
    return can_be_dud and harm.damage >= stats.critical_damage and not harm.detonated


def passage_through(stats: Stats, hole: Hole) -> PassageState:
    """The passage that a hole gives, which is at most the barrier's largest passage."""
    hole_size = None if stats.kind == "door" and hole.size != UNRESTRICTED else hole.size
    size = min(filter(None, (hole_size, stats.max_passage)), default=None)
    if size is not None and size >= UNRESTRICTED:
        return PassageState(hole.id, unrestricted=True)
    return PassageState(hole.id, size)


def format_size(passage: PassageState) -> str:
    return "wide open" if passage.unrestricted else str(passage.size or "open")


def condition(obj: State) -> Condition:
    stats, harm = obj.stats, obj.harm
    holes = harm.holes[:1] if stats.kind == "door" else harm.holes
    passages = tuple(passage_through(stats, hole) for hole in holes)
    if not stats.is_barrier:
        words = "blown up" if harm.detonated else f"{harm.damage}/{stats.critical_damage} damage"
    elif passages:
        sizes = ", ".join(map(format_size, passages))
        words = sizes if sizes == "open" else f"passage {sizes}"
    else:
        words = f"critical {stats.critical_damage}"
    if harm.labor_goal:
        words += f", labor {harm.labor_points}/{harm.labor_goal}"
    return Condition(
        damage=harm.damage,
        limit=stats.critical_damage,
        words=f"{words}, a dud" if is_dud(stats, harm) else words,
        conditions=("dud",) if is_dud(stats, harm) else (),
        passages=passages,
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
    if old and "holder" in named:  # `carried` and `upkeep` described the previous holder
        stats = evolve(
            stats,
            carried=stats.carried if "carried" in named else None,
            upkeep=stats.upkeep if "upkeep" in named else True,
        )
    stats = fit_to_kind(new.name, stats, named)
    if old and old.stats.is_barrier != stats.is_barrier:
        harm = Harm()
        trace.step(CHANGED_KIND, kind="barrier" if stats.is_barrier else "small object")
    if not old or old.stats.critical_damage != stats.critical_damage:
        _explain_critical(stats, trace)
    if "armed" in named and stats.armed and is_dud(stats, harm):
        trace.warn(f"{new.name} is a dud. Now that it is armed, any damage still sets it off.")
    return evolve(new, stats=stats, harm=harm)


def _explain_critical(stats: Stats, trace: Trace[House]) -> None:
    if stats.critical:
        trace.step(GIVEN_CRITICAL, critical=stats.critical_damage)
        return
    weight = stats.counted_weight
    trace.step(
        HEAVY if weight > 100 else CRITICAL, weight=round(weight, 3), critical=stats.critical_damage
    )
    if stats.exact_critical > stats.critical_damage:
        trace.step(ROUNDING, exact=round(stats.exact_critical, 3), critical=stats.critical_damage)


def override(obj: State, event: Override, trace: Trace[House]) -> Harm:
    stats, harm = obj.stats, obj.harm
    if not stats.is_barrier:
        if event.damage is not None:
            return Harm(event.damage)
        if event.status == "disabled":
            return Harm(stats.critical_damage)
        return (
            Harm(5 * stats.critical_damage)
            if stats.can_be_destroyed
            else Harm(harm.damage, ruled="destroyed")
        )
    if event.damage is not None:
        raise Refusal(
            f"{obj.name} is a barrier, and keeps no running total of damage.",
            "use --status, or log the hit with `attack`.",
            field="damage",
        )
    if event.status == "destroyed":
        return Harm(holes=(Hole(trace.entry, UNRESTRICTED),), ruled="destroyed")
    holes = () if harm.ruled == "destroyed" else harm.holes
    if stats.kind != "wall":
        holes = holes or (Hole(trace.entry),)
    return evolve(harm, holes=holes, ruled=None if stats.kind == "door" else "disabled")
