"""What an `amend`, a `void` or a `rewind` changed of all that players know."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import evolve

from events import codec
from events.amendments import without
from events.model import Amend, Cancel, Fields, LogEntry
from projections import standing
from projections.players import story
from projections.players.entries import EntryCopier
from projections.read_model import ReadModel
from projections.replay import AnyApplied, AnyOutcome, ObjectOutcome
from projections.ruleset import Trace
from projections.tables import entries
from projections.timeline import merged, replay_scopes


class Corrected(NamedTuple):
    """The players' copy of a correction's event, and the objects that it changed for them.

    `seen` has those of its targets that they saw, as they were before it or else after.
    """

    event: Amend | Cancel
    seen: Sequence[AnyApplied]
    outcomes: Sequence[AnyOutcome]
    result: Fields


def amendments(
    before: EntryCopier, after: EntryCopier, targets: Mapping[int, int]
) -> Iterator[tuple[int, Corrected]]:
    """Those of one command's amendments that changed something for players, with their numbers.

    `targets` has the entry that each amends.
    """
    olds, news = before.select(targets.values()), after.select(targets.values())
    for number, target in targets.items():
        old, new = olds.get(target), news.get(target)
        event = _difference(old, new) if old and new else Amend(target=target)
        is_told = event.fields or event.unset
        outcomes = [] if is_told else _outcomes(before, after.model, number)
        if is_told or outcomes:
            result = new.trace.result if new and new.trace else {}
            seen = [each for each in [old or new] if each]
            yield number, Corrected(event, seen, outcomes, result)


def _difference(old: AnyApplied, new: AnyApplied) -> Amend:
    """The amendment that leads from one of the players' copies of an entry to another."""
    events = [old.event, new.event]
    if old.has_numbers != new.has_numbers:  # they would seem to come or go
        events = [story.without_numbers(each) for each in events]
    was, now = map(codec.unstructure, events)
    was_game, now_game = was.pop("game", {}), now.pop("game", {})
    fields = without(_changed(was, now), ["unset"])
    if game := _changed(was_game, now_game):
        fields["game"] = game
    unset = {*was, *was_game, *now.get("unset", ())} - {*now, *now_game, *was.get("unset", ())}
    return Amend(target=old.entry.number, fields=fields, unset=tuple(sorted(unset - {"unset"})))


def _changed(old: Fields, new: Fields) -> Fields:
    return {key: value for key, value in new.items() if old.get(key) != value}


def cancellation(
    before: EntryCopier, uncancelled: EntryCopier, after: ReadModel, entry: LogEntry, event: Cancel
) -> Corrected | None:
    """What a `void` or a `rewind` changed for players, if anything.

    `uncancelled` has the moment `before` it, but with the words of what it cancels. A remark or a
    whole object that goes is no change, since it counts as never having been shown.
    """
    seen = _seen(uncancelled, after, event.targets)
    story_seen = [each for each in seen if each.event.kind != "remark"]
    lasting = [each for each in story_seen if each.object is None or after.state(each.object)]
    named = {each.object for each in lasting if each.object}
    outcomes = _outcomes(before, after, entry.number, named)
    if not (lasting or outcomes or (seen and entry.settles)):
        return None
    targets = tuple(each.entry.number for each in seen) or event.targets[:1]
    return Corrected(evolve(event, targets=targets), seen, outcomes, {})


def _seen(before: EntryCopier, after: ReadModel, targets: Sequence[int]) -> list[AnyApplied]:
    """The targets that players saw. A cancellation counts if they see what it gives back."""
    corrections = before.truth.tx.rows_in("number", targets, entries.c.kind == "correction")
    cancels = {row.number for row in corrections if row.type != Amend.type}
    seen = list(before.model.select(set(targets) - cancels, only=()))
    for true in before.truth.select(cancels):
        given_back = true.event.targets if isinstance(true.event, Cancel) else ()
        if not true.entry.secret and any(after.select(given_back, only=())):
            seen.append(true)
    return sorted(seen, key=lambda each: each.entry.number)


def _outcomes(
    before: EntryCopier, after: ReadModel, number: int, named: Collection[int] = ()
) -> list[AnyOutcome]:
    """The known objects that a correction changed, and those `named` even if it did not."""
    tx = before.truth.tx
    rows = tx.rows_in("number", [number, *standing.reached_by(tx, number, number)])
    if (scope := merged(replay_scopes(tx, list(rows)))) is None:
        return []
    ids = {*before.model.objects(), *after.objects()} if scope.objects is None else scope.objects
    states = ((key, before.model.state(key), after.state(key)) for key in sorted(ids))
    return [
        ObjectOutcome(key, old, new, Trace(number, None))
        for key, old, new in states
        if old != new or key in named
    ]
