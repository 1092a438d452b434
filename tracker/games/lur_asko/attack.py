"""An attack: what can be targeted, and the damage that lands after shielding and armor."""

from events.errors import Refusal
from events.model import Attack
from projections.ruleset import Trace
from tracker.games.kit import say_miss
from tracker.games.lur_asko import barriers, small_objects
from tracker.games.lur_asko.attack_options import AttackOptions
from tracker.games.lur_asko.objects import RULES, Harm, House, State
from tracker.games.lur_asko.stats import Armor, Stats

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
        return barriers.hit(obj, event, normal + energy, options, trace)
    return small_objects.hit(obj, event, normal, energy, options, trace)


def _check_target(obj: State, options: AttackOptions, trace: Trace[House]) -> None:
    if is_untargetable_worn_gear(obj.stats):
        if not options.force:
            raise Refusal(
                f"{obj.name} is worn and takes no slots, so it is no target.",
                "attack the wearer instead, or add --force.",
                field="force",
            )
        trace.step(WORN)
    if is_too_thick(obj.stats):
        if not options.force:
            raise Refusal(
                f"{obj.name} is over 15 feet thick, and damage will not get through it.",
                "it takes drilling or General Labor; or add --force.",
                field="force",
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
