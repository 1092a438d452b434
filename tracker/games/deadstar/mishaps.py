"""Damage that nobody aimed: a weapon that busts, and a fall."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Act, Roll
from tracker import dice, values
from tracker.gamekit import plural
from tracker.games.deadstar.attack import Hit, outcome, strike, wear
from tracker.games.deadstar.objects import RULES, Harm, Item, Paper
from tracker.games.deadstar.physics import LENGTHS, Gravity, falling_dice
from tracker.options import DAMAGE, Die, Kind, measure, option

BUST = RULES.reading(
    "bust",
    "On a critical miss a weapon deals its damage to itself. We let that pass all its defences, or"
    " a solid gun would never feel it.",
    "It takes its own damage, {roll}, past all defences.",
)
FALL = RULES.book(
    "falling",
    "A fall of 2 units or more deals 1d10 ballistic damage for every 2 units; in low gravity for"
    " every 4, and in strong gravity for every 1.",
    "{units} in {gravity} gravity: {roll}.",
)
AMMO = RULES.reminder("bust-ammo", "A gun that busts spends twice the ammunition.")
RESIST = RULES.reminder(
    "falling-drone", "A drone that passes a reflex Resist takes half: give that as --damage."
)


def _weapon_dice(_options: Mapping[str, Any], thing: Item | None) -> str | None:
    return thing.stats.weapon_damage if thing else None


def _falling_dice(options: Mapping[str, Any], _thing: Item | None) -> str | None:
    count = falling_dice(options["units"], options["gravity"])
    if count > dice.MAX_DICE:
        raise Refusal(
            f"That fall is {count:,}d10, and Wreckage rolls {dice.MAX_DICE:,} dice at most.",
            "give the total as --damage N.",
        )
    return f"{count}d10" if count else None


_OWN_DAMAGE = evolve(DAMAGE, die=Die(_weapon_dice))
_FALLING_DAMAGE = Kind(
    "N",
    lambda text: Roll(values.whole(text)),
    compound=Roll,
    die=Die(_falling_dice, inputs=("units", "gravity")),
)


@frozen(kw_only=True)
class Bust:
    """A weapon busts on a critical miss, and damages itself.

    DAMAGE is a number or dice. Without it, the object's --weapon-damage is rolled.
    """

    damage: Roll | None = option("The weapon's damage.", _OWN_DAMAGE, argument=True)


@frozen(kw_only=True)
class Fall:
    """An object falls, and takes ballistic damage.

    That is 1d10 for every 2 UNITS in regular gravity, and none for a fall of under 2.
    """

    units: Decimal = option(
        "How far it falls.", measure("UNITS", LENGTHS, "units"), required=True, argument=True
    )
    gravity: Gravity = option("The local gravity.", default="regular")
    damage: Roll | None = option("The total of the d10, if you rolled them.", _FALLING_DAMAGE)


def _begin(thing: Item, work: Paper) -> None:
    if thing.status == "destroyed":
        raise Refusal(
            f"{thing.name} is already destroyed.", "`repair` it first, or `override` its status."
        )
    work.result.update(dealt=0, haywire=False)


def bust(thing: Item, event: Act, options: Bust, work: Paper) -> Harm:
    _begin(thing, work)
    if options.damage is None:
        raise Refusal(
            f"{thing.name} has no weapon damage to take.",
            "give DAMAGE, such as 2d6, or `set` its --weapon-damage.",
        )
    if thing.status == "disabled":
        work.warn(f"{thing.name} was inoperable, so nobody could have attacked with it.")
    work.step(BUST, roll=options.damage)
    harm = wear(thing, thing.harm, options.damage.total, work)
    work.step(AMMO)
    sentence = "{who} busts {name}" if event.by else "{name} busts"
    work.say(
        sentence + " for {dealt}: {outcome}",
        dealt=options.damage.total,
        outcome=outcome(thing, harm, work),
    )
    return harm


def fall(thing: Item, _event: Act, options: Fall, work: Paper) -> Harm:
    _begin(thing, work)
    count = work.result["dice"] = falling_dice(options.units, options.gravity)
    units, roll = plural(options.units, "unit"), options.damage
    if roll and roll.total > 10 * count:
        work.warn(f"Such a fall deals {10 * count} at most, not {roll.total}.")
    if not count or roll is None:
        work.step(FALL, units=units, gravity=options.gravity, roll="no dice")
        work.say("{name} falls {units}: no damage", units=units)
        return thing.harm
    shown = roll if roll.dice else Roll(roll.total, f"{count}d10")
    work.step(FALL, units=units, gravity=options.gravity, roll=shown)
    harm = strike(thing, roll.total, Hit(), work)
    if thing.stats.drone:
        work.step(RESIST)
    dealt = work.result["dealt"]
    sentence = "{name} falls {units} and takes {dealt}" if dealt else "{name} falls {units}"
    work.say(sentence + ": {outcome}", units=units, dealt=dealt, outcome=outcome(thing, harm, work))
    return harm
