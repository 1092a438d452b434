"""What the XP wants to know of an object before the die is rolled."""

from tracker.gamekit import Table
from tracker.games.gaft.objects import GRADES, TOUGHNESS, Item

_OPEN_ENDS = {"fine": " or more", "destroyed": " or less"}


def facts(thing: Item) -> list[str]:
    if thing.stats.stuff:
        told = ["It is Stuff: nobody rolls for it, and `fate` says what becomes of it."]
    else:
        loss = f"1 for each die of damage to {thing.holder}" if thing.holder else "the damage"
        told = [f"Its Breakage roll is 1d6{thing.stats.modifier:+}, less {loss}."]
    if thing.harm.grade != "fine":
        told.append("It is no longer in Good condition.")
    if extra := thing.harm.effect.repair_dd:
        told.append(f"An attempt to repair it takes +{extra} DD.")
    return told


def margin(thing: Item) -> str | None:
    if thing.stats.stuff or thing.status == "destroyed":
        return None
    worse = "destroys it" if thing.harm.grade == "broken" else "makes it worse"
    return f"A Breakage total of {thing.harm.effect.total - 1} or less {worse}."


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
