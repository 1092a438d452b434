"""The tables that `rules` shows."""

from tracker.games.kit import Table
from tracker.games.pokemon.catalogue import EQUIPMENT, PRESETS, SUBSTANCES
from tracker.games.pokemon.chart import CHART, MULTIPLIERS


def tables() -> dict[str, Table]:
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
        "substances": Table(
            "Substances", ("Substance", "DR", "HP per metre", "Type", "Class"), substances
        ),
        "equipment": Table(
            "Equipment", ("Equipment", "DR per tier", "HP per tier", "Type"), equipment
        ),
        "presets": Table(
            "Common objects", ("Preset", "Substance", "DR", "HP", "Break DC", "Terrain"), presets
        ),
        "types": Table("The type chart", ("Attack", "+1 step", "-1 step", "Immune"), types),
        "steps": Table("Effectiveness", ("Steps", "Multiplier"), steps),
    }
