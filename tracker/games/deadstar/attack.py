"""An attack: whether it hits, then multipliers, Damage Threshold, shields and Condition."""

from attrs import evolve, frozen

from events.model import Attack
from projections.ruleset import Trace
from tracker.games.deadstar import burns, shields
from tracker.games.deadstar.objects import (
    DURABLE,
    RULES,
    Harm,
    House,
    State,
    Stats,
    condition_left,
    dt_left,
    is_inoperable,
    is_malfunctioning,
)
from tracker.games.deadstar.physics import IGNORES_DT, DamageType
from tracker.games.kit import say_hit, say_miss, say_wear
from tracker.inputs.options import option
from tracker.inputs.value_types import SIGNED, WHOLE

DEFAULT_THREAT = 10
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
NATURAL_20 = RULES.book(
    "natural-20",
    "A natural 20 hits, whatever the Test comes to.",
    "A natural 20 hits, whatever the Threat Level.",
)
CRITICAL = RULES.book(
    "critical-hit",
    "A critical hit adds the attack modifier's result to the damage.",
    "A critical hit: {damage} {crit:+} makes {total} damage.",
)
IMMUNE = RULES.book(
    "immunity",
    "An object takes nothing from a type that it is immune to.",
    "It is immune to {type}.",
)
DEMOLISH = RULES.reading(
    "demolish",
    "Demolish doubles ballistic damage to an object. We count that before the thresholds.",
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
DT_IGNORED = RULES.book(
    "ignores-dt",
    "Energy, radiation, burning and poison ignore the Damage Threshold.",
    "This {type} damage ignores DT {dt}.",
)
SHRED = RULES.book(
    "shredding",
    "Demolish lowers the Damage Threshold by the damage that met it, until a repair.",
    "Demolish shreds DT {dt} to {left}.",
).untold
NOTHING_SHRED = RULES.reading(
    "demolish-past-dt",
    "Damage that ignores the Damage Threshold never meets it, so we let Demolish shred none.",
    "The damage never met DT, so DT stays {dt}.",
)
CONDITION = RULES.book(
    "condition",
    "What is left comes off Condition. An object malfunctions at half, and is inoperable at 0.",
    "Condition {before} less {dealt} leaves {after} of {full}.",
).untold
RADIATION_AND_VOID = RULES.reading(
    "radiation-and-void",
    "Radiation and void damage cost an object Condition and no more: their statuses act on Health"
    " Points, and only medicine cures them.",
    "On an object, {type} damage leaves no lasting status.",
)
HAYWIRE = RULES.book(
    "haywire",
    "A volatile object goes haywire when it drops to 0 Condition.",
    "{damage} hits {holder}, and everyone within 1 unit who fails a reflex Resist.",
)
MALFUNCTION = RULES.reminder(
    "malfunction", "While it malfunctions, whoever uses it for a Test Loses the Edge."
)


@frozen(kw_only=True)
class AttackOptions:
    """Give it before thresholds. Log a Graze as a plain hit, and a critical Knockback
    with --demolish.
    """  # noqa: D205

    type_: DamageType = option("The damage type.", default="ballistic", prominent=True)
    crit: int | None = option(
        "A natural 20, which always hits: the attack modifier's result.",
        SIGNED,
        once=True,
        prominent=True,
    )
    demolish: bool = option("It doubles ballistic damage, and shreds DT.", default=False)
    ignore_dt: bool = option("It ignores DT, as burning and poison do.", default=False)
    burn: bool = option("A hit leaves it burned, until `treat` or a repair.", default=False)
    to_hit: int | None = option(
        "The result of the attack's Test; a hit, unless given.", SIGNED, once=True
    )
    threat: int = option("With --to-hit, the Threat Level Threshold.", WHOLE, DEFAULT_THREAT)
    cover: bool = option("With --to-hit, the object is in cover: 5 more.", default=False)


def attack(obj: State, event: Attack, options: AttackOptions, trace: Trace[House]) -> Harm:
    lands = not event.miss and _hits(options, trace)
    trace.result.update(hit=lands, dealt=0, haywire=False)
    if not lands:
        say_miss(trace, event)
        return obj.harm
    harm = apply_hit(obj, event.amount, options, trace)
    if options.burn:
        harm = burns.ignite(obj.stats, harm, trace)
    fate, aside = describe_outcome(obj, harm, trace)
    is_shredded = harm.shredded > obj.harm.shredded
    asides = {
        aside: aside,
        f"its DT is shredded to {dt_left(obj.stats, harm)}": is_shredded,
        "it is burned": harm.burned and not obj.harm.burned,
    }
    aside = ", and ".join(text for text, applies in asides.items() if applies)
    if is_shredded and not trace.result["dealt"]:
        say_wear(trace, event, aside=aside)
    else:
        say_hit(trace, event, trace.result["dealt"], fate, aside)
    return harm


def _hits(options: AttackOptions, trace: Trace[House]) -> bool:
    if options.to_hit is None:
        if options.cover or options.threat != DEFAULT_THREAT:
            trace.warn("--threat and --cover count only with --to-hit.")
        return True
    if options.crit is not None:
        trace.step(NATURAL_20)
        return True
    lands = options.to_hit >= options.threat + (COVER if options.cover else 0)
    rule = IN_COVER if options.cover else TO_HIT
    trace.step(
        rule, result=options.to_hit, threat=options.threat, outcome="hits" if lands else "misses"
    )
    return lands


def apply_hit(obj: State, damage: int, options: AttackOptions, trace: Trace[House]) -> Harm:
    """The harm after a hit: its damage is modified, reduced by DT and shields, and then dealt."""
    stats, harm = obj.stats, obj.harm
    if options.crit is not None:
        total = max(damage + options.crit, 0)
        trace.step(CRITICAL, damage=damage, crit=options.crit, total=total)
        damage = total
    if options.type_ in stats.immune:
        trace.step(IMMUNE, type=options.type_)
        return harm
    if options.demolish and options.type_ == "ballistic":
        trace.step(DEMOLISH, damage=damage, doubled=2 * damage)
        damage *= 2
    if trace.house.multipliers == "before-dt":
        damage = _apply_multipliers(stats, damage, options.type_, trace)
    damage, harm = _apply_dt(stats, harm, damage, options, trace)
    if trace.house.multipliers == "after-dt":
        damage = _apply_multipliers(stats, damage, options.type_, trace)
    damage, harm = shields.absorb(stats, harm, damage, options.type_, trace)
    harm = lose_condition(obj, harm, damage, trace)
    if damage and options.type_ in {"radiation", "void"}:
        trace.step(RADIATION_AND_VOID, type=options.type_)
    return harm


def _apply_multipliers(stats: Stats, damage: int, type_: DamageType, trace: Trace[House]) -> int:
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


def _apply_dt(
    stats: Stats, harm: Harm, damage: int, options: AttackOptions, trace: Trace[House]
) -> tuple[int, Harm]:
    """The damage left after the Damage Threshold, and the harm with any shredding."""
    threshold = dt_left(stats, harm)
    is_ignored = options.ignore_dt or options.type_ in IGNORES_DT
    if options.demolish and (is_ignored or stats.durable):
        cause = "The damage ignored DT" if is_ignored else "It is durable"
        trace.warn(f"{cause}, so --demolish shredded nothing.")
    if not threshold:
        return damage, harm
    if is_ignored:
        trace.step(DT_IGNORED, type=options.type_, dt=threshold)
        if options.demolish:
            trace.step(NOTHING_SHRED, dt=threshold)
        return damage, harm
    stopped = min(damage, threshold)
    trace.step(THRESHOLD.told_if(stopped), damage=damage, dt=threshold, left=damage - stopped)
    if options.demolish and stats.durable:
        trace.step(DURABLE, threshold="DT")
    elif options.demolish and stopped:
        trace.step(SHRED, dt=threshold, left=threshold - stopped)
        harm = evolve(harm, shredded=harm.shredded + stopped, needs_breather=True)
    return damage - stopped, harm


def lose_condition(obj: State, harm: Harm, dealt: int, trace: Trace[House]) -> Harm:
    """Subtract `dealt` from Condition, and record any malfunction or haywire."""
    if not dealt:
        return harm
    stats, full, before = obj.stats, obj.stats.full_condition, condition_left(obj.stats, harm)
    after = max(before - dealt, 0)
    harm = evolve(harm, damage=full - after, needs_breather=True)
    haywire = stats.volatile and before > 0 and after == 0
    trace.result.update(dealt=dealt, haywire=haywire)
    trace.step(CONDITION, before=before, dealt=dealt, after=after, full=full)
    if haywire:
        damage = f"Its damage ({stats.weapon_damage})" if stats.weapon_damage else "Its damage"
        trace.step(HAYWIRE, damage=damage, holder=obj.holder or "whoever holds it")
    if is_malfunctioning(stats, harm) and not harm.bricked:
        trace.step(MALFUNCTION)
    return harm


def describe_outcome(obj: State, harm: Harm, trace: Trace[House]) -> tuple[str, str]:
    """The change from `obj.harm` to `harm`, as the `fate` and the `aside` of `say_hit`."""
    stats, left = obj.stats, condition_left(obj.stats, harm)
    if trace.result["haywire"]:
        return "goes haywire", ""
    if trace.result["dealt"]:
        if is_inoperable(stats, harm):
            return "is inoperable", ""
        change = "malfunctions at" if is_malfunctioning(stats, harm) else "drops to"
        return f"{change} Condition {left}", ""
    return "", "" if harm.spent == obj.harm.spent else "its shields absorb the hit"
