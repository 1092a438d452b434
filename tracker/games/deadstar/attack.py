"""An attack: whether it hits, then multipliers, Damage Threshold, shields and Condition."""

from attrs import evolve, frozen

from events.model import Attack
from projections.work import Trace
from tracker.games.deadstar.objects import (
    RULES,
    Harm,
    House,
    State,
    Stats,
    condition,
    dt,
    is_inoperable,
    is_malfunctioning,
    shields,
    spent_down_to,
)
from tracker.games.deadstar.physics import IGNORES_DT, DamageType, ShieldType
from tracker.inputs.options import SIGNED, WHOLE, option

THREAT = 10
COVER = 5

TO_HIT = RULES.book(
    "to-hit",
    "An attack hits if its Test reaches the Threat Level Threshold.",
    "{result} against Threat Level {threat} {outcome}.",
)
IN_COVER = RULES.reading(
    "cover",
    "The book gives cover both as 5 on top of the Threat Level Threshold and as a flat 15. We add"
    " the 5.",
    "{result} against Threat Level {threat}, and 5 more for cover, {outcome}.",
)
CRITICAL = RULES.book(
    "critical-hit",
    "A critical hit adds the result of the attack modifier to the damage.",
    "A critical hit: {damage} {crit:+} makes {total}.",
)
IMMUNE = RULES.book(
    "immunity",
    "An object takes nothing from a type that it is immune to.",
    "It is immune to {type}.",
)
DEMOLISH = RULES.book(
    "demolish",
    "Demolish doubles ballistic damage to an object.",
    "Demolish doubles {damage} to {doubled}.",
)
DOUBLED = RULES.reading(
    "doubling",
    "Shock on a drone is doubled, and so is a type that the object is vulnerable to. We let these"
    " and Demolish stack, and count them before the thresholds.",
    "{cause} doubles {damage} to {doubled}.",
    house_rule="multipliers",
)
RESISTED = RULES.reading(
    "resistance",
    "Resistance halves damage, rounding down. We count it after any doubling, and before the"
    " thresholds.",
    "Resistance to {type} halves {damage} to {halved}.",
    house_rule="multipliers",
)
THRESHOLD = RULES.book(
    "damage-threshold",
    "The Damage Threshold comes off the damage.",
    "{damage} damage less DT {dt} leaves {left}.",
)
BYPASSED = RULES.book(
    "ignores-dt",
    "Energy, radiation, burning and poison ignore the Damage Threshold.",
    "This {type} damage ignores DT {dt}.",
)
SHRED = RULES.book(
    "shredding",
    "Demolish lowers the Damage Threshold by the damage that met it, until a repair.",
    "Demolish shreds DT {dt} to {left}.",
)
DURABLE = RULES.book(
    "durable",
    "Nothing shreds the thresholds of a durable object.",
    "It is durable, and keeps its {threshold}.",
)
_ABSORBS = "The {type} shield absorbs {absorbed} of {damage}, and has {left} left."
SHIELD = RULES.book(
    "shield-threshold",
    "After DT, the shield for the damage type absorbs what it can, and loses as much.",
    _ABSORBS,
)
UNIVERSAL = RULES.reading(
    "universal-shield",
    "A universal shield absorbs any type. We spend it after the type's own shield.",
    _ABSORBS,
)
SHIELDS_OUT = RULES.book(
    "vehicle-shields",
    "A vehicle's shields are inoperable once they are empty, and cannot be replenished.",
    "The vehicle's shields are inoperable until it is repaired.",
)
CONDITION = RULES.book(
    "condition",
    "What is left comes off Condition. An object malfunctions at half, and is inoperable at 0.",
    "Condition {before} less {dealt} leaves {after} of {full}.",
)
LINGERING = RULES.reading(
    "radiation-and-void",
    "Radiation and void damage cost an object Condition, and leave no lasting status on it.",
    "On an object, {type} damage leaves no lasting status.",
)
HAYWIRE = RULES.book(
    "haywire",
    "A volatile object goes haywire when it drops to 0 Condition.",
    "{damage} hits {holder}, and everyone within 1 unit who fails a reflex Resist.",
)
EDGE = RULES.reminder("malfunction", "Tests made with a malfunctioning object Lose the Edge.")


@frozen(kw_only=True)
class AttackOptions:
    """Give it before thresholds. Log a Graze as a plain hit, and a critical Knockback
    with --demolish.
    """  # noqa: D205

    type_: DamageType = option("The damage type.", default="ballistic")
    crit: int | None = option("On a critical hit, the result of the attack modifier.", SIGNED)
    demolish: bool = option("It doubles ballistic damage, and shreds DT.", default=False)
    ignore_dt: bool = option("It ignores DT, as burning and poison do.", default=False)
    to_hit: int | None = option("The result of the attack's Test; a hit, unless given.", SIGNED)
    threat: int = option("With --to-hit, the Threat Level Threshold.", WHOLE, THREAT)
    cover: bool = option("With --to-hit, the object is in cover: 5 more.", default=False)


def attack(obj: State, event: Attack, hit: AttackOptions, trace: Trace[House]) -> Harm:
    lands = not event.miss and _hits(hit, trace)
    trace.result.update(hit=lands, dealt=0, haywire=False)
    if not lands:
        trace.say("{who} misses {name}{using}")
        return obj.harm
    harm = strike(obj, event.amount, hit, trace)
    dealt = trace.result["dealt"]
    sentence = "{who} deals {dealt} to {name}{using}" if dealt else "{who} hits {name}{using}"
    trace.say(sentence + ": {outcome}", dealt=dealt, outcome=outcome(obj, harm, trace))
    return harm


def _hits(hit: AttackOptions, trace: Trace[House]) -> bool:
    if hit.to_hit is None:
        if hit.cover or hit.threat != THREAT:
            trace.warn("--threat and --cover count only with --to-hit.")
        return True
    lands = hit.to_hit >= hit.threat + (COVER if hit.cover else 0)
    rule = IN_COVER if hit.cover else TO_HIT
    trace.step(rule, result=hit.to_hit, threat=hit.threat, outcome="hits" if lands else "misses")
    return lands


def strike(obj: State, damage: int, hit: AttackOptions, trace: Trace[House]) -> Harm:
    """Damage that has hit, taken through each defence in turn."""
    stats, harm = obj.stats, obj.harm
    if hit.crit is not None:
        total = max(damage + hit.crit, 0)
        trace.step(CRITICAL, damage=damage, crit=hit.crit, total=total)
        damage = total
    if hit.type_ in stats.immune:
        trace.step(IMMUNE, type=hit.type_)
        return harm
    if hit.demolish and hit.type_ == "ballistic":
        trace.step(DEMOLISH, damage=damage, doubled=2 * damage)
        damage *= 2
    if trace.house.multipliers == "before-dt":
        damage = _multiplied(stats, damage, hit.type_, trace)
    damage, harm = _past_dt(stats, harm, damage, hit, trace)
    if trace.house.multipliers == "after-dt":
        damage = _multiplied(stats, damage, hit.type_, trace)
    damage, harm = _past_shields(stats, harm, damage, hit.type_, trace)
    harm = wear(obj, harm, damage, trace)
    if damage and hit.type_ in {"radiation", "void"}:
        trace.step(LINGERING, type=hit.type_)
    return harm


def _multiplied(stats: Stats, damage: int, type_: DamageType, trace: Trace[House]) -> int:
    for cause, applies in (
        ("Shock on a drone", type_ == "shock" and stats.drone),
        (f"Vulnerability to {type_}", type_ in stats.vulnerable),
    ):
        if applies:
            trace.step(DOUBLED, cause=cause, damage=damage, doubled=2 * damage)
            damage *= 2
    if type_ in stats.resist:
        trace.step(RESISTED, type=type_, damage=damage, halved=damage // 2)
        damage //= 2
    return damage


def _past_dt(
    stats: Stats, harm: Harm, damage: int, hit: AttackOptions, trace: Trace[House]
) -> tuple[int, Harm]:
    if not (threshold := dt(stats, harm)):
        return damage, harm
    if hit.ignore_dt or hit.type_ in IGNORES_DT:
        trace.step(BYPASSED, type=hit.type_, dt=threshold)
        return damage, harm
    stopped = min(damage, threshold)
    trace.step(THRESHOLD, damage=damage, dt=threshold, left=damage - stopped)
    if hit.demolish and stats.durable:
        trace.step(DURABLE, threshold="DT")
    elif hit.demolish and stopped:
        trace.step(SHRED, dt=threshold, left=threshold - stopped)
        harm = evolve(harm, shredded=harm.shredded + stopped, needs_breather=True)
    return damage - stopped, harm


def _past_shields(
    stats: Stats, harm: Harm, damage: int, type_: DamageType, trace: Trace[House]
) -> tuple[int, Harm]:
    left, arriving = shields(stats, harm), damage
    in_turn: tuple[ShieldType, ...] = (type_, "universal")
    for shield in in_turn:
        if absorbed := min(damage, left.get(shield, 0)):
            left[shield] -= 0 if stats.durable else absorbed
            rule = UNIVERSAL if shield == "universal" else SHIELD
            trace.step(rule, type=shield, absorbed=absorbed, damage=damage, left=left[shield])
            damage -= absorbed
    if damage == arriving:
        return damage, harm
    if stats.durable:
        trace.step(DURABLE, threshold="shields")
    elif stats.vehicle and not any(left.values()):
        trace.step(SHIELDS_OUT)
        harm = evolve(harm, shields_inoperable=True, needs_breather=True)
    return damage, evolve(harm, spent=spent_down_to(stats, left))


def wear(obj: State, harm: Harm, dealt: int, trace: Trace[House]) -> Harm:
    """Take what got past every defence off Condition."""
    if not dealt:
        return harm
    stats, full, before = obj.stats, obj.stats.full_condition, condition(obj.stats, harm)
    after = max(before - dealt, 0)
    harm = evolve(harm, damage=full - after, needs_breather=True)
    haywire = stats.volatile and before > 0 and after == 0
    trace.result.update(dealt=dealt, haywire=haywire)
    trace.step(CONDITION, before=before, dealt=dealt, after=after, full=full)
    if haywire:
        damage = f"Its damage ({stats.weapon_damage})" if stats.weapon_damage else "Its damage"
        trace.step(HAYWIRE, damage=damage, holder=obj.holder or "whoever holds it")
    if is_malfunctioning(stats, harm) and not harm.bricked:
        trace.step(EDGE)
    return harm


def outcome(obj: State, harm: Harm, trace: Trace[House]) -> str:
    """What a blow came to, in a few words."""
    stats, left = obj.stats, condition(obj.stats, harm)
    if trace.result["haywire"]:
        return "it goes haywire"
    if trace.result["dealt"]:
        malfunction = ", and it malfunctions" if is_malfunctioning(stats, harm) else ""
        return (
            "it is inoperable" if is_inoperable(stats, harm) else f"Condition {left}{malfunction}"
        )
    if harm.shredded > obj.harm.shredded:
        return f"its DT is shredded to {dt(stats, harm)}"
    return "no damage" if harm.spent == obj.harm.spent else "its shields take it"
