"""The tables that `rules` shows."""

from tracker.games.gaft.objects import GRADES, TOUGHNESS
from tracker.games.kit import Table

_RANGE_SUFFIX = {"fine": " or more", "destroyed": " or less"}


def tables() -> dict[str, Table]:
    grades = [
        (
            f"{effect.total}{_RANGE_SUFFIX.get(grade, '')}",
            grade,
            effect.status,
            "unusable" if effect.dice_penalty is None else -effect.dice_penalty,
            "past repair" if effect.repair_dd is None else f"+{effect.repair_dd}",
        )
        for grade, effect in GRADES.items()
    ]
    columns = ("Total", "Grade", "Status", "Dice to use it", "DD to repair it")
    toughness = [(name, f"{modifier:+}") for name, modifier in TOUGHNESS.items()]
    return {
        "grades": Table("The Breakage roll", columns, grades),
        "toughness": Table("Toughness", ("Toughness", "Modifier"), toughness),
    }
