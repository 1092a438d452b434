"""The entries that changed a game session from outside it, or left it for an earlier one."""

from collections.abc import Iterator

from events import model as events
from projections import places
from projections.replay import AnyApplied
from tracker.answers.written import Entry
from tracker.reports.effects import effects
from tracker.reports.presenter import Presenter

_CORRECTIONS = [
    each.type for each in (events.Amend, events.Void, events.Undo, events.Redo, events.Rewind)
]


def late_entries(presenter: Presenter, session: int) -> list[Entry]:
    """Later entries that changed a session, and those logged in it that went into an earlier one.

    Of a command that wrote several entries, it has the first.
    """
    model = presenter.model
    candidates = [*model.select(model.backdated()), *model.entries("oldest", types=_CORRECTIONS)]
    by_batch = {each.entry.batch: each for each in reversed(candidates) if each.standing}
    found = (each for _, each in sorted(by_batch.items()) if _is_late(presenter, each, session))
    return list(map(presenter.entry, found))


def _is_late(presenter: Presenter, applied: AnyApplied, session: int) -> bool:
    model = presenter.model
    logged_in = model.session_of(places.of(applied.entry.number))
    if logged_in == session:
        return model.session_of(applied.place) != session
    if logged_in < session:
        return False
    changed = set(_sessions_of_targets(presenter, applied))
    if session in changed or min(changed, default=session) > session:
        return session in changed
    later = effects(presenter, applied.entry.number).differing
    return any(model.session_of(new.place) == session for _, new in later)


def _sessions_of_targets(presenter: Presenter, applied: AnyApplied) -> Iterator[int]:
    """The sessions of the story entries that an entry puts in, amends, cancels or brings back."""
    model, new, seen = presenter.model, [applied], set[int]()
    while new:
        targets = set[int]()
        for each in new:
            match each.event:
                case events.Amend():
                    targets.add(each.event.target)
                case events.Cancel():
                    targets.update(each.event.targets)
                case events.Story():
                    yield model.session_of(each.place)
        targets -= seen
        new, seen = list(model.select(targets)), seen | targets
        unlisted = targets - {each.entry.number for each in new}  # as cancelled ones are to players
        yield from (model.session_of(places.of(number)) for number in unlisted)
