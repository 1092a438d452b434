"""What the Star Guide wants to know of an object before the dice are rolled."""

from collections.abc import Iterator

from tracker.games.deadstar.attack import COVER, EDGE
from tracker.games.deadstar.objects import State, condition, dt, is_malfunctioning, shields
from tracker.games.deadstar.physics import (
    IGNORES_DT,
    MATERIALS,
    MICRO_UNDER,
    SIZES_UP_TO,
    UNITS_PER_DIE,
)
from tracker.games.kit import Table
from tracker.inputs.values import listed


def _defences(obj: State) -> Iterator[str]:
    stats, harm = obj.stats, obj.harm
    yield f"A hit needs the Threat Level Threshold, or {COVER} more in cover."
    if threshold := dt(stats, harm):
        yield f"DT {threshold} comes off each hit, except for {listed(sorted(IGNORES_DT))}."
    if up := [f"{points} {type_}" for type_, points in shields(stats, harm).items() if points]:
        yield f"Its shields absorb {listed(up, most=10)}."
    doubled = dict.fromkeys((*stats.vulnerable, *(["shock"] if stats.drone else [])))
    for share, types in (("double", doubled), ("half", stats.resist), ("no", stats.immune)):
        if types:
            yield f"It takes {share} damage from {listed(types, most=10)}."
    if stats.durable:
        yield "It is durable, so its thresholds are never shredded."


def facts(obj: State) -> list[str]:
    stats, told = obj.stats, list(_defences(obj))
    end = "goes haywire" if stats.volatile else "is inoperable"
    half = stats.full_condition // 2
    told.append(
        f"It malfunctions at {half} Condition, and {end} at 0."
        if half
        else f"It {end} at 0 Condition."
    )
    if is_malfunctioning(stats, obj.harm):
        told.append(EDGE.gist)
    return told


def margin(obj: State) -> str | None:
    if obj.status in {"disabled", "destroyed"}:
        return None
    left, half = condition(obj.stats, obj.harm), obj.stats.full_condition // 2
    if left > half > 0:
        return f"{left - half} more damage makes it malfunction."
    return f"{left} more damage makes it inoperable."


def tables() -> dict[str, Table]:
    materials = [(name, *build) for name, build in MATERIALS.items()]
    sizes = [
        ("micro", f"under {MICRO_UNDER}"),
        *((name, f"up to {most}") for name, most in SIZES_UP_TO.items()),
        ("tera", f"over {max(SIZES_UP_TO.values())}"),
    ]
    return {
        "materials": Table("Materials", ("Material", "DT", "Condition per NU"), materials),
        "sizes": Table("Size categories", ("Size", "Units"), sizes),
        "gravity": Table("Falling", ("Gravity", "Units per d10"), list(UNITS_PER_DIE.items())),
    }
