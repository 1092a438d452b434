"""An attack: steps of effectiveness, DR, and the HP of the whole object."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Literal

from attrs import evolve, frozen

from events.model import Attack
from projections.ruleset import Rule, Trace
from tracker.games.kit import say_hit, say_miss
from tracker.games.pokemon import chart, sections
from tracker.games.pokemon.catalogue import Substance
from tracker.games.pokemon.chart import AttackType, Class, format_types
from tracker.games.pokemon.objects import (
    RULES,
    Harm,
    House,
    State,
    clamp_to_hp,
    hp_left,
    is_at_half,
    terrain,
)
from tracker.games.pokemon.stats import LENGTH, Profile, Stats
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
IMMUNE_WEAK_SPOT = RULES.book(
    "immunity-on-a-spot",
    "On a Weak Spot, an immune object's types count as three steps of resistance.",
    "{types} is immune to {attack}, which on a spot counts as {steps:+}.",
)
IMMUNE_CRITICAL_SPOT = RULES.reading(
    "immunity-on-a-spot",
    "We count immunity on a Critical Spot as on a Weak Spot: three steps of resistance.",
    IMMUNE_WEAK_SPOT.template,
)
CLASS = RULES.book(
    "class",
    "An attack whose class is not the object's loses one step.",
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
    "{damage} less DR {dr} leaves {left}, times {multiplier} for effectiveness {steps:+}.",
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
).untold
BROKEN = RULES.reading(
    "broken-equipment",
    "The book prices the repair of broken equipment, so at 0 HP it is only disabled.",
    "At 0 HP, equipment is broken until it is repaired.",
).untold
TERRAIN = RULES.book(
    "terrain",
    "At 0 HP, blocking terrain becomes rough, and rough terrain becomes open.",
    "It was {before} terrain, and is now {after}.",
)
HALF = RULES.reminder("half-hp", "At half HP it may work less well, or be partly destroyed.")


@frozen(kw_only=True)
class AttackOptions:
    """An object's Evasion is 0, but it still takes an Accuracy Check, and never a critical hit. A
    section is at most the attacker's size. Only Small or larger objects have weak spots, and only
    Massive or Gigantic ones critical spots: no size is kept, so the GM says where a spot is.
    """  # noqa: D205

    type_: AttackType = option("The attack's type.", required=True)
    class_: Class = option("The attack's class.", default="physical", prominent=True)
    ranged: bool = option("It is a ranged attack.", default=False, prominent=True)
    area: bool = option("It is an area attack, not a Called one.", default=False)
    spot: Literal["weak", "critical"] | None = option("The spot that it strikes.")
    section: str | None = option(
        "Hit only this section, under any name you like.", LABEL, prominent=True
    )
    thickness: Decimal | None = option("A new section's thickness; 1 m unless given.", LENGTH)
    substance: Substance | None = option(
        "Make a new section a panel of this, such as a window; not energy."
    )


def attack(obj: State, event: Attack, options: AttackOptions, trace: Trace[House]) -> Harm:
    section = sections.targeted(obj, options.section, options.thickness, options.substance, trace)
    trace.result.update(dealt=0, multiplier=None)
    if event.miss:
        say_miss(trace, event)
        return obj.harm
    struck = obj.stats.profile
    if section and section.panel:
        trace.step(sections.PANEL, section=section.name, substance=section.panel)
        struck = Stats(substance=section.panel).profile
    dealt = trace.result["dealt"] = _damage_dealt(obj, struck, event.amount, options, trace)
    harm, fate, aside = obj.harm, "", ""
    if section:
        harm, aside = sections.hit(obj, section, dealt, trace)
    elif dealt:
        harm, fate = _hit_whole(obj, dealt, trace)
    say_hit(trace, event, dealt, fate, aside)
    return harm


def _damage_dealt(
    obj: State, struck: Profile, damage: int, options: AttackOptions, trace: Trace[House]
) -> int:
    """The damage dealt to what is `struck`, which is the object or a panel of it."""
    if (steps := _effectiveness(obj, struck, options, trace)) is None:
        trace.result["multiplier"] = Decimal(0)
        return 0
    dr = struck.dr
    multiplier = trace.result["multiplier"] = chart.multiplier(steps)
    left = max(damage - dr, 0)
    dealt = int(left * multiplier)
    rule = DAMAGE if steps else evolve(DAMAGE, template="{damage} less DR {dr} leaves {left}.")
    trace.step(rule, damage=damage, dr=dr, left=left, steps=steps, multiplier=multiplier)
    if not dealt and trace.house.min_damage == "1":
        trace.step(MIN_DAMAGE)
        return 1
    return dealt


def _effectiveness(
    obj: State, struck: Profile, options: AttackOptions, trace: Trace[House]
) -> int | None:
    """The total steps of effectiveness, or `None` if the attack cannot harm the object."""
    own, types = struck.class_, struck.types
    on_held_gear = options.area and bool(obj.stats.equipment and obj.holder)
    if on_held_gear and trace.house.area_hits_equipment == "no":
        trace.step(AREA, effect="it is spared")
        return None
    names = {"attack": options.type_.title(), "types": format_types(types)}
    by_type = 1 if options.type_ == "typeless" else chart.type_steps(options.type_, types)
    if by_type is None and not options.spot:
        trace.step(IMMUNE, **names)
        return None
    on_spot = IMMUNE_WEAK_SPOT if options.spot == "weak" else IMMUNE_CRITICAL_SPOT
    terms: list[tuple[Rule, int, Mapping[str, object]]] = [
        (on_spot, -3, names) if by_type is None else (TYPES, by_type, names)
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
        trace.step(rule.told_if(steps), steps=steps, **numbers)
    return sum(steps for _, steps, _ in terms)


def _hit_whole(obj: State, dealt: int, trace: Trace[House]) -> tuple[Harm, str]:
    """The harm after the whole object loses `dealt` HP, and the outcome in a few words."""
    stats, before = obj.stats, obj.harm
    harm = clamp_to_hp(stats, evolve(before, damage=before.damage + dealt), trace)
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
