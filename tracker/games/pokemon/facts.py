"""The sentences of `status OBJECT`: what it takes to hit an object and to break it."""

from tracker.games.pokemon.chart import CHART, format_types, type_steps
from tracker.games.pokemon.objects import State, hp_left, section_hp, terrain
from tracker.inputs.values import listed


def _matchups(obj: State) -> list[str]:
    groups: dict[str, list[str]] = {"is weak to": [], "resists": [], "is immune to": []}
    for attack in CHART:
        if (steps := type_steps(attack, obj.stats.profile.types)) is None:
            groups["is immune to"].append(attack.title())
        elif steps:
            twice = " (two steps)" if abs(steps) == 2 else ""
            groups["is weak to" if steps > 0 else "resists"].append(attack.title() + twice)
    return [f"It {how} {listed(types, most=len(CHART))}." for how, types in groups.items() if types]


def facts(obj: State) -> list[str]:
    stats, profile = obj.stats, obj.stats.profile
    other = "special" if profile.class_ == "physical" else "physical"
    sentences = [
        f"It is {format_types(profile.types)}, with DR {profile.dr} and 0 Evasion.",
        *_matchups(obj),
        f"A ranged attack loses a step, and so does a {other} one.",
    ]
    if profile.break_dc is not None:
        sentences.append(f"Its Break DC is {profile.break_dc}.")
    if profile.terrain:
        sentences.append(f"It is {terrain(stats, obj.harm)} terrain.")
    if sections := section_hp(obj):
        left = (f"{name} has {hp} HP" if hp else f"{name} is open" for name, hp in sections.items())
        sentences.append(f"Of its sections, {listed(left, most=50)}.")
    return sentences


def margin(obj: State) -> str | None:
    left = hp_left(obj.stats, obj.harm)
    end = "breaks" if obj.stats.equipment else "destroys"
    return f"{left} more damage {end} it." if left else None
