"""The commands that change an object's grade: `attack` (a Breakage roll), `break` and `fate`."""

from attrs import frozen

from events.errors import Refusal
from events.model import Act, Attack, Roll
from projections.ruleset import Trace
from tracker.games.gaft.objects import GRADES, RULES, STUFF, Grade, Harm, House, State
from tracker.games.kit import say_miss, voice, with_dice
from tracker.inputs import dice
from tracker.inputs.options import option
from tracker.inputs.value_types import WHOLE, die

HELD = RULES.book(
    "held-prop",
    "A Prop loses 1 from its Breakage roll for each die of damage that its holder takes.",
    "{holder} has it, so each die of damage counts against it.",
)
LOOSE = RULES.book(
    "loose-prop",
    "A loose Prop loses the damage itself from its Breakage roll.",
    "It is loose, so each point of damage counts against it.",
)
BREAKAGE = RULES.book(
    "breakage-roll",
    "A Breakage roll is 1d6 with the Prop's modifiers, less the damage. 5 or more is fine, and"
    " each point below is one grade worse.",
    "The Breakage roll is {roll}{bonus}, less {loss} for damage, which makes {total}.",
)
WORSE = RULES.reading(
    "worse-grade",
    "An object keeps the worse of its old grade and its new one.",
    "Its grade would be {grade}, but it was already worse.",
)
ON_PURPOSE = RULES.book(
    "breaking-on-purpose",
    "Someone who wants a thing broken, and could plausibly break it, does so.",
    "Whoever has the means needs no roll.",
)
PROP_ON_PURPOSE = RULES.reading(
    "breaking-on-purpose",
    "A Prop that might survive rolls, as against any attack. We let one be broken on purpose too.",
    ON_PURPOSE.template,
)
GOOD_CONDITION = RULES.reminder("good-condition", "It works, but is no longer in Good condition.")

_GRADE_BY_TOTAL = {effect.total: grade for grade, effect in GRADES.items()}
_GRADE_PHRASES = {
    "fine": "is fine",
    "cosmetic": "has cosmetic damage",
    "less-damaged": "is less damaged, at -1 die to use",
    "damaged": "is damaged, at -2 dice to use",
    "broken": "is broken",
    "destroyed": "is destroyed",
}


@frozen(kw_only=True)
class AttackOptions:
    """A Prop in danger makes a Breakage roll. One with a holder loses 1 for each die in
    DAMAGE; a loose one loses the points.
    """  # noqa: D205

    roll: Roll = option("The Breakage die, if you rolled it.", die("1d6"), required=True)
    dice: int | None = option(
        "How many dice made DAMAGE, if that is a plain number.", WHOLE, prominent=True
    )
    loose: bool = option("It has a holder, but was not on them.", default=False)


@frozen
class BreakOptions:
    """Break an object on purpose.

    Anyone who has the means does so, with no roll.
    """


@frozen(kw_only=True)
class FateOptions:
    """Decide what becomes of Stuff.

    GRADE is fine, cosmetic, less-damaged, damaged, broken or destroyed. Whoever rolled highest
    decides; else the player who owns it; else the XP.
    """

    grade: Grade = option("Its grade from now on.", required=True, argument=True)


def attack(obj: State, event: Attack, options: AttackOptions, trace: Trace[House]) -> Harm:
    if obj.stats.stuff:
        raise Refusal(
            f"{obj.name} is Stuff, and nobody rolls for Stuff.",
            "say what becomes of it with `fate`, or make it a Prop with `set --no-stuff`.",
        )
    trace.result.update(dealt=None, total=None, grade=obj.harm.grade)
    if event.miss or event.damage is None:
        say_miss(trace, event)
        return obj.harm
    loss, modifier = _damage_penalty(obj, event.damage, options, trace), obj.stats.modifier
    total = trace.result["total"] = options.roll.total + modifier - loss
    rolled = _GRADE_BY_TOTAL[min(max(total, 0), 5)]
    roll = with_dice(options.roll, "1d6")
    bonus = f", {modifier:+} for the Prop" if modifier else ""
    trace.step(BREAKAGE, roll=roll, bonus=bonus, loss=loss, total=total)
    harm = _keep_worse_grade(obj, rolled, trace)
    sentence = voice(
        event, "{who} hits {name}{using}: it {now}", "{name} takes a hit{source}, and {now}"
    )
    if harm == obj.harm and harm.grade != "fine":
        trace.say(sentence, now="is no worse than before")
        return harm
    if harm.grade == "cosmetic":
        trace.step(GOOD_CONDITION)
    trace.say(sentence, now=_GRADE_PHRASES[harm.grade])
    return harm


def _damage_penalty(obj: State, damage: Roll, options: AttackOptions, trace: Trace[House]) -> int:
    """What the damage takes off the Breakage roll."""
    if options.loose or not obj.holder:
        if options.dice is not None:
            trace.warn(f"{obj.name} is loose, so --dice does not count.")
        trace.step(LOOSE)
        return damage.total
    count = dice.parse(damage.dice).count if damage.dice else options.dice
    if count is None:
        raise Refusal(
            f"{obj.holder} has {obj.name}, so what counts is the number of dice of damage.",
            "add --dice N, or give DAMAGE as dice; if it was not on them, add --loose.",
            "missing",
            field="dice",
        )
    if options.dice not in {None, count}:
        trace.warn("DAMAGE names its own dice, so --dice does not count.")
    trace.step(HELD, holder=obj.holder)
    return count


def _keep_worse_grade(obj: State, grade: Grade, trace: Trace[House]) -> Harm:
    if obj.harm.effect.total < GRADES[grade].total:
        trace.step(WORSE, grade=grade.replace("-", " "))
        grade = obj.harm.grade
    trace.result["grade"] = grade
    return Harm(grade)


def break_(obj: State, event: Act, _options: BreakOptions, trace: Trace[House]) -> Harm:
    trace.step(ON_PURPOSE if obj.stats.stuff else PROP_ON_PURPOSE)
    harm = _keep_worse_grade(obj, "broken", trace)
    if harm == obj.harm:
        sentence = voice(event, "{who} sets about {name}, which", "{name}") + " is already {grade}"
    else:
        sentence = voice(event, "{who} breaks {name}", "{name} is broken on purpose")
    trace.say(sentence, grade=harm.grade)
    return harm


def fate(obj: State, event: Act, options: FateOptions, trace: Trace[House]) -> Harm:
    if not obj.stats.stuff:
        raise Refusal(
            f"{obj.name} is a Prop, and only the fate of Stuff is simply decided.",
            "roll for it with `attack`, `break` it on purpose, or `override` its status.",
        )
    trace.step(STUFF.untold)
    trace.result["grade"] = options.grade
    sentence = voice(event, "{who} decides that {name} {now}", "As fate has it, {name} {now}")
    trace.say(sentence, now=_GRADE_PHRASES[options.grade])
    return Harm(options.grade)
