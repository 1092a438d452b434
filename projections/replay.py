"""Applying entries to objects under a game's rules. Nothing here uses a clock, dice or SQL."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any, Generic, TypeAlias

from attrs import AttrsInstance, define, evolve, field, frozen

from events.amendments import amended
from events.errors import Refusal
from events.model import (
    Attack,
    Event,
    Fields,
    FileChange,
    LogEntry,
    Rest,
    ShipRepair,
    Story,
    object_id,
)
from projections.game_fields import read_options
from projections.game_files import FileRules, NotInFile, has_file, rules_of
from projections.house import with_rule_change
from projections.known import with_known
from projections.listing import rests
from projections.names import name_key
from projections.places import Place
from projections.ruleset import H, ObjectState, R, Ruleset, S, Trace
from projections.transitions import apply_price, transition, with_harm


@frozen
class ObjectOutcome(Generic[S, H, R]):
    """What one entry did to one object. `None` means that the object does not exist."""

    object: int
    before: ObjectState[S, H] | None
    after: ObjectState[S, H] | None
    trace: Trace[R]


@frozen
class Applied(Generic[S, H, R]):
    """An entry, and what it does at its place in the story.

    Only a standing story entry has `options`, `outcomes` and a `trace`. If the rules refuse it, it
    has a `refusal` and is without effect.
    """

    entry: LogEntry
    event: Event
    """The entry's event after its `amendments`."""
    place: Place
    amendments: Sequence[LogEntry] = ()
    """Its standing amendments. Those that later ones have replaced may be left out."""
    options: AttrsInstance | None = None
    outcomes: Sequence[ObjectOutcome[S, H, R]] = ()
    trace: Trace[R] | None = None
    """The steps and the result of the entry as a whole."""
    refusal: Refusal | None = None
    standing: bool = True
    skipped: Mapping[int, Refusal] = field(factory=dict)
    """The harmed objects that a rest or a ship repair leaves as they are, with the reason."""

    @property
    def effective(self) -> bool:
        return self.standing and self.refusal is None

    @property
    def object(self) -> int | None:
        """The one object that the entry names or creates."""
        return object_id(self.entry.number, self.event)

    @property
    def has_numbers(self) -> bool:
        """False for the players' copy of an entry about an object with secret stats."""
        after = self.outcomes[0].after if self.object and self.outcomes else None
        return after is None or after.has_numbers

    def reminders(self) -> list[str]:
        """The ids of the reminder rules among its steps, and those of its outcomes."""
        traces = [self.trace] if self.object else [self.trace, *(o.trace for o in self.outcomes)]
        rules = (rule for trace in traces if trace for rule, _ in trace.steps)
        return list({rule.id: None for rule in rules if rule.source == "reminder"})

    def gist(self, outcome: ObjectOutcome[S, H, R]) -> Fields:
        """An outcome's result, by which to tell whether a correction has changed it.

        A game file names its attack's results itself, so what became of the object is added.
        """
        result, before, after = outcome.trace.result, outcome.before, outcome.after
        if not (isinstance(self.event, Attack) and "status" not in result and before and after):
            return result
        broke = after.status not in {before.status, "damaged"}
        return result | {"object": {"status": after.status, "broke": broke}}

    def touches(self, target: int) -> bool:
        return any(outcome.object == target for outcome in self.outcomes)


AnyApplied: TypeAlias = Applied[Any, Any, Any]
AnyOutcome: TypeAlias = ObjectOutcome[Any, Any, Any]


def apply(
    rules: Ruleset[S, H, R],
    objects: Mapping[int, ObjectState[S, H]],
    house: R,
    entry: LogEntry,
    place: Place,
    amendments: Sequence[LogEntry] = (),
) -> Applied[S, H, R]:
    """What a standing entry does, given the objects and the house rules just before it.

    In a campaign with game files, the file of `house` applies, whichever `rules` are given.
    """
    number, event = entry.number, amended(entry, amendments)
    if not isinstance(event, Story):
        return Applied(entry, event, place)
    rules, trace = rules_of(house, rules), Trace(number, house)
    options: AttrsInstance | None = None
    refusal: Refusal | None = None
    try:
        options = read_options(rules, number, event)
    except NotInFile as error:
        refusal = error.with_traceback(None)
    outcomes: list[ObjectOutcome[S, H, R]] = []
    skipped: dict[int, Refusal] = {}
    if (target := object_id(number, event)) is not None:
        after = before = objects.get(target)
        try:
            if refusal is None:
                after = transition(rules, before, event, options, trace)
        except Refusal as error:
            trace, refusal = Trace(number, house), error.with_traceback(None)
        if before and after and after.container != before.container:
            after = evolve(after, put_in_at=place)
        if after:
            after = with_known(rules, before, after, entry, amendments, place)
        outcomes = [ObjectOutcome(target, before, after, trace)]
    elif isinstance(event, Rest | ShipRepair) and refusal is None:
        for obj in covered(objects.values(), event):
            own = Trace(number, house)
            try:
                harm = rules.verbs[event.type].rule(obj, event, options, own)
            except Refusal as error:
                skipped[obj.id] = error.with_traceback(None)
                continue
            trace.warnings += own.warnings
            if harm != obj.harm or (own.result.get("cost") and has_file(rules)):
                after = with_harm(rules, obj, harm)
                after = with_known(rules, obj, after, entry, amendments, place)
                outcomes.append(ObjectOutcome(obj.id, obj, after, own))
            elif isinstance(event, ShipRepair):
                skipped[obj.id] = Refusal(
                    f"{obj.name} is left as it was.", "`repair` it by itself."
                )
        _summarize(rules, event, options, outcomes, trace)
    elif isinstance(event, FileChange) and has_file(rules):
        outcomes = [*_carried(rules.replacement(event), covered(objects.values(), event), trace)]
    return Applied(
        entry, event, place, amendments, options, outcomes, trace, refusal, skipped=skipped
    )


def _carried(
    new: FileRules, objects: Iterable[ObjectState[S, H]], trace: Trace[R]
) -> Iterator[ObjectOutcome[S, H, R]]:
    """Each object under another file. One that could not be added under it stays as it is."""
    for obj in objects:
        with suppress(Refusal):
            after = new.carry_object(obj, trace.entry)
            yield ObjectOutcome(obj.id, obj, after, Trace(trace.entry, trace.house))


def covered(objects: Iterable[ObjectState[S, H]], event: Event) -> list[ObjectState[S, H]]:
    """By id, the objects that a rest or a ship repair may mend, or that a new file applies to."""
    even_intact = isinstance(event, FileChange)
    found = [obj for obj in objects if (even_intact or obj.status != "intact") and not obj.removed]
    if isinstance(event, ShipRepair):
        found = [obj for obj in found if name_key(obj.part_of or "") == name_key(event.ship)]
    elif isinstance(event, Rest) and (event.holder or event.ship):
        found = [obj for obj in found if rests(obj, event)]
    return sorted(found, key=lambda obj: obj.id)


def _summarize(
    rules: Ruleset[S, H, R],
    event: Rest | ShipRepair,
    options: AttrsInstance | None,
    outcomes: Sequence[ObjectOutcome[S, H, R]],
    trace: Trace[R],
) -> None:
    """Record on `trace` the result of a rest or a ship repair as a whole."""
    trace.result["mended"] = [each.object for each in outcomes if _is_mended(rules, each)]
    if isinstance(event, ShipRepair) or has_file(rules):
        costs = [each.trace.result.get("cost", 0) for each in outcomes]
        trace.result["cost"] = None if None in costs else sum(costs, Decimal(0))
    if isinstance(event, ShipRepair):
        apply_price(event, trace)
    if overall := rules.verbs[event.type].overall:
        overall(event, options, trace)


def _is_mended(rules: Ruleset[S, H, R], outcome: ObjectOutcome[S, H, R]) -> bool:
    """Whether the status or condition changed. The harm may merely record that a rest came."""
    before, after = outcome.before, outcome.after
    if before is None or after is None:
        return False
    return before.status != after.status or rules.condition(before) != rules.condition(after)


@define
class Replay(Generic[S, H, R]):
    """Applies entries one after another, and keeps `objects` and `house` up to date."""

    rules: Ruleset[S, H, R]
    objects: dict[int, ObjectState[S, H]]
    house: R
    only: Container[int] | None = None
    """If given, entries have no outcome on any other object."""

    def apply(
        self, entry: LogEntry, place: Place, amendments: Sequence[LogEntry] = ()
    ) -> Applied[S, H, R]:
        applied = apply(self.rules, self.objects, self.house, entry, place, amendments)
        if self.only is not None and applied.object and applied.object not in self.only:
            return evolve(applied, outcomes=())
        self.house = with_rule_change(self.house, applied.event)
        for outcome in applied.outcomes:
            if outcome.after is not None:
                self.objects[outcome.object] = outcome.after
        return applied


AnyReplay: TypeAlias = Replay[Any, Any, Any]
