"""A hit on a barrier, which holds, gives way or gets a hole."""

from attrs import evolve

from events.model import Attack
from projections.ruleset import Trace
from tracker.games.kit import voice, with_dice
from tracker.games.lur_asko.attack_options import AttackOptions
from tracker.games.lur_asko.objects import (
    RULES,
    UNRESTRICTED,
    Harm,
    Hole,
    House,
    State,
    format_size,
    passage_through,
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
    "{dealt} damage reaches critical ({critical}){times}. The hole's size is {roll}{doubled}.",
)
ENLARGED = RULES.reading(
    "enlarge",
    "A later hit may enlarge a passage. We add the new hole's size to the old.",
    "That adds to the old passage, which was {was}.",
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
LABOR_KEPT = RULES.reading(
    "labor-outlasts-damage",
    "We let the points of General Labor stand when the barrier is damaged again.",
    "The labor on it stays at {points} of {goal} points.",
)


def hit(obj: State, event: Attack, dealt: int, options: AttackOptions, trace: Trace[House]) -> Harm:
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
            _keep_labor(obj, trace)
        return evolve(harm, holes=harm.holes or (Hole(trace.entry),))
    return _make_hole(obj, event, dealt, options, trace)


def _make_hole(
    obj: State, event: Attack, dealt: int, options: AttackOptions, trace: Trace[House]
) -> Harm:
    stats, harm = obj.stats, obj.harm
    multiple = dealt // stats.critical_damage
    trace.step(
        HOLE,
        dealt=dealt,
        times=_times(multiple),
        critical=stats.critical_damage,
        roll=with_dice(options.hole_roll, "2d6"),
        doubled=f", doubled{_times(multiple - 1)}" if multiple > 1 else "",
    )
    size = options.hole_roll.total << min(multiple - 1, 7)  # seven doublings take any roll past 125
    if old := _hole_to_enlarge(obj, options, trace):
        trace.step(ENLARGED, was=format_size(passage_through(stats, old)))
        size += old.size or UNRESTRICTED  # a door that stands open cannot get narrower
    if stats.max_passage and size > stats.max_passage:
        size = stats.max_passage
        trace.step(MAX_PASSAGE, cap=size)
    if size >= UNRESTRICTED:
        trace.step(UNRESTRICTED_PASSAGE)
    new = Hole(old.id if old else trace.entry, min(size, UNRESTRICTED))
    passage = passage_through(stats, new)
    trace.result.update(passage=new.id, passage_size=passage.size)
    if not old or passage != passage_through(stats, old):
        _keep_labor(obj, trace)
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


def _times(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {count} times")


def _hole_to_enlarge(obj: State, options: AttackOptions, trace: Trace[House]) -> Hole | None:
    if not options.enlarge and options.passage is None:
        return None
    if found := [hole for hole in obj.harm.holes if options.passage in {None, hole.id}]:
        return found[-1]
    if options.passage:
        trace.refuse_if_new(
            f"{obj.name} has no passage #{options.passage} to enlarge.",
            "name one that `passages` lists, or leave --passage out to open a new one.",
            "not-found",
            field="passage",
        )
    else:
        trace.warn(f"{obj.name} has no passage to enlarge, so the hit opened a new one.")
    return None


def _keep_labor(obj: State, trace: Trace[House]) -> None:
    """Record that a new or wider passage leaves any General Labor as it was."""
    if goal := obj.harm.labor_goal:
        trace.step(LABOR_KEPT, points=obj.harm.labor_points, goal=goal)
        trace.warn(f"{obj.name} now has more to mend: the next `repair` can raise its --goal.")
