"""The tables that `rules` shows."""

from tracker.games.deadstar.physics import (
    MATERIALS,
    MICRO_UNDER,
    SIZES_UP_TO,
    UNITS_PER_DIE,
)
from tracker.games.kit import Table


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
