"""An attack: steps of effectiveness, DR, and the HP of the whole or of one section."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Literal

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Attack
from projections.names import name_key
from projections.ruleset import Rule, Trace
from tracker.games.kit import say_hit, say_miss
from tracker.games.pokemon import chart
from tracker.games.pokemon.chart import AttackType, Class, format_types
from tracker.games.pokemon.objects import (
    RULES,
    Harm,
    House,
    Section,
    State,
    clamp_to_hp,
    hp_left,
    is_at_half,
    terrain,
)
from tracker.games.pokemon.stats import LENGTH
from tracker.inputs.options import option
from tracker.inputs.value_types import LABEL

TYPES = RULES.book(
    "types",
    "Each of an object's types that is weak to an attack adds a step, and each that resists it"
    " takes one off. A typeless attack gains one step against anything.",
    "{attack} against {types}: {steps:+}.",
)
IMMUNE = RULES.book(
    "immunity",
    "An object takes nothing from a type that it is immune to.",
    "{types} is immune to {attack}.",
)
IMMUNE_SPOT = RULES.reading(
    "immunity-on-a-spot",
    "On a Weak Spot, an immune object's types count as three steps of resistance. We do the same"
    " on a Critical Spot.",
    "{types} is immune to {attack}, which on a spot counts as {steps:+}.",
)
CLASS = RULES.book(
    "class",
    "An object resists attacks of the other class by one step.",
    "It is {own}, and the attack is {other}: {steps:+}.",
)
RANGED = RULES.book(
    "ranged", "An object resists ranged attacks by one step.", "The attack is ranged: {steps:+}."
)
SPOT = RULES.book(
    "spots",
    "A Weak Spot adds one step, and a Critical Spot two.",
    "It strikes a {spot} spot: {steps:+}.",
)
AREA = RULES.book(
    "area-and-equipment",
    "Area attacks spare the equipment that a creature has. A table that insists lets them hit it,"
    " at one step less.",
    "An area attack on held equipment: {effect}.",
    house_rule="area_hits_equipment",
)
DAMAGE = RULES.reading(
    "dr-first",
    "We take DR off the damage first, then multiply by effectiveness and round down.",
    "{damage} less DR {dr} is {left}. Effectiveness {steps:+} is x{multiplier}: {dealt} damage.",
)
MIN_DAMAGE = RULES.reading(
    "least-damage",
    "A hit that DR or resistance wears down to 0 deals nothing, unless a house rule makes it 1.",
    "A hit deals at least 1 damage.",
    house_rule="min_damage",
)
HP = RULES.book(
    "hit-points",
    "Damage comes off HP, and an object is destroyed at 0.",
    "{before} HP less {dealt} leaves {after} of {full}.",
)
BROKEN = RULES.reading(
    "broken-equipment",
    "The book prices the repair of broken equipment, so at 0 HP it is only disabled.",
    "At 0 HP, equipment is broken until it is repaired.",
)
TERRAIN = RULES.book(
    "terrain",
    "At 0 HP, blocking terrain becomes rough, and rough terrain becomes open.",
    "It was {before} terrain, and is now {after}.",
)
SECTION = RULES.reading(
    "sections",
    "A section has the HP of its own thickness, and at 0 is a way through. We keep its damage"
    " apart from the whole's, and give it no more HP than the whole.",
    "Section {section}, {thickness} m thick: {before} HP less {dealt} leaves {after}.",
)
HALF = RULES.reminder("half-hp", "At half HP it may work less well, or be partly destroyed.")

SECTION_THICKNESS = Decimal(1)


@frozen(kw_only=True)
class AttackOptions:
    """An object has 0 Evasion but still takes an Accuracy Check, and never a critical hit. A
    section is at most the attacker's size. Only Small or larger objects have weak spots, and only
    Massive or Gigantic ones critical spots.
    """  # noqa: D205

    type_: AttackType = option("The attack's type.", required=True)
    class_: Class = option("The attack's class.", default="physical")
    ranged: bool = option("It is a ranged attack.", default=False)
    area: bool = option("It is an area attack, not a Called one.", default=False)
    spot: Literal["weak", "critical"] | None = option("The spot that it strikes.")
    section: str | None = option("Hit only this section, under any name you like.", LABEL)
    thickness: Decimal | None = option("A new section's thickness; 1 m unless given.", LENGTH)


def attack(obj: State, event: Attack, options: AttackOptions, trace: Trace[House]) -> Harm:
    section = _targeted_section(obj, options, trace)
    trace.result.update(dealt=0, multiplier=None)
    if event.miss:
        say_miss(trace, event)
        return obj.harm
    dealt = trace.result["dealt"] = _damage_dealt(obj, event.amount, options, trace)
    harm, fate, aside = obj.harm, "", ""
    if section:
        harm, aside = _hit_section(obj, section, dealt, trace)
    elif dealt:
        harm, fate = _hit_whole(obj, dealt, trace)
    say_hit(trace, event, dealt, fate, aside)
    return harm


def _targeted_section(obj: State, options: AttackOptions, trace: Trace[House]) -> Section | None:
    """The section that an attack names, as it is before the hit."""
    if options.section is None:
        if options.thickness is not None:
            trace.warn("--thickness counts only with --section.")
        return None
    if not obj.stats.made_of:
        raise Refusal(
            f"{obj.name} is not made of a substance, so it has no sections.",
            "attack the whole, or `set` its --substance.",
        )
    known = next(
        (s for s in obj.harm.sections if name_key(s.name) == name_key(options.section)), None
    )
    if known is None:
        return Section(
            options.section, SECTION_THICKNESS if options.thickness is None else options.thickness
        )
    if known.opened_in:
        raise Refusal(
            f"Section {known.name} of {obj.name} is already open.",
            "name another --section, or attack the whole.",
        )
    if options.thickness not in {None, known.thickness}:
        trace.warn(f"Section {known.name} keeps the thickness that its first hit gave it.")
    return known


def _damage_dealt(obj: State, damage: int, options: AttackOptions, trace: Trace[House]) -> int:
    if (steps := _effectiveness(obj, options, trace)) is None:
        trace.result["multiplier"] = Decimal(0)
        return 0
    dr = obj.stats.profile.dr
    multiplier = trace.result["multiplier"] = chart.multiplier(steps)
    left = max(damage - dr, 0)
    dealt = int(left * multiplier)
    trace.step(
        DAMAGE, damage=damage, dr=dr, left=left, steps=steps, multiplier=multiplier, dealt=dealt
    )
    if not dealt and trace.house.min_damage == "1":
        trace.step(MIN_DAMAGE)
        return 1
    return dealt


def _effectiveness(obj: State, options: AttackOptions, trace: Trace[House]) -> int | None:
    """The total steps of effectiveness, or `None` if the attack cannot harm the object."""
    own, types = obj.stats.profile.class_, obj.stats.profile.types
    on_held_gear = options.area and bool(obj.stats.equipment and obj.holder)
    if on_held_gear and trace.house.area_hits_equipment == "no":
        trace.step(AREA, effect="it is spared")
        return None
    names = {"attack": options.type_.title(), "types": format_types(types)}
    by_type = 1 if options.type_ == "typeless" else chart.type_steps(options.type_, types)
    if by_type is None and not options.spot:
        trace.step(IMMUNE, **names)
        return None
    terms: list[tuple[Rule, int, Mapping[str, object]]] = [
        (IMMUNE_SPOT, -3, names) if by_type is None else (TYPES, by_type, names)
    ]
    if options.class_ != own:
        terms.append((CLASS, -1, {"own": own, "other": options.class_}))
    if options.ranged:
        terms.append((RANGED, -1, {}))
    if on_held_gear:
        terms.append((AREA, -1, {"effect": "-1"}))
    if options.spot:
        terms.append((SPOT, 2 if options.spot == "critical" else 1, {"spot": options.spot}))
    for rule, steps, numbers in terms:
        trace.step(rule, steps=steps, **numbers)
    return sum(steps for _, steps, _ in terms)


def _hit_whole(obj: State, dealt: int, trace: Trace[House]) -> tuple[Harm, str]:
    """The harm after the whole object loses `dealt` HP, and the outcome in a few words."""
    stats, before = obj.stats, obj.harm
    harm = clamp_to_hp(stats, evolve(before, damage=before.damage + dealt), trace.entry)
    left, full = hp_left(stats, harm), stats.profile.hp
    trace.step(HP, before=hp_left(stats, before), dealt=dealt, after=left, full=full)
    if left:
        if is_at_half(stats, harm) and not is_at_half(stats, before):
            trace.step(HALF)
        return harm, f"has {left} HP left"
    return harm, explain_zero_hp(obj, harm, trace)


def explain_zero_hp(obj: State, harm: Harm, trace: Trace[House]) -> str:
    """Record the rules that apply at 0 HP, and return the outcome in a few words."""
    stats = obj.stats
    if stats.equipment:
        trace.step(BROKEN)
    if stats.profile.terrain and not obj.harm.felled_in:
        trace.step(TERRAIN, before=stats.profile.terrain, after=terrain(stats, harm))
    return "is broken" if stats.equipment else "is destroyed"


def _hit_section(obj: State, section: Section, dealt: int, trace: Trace[House]) -> tuple[Harm, str]:
    """The harm after one section loses `dealt` HP, and the outcome in a few words."""
    name, thickness = section.name, section.thickness
    before = obj.stats.section_hp(thickness) - section.damage
    after = max(before - dealt, 0)
    trace.step(SECTION, section=name, thickness=thickness, before=before, dealt=dealt, after=after)
    sections = {each.name: each for each in obj.harm.sections}
    sections[name] = evolve(section, damage=section.damage + dealt)
    harm = clamp_to_hp(obj.stats, evolve(obj.harm, sections=tuple(sections.values())), trace.entry)
    return harm, f"section {name} has {after} HP left" if after else f"section {name} is open"
