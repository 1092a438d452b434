"""What a change to the past did to objects, to later entries and to money."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, TypeAlias

from events.model import Amend
from projections import places
from projections.listing import can_contain
from projections.read_model import ReadModel
from projections.replay import AnyApplied
from projections.ruleset import AnyObjectState
from tracker.answers import Affected, Change
from tracker.reports.ledger import price_notices
from tracker.reports.presenter import Presenter

Differing: TypeAlias = list[tuple[AnyApplied, AnyApplied]]
"""Entries, each as it was and as it is."""


class Effects(NamedTuple):
    changes: list[Change]
    affected: list[Affected]
    notices: list[str]
    differing: Differing


def effects(presenter: Presenter, number: int) -> Effects:
    """What the command that wrote an entry changed, as its answer said at the time."""
    reach = presenter.model.reach(number)
    if reach.since is None:
        return Effects([], [], [], [])
    then, now = presenter.at(reach.first - 1), presenter.at(reach.last)
    batch = (now.model.cited(each) for each in range(reach.first, reach.last + 1))
    amended = {each.event.target for each in batch if each and isinstance(each.event, Amend)}
    numbers: Iterable[int] = set(reach.entries) - amended
    if reach.objects is not None:  # a rest is applied to every object only if it differs on these
        suspects = differing(then.model, now.model, numbers, reach.objects)
        numbers = [new.entry.number for _, new in suspects]
    pairs = differing(then.model, now.model, numbers)
    is_past = reach.since < places.of(reach.first)
    notices = price_notices(then.model, now.model, reach.objects, reach.since) if is_past else []
    return Effects(_changes(then, now, reach.objects), affected(then, now, pairs), notices, pairs)


def as_container(obj: AnyObjectState | None) -> tuple[str, int | None] | None:
    """All of an object that bears on where others are shown to be: its name and its container."""
    return (obj.name, obj.container) if obj and can_contain(obj) else None


def _changes(then: Presenter, now: Presenter, objects: Collection[int] | None) -> list[Change]:
    old, new = then.model.state, now.model.state
    if objects is None or any(as_container(old(n)) != as_container(new(n)) for n in objects):
        return now.between(then.model.objects(), now.model.objects())
    found = (now.change(old(each), new(each), old, new) for each in sorted(objects))
    return [each for each in found if each.before != each.after]


def differing(
    then: ReadModel, now: ReadModel, numbers: Iterable[int], only: Collection[int] | None = None
) -> Differing:
    """Those of these entries that stood then, still do, and come out differently."""
    standing = {each.entry.number: each for each in now.select(numbers, only=only) if each.standing}
    pairs = ((old, standing[old.entry.number]) for old in then.select(standing, only=only))
    return [(old, new) for old, new in pairs if old.standing and _result(old) != _result(new)]


def _result(applied: AnyApplied) -> object:
    return applied.effective, applied.trace and applied.trace.result


def affected(then: Presenter, now: Presenter, pairs: Differing) -> list[Affected]:
    return [
        Affected(
            entry=new.entry.number,
            effective=new.effective,
            summary=now.narrator.summary(new),
            was=then.narrator.summary(old),
        )
        for old, new in pairs
    ]
