"""The sentences of `status OBJECT`: what it takes to hit an object and to break it."""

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
)
from tracker.inputs.values import listed


def _defences(obj: State) -> Iterator[str]:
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


def facts(obj: State) -> list[str]:
    stats, sentences = obj.stats, list(_defences(obj))
    end = "goes haywire" if stats.volatile else "is inoperable"
    half = stats.full_condition // 2
    sentences.append(
        f"It malfunctions at {half} Condition, and {end} at 0."
        if half
        else f"It {end} at 0 Condition."
    )
    if is_malfunctioning(stats, obj.harm):
        sentences.append(MALFUNCTION.gist)
    if obj.harm.burned:
        sentences.append(f"It is burned. {BURN.template}")
    return sentences


def margin(obj: State) -> str | None:
    if obj.status in {"disabled", "destroyed"}:
        return None
    left, half = condition_left(obj.stats, obj.harm), obj.stats.full_condition // 2
    if left > half > 0:
        return f"{left - half} more damage makes it malfunction."
    return f"{left} more damage makes it inoperable."
