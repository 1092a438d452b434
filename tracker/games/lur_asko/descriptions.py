"""What `status OBJECT` says about an object, and the tables that `rules` shows."""

from collections.abc import Iterator

from tracker.games.kit import Gauge, RulesTable
from tracker.games.lur_asko.attack import is_too_thick, is_untargetable_worn_gear
from tracker.games.lur_asko.objects import State
from tracker.games.lur_asko.stats import hindrance


def facts(obj: State) -> Iterator[str]:
    stats, critical = obj.stats, obj.stats.critical_damage
    if is_untargetable_worn_gear(stats):
        yield "It is worn and takes no slots, so it is no target."
    if is_too_thick(stats):
        yield "It is over 15 feet thick, so damage will not get through."
    if hindrance(stats):
        yield f"A ranged attack on it takes {hindrance(stats)} Hindrance."
    if stats.armor:
        yield f"A drive below {stats.armor.low} does nothing to it."
    if stats.kind == "door":
        yield f"One hit of {critical} breaks it open; less leaves no mark."
    elif stats.is_barrier:
        yield f"One hit of {critical} opens a 2d6 hole, doubled for each further {critical}."
    else:
        end = f"destroyed at {5 * critical}" if stats.can_be_destroyed else "never destroyed"
        yield f"It is disabled at {critical} damage, and {end}."
        if obj.holder:
            yield (
                f"{obj.holder} defends it with 4 Easing, "
                f"and takes what one hit deals beyond {2 * critical}."
            )
    if stats.armed:
        yield "Any damage sets it off."
    if stats.explosive == "gunpowder":
        yield "Any heat sets it off."


def shown(obj: State) -> Iterator[str]:
    stats = obj.stats
    if stats.kind != "door" and obj.harm.holes:  # or else its state says so
        yield f"critical {stats.critical_damage}"
    if stats.armor:
        yield f"armor {stats.armor}"
    if hindrance(stats):
        yield f"ranged Hindrance {hindrance(stats)}"


def gauge(obj: State) -> Gauge | None:
    critical = obj.stats.critical_damage
    ruin = [(5 * critical, "destroyed")] * obj.stats.can_be_destroyed
    return None if obj.stats.is_barrier else Gauge([(critical, "disabled"), *ruin])


def margin(obj: State) -> str | None:
    stats, damage = obj.stats, obj.harm.damage
    if obj.status == "destroyed" or (stats.kind == "door" and obj.status == "disabled"):
        return None
    if stats.is_barrier:
        return (
            f"One hit of {stats.critical_damage} {'opens' if stats.kind == 'door' else 'holes'} it."
        )
    if damage < stats.critical_damage:
        return f"{stats.critical_damage - damage} more damage disables it."
    return (
        f"{5 * stats.critical_damage - damage} more damage destroys it."
        if stats.can_be_destroyed
        else None
    )


def tables() -> dict[str, RulesTable]:
    sizes = (("A vent", 4), ("A window", 10), ("A doorway", 25), ("A security door", 70))
    return {"passages": RulesTable("Passage sizes, for comparison", ("Opening", "Size"), sizes)}
