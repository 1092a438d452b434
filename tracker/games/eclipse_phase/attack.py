"""An attack: armor, halved ranged kinetic damage, wounds, and shots through an object."""

from typing import Literal

from attrs import evolve, frozen

from events.model import Attack
from projections.ruleset import Trace
from tracker.games.eclipse_phase.objects import (
    HOLE_SIZE,
    RULES,
    Harm,
    House,
    State,
    Wounding,
    update_destroyed,
    wound_modifier,
)
from tracker.games.kit import plural, say_hit, say_miss, voice
from tracker.inputs.options import option
from tracker.inputs.value_types import WHOLE

STUNNER = RULES.book(
    "stunners",
    "A stunner or agonizer neither harms an object nor reaches through it.",
    "A stunner does nothing to it. Very long fire at one spot is the GM's call.",
)
PIERCING = RULES.book(
    "armor-piercing",
    "An armor-piercing attack meets half the armor, rounded up.",
    "Armor-piercing halves armor {armor} to {halved}.",
    house_rule="rounding",
)
ARMOR = RULES.book(
    "armor",
    "The armor for the attack's type comes off the damage.",
    "{damage} {type} damage less armor {armor} leaves {left}.",
)
RANGED_KINETIC = RULES.book(
    "ranged-kinetic",
    "On a structure, ranged kinetic damage is halved after armor, rounded up. Area attacks and"
    " energy are not.",
    "Bullets pass through a structure, so {damage} is halved to {halved}.",
    house_rule="rounding",
)
TOTAL = RULES.book(
    "destruction-rating",
    "Damage adds up, and destroys an object when it reaches the Destruction Rating.",
    "Its damage goes from {before} to {total}, against Destruction Rating {rating}.",
)
WOUNDS = RULES.book(
    "wounds",
    "A hit gives one wound for each whole Wound Threshold in the damage that it deals.",
    "{dealt} damage against Wound Threshold {threshold} is {wounds}.",
).untold
WOUNDED_DEVICE = RULES.reading(
    "wounded-device",
    "Each wound on a device may take 10 off tests that use it. We take it that it always does.",
    "Tests that use it are now at {modifier}.",
)
SENSITIVE = RULES.book(
    "sensitive-electronics",
    "Sensitive electronics stop working at the first wound.",
    "It is sensitive, and one wound stops it.",
).untold
HOLES = RULES.reading(
    "holes",
    "A wound on a structure may be a hole half a metre across. We take it that it always is.",
    "Each wound is a hole {size} m across.",
).untold
DESTROYED = RULES.reading(
    "destroyed",
    "A destroyed structure leaves one passage that anything fits through, and nothing that is"
    " destroyed can be repaired.",
    "It is beyond repair{gap}.",
)
FIRE = RULES.book(
    "fire",
    "Energy damage may ignite what is flammable.",
    "It is flammable, and may catch fire.",
)
THROUGH = RULES.book(
    "shooting-through",
    "A target behind an object adds the object's armor to its own.",
    "Behind it, {damage} damage less armor {armor} + {target} leaves {left}.",
)
PIERCING_THROUGH = RULES.reading(
    "piercing-through",
    "An armor-piercing shot through an object meets both armors, added up and then halved once.",
    "Behind it, {damage} damage less {halved} (half of armor {armor} + {target}) leaves {left}.",
    house_rule="rounding",
)
SIGHT = RULES.book(
    "sight",
    "A shot through an object is harder, by how well the attacker can see the target.",
    "The shot takes the modifier for {modifier}.",
)
WOUNDED_OBJECT = RULES.reminder(
    "wounded-object", "The GM says what a wound breaks off it, or stops it doing."
)

SIGHT_MODIFIERS = {
    "partial": "cover (-10 to -30)",
    "none": "blind fire (-30)",
    "spotter": "indirect fire (-20)",
}


@frozen(kw_only=True)
class AttackOptions:
    """Give it before armor. A structure halves ranged kinetic damage, unless it comes
    from an area attack such as a grenade.
    """  # noqa: D205

    type_: Literal["kinetic", "energy"] = option(
        "Which armor it meets.", default="kinetic", prominent=True
    )
    ranged: bool = option("It is a ranged attack.", default=False, prominent=True)
    area: bool = option("It is an area attack.", default=False)
    armor_piercing: bool = option("It meets half the armor.", default=False, prominent=True)
    stunner: bool = option("It is a stunner or an agonizer.", default=False, aliases=("agonizer",))
    through: bool = option(
        "It is aimed at a target behind the object; add --ranged for a shot.", default=False
    )
    target_armor: int = option("With --through, the target's own armor.", WHOLE, 0)
    sight: Literal["partial", "none", "spotter"] | None = option(
        "With --through, how the attacker sees the target."
    )


def attack(obj: State, event: Attack, options: AttackOptions, trace: Trace[House]) -> Harm:
    trace.result.update(
        dealt=0, wounds=0, may_ignite=False, through_damage=0 if options.through else None
    )
    if not options.through and (options.target_armor or options.sight):
        trace.warn("--target-armor and --sight count only with --through.")
    if options.through and options.sight:
        trace.step(SIGHT, modifier=SIGHT_MODIFIERS[options.sight])
    if event.miss:
        say_miss(trace, event)
        return obj.harm
    if options.stunner:
        trace.step(STUNNER)
        trace.say(voice(event, "{who} hits {name}", "{name} is hit") + "{using}, to no effect")
        return obj.harm

    armors = obj.stats.profile.armor
    armor = armors.energy if options.type_ == "energy" else armors.kinetic
    dealt = _damage_after_armor(obj, event.amount, armor, options, trace)
    harm, fate = _take_damage(obj, dealt, trace) if dealt else (obj.harm, "")
    if dealt and options.type_ == "energy" and obj.stats.flammable:
        trace.result["may_ignite"] = True
        trace.step(FIRE)
    behind = ""
    if options.through:
        through = _damage_to_target_behind(event.amount, armor, options, trace)
        trace.result["through_damage"] = through
        behind = f"the target behind it takes {through or 'no'} damage"
    say_hit(trace, event, dealt, fate, behind)
    return harm


def _half(number: int, trace: Trace[House]) -> int:
    return (number + 1) // 2 if trace.house.rounding == "up" else number // 2


def _damage_after_armor(
    obj: State, damage: int, armor: int, options: AttackOptions, trace: Trace[House]
) -> int:
    if options.armor_piercing and armor:
        trace.step(PIERCING, armor=armor, halved=_half(armor, trace))
        armor = _half(armor, trace)
    left = max(damage - armor, 0)
    trace.step(ARMOR.told_if(armor), damage=damage, type=options.type_, armor=armor, left=left)
    is_structure, halved = obj.stats.profile.kind == "structure", _half(left, trace)
    if left and is_structure and options.type_ == "kinetic" and not options.area:
        if options.ranged:
            trace.step(RANGED_KINETIC, damage=left, halved=halved)
            return halved
        if options.through and halved < left:
            trace.warn(f"{obj.name} took it all: if this was a shot, --ranged halves the damage.")
    return left


def _take_damage(obj: State, dealt: int, trace: Trace[House]) -> tuple[Harm, str]:
    """The harm after `dealt` damage, and the object's fate in a few words."""
    stats, before = obj.stats, obj.harm
    _, rating, threshold, kind = stats.profile
    total, wounds = before.damage + dealt, dealt // threshold if threshold else 0
    woundings = (*before.woundings, Wounding(trace.entry, wounds)) if wounds else before.woundings
    harm = update_destroyed(stats, evolve(before, damage=total, woundings=woundings), trace.entry)
    trace.result.update(dealt=dealt, wounds=wounds)
    trace.step(TOTAL.told_if(before.damage), before=before.damage, total=total, rating=rating)
    if harm.destroyed_in:
        trace.step(DESTROYED, gap=", and anything fits through" if kind == "structure" else "")
        return harm, "is destroyed"
    if threshold:
        trace.step(WOUNDS, dealt=dealt, threshold=threshold, wounds=plural(wounds, "wound"))
    return harm, _explain_wounds(obj, harm, wounds, trace) if wounds else "suffers no wound"


def _explain_wounds(obj: State, harm: Harm, wounds: int, trace: Trace[House]) -> str:
    """Record what new wounds do to this kind of object, and return that in a few words."""
    summary = plural(wounds, "wound")
    match obj.stats.profile.kind:
        case "object":
            trace.step(WOUNDED_OBJECT)
            return f"suffers {summary}"
        case "device":
            trace.step(WOUNDED_DEVICE, modifier=wound_modifier(obj.stats, harm))
            return f"suffers {summary}"
        case "sensitive":
            trace.step(SENSITIVE)
            return f"is disabled by {summary}"
        case "structure":
            trace.step(HOLES, size=HOLE_SIZE)
            return f"suffers {summary}, leaving {plural(wounds, 'hole')}"


def _damage_to_target_behind(
    damage: int, armor: int, options: AttackOptions, trace: Trace[House]
) -> int:
    """The damage that reaches the target of a shot through the object."""
    both = armor + options.target_armor
    met = _half(both, trace) if options.armor_piercing else both
    left = max(damage - met, 0)
    rule = PIERCING_THROUGH if options.armor_piercing else THROUGH
    trace.step(rule, damage=damage, armor=armor, target=options.target_armor, halved=met, left=left)
    return left
