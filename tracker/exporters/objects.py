"""Objects as the formats get them, and their states while the story is read."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from projections.listing import as_container, containers_around
from projections.ruleset import AnyObjectState
from tracker.answers.written import Object
from tracker.exporters.text import escape_within
from tracker.html.card import whereabouts
from tracker.inputs import values
from tracker.reports.presenter import Find, Presenter


class Labelled(NamedTuple):
    """`label` is the object's name, with its holder or ship if another object has that name too.

    `container` is the id of what it was put in, even while it has spilled.
    """

    object: Object
    label: str
    container: int | None = None

    @property
    def counted(self) -> str:
        """The label, with the number of pieces if it is a stack: "Arrow x20"."""
        return values.counted(self.label, self.object.quantity)

    @property
    def title(self) -> str:
        """The counted label, with what the GM keeps from players."""
        alias = self.object.appears_as
        notes = ["hidden"] * self.object.hidden + [f"appears as {alias}"] * bool(alias)
        return f"{self.counted} ({', '.join(notes)})" if notes else self.counted

    @property
    def whereabouts(self) -> str:
        return "; ".join(whereabouts(self.object))


def labelled(presenter: Presenter, obj: AnyObjectState, find: Find) -> Labelled:
    shown, label = presenter.object(obj, find), presenter.narrator.label(obj)
    return Labelled(escape_within(shown), escape_within(label), obj.container)


ObjectUpdates: TypeAlias = dict[int, Labelled | None]
"""Objects' new states, by id. `None` means that the object is no longer there."""


class RunningObjects:
    """The objects at the place that has been read up to. Each state is presented once."""

    def __init__(self, presenter: Presenter) -> None:
        self.shown: ObjectUpdates = {}
        self._presenter = presenter
        self._states: dict[int, AnyObjectState] = {}
        self._containers: set[int | None] = set()

    def update(self, new: Mapping[int, AnyObjectState | None]) -> ObjectUpdates:
        """Take new states. Return their objects, and those whose container has changed."""
        states, changed = self._states, set(new)
        for key, state in new.items():
            old = states.pop(key, None)
            if key in self._containers and as_container(old) != as_container(state):
                changed.update(obj.id for obj in states.values() if obj.container == key)
                for each in filter(None, (old, state)):  # it may make or break a circle
                    changed.update(obj.id for obj in containers_around(each, states.get))
            if state and not state.removed:
                states[key] = state
                self._containers.add(state.container)
        updates = {
            key: labelled(self._presenter, states[key], states.get) if key in states else None
            for key in sorted(changed)
        }
        self.shown |= updates
        return updates
