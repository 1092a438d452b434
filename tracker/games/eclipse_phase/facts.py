"""The sentences of `status OBJECT`: what it takes to hit an object and to break it."""

from tracker.games.eclipse_phase.objects import WOUND_EFFECTS, State


def facts(obj: State) -> list[str]:
    armor, rating, threshold, kind = obj.stats.profile
    sentences = [f"Its armor stops {armor.energy} energy or {armor.kinetic} kinetic damage a hit."]
    if kind == "structure":
        sentences.append("Ranged kinetic damage is halved after that, unless it is an area attack.")
    sentences.append(
        f"Each {threshold} dealt in one hit is a wound, which {WOUND_EFFECTS[kind]}."
        if threshold
        else "It takes no wounds."
    )
    sentences.append(f"It is destroyed at {rating} damage.")
    if obj.stats.flammable:
        sentences.append("Energy damage may set it on fire.")
    return sentences


def margin(obj: State) -> str | None:
    left = obj.stats.profile.rating - obj.harm.damage
    return f"{left} more damage destroys it." if left > 0 else None
