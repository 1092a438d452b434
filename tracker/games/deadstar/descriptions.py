"""What `status OBJECT` says about an object, and the tables that `rules` shows."""

from collections.abc import Iterator

from tracker.games.deadstar.attack import COVER, MALFUNCTION
from tracker.games.deadstar.burns import BURN
from tracker.games.deadstar.objects import (
    State,
    condition_left,
    dt_left,
    is_malfunctioning,
    shields_left,
)
from tracker.games.deadstar.physics import (
    IGNORES_DT,
    MATERIALS,
    MICRO_UNDER,
    SIZES_UP_TO,
    UNITS_PER_DIE,
)
from tracker.games.kit import Gauge, RulesTable
from tracker.inputs.values import listed


def facts(obj: State) -> Iterator[str]:
    stats, harm = obj.stats, obj.harm
    yield f"A hit needs the Threat Level Threshold, or {COVER} more in cover."
    if threshold := dt_left(stats, harm):
        yield f"DT {threshold} comes off each hit, except for {listed(sorted(IGNORES_DT))}."
    if active := [
        f"{points} {type_}" for type_, points in shields_left(stats, harm).items() if points
    ]:
        yield f"Its shields absorb {listed(active, most=10)}."
    doubled = dict.fromkeys((*stats.vulnerable, *(["shock"] if stats.drone else [])))
    for share, types in (("double", doubled), ("half", stats.resist), ("no", stats.immune)):
        if types:
            yield f"It takes {share} damage from {listed(types, most=10)}."
    if stats.durable:
        yield "It is durable, so its thresholds are never shredded."
    end = "goes haywire" if stats.volatile else "is inoperable"
    if half := stats.full_condition // 2:
        yield f"It malfunctions at {half} Condition, and {end} at 0."
    else:
        yield f"It {end} at 0 Condition."
    if is_malfunctioning(stats, harm):
        yield MALFUNCTION.gist
    if harm.burned:
        yield f"It is burned. {BURN.template}"


def shown(obj: State) -> Iterator[str]:
    stats = obj.stats
    if stats.full_dt and not obj.harm.shredded:  # or else its state says so
        yield f"DT {stats.full_dt}"
    defences = {"resists": stats.resist, "weak to": stats.vulnerable, "immune to": stats.immune}
    yield from (f"{how} {', '.join(types)}" for how, types in defences.items() if types)


def gauge(obj: State) -> Gauge:
    full = obj.stats.full_condition
    malfunction = [(full - full // 2, "malfunctioning")] * (full > 1)
    return Gauge([*malfunction, (full, "inoperable")], counts_down=True)


def margin(obj: State) -> str | None:
    if obj.status in {"disabled", "destroyed"}:
        return None
    left, half = condition_left(obj.stats, obj.harm), obj.stats.full_condition // 2
    if left > half > 0:
        return f"{left - half} more damage makes it malfunction."
    return f"{left} more damage makes it inoperable."


def tables() -> dict[str, RulesTable]:
    materials = [(name, *build) for name, build in MATERIALS.items()]
    sizes = [
        ("micro", f"under {MICRO_UNDER}"),
        *((name, f"up to {most}") for name, most in SIZES_UP_TO.items()),
        ("tera", f"over {max(SIZES_UP_TO.values())}"),
    ]
    return {
        "materials": RulesTable("Materials", ("Material", "DT", "Condition per NU"), materials),
        "sizes": RulesTable("Size categories", ("Size", "Units"), sizes),
        "gravity": RulesTable("Falling", ("Gravity", "Units per d10"), list(UNITS_PER_DIE.items())),
    }
