"""The players' copy of a story entry.

Its steps and its sentence come from running the rule again, on the players' copy of the event and
of the object. So a rule cannot put a word in them that players do not know.
"""

import attrs
from attrs import evolve

from events.amendments import without
from events.errors import Refusal
from events.model import Add, Event, Fields, LogEntry, Set
from projections.known import description, told_part
from projections.names import name_key
from projections.players.disclosure import Concealment, Disclosure
from projections.replay import AnyApplied, Applied, ObjectOutcome, apply, covered
from projections.ruleset import AnyRuleset, Trace
from projections.transitions import common_fields

_NUMBERS = ("game", "damage", "value", "paid", "price", "cost", "restore")
"""The fields that are left out of an event about an object with secret stats."""

_NEVER_TOLD = ("tag", "gm_note")
_THE_GMS_OWN = ("secret_stats", "appears_as", "concealed", *_NEVER_TOLD)
_DESCRIBING = ("holder", "part_of", "vital", "room", "in", "qty", "hidden")
_NOT_ALLOWED = Refusal("The rules do not allow it here.", "ask the GM.")


def cleared(event: Event, *names: str) -> Event:
    """An event with those of these fields that it has back at their defaults."""
    cls = type(event)
    kept = without(attrs.asdict(event, recurse=False), names)
    if isinstance(event, Set):
        kept["unset"] = tuple(name for name in event.unset if name not in names)
    return cls(**kept)


def on_one_object(
    disclosure: Disclosure, true: AnyApplied, entry: LogEntry, house: object
) -> AnyApplied | None:
    """The copy of an entry that names an object, unless that is hidden or does not exist.

    `entry` is the players' copy of the entry, with the event that they were told, and `house` has
    the house rules that they were told.
    """
    (outcome,) = true.outcomes
    concealment = disclosure.concealment(outcome.object, outcome.after)
    if isinstance(true.event, Add) and outcome.after is None:  # no object came of it
        given = common_fields(true.event)
        concealment = concealment.plus(Concealment._make(given[k] for k in Concealment._fields))
    elif outcome.after is None:
        return None
    if concealment.hidden or _tells_nothing(entry.event):
        return None

    event = _with_known_part(disclosure.rules, true, _concealed(entry.event, concealment))
    entry = evolve(entry, event=event)
    before, after = disclosure.of(outcome.before), disclosure.of(outcome.after)
    trace, is_same = outcome.trace, before is outcome.before and after is outcome.after
    if is_same and event == true.event and house == trace.house:
        return evolve(true, entry=entry)

    if not any(concealment) and (outcome.before is None or (before and before.has_numbers)):
        objects = {before.id: before} if before else {}
        again = apply(disclosure.rules, objects, house, entry, true.place)
        if _agrees(again, true, after and after.harm):
            return evolve(again, outcomes=[evolve(again.outcomes[0], after=after)])
    blank = Trace(trace.entry, house)
    outcomes = [ObjectOutcome(outcome.object, before, after, blank)]
    refusal = true.refusal and _NOT_ALLOWED
    return Applied(entry, event, true.place, outcomes=outcomes, trace=blank, refusal=refusal)


def _tells_nothing(event: Event) -> bool:
    """Whether a `set` changes only what is the GM's alone."""
    if not isinstance(event, Set) or (told := cleared(event, *_NEVER_TOLD)) == event:
        return False
    return told == Set(object=event.object)


def _agrees(again: AnyApplied, true: AnyApplied, harm: object) -> bool:
    """Whether the rule gives the true harm from what players know. A secret can change it."""
    after = again.outcomes[0].after
    return again.effective == true.effective and (after and after.harm) == harm


def _concealed(event: Event, concealment: Concealment) -> Event:
    """An event without what the settings of its object conceal, those settings, or tags."""
    if isinstance(event, Add):
        name = concealment.appears_as or event.name
        event = cleared(evolve(event, name=name, hidden=False), *_THE_GMS_OWN)
    elif isinstance(event, Set):
        event = cleared(event, *_THE_GMS_OWN, *["name"] * bool(concealment.appears_as))
    return without_numbers(event) if any(concealment) else event


def without_numbers(event: Event) -> Event:
    """An event as players get it if its object has secret stats."""
    if isinstance(event, Set):  # the rest of `unset` names stats
        event = evolve(event, unset=tuple(name for name in event.unset if name in _DESCRIBING))
    return cleared(event, *_NUMBERS)


def _with_known_part(rules: AnyRuleset, true: AnyApplied, event: Event) -> Event:
    """An event that calls the part of its object as players do."""
    game: Fields = getattr(event, "game", {})
    if rules.parts is None or rules.parts.option not in game:
        return event
    option, known = rules.parts.option, {}
    if obj := true.outcomes[0].after:
        true_names = map(name_key, rules.parts.names(obj.harm))
        known = dict(zip(true_names, description(rules, obj).parts, strict=True))
    name = known.get(name_key(game[option])) or told_part(rules, true.entry, true.amendments)
    game = game | {option: name} if name else without(game, [option])
    return evolve(event, game=game)  # type: ignore[call-arg]  # every event with parts has `game`


def on_many_objects(
    disclosure: Disclosure, true: AnyApplied, entry: LogEntry, house: object
) -> AnyApplied:
    """The copy of an entry that names no single object, such as a rest.

    It tells of the objects that it truly changed, and that players would expect it to.
    """
    copies = (
        evolve(each, before=disclosure.of(each.before), after=disclosure.of(each.after))
        for each in true.outcomes
    )
    known = [each for each in copies if each.before and each.after]
    if true.trace and (entry.event, known, house) == (true.event, true.outcomes, true.trace.house):
        return evolve(true, entry=entry)

    objects = {each.object: each.before for each in known if each.before}
    numbered = {key: obj for key, obj in objects.items() if obj.has_numbers}
    again = apply(disclosure.rules, numbered, house, entry, true.place)
    traces = {each.object: each.trace for each in again.outcomes}
    for obj in covered((obj for obj in objects.values() if not obj.has_numbers), entry.event):
        traces[obj.id] = Trace(entry.number, house)
    outcomes = [evolve(o, trace=traces[o.object]) for o in known if o.object in traces]
    if again.trace and true.trace and "mended" in true.trace.result:
        again.trace.result["mended"] = [key for key in true.trace.result["mended"] if key in traces]
    return evolve(again, outcomes=outcomes)
