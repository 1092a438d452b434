"""An attack: what can be targeted, the damage after armor, and its effect on the object."""

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Attack, Roll
from projections.ruleset import Trace
from tracker.games.kit import say_hit, say_miss, voice
from tracker.games.lur_asko.objects import (
    RULES,
    UNRESTRICTED,
    Harm,
    Hole,
    House,
    State,
    format_size,
    passage_through,
    status,
)
from tracker.games.lur_asko.stats import Armor, Stats, hindrance
from tracker.inputs.options import option
from tracker.inputs.value_types import DAMAGE, WHOLE, die, whole

WORN = RULES.book(
    "worn-gear",
    "Gear that takes no slots when worn is no target while it is worn, unless it is an attachment"
    " or a restraint. Attack the wearer instead.",
    "It is worn, but the GM allows the hit.",
)
THICK = RULES.reading(
    "thick-barriers",
    "Damage does not get through a barrier over 15 feet thick. We take that as a hard line.",
    "It is {thickness} feet thick, but the GM allows the hit.",
)
ENERGY = RULES.book(
    "shielding",
    "Energy shielding comes off the energy damage.",
    "Energy {energy}, less {shielded} shielded, leaves {left}.",
)
DRIVE_BELOW_ARMOR = RULES.reading(
    "drive-below-armor",
    "Damage whose drive is below the armor range does nothing. Energy is its own drive.",
    "Drive {drive} is below armor {armor}: none of the {amount} {part} lands.",
)
DRIVE_WITHIN_ARMOR = RULES.reading(
    "drive-within-armor",
    "Damage whose drive is inside the armor range all lands, unless a house rule says otherwise.",
    "Drive {drive} is inside armor {armor}: {landed} of the {amount} {part} lands.",
    house_rule="partial_drive",
)
DRIVE_ABOVE_ARMOR = RULES.reading(
    "drive-above-armor",
    "Damage all lands if its drive reaches the top of the armor range, or was not given.",
    "Drive {drive} beats armor {armor}: all {amount} {part} lands.",
)
TOTAL = RULES.book(
    "running-total",
    "A small object adds up its damage, and is disabled when that reaches critical damage.",
    "{before} + {dealt} = {total} damage, against critical {critical}.",
)
DESTROYED = RULES.reading(
    "destroyed",
    "A small object is destroyed at five times critical damage. We count the running total.",
    "{total} reaches 5 x critical ({five}), {fate}.",
)
BEARER = RULES.book(
    "harm-to-bearer",
    "What one hit deals beyond twice critical damage hits the bearer, and keeps its drive. The"
    " object soaks energy first, and the energy that is left is its own drive.",
    "{holder} takes {dealt} - 2 x {critical} = {excess} damage{energy}: {injury} injuries, same"
    " drive.",
)
AREA = RULES.book(
    "area-or-excess",
    "A bearer whom a blast also reaches takes the greater of that and the excess, not both.",
    "{holder} takes the area damage of {area}, which is more than the excess of {excess}.",
)
GUNPOWDER = RULES.reading(
    "gunpowder",
    "Heat sets gunpowder off. We let it do so even if no damage lands, and it is then destroyed.",
    "Heat sets the gunpowder off.",
)
ARMED = RULES.book(
    "armed-explosive",
    "An explosive that is set for impact goes off when it takes any damage.",
    "It was set for impact, and took damage.",
)
DETONATION = RULES.book(
    "detonation",
    "A melee attacker and a bearer take the explosive's impact effect, and the area effect may"
    " reach others.",
    "{victims}Bystanders may be hit by the area effect.",
)
DUD = RULES.book(
    "dud",
    "Damage does not set off volatite, grenades or ammunition; critical damage makes them duds.",
    "It is now a dud, and will not go off.",
)
BARRIER_HOLDS = RULES.book(
    "barrier-holds",
    "A barrier keeps no damage: a hit below its critical damage leaves no mark.",
    "{dealt} damage is below critical ({critical}), and a barrier keeps none.",
)
DOOR = RULES.reading(
    "door",
    "Critical damage defeats a door that is not a security door. We take it that it always does.",
    "{dealt} damage reaches critical ({critical}), so the door gives way.",
)
HOLE = RULES.book(
    "hole",
    "Critical damage opens a hole of size 2d6, doubled for each further multiple of critical.",
    "{dealt} damage is {multiple} x critical ({critical}), so {roll} {doubled}.",
)
ENLARGED = RULES.reading(
    "enlarge",
    "A later hit may enlarge a passage. We add the new hole's size to the old.",
    "That is added to passage #{passage}, which was {was}.",
)
MAX_PASSAGE = RULES.book(
    "max-passage",
    "Some barriers allow only so large a passage, whatever the damage.",
    "The barrier allows a passage of {cap} at most.",
)
UNRESTRICTED_PASSAGE = RULES.book(
    "unrestricted",
    "A passage larger than 125 restricts nobody, not even vehicles.",
    "Above size 125, anything gets through.",
)
TWO_HANDS = RULES.reminder(
    "two-hands", "Split the injuries between both hands, with a d2 for the odd one."
)
DEFENCE = RULES.reminder("defence", "The bearer rolls defence, with 4 Easing.")
UNATTENDED = RULES.reminder(
    "unattended", "No defence roll. In melee it takes reach, and any DEX roll to pick it up."
)
SMALL_TARGET = RULES.book(
    "small-target",
    "A ranged attack takes 1 Hindrance against 1 or 2 slots, and 2 against 0 slots.",
    "The ranged attack takes {hindrance} Hindrance.",
)


@frozen(kw_only=True)
class AttackOptions:
    """DAMAGE is the normal part of the hit. Objects take no critical hits."""

    energy: Roll | None = option("Energy damage, on top of DAMAGE.", DAMAGE)
    shielded: int = option("The energy that shielding stops.", WHOLE, 0)
    drive: int | None = option("The drive of the normal damage; enough, unless given.", WHOLE)
    heat: bool = option("It includes heat damage, which sets off gunpowder.", default=False)
    ranged: bool = option("It is a ranged attack.", default=False)
    bearer_area: int = option("The blast or overeffect that reaches the bearer.", WHOLE, 0)
    hole_roll: Roll = option("The 2d6 for a hole, if you rolled them.", die("2d6"), required=True)
    enlarge: bool = option("Enlarge the barrier's newest passage.", default=False)
    passage: int | None = option("Enlarge the passage with this id.", whole(1), ref=True)
    force: bool = option("Allow a hit on worn gear or a barrier over 15 feet.", default=False)


def is_untargetable_worn_gear(stats: Stats) -> bool:
    exempt = stats.slots == 0 or stats.attachment or stats.restraint
    return stats.carried == "worn" and stats.worn_slots == 0 and not exempt


def is_too_thick(stats: Stats) -> bool:
    return stats.thickness is not None and stats.thickness > 15


def attack(obj: State, event: Attack, options: AttackOptions, trace: Trace[House]) -> Harm:
    _check_target(obj, options, trace)
    trace.result.update(
        dealt=0, bearer_damage=0, bearer_energy=0, bearer_injury=None, detonated=False
    )
    if event.miss:
        say_miss(trace, event)
        return obj.harm
    normal, energy = _damage_after_armor(obj, event.amount, options, trace)
    trace.result["dealt"] = normal + energy
    if obj.stats.is_barrier:
        return _hit_barrier(obj, event, normal + energy, options, trace)
    return _hit_small_object(obj, event, normal, energy, options, trace)


def _check_target(obj: State, options: AttackOptions, trace: Trace[House]) -> None:
    if is_untargetable_worn_gear(obj.stats):
        if not options.force:
            raise Refusal(
                f"{obj.name} is worn and takes no slots, so it is no target.",
                "attack the wearer instead, or add --force.",
            )
        trace.step(WORN)
    if is_too_thick(obj.stats):
        if not options.force:
            raise Refusal(
                f"{obj.name} is over 15 feet thick, and damage will not get through it.",
                "it takes drilling or General Labor; or add --force.",
            )
        trace.step(THICK, thickness=obj.stats.thickness)


def _damage_after_armor(
    obj: State, normal: int, options: AttackOptions, trace: Trace[House]
) -> tuple[int, int]:
    """The normal damage and the energy damage that land."""
    energy = 0
    if options.energy:
        energy = max(options.energy.total - options.shielded, 0)
        trace.step(ENERGY, energy=options.energy, shielded=options.shielded, left=energy)
    if (armor := obj.stats.armor) is None:
        return normal, energy
    if normal and options.drive is None and armor.high:
        trace.warn(f"{obj.name} has armor {armor}; with no --drive, all the damage got through.")
    elif normal:
        normal = _apply_drive(normal, options.drive or 0, armor, "damage", trace)
    return normal, energy and _apply_drive(energy, energy, armor, "energy", trace)


def _apply_drive(amount: int, drive: int, armor: Armor, part: str, trace: Trace[House]) -> int:
    """How much of `amount` lands, given its drive and the armor range."""
    if drive >= armor.high:
        rule, landed = DRIVE_ABOVE_ARMOR, amount
    elif drive < armor.low:
        rule, landed = DRIVE_BELOW_ARMOR, 0
    else:
        rule = DRIVE_WITHIN_ARMOR
        landed = {"full": amount, "half": amount // 2, "none": 0}[trace.house.partial_drive]
    trace.step(rule, drive=drive, armor=armor, amount=amount, landed=landed, part=part)
    return landed


def _hit_small_object(
    obj: State, event: Attack, normal: int, energy: int, options: AttackOptions, trace: Trace[House]
) -> Harm:
    stats, before, dealt = obj.stats, obj.harm.damage, normal + energy
    total, critical = before + dealt, stats.critical_damage
    trace.step(TOTAL, before=before, dealt=dealt, total=total, critical=critical)
    if total >= 5 * critical:
        fate = "so it is destroyed" if stats.can_be_destroyed else "but damage cannot destroy it"
        trace.step(DESTROYED, total=total, five=5 * critical, fate=fate)
    if obj.holder:
        _hit_bearer(obj, dealt, energy, options, trace)
    harm = Harm(total, detonated=_detonates(obj, dealt, options, trace))
    if (
        stats.explosive not in {None, "gunpowder"}
        and before < critical <= total
        and not harm.detonated
    ):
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
        numbers = {"dealt": dealt, "critical": critical, "excess": excess, "energy": share}
        trace.step(BEARER, holder=holder, injury=injury, **numbers)
        if obj.stats.carried == "two-hands":
            trace.step(TWO_HANDS)


def _detonates(obj: State, dealt: int, options: AttackOptions, trace: Trace[House]) -> bool:
    """Whether the hit sets off an explosive. If so, record whom the explosion hits."""
    stats = obj.stats
    if stats.explosive == "gunpowder" and options.heat:
        trace.step(GUNPOWDER)
    elif stats.armed and dealt:
        trace.step(ARMED)
    else:
        return False
    victims = "" if options.ranged else "The attacker takes the impact effect, with core injuries. "
    if obj.holder:
        victims += f"{obj.holder} takes the impact effect, on top of any excess. "
    trace.step(DETONATION, victims=victims)
    if obj.holder and stats.explosive == "gunpowder" and not trace.result["bearer_injury"]:
        trace.result["bearer_injury"] = _injury_type(stats)
        if stats.carried == "two-hands":
            trace.step(TWO_HANDS)
    trace.result["detonated"] = True
    return True


def _hit_barrier(
    obj: State, event: Attack, dealt: int, options: AttackOptions, trace: Trace[House]
) -> Harm:
    stats, harm = obj.stats, obj.harm
    if dealt < stats.critical_damage:
        trace.step(BARRIER_HOLDS, dealt=dealt, critical=stats.critical_damage)
        sentence = voice(
            event,
            "{who} hits {name}{using} for {dealt} damage: it {fate}",
            "{name} is hit{using} for {dealt} damage, but {fate}",
        )
        fate = "is already open" if stats.kind == "door" and harm.holes else "holds"
        trace.say(sentence, dealt=dealt, fate=fate)
        return harm
    if stats.kind == "door":
        trace.step(DOOR, dealt=dealt, critical=stats.critical_damage)
        if harm.holes:
            hit = voice(event, "{who} hits {name}{using}: it", "{name} is hit{using}, but")
            trace.say(hit + " is already open")
        else:
            trace.say(
                voice(event, "{who} breaks {name} open{using}", "{name} is broken open{using}")
            )
        return evolve(harm, holes=harm.holes or (Hole(trace.entry),))

    multiple = dealt // stats.critical_damage
    times = {1: "stands", 2: "is doubled", 3: "is doubled twice"}
    doubled = times.get(multiple, f"is doubled {multiple - 1} times")
    roll = options.hole_roll if options.hole_roll.dice else Roll(options.hole_roll.total, "2d6")
    trace.step(
        HOLE,
        dealt=dealt,
        multiple=multiple,
        critical=stats.critical_damage,
        roll=roll,
        doubled=doubled,
    )
    size = roll.total << min(multiple - 1, 7)  # seven doublings take any roll past 125
    if old := _hole_to_enlarge(obj, options, trace):
        trace.step(ENLARGED, passage=old.id, was=format_size(passage_through(stats, old)))
        size += old.size or UNRESTRICTED  # a door that stands open cannot get narrower
    if stats.max_passage and size > stats.max_passage:
        size = stats.max_passage
        trace.step(MAX_PASSAGE, cap=size)
    if size >= UNRESTRICTED:
        trace.step(UNRESTRICTED_PASSAGE)
    new = Hole(old.id if old else trace.entry, min(size, UNRESTRICTED))
    passage = passage_through(stats, new)
    trace.result.update(passage=new.id, passage_size=passage.size)
    if old:
        sentence = voice(event, "{who} widens the hole in {name}", "The hole in {name} is widened")
    else:
        sentence = voice(event, "{who} blows a hole in {name}", "A hole is blown in {name}")
    trace.say(
        sentence + "{using}: {size}",
        size="anything fits through" if passage.unrestricted else f"passage size {passage.size}",
    )
    holes = (
        tuple(new if hole is old else hole for hole in harm.holes) if old else (*harm.holes, new)
    )
    return evolve(harm, holes=holes)


def _hole_to_enlarge(obj: State, options: AttackOptions, trace: Trace[House]) -> Hole | None:
    if not options.enlarge and options.passage is None:
        return None
    if found := [hole for hole in obj.harm.holes if options.passage in {None, hole.id}]:
        return found[-1]
    which = f" #{options.passage}" if options.passage else ""
    trace.warn(f"{obj.name} has no passage{which} to enlarge, so the hit opened a new one.")
    return None
