"""What a GM wants to know of an object before the dice are rolled."""

from tracker.games.eclipse_phase.objects import HOLE_SIZE, WOUND_MODIFIER, State
from tracker.games.eclipse_phase.presets import PRESETS
from tracker.games.kit import Table

_A_WOUND = {
    "object": "breaks off a part or impairs it, as the GM likes",
    "device": f"gives {WOUND_MODIFIER} on tests that use it",
    "sensitive": "disables it",
    "structure": f"is a hole {HOLE_SIZE} m across",
}


def facts(obj: State) -> list[str]:
    armor, rating, threshold, kind = obj.stats.profile
    told = [f"Its armor stops {armor.energy} energy or {armor.kinetic} kinetic damage a hit."]
    if kind == "structure":
        told.append("Ranged kinetic damage is halved after that, unless it is an area attack.")
    told.append(
        f"Each {threshold} dealt in one hit is a wound, which {_A_WOUND[kind]}."
        if threshold
        else "It takes no wounds."
    )
    told.append(f"It is destroyed at {rating} damage.")
    if obj.stats.flammable:
        told.append("Energy damage may set it on fire.")
    return told


def margin(obj: State) -> str | None:
    left = obj.stats.profile.rating - obj.harm.damage
    return f"{left} more damage destroys it." if left > 0 else None


def tables() -> dict[str, Table]:
    presets = [
        (name, armor, rating, threshold or "none", kind)
        for name, (armor, rating, threshold, kind) in PRESETS.items()
    ]
    columns = ("Preset", "Armor (E/K)", "Rating", "Wound Threshold", "Kind")
    return {
        "presets": Table("Sample objects and structures", columns, presets),
        "kinds": Table("Kinds of object", ("Kind", "A wound"), list(_A_WOUND.items())),
    }
