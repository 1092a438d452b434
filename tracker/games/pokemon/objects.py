"""What an object has been through: its HP, its sections, its terrain and its status."""

from decimal import Decimal
from typing import Literal, TypeAlias

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Override
from projections.ruleset import Condition, ObjectState, PassageState, Status
from projections.work import Rulebook, Trace
from tracker.games.kit import plural
from tracker.games.pokemon.chart import titled
from tracker.games.pokemon.stats import Stats, check, revised
from tracker.inputs.options import option

RULES = Rulebook()
_FIGURES = "{hp} HP, DR {dr}, {types}, {class_}{break_dc}."
FIGURES = RULES.book(
    "stats",
    "An object has HP, DR, a class, and one type or two, of which the first never changes. A"
    " substance gives HP by the metre.",
    _FIGURES,
)
GEAR = RULES.reading(
    "equipment",
    "Equipment has HP and DR by tier. We take armor and greatshields for Steel, and the rest for"
    " Normal, unless the GM gives a type.",
    _FIGURES,
)
SAMPLE = RULES.reading(
    "presets",
    "A preset is a row of the book's Break DC table, at the low end of any range. We take the"
    " apartment wall for drywall and chains for steel; doors, walls and the barrier are blocking.",
    _FIGURES,
)
TEMPER = RULES.reading(
    "hardened-and-weakened",
    "Hardening doubles HP and DR and adds 3 to the Break DC; weakening halves them and takes 3 off."
    " The book's two examples do not fit that rule, and we follow the rule.",
    "{effect}",
)


@frozen
class Section:
    """A part of a large object, with HP of its own. `opened_in` is the entry that took the last."""

    name: str
    thickness: Decimal
    damage: int = 0
    opened_in: int | None = None


@frozen
class Harm:
    damage: int = 0
    sections: tuple[Section, ...] = ()
    felled_in: int | None = None
    """The entry that took its last HP."""
    ruled: Literal["disabled", "destroyed"] | None = None


@frozen(kw_only=True)
class House:
    area_hits_equipment: Literal["no", "yes"] = option(
        "Whether an area attack harms equipment that has a holder, at one step less.", default="no"
    )
    min_damage: Literal["0", "1"] = option(
        "The least that a hit deals, unless its multiplier is 0.", default="0"
    )


State: TypeAlias = ObjectState[Stats, Harm]


def status(stats: Stats, harm: Harm) -> Status:
    if harm.felled_in:
        return "disabled" if stats.equipment and harm.ruled != "destroyed" else "destroyed"
    if harm.ruled:
        return harm.ruled
    if any(each.opened_in for each in harm.sections):
        return "breached"
    return "damaged" if harm.damage or any(each.damage for each in harm.sections) else "intact"


def _capped(damage: int, hp: int, emptied_in: int | None, entry: int) -> tuple[int, int | None]:
    """Damage cut to some HP, and the entry that took the last of them, if they are gone."""
    return (hp, emptied_in or entry) if damage >= hp else (damage, None)


def settled(stats: Stats, harm: Harm, entry: int) -> Harm:
    """Harm that is held against the HP of the whole and of each section, after either changed."""
    hp = stats.profile.hp
    damage, felled_in = _capped(
        hp if harm.ruled == "destroyed" else harm.damage, hp, harm.felled_in, entry
    )
    sections = tuple(
        Section(
            each.name,
            each.thickness,
            *_capped(each.damage, stats.section_hp(each.thickness), each.opened_in, entry),
        )
        for each in harm.sections
        if stats.made_of
    )
    return Harm(damage, sections, felled_in, harm.ruled)


def hp_left(stats: Stats, harm: Harm) -> int:
    return stats.profile.hp - harm.damage


def is_at_half(stats: Stats, harm: Harm) -> bool:
    return 0 < 2 * hp_left(stats, harm) <= stats.profile.hp


def terrain(stats: Stats, harm: Harm) -> str | None:
    standing = stats.profile.terrain
    if standing and harm.felled_in:
        return "rough" if standing == "blocking" else "open"
    return standing


def _passages(stats: Stats, harm: Harm) -> tuple[PassageState, ...]:
    if not harm.felled_in:
        return tuple(PassageState(each.opened_in) for each in harm.sections if each.opened_in)
    was_blocking = stats.profile.terrain == "blocking"
    return (PassageState(harm.felled_in, unrestricted=True),) if was_blocking else ()


def look(obj: State) -> Condition:
    stats, harm, profile = obj.stats, obj.harm, obj.stats.profile
    sections = {each.name: stats.section_hp(each.thickness) - each.damage for each in harm.sections}
    words = [f"{hp_left(stats, harm)}/{profile.hp} HP"]
    if harm.felled_in:
        words += [f"{terrain(stats, harm)} terrain"] if profile.terrain else []
    elif len(sections) > 2:
        opened = sum(not hp for hp in sections.values())
        words.append(f"{plural(len(sections), 'section')} hit, {opened} open")
    else:
        words += [f"{name} {hp} HP" if hp else f"{name} open" for name, hp in sections.items()]
    return Condition(
        damage=harm.damage,
        limit=profile.hp,
        words=", ".join(words),
        conditions=("half",) if is_at_half(stats, harm) else (),
        passages=_passages(stats, harm),
        details={
            "hp": hp_left(stats, harm),
            "dr": profile.dr,
            "types": list(profile.types),
            "class": profile.class_,
            "break_dc": profile.break_dc,
            "terrain": terrain(stats, harm),
            "sections": sections,
            "weight_class": stats.weight_class,
        },
    )


def validate(old: State | None, new: State, named: frozenset[str], trace: Trace[House]) -> State:
    stats = revised(old.stats, new.stats, named) if old else new.stats
    check(new.name, stats)
    if old and (first := old.stats.profile.types[0]) != stats.profile.types[0]:
        raise Refusal(
            f"{old.name} is {first.title()}, and an object never loses its first type.",
            f"give --type {first} first; if it never was {first.title()}, `amend {old.id}`.",
        )
    if not old or old.stats.profile != stats.profile:
        _show_figures(stats, trace)
    return evolve(new, stats=stats, harm=settled(stats, new.harm, trace.entry))


def _show_figures(stats: Stats, trace: Trace[House]) -> None:
    hp, dr, types, class_, break_dc, _ = stats.profile
    if stats.hardened:
        trace.step(TEMPER, effect="Hardening doubles its HP and DR.")
    if stats.weakened:
        trace.step(TEMPER, effect="Weakening halves its HP and DR.")
    trace.step(
        SAMPLE if stats.preset else GEAR if stats.equipment else FIGURES,
        hp=hp,
        dr=dr,
        types=titled(types),
        class_=class_,
        break_dc="" if break_dc is None else f", Break DC {break_dc}",
    )


def override(obj: State, ruling: Override, trace: Trace[House]) -> Harm:
    stats, harm, hp = obj.stats, obj.harm, obj.stats.profile.hp
    if ruling.damage is not None:
        if ruling.damage > hp:
            trace.warn(f"{obj.name} has only {hp} HP to lose.")
        harm = evolve(harm, damage=ruling.damage, ruled=None)
    elif ruling.status == ("disabled" if stats.equipment else "destroyed"):
        harm = evolve(harm, damage=hp, ruled=None)
    elif ruling.status == "destroyed":
        harm = evolve(harm, ruled="destroyed")
    else:
        harm = evolve(harm, damage=min(harm.damage, hp - 1), ruled="disabled")
    return settled(stats, harm, trace.entry)
