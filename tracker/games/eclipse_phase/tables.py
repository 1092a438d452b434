"""The tables that `rules` shows."""

from tracker.games.eclipse_phase.objects import WOUND_EFFECTS
from tracker.games.eclipse_phase.presets import PRESETS
from tracker.games.kit import Table


def tables() -> dict[str, Table]:
    presets = [
        (name, armor, rating, threshold or "none", kind)
        for name, (armor, rating, threshold, kind) in PRESETS.items()
    ]
    columns = ("Preset", "Armor (E/K)", "Rating", "Wound Threshold", "Kind")
    return {
        "presets": Table("Sample objects and structures", columns, presets),
        "kinds": Table("Kinds of object", ("Kind", "A wound"), list(WOUND_EFFECTS.items())),
    }
