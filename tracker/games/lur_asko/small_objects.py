"""A hit on a small object: its running total, harm to its bearer, and explosives."""

from collections.abc import Iterator, Sequence

from events.model import Attack
from projections.replay import ObjectOutcome
from projections.ruleset import Trace
from tracker.games.kit import say_hit, voice
from tracker.games.lur_asko.attack_options import AttackOptions
from tracker.games.lur_asko.objects import RULES, Harm, House, State, is_dud, status
from tracker.games.lur_asko.stats import Stats, hindrance

BEARER = RULES.book(
    "harm-to-bearer",
    "What one hit deals beyond twice critical damage hits the bearer, and keeps its drive. The"
    " object soaks energy first, and the energy that is left is its own drive.",
    "Damage beyond twice critical ({critical}) passes to {holder}{energy}, as {injury}"
    " injuries with the same drive.",
)
AREA = RULES.book(
    "area-or-excess",
    "A bearer whom a blast also reaches takes the greater of that and the excess, not both.",
    "{holder} takes the area damage of {area}, which is more than the excess of {excess}.",
)
ONCE = RULES.reading(
    "one-hit-one-harm",
    "When one attack reaches a bearer through several objects, we let them take only the greatest"
    " of those amounts, once.",
    "{holder} is hit through {count} objects, and takes only the greatest, once: {damage} damage.",
)
TWO_HANDS = RULES.reminder(
    "two-hands", "Split the injuries between both hands, with a d2 for the odd one."
)
GUNPOWDER = RULES.reading(
    "gunpowder",
    "Heat sets gunpowder off. We let it do so even if no damage lands.",
    "Heat sets the gunpowder off.",
)
ARMED = RULES.book(
    "armed-explosive",
    "An explosive that is set for impact goes off when it takes any damage.",
    "It was set for impact, and took damage.",
)
ARMED_DUD = RULES.reading(
    "armed-explosive",
    "A dud cannot be set off in the usual way. We let one that the GM has armed go off on impact.",
    "It is a dud, but was set for impact, and took damage.",
)
DETONATION = RULES.book(
    "detonation",
    "Gunpowder that goes off hits a melee attacker and a bearer with its impact effect. Its blast"
    " can reach others.",
    "{victims}The blast can also catch bystanders.",
)
OTHER_DETONATION = RULES.reading(
    "detonation",
    "The book says whom gunpowder hits when it goes off. We do the same for other explosives.",
    DETONATION.template,
)
USED_UP = RULES.reading(
    "blown-up",
    "We take an explosive that has gone off for destroyed, even an indestructible one.",
    "Nothing is left of it.",
)
DUD = RULES.book(
    "dud",
    "Damage does not set off volatite, grenades or ammunition; critical damage makes them duds.",
    "It is now a dud, and will not go off.",
)
TOTAL = RULES.book(
    "running-total",
    "A small object adds up its damage, and is disabled when that reaches critical damage.",
    "Its damage goes from {before} to {total}, against critical {critical}.",
)
DESTROYED = RULES.reading(
    "destroyed",
    "A small object is destroyed at five times critical damage. We count the running total, and"
    " spare every rope.",
    "{total} reaches five times critical ({five}), {fate}.",
)
DEFENCE = RULES.reminder("defence", "The bearer rolls defence, with 4 Easing.")
UNATTENDED = RULES.reminder(
    "unattended",
    "No defence roll is made. A melee attacker must be within reach, and pass any DEX roll that"
    " picking the object up would need.",
)
SMALL_TARGET = RULES.book(
    "small-target",
    "A ranged attack takes 1 Hindrance against 1 or 2 slots, and 2 against 0 slots.",
    "The ranged attack takes {hindrance} Hindrance.",
)


def hit(
    obj: State, event: Attack, normal: int, energy: int, options: AttackOptions, trace: Trace[House]
) -> Harm:
    stats, before, dealt = obj.stats, obj.harm.damage, normal + energy
    total, critical = before + dealt, stats.critical_damage
    trace.step(TOTAL.told_if(before and dealt), before=before, total=total, critical=critical)
    if total >= 5 * critical:
        fate = "so it is destroyed" if stats.can_be_destroyed else "but damage cannot destroy it"
        trace.step(DESTROYED, total=total, five=5 * critical, fate=fate)
    if obj.holder:
        _hit_bearer(obj, dealt, energy, options, trace)
    harm = Harm(total, detonated=_detonates(obj, dealt, options, trace))
    if is_dud(stats, harm) and not is_dud(stats, obj.harm):
        trace.step(DUD)
    if options.ranged and hindrance(stats):
        trace.step(SMALL_TARGET, hindrance=hindrance(stats))
    trace.step(DEFENCE if obj.holder else UNATTENDED)

    now, hurt = status(stats, harm), trace.result["bearer_damage"]
    bearer = f"{obj.holder} takes {hurt} damage" if hurt else ""
    if harm.detonated:
        sentence = voice(
            event,
            "{who} sets off {name}{using}: it is destroyed",
            "{name} is set off{using}, and is destroyed",
        )
        trace.say(sentence + ("; {bearer}" if hurt else ""), bearer=bearer)
    else:
        say_hit(trace, event, dealt, "still works" if now == "damaged" else f"is {now}", bearer)
    return harm


def _injury_type(stats: Stats) -> str:
    return "hand-arm" if stats.carried in {"one-hand", "two-hands"} else "superficial"


def _hit_bearer(
    obj: State, dealt: int, energy: int, options: AttackOptions, trace: Trace[House]
) -> None:
    critical, holder = obj.stats.critical_damage, obj.holder
    excess, energy = max(dealt - 2 * critical, 0), max(energy - 2 * critical, 0)
    if options.bearer_area > excess:
        trace.result["bearer_damage"] = options.bearer_area
        trace.step(AREA, holder=holder, area=options.bearer_area, excess=excess)
    elif excess:
        injury = _injury_type(obj.stats)
        trace.result.update(bearer_damage=excess, bearer_energy=energy, bearer_injury=injury)
        share = f" ({energy} of it energy, at drive {energy})" if energy else ""
        trace.step(BEARER, holder=holder, injury=injury, critical=critical, energy=share)
        if obj.stats.carried == "two-hands":
            trace.step(TWO_HANDS)


def hurt_only_once(outcomes: Sequence[ObjectOutcome[Stats, Harm, House]]) -> Iterator[str]:
    """A warning for each bearer whom one command hurts through several objects."""
    amounts: dict[str, list[int]] = {}
    for each in outcomes:
        holder = each.before.holder if each.before else None
        if holder and (damage := each.trace.result.get("bearer_damage")):
            amounts.setdefault(holder, []).append(damage)
    for holder, own in amounts.items():
        if len(own) > 1:
            yield ONCE.template.format(holder=holder, count=len(own), damage=max(own))


def _detonates(obj: State, dealt: int, options: AttackOptions, trace: Trace[House]) -> bool:
    """Whether the hit sets off an explosive. If so, record whom the explosion hits."""
    stats = obj.stats
    if stats.explosive == "gunpowder" and options.heat:
        trace.step(GUNPOWDER)
    elif stats.armed and dealt:
        trace.step(ARMED_DUD if is_dud(stats, obj.harm) else ARMED)
    else:
        return False
    victims = "" if options.ranged else "The attacker takes the impact effect, with core injuries. "
    if obj.holder:
        victims += f"{obj.holder} takes the impact effect, on top of any excess. "
    trace.step(USED_UP)
    trace.step(DETONATION if stats.explosive == "gunpowder" else OTHER_DETONATION, victims=victims)
    if obj.holder and stats.explosive == "gunpowder" and not trace.result["bearer_injury"]:
        trace.result["bearer_injury"] = _injury_type(stats)
        if stats.carried == "two-hands":
            trace.step(TWO_HANDS)
    trace.result["detonated"] = True
    return True
