"""What a change to the past did to objects, to later entries and to money."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, TypeAlias

from events.model import Refund
from projections import places
from projections.listing import as_container
from projections.read_model import ReadModel
from projections.replay import AnyApplied
from tracker.answers.written import Affected, Change
from tracker.reports.money_notices import savings
from tracker.reports.presenter import Presenter

Differing: TypeAlias = list[tuple[AnyApplied, AnyApplied]]
"""Entries, each as it was and as it is."""


class Effects(NamedTuple):
    """`affected` tells of the entries that are `differing`. `savings` are by entry and payer."""

    changes: list[Change]
    affected: list[Affected]
    differing: Differing
    savings: list[Refund]

    def on(self, target: int, amended: int) -> "Effects":
        """The effects on one object, of a command that amended one of its entries among others."""
        pairs = [(old, new) for old, new in self.differing if new.touches(target)]
        numbers = {amended, *(new.entry.number for _, new in pairs)}
        return Effects(
            [
                each
                for each in self.changes
                if (obj := each.after or each.before) and obj.id == target
            ],
            [each for each in self.affected if each.entry in numbers],
            pairs,
            [each for each in self.savings if each.entry in numbers],
        )


def effects(presenter: Presenter, number: int) -> Effects:
    """What the command that wrote an entry changed, as its answer said at the time."""
    reach, batch = presenter.model.reach(number), presenter.model.batch(number)
    if reach.since is None:
        return Effects([], [], [], [])
    then, now = presenter.at(batch[0] - 1), presenter.at(batch[-1])
    numbers: Iterable[int] = reach.entries
    if reach.objects is not None:  # a rest is applied to every object only if it differs on these
        suspects = differing(then.model, now.model, numbers, reach.objects)
        numbers = [new.entry.number for _, new in suspects]
    pairs = differing(then.model, now.model, numbers)
    is_past = reach.since < places.of(batch[0])
    saved = savings(then.model, now.model, reach.objects, reach.since) if is_past else []
    return Effects(_changes(then, now, reach.objects), affected(then, now, pairs), pairs, saved)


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
    if applied.object and applied.outcomes:
        return applied.effective, applied.gist(applied.outcomes[0])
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
