"""An object's harm, status and terrain, and the rules for `add`, `set` and `override`."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, TypeAlias

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Override
from projections.ruleset import Condition, ObjectState, PassageState, Status, Trace
from tracker.games.kit import Rulebook, plural
from tracker.games.pokemon.catalogue import Substance
from tracker.games.pokemon.chart import format_types
from tracker.games.pokemon.stats import Stats, check_stats, stats_after_set
from tracker.inputs.options import option

RULES = Rulebook()
_STATS_TEMPLATE = "It is a {class_} {types} object, with {hp} HP and DR {dr}{break_dc}."
STATS = RULES.book(
    "stats",
    "An object has a class, HP, DR, and one type or two, of which the first never changes. A"
    " substance gives HP by the metre.",
    _STATS_TEMPLATE,
)
EQUIPMENT_STATS = RULES.reading(
    "equipment",
    "Equipment has HP and DR by tier. We take armor and greatshields for Steel, and the rest for"
    " Normal, unless the GM gives a type.",
    _STATS_TEMPLATE,
)
PRESET = RULES.reading(
    "presets",
    "A preset is a row of the book's Break DC table, at the low end of any range. We take the"
    " apartment wall for drywall and chains for steel; doors, walls and the barrier are blocking.",
    _STATS_TEMPLATE,
)
HARDENED_OR_WEAKENED = RULES.reading(
    "hardened-and-weakened",
    "Hardening doubles HP and DR and adds 3 to the Break DC; weakening halves them and takes 3 off."
    " The book's two examples do not fit that rule, and we follow the rule.",
    "{effect}",
)


@frozen
class Section:
    """A part of a large object, with its own HP. `opened_in` is the entry that opened it."""

    name: str
    thickness: Decimal
    damage: int = 0
    opened_in: int | None = None
    panel: Substance | None = None
    """What it is made of, if that was given apart from the object's substance."""
    dug: Decimal | None = None
    """The metres of a tunnel that lie behind this layer, once an earlier layer has been dug."""

    def full_hp(self, stats: Stats) -> int:
        return stats.section_hp(self.thickness, self.panel)

    def depth_beyond(self, stats: Stats) -> Decimal:
        """The metres of the object that lie past this section. Nothing lies past a panel."""
        if self.panel or stats.thickness is None:
            return Decimal(0)
        return max(stats.thickness - (self.dug or 0) - self.thickness, Decimal(0))


@frozen
class Harm:
    damage: int = 0
    sections: tuple[Section, ...] = ()
    felled_in: int | None = None
    """The number of the entry that reduced it to 0 HP. Campaigns store this name."""
    ruled: Literal["disabled", "destroyed"] | None = None
    """The status that an override gave it, where its HP cannot express that."""


@frozen(kw_only=True)
class House:
    area_hits_equipment: Literal["no", "yes"] = option(
        "Whether an area attack harms equipment that has a holder, at one step less.", default="no"
    )
    min_damage: Literal["0", "1"] = option(
        "The least that a hit deals, unless its multiplier is 0.", default="0"
    )
    tunnels: Literal["one-section", "full-depth"] = option(
        "Whether one section is a way through, or a tunnel is dug through the whole thickness.",
        default="one-section",
    )


State: TypeAlias = ObjectState[Stats, Harm]


def status(stats: Stats, harm: Harm) -> Status:
    if harm.felled_in:
        return "disabled" if stats.equipment and harm.ruled != "destroyed" else "destroyed"
    if harm.ruled:
        return harm.ruled
    if any(each.opened_in for each in harm.sections):
        return "breached"
    is_dented = any(each.damage or each.dug is not None for each in harm.sections)
    return "damaged" if harm.damage or is_dented else "intact"


def section_names(harm: Harm) -> list[str]:
    return [each.name for each in harm.sections]


def with_section_names(harm: Harm, names: Sequence[str]) -> Harm:
    pairs = zip(harm.sections, names, strict=True)
    return evolve(harm, sections=tuple(evolve(each, name=name) for each, name in pairs))


def _clamp(damage: int, hp: int, zero_hp_in: int | None, entry: int) -> tuple[int, int | None]:
    """The damage, limited to `hp`, and the entry that reduced the HP to 0 if none are left."""
    return (hp, zero_hp_in or entry) if damage >= hp else (damage, None)


def clamp_to_hp(stats: Stats, harm: Harm, trace: Trace[House]) -> Harm:
    """Limit the damage of the object and its sections to their HP, and mark those at 0 HP."""
    hp = stats.profile.hp
    damage, zero_hp_in = _clamp(
        hp if harm.ruled == "destroyed" else harm.damage, hp, harm.felled_in, trace.entry
    )
    sections = tuple(_clamp_section(stats, each, trace) for each in harm.sections if stats.made_of)
    return Harm(damage, sections, zero_hp_in, harm.ruled)


def _clamp_section(stats: Stats, section: Section, trace: Trace[House]) -> Section:
    """A section at 0 HP is open, or else gives way to the next layer of a full-depth tunnel."""
    damage, opened_in = _clamp(
        section.damage, section.full_hp(stats), section.opened_in, trace.entry
    )
    beyond, has_just_opened = section.depth_beyond(stats), opened_in and not section.opened_in
    if has_just_opened and beyond and trace.house.tunnels == "full-depth":
        dug = (section.dug or 0) + section.thickness
        return Section(section.name, min(section.thickness, beyond), dug=dug)
    return evolve(section, damage=damage, opened_in=opened_in)


def hp_left(stats: Stats, harm: Harm) -> int:
    return stats.profile.hp - harm.damage


def is_at_half(stats: Stats, harm: Harm) -> bool:
    return 0 < 2 * hp_left(stats, harm) <= stats.profile.hp


def terrain(stats: Stats, harm: Harm) -> str | None:
    """The terrain that the object makes now, which changes at 0 HP."""
    original = stats.profile.terrain
    if original and harm.felled_in:
        return "rough" if original == "blocking" else "open"
    return original


def _passages(stats: Stats, harm: Harm) -> tuple[PassageState, ...]:
    if not harm.felled_in:
        return tuple(PassageState(each.opened_in) for each in harm.sections if each.opened_in)
    was_blocking = stats.profile.terrain == "blocking"
    return (PassageState(harm.felled_in, unrestricted=True),) if was_blocking else ()


def section_hp(obj: State) -> dict[str, int]:
    """The HP that each section has left, by its name."""
    return {each.name: each.full_hp(obj.stats) - each.damage for each in obj.harm.sections}


def condition(obj: State) -> Condition:
    stats, harm, profile = obj.stats, obj.harm, obj.stats.profile
    sections = section_hp(obj)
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
    stats = stats_after_set(old.stats, new.stats, named) if old else new.stats
    check_stats(new.name, stats)
    if old and (first := old.stats.profile.types[0]) != stats.profile.types[0]:
        raise Refusal(
            f"{old.name} is {first.title()}, and an object never loses its first type.",
            f"give --type {first} first; if it never was {first.title()}, `amend {old.id}`.",
            field="type",
        )
    if not old or old.stats.profile != stats.profile:
        _explain_stats(stats, trace)
    return evolve(new, stats=stats, harm=clamp_to_hp(stats, new.harm, trace))


def _explain_stats(stats: Stats, trace: Trace[House]) -> None:
    hp, dr, types, class_, break_dc, _ = stats.profile
    if stats.hardened:
        trace.step(HARDENED_OR_WEAKENED, effect="Hardening doubles its HP and DR.")
    if stats.weakened:
        trace.step(HARDENED_OR_WEAKENED, effect="Weakening halves its HP and DR.")
    trace.step(
        PRESET if stats.preset else EQUIPMENT_STATS if stats.equipment else STATS,
        hp=hp,
        dr=dr,
        types=format_types(types),
        class_=class_,
        break_dc="" if break_dc is None else f". Its Break DC is {break_dc}",
    )


def override(obj: State, event: Override, trace: Trace[House]) -> Harm:
    stats, harm, hp = obj.stats, obj.harm, obj.stats.profile.hp
    if event.damage is not None:
        if event.damage > hp:
            trace.warn(f"{obj.name} has only {hp} HP to lose.")
        harm = evolve(harm, damage=event.damage, ruled=None)
    elif event.status == ("disabled" if stats.equipment else "destroyed"):
        harm = evolve(harm, damage=hp, ruled=None)
    elif event.status == "destroyed":
        harm = evolve(harm, ruled="destroyed")
    else:
        harm = evolve(harm, damage=min(harm.damage, hp - 1), ruled="disabled")
    return clamp_to_hp(stats, harm, trace)
