"""What `status OBJECT` says about an object, and the tables that `rules` shows."""

from collections.abc import Iterator

from tracker.games.kit import Gauge, RulesTable
from tracker.games.pokemon.catalogue import EQUIPMENT, PRESETS, SUBSTANCES
from tracker.games.pokemon.chart import CHART, MULTIPLIERS, format_types, type_steps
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


def facts(obj: State) -> Iterator[str]:
    stats, profile = obj.stats, obj.stats.profile
    other = "special" if profile.class_ == "physical" else "physical"
    yield f"It is {format_types(profile.types)}, with DR {profile.dr} and 0 Evasion."
    yield from _matchups(obj)
    yield f"A ranged attack loses a step, and so does a {other} one."
    if profile.break_dc is not None:
        yield f"Its Break DC is {profile.break_dc}."
    if profile.terrain:
        yield f"It is {terrain(stats, obj.harm)} terrain."
    if sections := section_hp(obj):
        left = (f"{name} has {hp} HP" if hp else f"{name} is open" for name, hp in sections.items())
        yield f"Of its sections, {listed(left, most=50)}."


def shown(obj: State) -> Iterator[str]:
    profile = obj.stats.profile
    yield f"DR {profile.dr}"
    yield format_types(profile.types)
    if profile.break_dc is not None:
        yield f"Break DC {profile.break_dc}"


def gauge(obj: State) -> Gauge:
    end = "broken" if obj.stats.equipment else "destroyed"
    return Gauge([(obj.stats.profile.hp, end)], counts_down=True)


def margin(obj: State) -> str | None:
    left = hp_left(obj.stats, obj.harm)
    end = "breaks" if obj.stats.equipment else "destroys"
    return f"{left} more damage {end} it." if left else None


def tables() -> dict[str, RulesTable]:
    substances = [
        (name, dr, hp, type_ or "as given", class_)
        for name, (dr, hp, type_, class_) in SUBSTANCES.items()
    ]
    equipment = [(name, dr, hp, type_) for name, (dr, hp, type_, _) in EQUIPMENT.items()]
    presets = [
        (name, substance, SUBSTANCES[substance].dr, hp, break_dc, terrain)
        for name, (substance, hp, break_dc, terrain) in PRESETS.items()
    ]
    types = [(name, *map(", ".join, matchups)) for name, matchups in CHART.items()]
    ends = {min(MULTIPLIERS): " or less", max(MULTIPLIERS): " or more"}
    steps = [(f"{step:+}{ends.get(step, '')}", times) for step, times in MULTIPLIERS.items()]
    return {
        "substances": RulesTable(
            "Substances", ("Substance", "DR", "HP per metre", "Type", "Class"), substances
        ),
        "equipment": RulesTable(
            "Equipment", ("Equipment", "DR per tier", "HP per tier", "Type"), equipment
        ),
        "presets": RulesTable(
            "Common objects", ("Preset", "Substance", "DR", "HP", "Break DC", "Terrain"), presets
        ),
        "types": RulesTable("The type chart", ("Attack", "+1 step", "-1 step", "Immune"), types),
        "steps": RulesTable("Effectiveness", ("Steps", "Multiplier"), steps),
    }
