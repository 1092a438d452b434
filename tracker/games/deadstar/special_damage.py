"""Damage that does not come from an attack: a weapon that busts, and a fall."""

from decimal import Decimal

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Act, Roll
from projections.ruleset import Trace
from tracker.games.deadstar.attack import AttackOptions, apply_hit, describe_outcome, lose_condition
from tracker.games.deadstar.objects import RULES, Harm, House, State
from tracker.games.deadstar.physics import LENGTHS, Gravity, falling_dice
from tracker.games.kit import plural, voice, with_dice
from tracker.inputs import dice, values
from tracker.inputs.options import option
from tracker.inputs.value_types import DAMAGE, Die, ValueType, measure

BUST = RULES.reading(
    "bust",
    "On a critical miss a weapon deals its damage to itself. We let that pass all its defences, or"
    " a solid gun would never feel it.",
    "It takes its own damage, {roll}, past all defences.",
)
FALL = RULES.book(
    "falling",
    "A fall is ballistic damage: a d10 per 2 units, per 4 in low gravity, and per 1 in strong"
    " gravity. One of under 2 units does no harm.",
    "{units} in {gravity} gravity: {roll}.",
)
AMMO = RULES.reminder("bust-ammo", "A gun that busts spends twice the ammunition.")
RESIST = RULES.reminder(
    "falling-drone", "A drone that passes a reflex Resist takes only half, so log just that."
)


def _weapon_dice(obj: State | None) -> str | None:
    return obj.stats.weapon_damage if obj else None


def _falling_dice(_obj: State | None, *, units: Decimal, gravity: Gravity) -> str | None:
    count = falling_dice(units, gravity)
    if count > dice.MAX_DICE:
        raise Refusal(
            f"That fall is {count:,}d10, and Wreckage rolls {dice.MAX_DICE:,} dice at most.",
            "give the total as --damage N.",
            "limit",
            field="units",
        )
    return f"{count}d10" if count else None


_WEAPON_DAMAGE = evolve(DAMAGE, die=Die(_weapon_dice))
_FALLING_DAMAGE = ValueType(
    "N",
    lambda text: Roll(values.whole(text)),
    compound=Roll,
    die=Die(_falling_dice, inputs=("units", "gravity")),
)


@frozen(kw_only=True)
class BustOptions:
    """A weapon busts on a critical miss, and damages itself.

    DAMAGE is a number or dice. Without it, the object's --weapon-damage is rolled.
    """

    damage: Roll | None = option("The weapon's damage.", _WEAPON_DAMAGE, argument=True)


@frozen(kw_only=True)
class FallOptions:
    """An object falls, and takes ballistic damage.

    That is 1d10 for every 2 UNITS in regular gravity, and none for a fall of under 2.
    """

    units: Decimal = option(
        "How far it falls.", measure("UNITS", LENGTHS, "units"), required=True, argument=True
    )
    gravity: Gravity = option("The local gravity.", default="regular", prominent=True)
    damage: Roll | None = option("The total of the d10, if you rolled them.", _FALLING_DAMAGE)


def _refuse_if_destroyed(obj: State) -> None:
    if obj.status == "destroyed":
        raise Refusal(
            f"{obj.name} is already destroyed.", "`repair` it first, or `override` its status."
        )


def _say_damage(opening: str, obj: State, harm: Harm, trace: Trace[House], **words: str) -> None:
    """Finish a sentence whose `opening` leads up to "takes 7 damage"."""
    fate, aside = describe_outcome(obj, harm, trace)
    ending = ": it {fate}" if fate else "; {aside}" if aside else ""
    dealt = trace.result["dealt"] or "no"
    sentence = opening + " takes {dealt} damage" + ending
    trace.say(sentence, dealt=dealt, fate=fate, aside=aside, **words)


def bust(obj: State, event: Act, options: BustOptions, trace: Trace[House]) -> Harm:
    _refuse_if_destroyed(obj)
    trace.result.update(dealt=0, haywire=False)
    if options.damage is None:
        raise Refusal(
            f"{obj.name} has no weapon damage to take.",
            "give DAMAGE, such as 2d6, or `set` its --weapon-damage.",
            "missing",
            field="damage",
        )
    if obj.status == "disabled":
        trace.warn(f"{obj.name} was inoperable, so nobody could have attacked with it.")
    trace.step(BUST, roll=options.damage)
    harm = lose_condition(obj, obj.harm, options.damage.total, trace)
    trace.step(AMMO)
    sentence = voice(event, "{who} busts {name}, which", "{name} busts and")
    _say_damage(sentence, obj, harm, trace)
    return harm


def fall(obj: State, _event: Act, options: FallOptions, trace: Trace[House]) -> Harm:
    _refuse_if_destroyed(obj)
    trace.result.update(dealt=0, haywire=False)
    count = trace.result["dice"] = falling_dice(options.units, options.gravity)
    units, roll = plural(options.units, "unit"), options.damage
    if roll and roll.total > 10 * count:
        trace.warn(f"Such a fall deals at most {10 * count} damage, not {roll.total}.")
    if not count or roll is None:
        trace.step(FALL, units=units, gravity=options.gravity, roll="no dice")
        _say_damage("{name} falls {units} and", obj, obj.harm, trace, units=units)
        return obj.harm
    trace.step(FALL, units=units, gravity=options.gravity, roll=with_dice(roll, f"{count}d10"))
    harm = apply_hit(obj, roll.total, AttackOptions(), trace)
    if obj.stats.drone:
        trace.step(RESIST)
    _say_damage("{name} falls {units} and", obj, harm, trace, units=units)
    return harm
