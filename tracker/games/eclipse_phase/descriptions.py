"""What `status OBJECT` says about an object, and the tables that `rules` shows."""

from collections.abc import Iterator

from tracker.games.eclipse_phase.objects import WOUND_EFFECTS, State
from tracker.games.eclipse_phase.presets import PRESETS
from tracker.games.kit import Gauge, RulesTable


def facts(obj: State) -> Iterator[str]:
    armor, rating, threshold, kind = obj.stats.profile
    yield f"Its armor stops {armor.energy} energy or {armor.kinetic} kinetic damage a hit."
    if kind == "structure":
        yield "Ranged kinetic damage is halved after that, unless it is an area attack."
    if threshold:
        yield f"Each {threshold} dealt in one hit is a wound, which {WOUND_EFFECTS[kind]}."
    else:
        yield "It takes no wounds."
    yield f"It is destroyed at {rating} damage."
    if obj.stats.flammable:
        yield "Energy damage may set it on fire."


def shown(obj: State) -> Iterator[str]:
    armor, _, threshold, _ = obj.stats.profile
    if armor.energy or armor.kinetic:
        yield f"armor {armor}"
    if threshold:
        yield f"Wound Threshold {threshold}"


def gauge(obj: State) -> Gauge:
    return Gauge([(obj.stats.profile.rating, "destroyed")])


def margin(obj: State) -> str | None:
    left = obj.stats.profile.rating - obj.harm.damage
    return f"{left} more damage destroys it." if left > 0 else None


def tables() -> dict[str, RulesTable]:
    presets = [
        (name, armor, rating, threshold or "none", kind)
        for name, (armor, rating, threshold, kind) in PRESETS.items()
    ]
    columns = ("Preset", "Armor (E/K)", "Rating", "Wound Threshold", "Kind")
    return {
        "presets": RulesTable("Sample objects and structures", columns, presets),
        "kinds": RulesTable("Kinds of object", ("Kind", "A wound"), list(WOUND_EFFECTS.items())),
    }
