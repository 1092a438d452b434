"""An attack: armor, halved bullets, wounds, and what comes out on the other side."""

from typing import Literal

from attrs import evolve, frozen

from events.model import Attack
from projections.work import Trace
from tracker.games.eclipse_phase.objects import (
    HOLE_SIZE,
    RULES,
    Harm,
    House,
    State,
    Wounding,
    modifier,
    settled,
)
from tracker.games.kit import plural
from tracker.inputs.options import WHOLE, option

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
BULLETS = RULES.book(
    "ranged-kinetic",
    "On a structure, ranged kinetic damage is halved after armor, rounded up. Area attacks and"
    " energy are not.",
    "Bullets pass through a structure, so {damage} is halved to {halved}.",
    house_rule="rounding",
)
TOTAL = RULES.book(
    "destruction-rating",
    "Damage adds up, and destroys an object when it reaches the Destruction Rating.",
    "{before} + {dealt} = {total} damage, against Destruction Rating {rating}.",
)
WOUNDS = RULES.book(
    "wounds",
    "A hit gives one wound for each whole Wound Threshold in the damage that it deals.",
    "{dealt} damage against Wound Threshold {threshold} is {wounds}.",
)
IMPAIRED = RULES.book(
    "wounded-device",
    "Each wound on a device takes 10 off tests that use it.",
    "Tests that use it are now at {modifier}.",
)
SENSITIVE = RULES.book(
    "sensitive-electronics",
    "Sensitive electronics stop working at the first wound.",
    "It is sensitive, and one wound stops it.",
)
HOLES = RULES.reading(
    "holes",
    "A wound on a structure may be a hole half a metre across. We take it that it always is.",
    "Each wound is a hole {size} m across.",
)
RUIN = RULES.reading(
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
    "A shot through an object takes the modifier for cover, blind fire or indirect fire.",
    "The shot takes the modifier for {modifier}.",
)
DEMOLITION = RULES.reminder(
    "wounded-object", "The GM says what a wound breaks off it, or stops it doing."
)

SIGHTS = {
    "partial": "cover (-10 to -30)",
    "none": "blind fire (-30)",
    "spotter": "indirect fire (-20)",
}


@frozen(kw_only=True)
class AttackOptions:
    """Give it before armor. A structure halves ranged kinetic damage, unless it comes
    from an area attack such as a grenade.
    """  # noqa: D205

    type_: Literal["kinetic", "energy"] = option("Which armor it meets.", default="kinetic")
    ranged: bool = option("It is a ranged attack.", default=False)
    area: bool = option("It is an area attack.", default=False)
    armor_piercing: bool = option("It meets half the armor.", default=False)
    stunner: bool = option("It is a stunner or an agonizer.", default=False, aliases=("agonizer",))
    through: bool = option("It is aimed at a target behind the object.", default=False)
    target_armor: int = option("With --through, the target's own armor.", WHOLE, 0)
    sight: Literal["partial", "none", "spotter"] | None = option(
        "With --through, how the attacker sees the target."
    )


def attack(obj: State, event: Attack, hit: AttackOptions, trace: Trace[House]) -> Harm:
    trace.result.update(
        dealt=0, wounds=0, may_ignite=False, through_damage=0 if hit.through else None
    )
    if not hit.through and (hit.target_armor or hit.sight):
        trace.warn("--target-armor and --sight count only with --through.")
    if hit.through and hit.sight:
        trace.step(SIGHT, modifier=SIGHTS[hit.sight])
    if event.miss:
        trace.say("{who} misses {name}{using}")
        return obj.harm
    if hit.stunner:
        trace.step(STUNNER)
        trace.say("{who} hits {name}{using}, to no effect")
        return obj.harm

    armors = obj.stats.profile.armor
    armor = armors.energy if hit.type_ == "energy" else armors.kinetic
    dealt = _past_the_armor(obj, event.amount, armor, hit, trace)
    harm, outcome = _suffer(obj, dealt, trace) if dealt else (obj.harm, "")
    if dealt and hit.type_ == "energy" and obj.stats.flammable:
        trace.result["may_ignite"] = True
        trace.step(FIRE)
    sentence = (
        "{who} deals {dealt} to {name}{using}: {outcome}"
        if dealt
        else "{who} hits {name}{using} and does no damage"
    )
    if hit.through:
        trace.result["through_damage"] = _behind_it(event.amount, armor, hit, trace)
        sentence += "; the target behind it takes {behind}"
    trace.say(
        sentence, dealt=dealt, outcome=outcome, behind=trace.result["through_damage"] or "none"
    )
    return harm


def _half(number: int, trace: Trace[House]) -> int:
    return (number + 1) // 2 if trace.house.rounding == "up" else number // 2


def _past_the_armor(
    obj: State, damage: int, armor: int, hit: AttackOptions, trace: Trace[House]
) -> int:
    if hit.armor_piercing and armor:
        trace.step(PIERCING, armor=armor, halved=_half(armor, trace))
        armor = _half(armor, trace)
    left = max(damage - armor, 0)
    trace.step(ARMOR, damage=damage, type=hit.type_, armor=armor, left=left)
    is_bullet = hit.ranged and hit.type_ == "kinetic" and not hit.area
    if left and is_bullet and obj.stats.profile.kind == "structure":
        trace.step(BULLETS, damage=left, halved=_half(left, trace))
        return _half(left, trace)
    return left


def _suffer(obj: State, dealt: int, trace: Trace[House]) -> tuple[Harm, str]:
    """The harm after some damage is dealt, and what that comes to in a few words."""
    stats, before = obj.stats, obj.harm
    _, rating, threshold, kind = stats.profile
    total, wounds = before.damage + dealt, dealt // threshold if threshold else 0
    woundings = (*before.woundings, Wounding(trace.entry, wounds)) if wounds else before.woundings
    harm = settled(stats, evolve(before, damage=total, woundings=woundings), trace.entry)
    trace.result.update(dealt=dealt, wounds=wounds)
    trace.step(TOTAL, before=before.damage, dealt=dealt, total=total, rating=rating)
    if harm.destroyed_in:
        trace.step(RUIN, gap=", and anything fits through" if kind == "structure" else "")
        return harm, "it is destroyed"
    if threshold:
        trace.step(WOUNDS, dealt=dealt, threshold=threshold, wounds=plural(wounds, "wound"))
    return harm, _wounded(obj, harm, wounds, trace) if wounds else "no wound"


def _wounded(obj: State, harm: Harm, wounds: int, trace: Trace[House]) -> str:
    told = plural(wounds, "wound")
    match obj.stats.profile.kind:
        case "object":
            trace.step(DEMOLITION)
            return told
        case "device":
            trace.step(IMPAIRED, modifier=modifier(obj.stats, harm))
            return told
        case "sensitive":
            trace.step(SENSITIVE)
            return f"{told}, and it is disabled"
        case "structure":
            trace.step(HOLES, size=HOLE_SIZE)
            return f"{told}, {plural(wounds, 'hole')}"


def _behind_it(damage: int, armor: int, hit: AttackOptions, trace: Trace[House]) -> int:
    """What is left for the target of a shot through the object."""
    both = armor + hit.target_armor
    met = _half(both, trace) if hit.armor_piercing else both
    left = max(damage - met, 0)
    rule = PIERCING_THROUGH if hit.armor_piercing else THROUGH
    trace.step(rule, damage=damage, armor=armor, target=hit.target_armor, halved=met, left=left)
    return left
