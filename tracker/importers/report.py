"""The sentences in the answer to an import."""

from collections.abc import Iterable, Sequence

from events.model import Add, Set
from projections.replay import AnyApplied
from projections.ruleset import AnyObjectState
from tracker.answers.written import Written
from tracker.games.kit import plural
from tracker.inputs.values import listed

NO_CHANGE = Written(
    entry=None,
    entries=(),
    summary="",
    object=None,
    result={},
    steps=(),
    told=(),
    amended=None,
    changes=(),
    affected=(),
    warnings=(),
    passed_over=(),
    notices=(),
    reminded=(),
    outcomes=(),
)
"""The answer to an update that writes no entry."""


def summary(batch: Sequence[AnyApplied], *, updating: bool) -> str:
    if not batch:
        return "Nothing to change: the campaign already has all that the file lists."
    added = sum(isinstance(each.event, Add) for each in batch)
    updated = sum(isinstance(each.event, Set) for each in batch)
    if updating:
        return f"Updated {plural(updated, 'object')}, and added {plural(added, 'object')}."
    return f"Imported {plural(added, 'object')}."


def on_unrated(objects: Iterable[AnyObjectState]) -> list[str]:
    """A sentence if any of the objects is unrated."""
    names = listed(obj.name for obj in objects if obj.unrated)
    return [f"Unrated, until `set` gives the stats that an attack needs: {names}."] if names else []
