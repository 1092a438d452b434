"""What `status OBJECT` says about an object, and the tables that `rules` shows."""

from collections.abc import Iterator

from tracker.games.gaft.objects import GRADES, TOUGHNESS, State
from tracker.games.kit import RulesTable


def facts(obj: State) -> Iterator[str]:
    if obj.stats.stuff:
        yield "It is Stuff: nobody rolls for it, and `fate` says what becomes of it."
    else:
        loss = f"1 for each die of damage to {obj.holder}" if obj.holder else "the damage"
        yield f"Its Breakage roll is 1d6{obj.stats.modifier:+}, less {loss}."
    if obj.harm.grade != "fine":
        yield "It is no longer in Good condition."
    if extra := obj.harm.effect.repair_dd:
        yield f"An attempt to repair it takes +{extra} DD."


def shown(obj: State) -> list[str]:
    modifier = 0 if obj.stats.stuff else obj.stats.modifier
    return [f"Breakage {modifier:+}"] if modifier else []


def margin(obj: State) -> str | None:
    if obj.stats.stuff or obj.status == "destroyed":
        return None
    worse = "destroys it" if obj.harm.grade == "broken" else "makes it worse"
    return f"A Breakage total of {obj.harm.effect.total - 1} or less {worse}."


_RANGE_SUFFIX = {"fine": " or more", "destroyed": " or less"}


def tables() -> dict[str, RulesTable]:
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
        "grades": RulesTable("The Breakage roll", columns, grades),
        "toughness": RulesTable("Toughness", ("Toughness", "Modifier"), toughness),
    }
