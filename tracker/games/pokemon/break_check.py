"""Breaking an object with a check against its Break DC."""

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Act
from projections.ruleset import Trace
from tracker.games.kit import voice
from tracker.games.pokemon.attack import explain_zero_hp
from tracker.games.pokemon.objects import RULES, Harm, House, State, clamp_to_hp
from tracker.inputs.options import option
from tracker.inputs.value_types import SIGNED, WHOLE

CHECK = RULES.book(
    "break-check",
    "Breaking an object is an Athletics check plus Power, which counts twice for the Superpowered."
    " For a special object it is Occult Education plus Intelligence.",
    "{skill} {check} + {score} {bonus}{twice} is {total}, against Break DC {dc}.",
)
BROKEN_BY_FORCE = RULES.reading(
    "broken-by-force",
    "A check that reaches the Break DC takes the object to 0 HP.",
    "It drops to 0 HP.",
)


@frozen(kw_only=True)
class BreakOptions:
    """Try to break an object by force, against its Break DC.

    The check is Athletics plus Power; for a special object, Occult Education plus Intelligence.
    """

    check: int = option("The skill roll.", WHOLE, required=True)
    bonus: int = option("The Power or Intelligence score.", SIGNED, 0, prominent=True)
    superpowered: bool = option("Power counts twice.", default=False)


def break_(obj: State, event: Act, options: BreakOptions, trace: Trace[House]) -> Harm:
    profile = obj.stats.profile
    if profile.break_dc is None:
        raise Refusal(
            f"{obj.name} has no Break DC.",
            "`set` its --break-dc; `rules presets` has some to go by.",
        )
    if obj.harm.felled_in:
        raise Refusal(f"{obj.name} is already at 0 HP.", "`repair` it, or break something else.")
    is_physical = profile.class_ == "physical"
    if options.superpowered and not is_physical:
        trace.warn(f"{obj.name} is special, so --superpowered does not count.")
    twice = options.superpowered and is_physical
    total = options.check + options.bonus * (2 if twice else 1)
    trace.result.update(total=total, success=total >= profile.break_dc)
    trace.step(
        CHECK,
        skill="Athletics" if is_physical else "Occult Education",
        check=options.check,
        score="Power" if is_physical else "Intelligence",
        bonus=options.bonus,
        twice=" x 2" if twice else "",
        total=total,
        dc=profile.break_dc,
    )
    if total < profile.break_dc:
        trace.say(voice(event, "{who} fails to break {name}", "{name} does not break"))
        return obj.harm
    trace.step(BROKEN_BY_FORCE.untold)
    harm = clamp_to_hp(obj.stats, evolve(obj.harm, damage=profile.hp), trace)
    sentence = voice(event, "{who} forces {name}: it {fate}", "{name} gives way, and {fate}")
    trace.say(sentence, fate=explain_zero_hp(obj, harm, trace))
    return harm
