"""The log command by command, for a front end that passes it on as it grows."""

from collections.abc import Iterator
from itertools import groupby

from events.chunks import chunks
from events.model import Approve, Story
from tracker.answers.asked import Batch
from tracker.reports import outcomes
from tracker.reports.batches import batch_summary, is_told_one_by_one
from tracker.reports.presenter import Presenter


def batches(presenter: Presenter, since: int) -> Iterator[Batch]:
    model = presenter.model
    waiting, numbers = set(model.open_proposals()), range(since, model.last + 1)
    found = (each for chunk in chunks(numbers) for each in model.select(chunk))
    for first, group in groupby((e for e in found if e.standing), lambda each: each.entry.batch):
        whole = list(group)
        told = list(map(presenter.entry, whole))
        done = [each for each in whole if not isinstance(each.event, Approve)] or whole
        is_group = done[1:] and isinstance(done[0].event, Story) and not is_told_one_by_one(done)
        yield Batch(
            entry=first,
            told=told,
            summary=batch_summary(presenter.narrator, done) or told[0].summary,
            outcomes=list(outcomes.of_entries(presenter, done)) if is_group else [],
            open=first in waiting,
        )
