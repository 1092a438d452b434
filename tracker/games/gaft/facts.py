"""The sentences of `status OBJECT`: what it takes to hit an object and to break it."""

from tracker.games.gaft.objects import State


def facts(obj: State) -> list[str]:
    if obj.stats.stuff:
        sentences = ["It is Stuff: nobody rolls for it, and `fate` says what becomes of it."]
    else:
        loss = f"1 for each die of damage to {obj.holder}" if obj.holder else "the damage"
        sentences = [f"Its Breakage roll is 1d6{obj.stats.modifier:+}, less {loss}."]
    if obj.harm.grade != "fine":
        sentences.append("It is no longer in Good condition.")
    if extra := obj.harm.effect.repair_dd:
        sentences.append(f"An attempt to repair it takes +{extra} DD.")
    return sentences


def margin(obj: State) -> str | None:
    if obj.stats.stuff or obj.status == "destroyed":
        return None
    worse = "destroys it" if obj.harm.grade == "broken" else "makes it worse"
    return f"A Breakage total of {obj.harm.effect.total - 1} or less {worse}."
