"""What the XP wants to know of an object before the die is rolled."""

from tracker.games.gaft.objects import GRADES, TOUGHNESS, State
from tracker.games.kit import Table

_OPEN_ENDS = {"fine": " or more", "destroyed": " or less"}


def facts(obj: State) -> list[str]:
    if obj.stats.stuff:
        told = ["It is Stuff: nobody rolls for it, and `fate` says what becomes of it."]
    else:
        loss = f"1 for each die of damage to {obj.holder}" if obj.holder else "the damage"
        told = [f"Its Breakage roll is 1d6{obj.stats.modifier:+}, less {loss}."]
    if obj.harm.grade != "fine":
        told.append("It is no longer in Good condition.")
    if extra := obj.harm.effect.repair_dd:
        told.append(f"An attempt to repair it takes +{extra} DD.")
    return told


def margin(obj: State) -> str | None:
    if obj.stats.stuff or obj.status == "destroyed":
        return None
    worse = "destroys it" if obj.harm.grade == "broken" else "makes it worse"
    return f"A Breakage total of {obj.harm.effect.total - 1} or less {worse}."


def tables() -> dict[str, Table]:
    grades = [
        (
            f"{effect.total}{_OPEN_ENDS.get(grade, '')}",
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
