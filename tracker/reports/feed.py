"""The log command by command, for a front end that passes it on as it grows."""

from collections.abc import Iterator
from itertools import groupby, takewhile

from events.chunks import chunks
from events.model import Approve, Decision, Propose, Session, Story
from projections.read_model import ReadModel
from projections.replay import AnyApplied
from projections.ships import ships as ships_of
from tracker.answers.asked import Batch
from tracker.reports import outcomes, ships
from tracker.reports.batches import batch_summary, is_told_one_by_one
from tracker.reports.presenter import Presenter


def batches(presenter: Presenter, since: int) -> Iterator[Batch]:
    """The session's entries before `since` are read only as far as a new reminder needs."""
    model = presenter.model
    waiting, numbers = set(model.open_proposals()), range(since, model.last + 1)
    found = (each for chunk in chunks(numbers) for each in model.select(chunk))
    wholes, met = ships_of(model.objects().values()), set[str]()
    standing = (each for each in model.entries("newest", before=since) if each.standing)
    unread: Iterator[AnyApplied] = takewhile(
        lambda each: not isinstance(each.event, Session), standing
    )
    for first, group in groupby((e for e in found if e.standing), lambda each: each.entry.batch):
        whole = list(group)
        told = list(map(presenter.entry, whole))
        done = [each for each in whole if not isinstance(each.event, Approve)] or whole
        is_group = done[1:] and isinstance(done[0].event, Story) and not is_told_one_by_one(done)
        if isinstance(whole[0].event, Session):
            met, unread = set(), iter(())
        reminders = {rule for each in whole for rule in each.reminders()}
        while reminders - met and (earlier := next(unread, None)):
            met.update(earlier.reminders())
        yield Batch(
            entry=first,
            told=told,
            summary=batch_summary(presenter.narrator, done) or told[0].summary,
            outcomes=list(outcomes.of_entries(presenter, done)) if is_group else [],
            reminded=sorted(reminders & met),
            ships=ships.in_story(presenter, wholes, done),
            open=first in waiting,
            decision=_decision(model, whole[0]),
        )
        met |= reminders


def _decision(model: ReadModel, applied: AnyApplied) -> str | None:
    if not isinstance(applied.event, Propose):
        return None
    answers = model.select(model.about_entry(applied.entry.number))
    decided = (e.event for e in answers if e.standing and isinstance(e.event, Decision))
    return next((f"{each.type}d" for each in decided), None)
