"""The states of objects in the story as it was known after some entry."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

import sqlalchemy as sa

from projections.places import Place
from projections.ruleset import AnyObjectState
from projections.tables import story
from projections.timeline import ReplayScope, Timeline, merged


class StoredState(NamedTuple):
    """An object's state in the `story` table, not yet decoded, and the place of its row."""

    place: Place
    text: str


class States:
    """The objects of a timeline, up to the place `until`; `None` is the end of today's story.

    They are read from the `story` table, which holds today's story. An object whose rows were
    overwritten by a later correction is replayed in memory, when it is first asked for.
    """

    def __init__(self, timeline: Timeline, until: Place | None) -> None:
        self._timeline = timeline
        self._tx = timeline.tx
        self._until = until
        self._checked: set[int] | None = set()
        """The objects that have been replayed or need not be; `None` once that is all of them."""
        self._replayed: list[ReplayScope] = []
        self._objects: dict[int, AnyObjectState] = {}
        self._before: dict[int, dict[int, AnyObjectState | None]] = defaultdict(dict)
        """By entry, the replayed objects that it touches, as they were just before it."""

    def _replay(self, only: Collection[int] | None) -> None:
        if self._checked is None:
            return
        wanted = None if only is None else frozenset(only) - self._checked
        if scope := merged(self._timeline.differences_from_latest, wanted):
            replay, replayed = self._timeline.replay(scope, self._until)
            for applied in replayed:
                self._before[applied.entry.number] |= {o.object: o.before for o in applied.outcomes}
            self._objects |= replay.objects
            self._replayed.append(scope)
        self._checked = None if wanted is None else self._checked | wanted

    def _is_replayed(self, target: int, place: Place | None = None) -> bool:
        return any(
            scope.includes(target) and (place is None or place >= scope.since)
            for scope in self._replayed
        )

    def objects(self, only: Collection[int] | None = None) -> dict[int, AnyObjectState]:
        """By id, those of these objects that exist at the end, or all that do."""
        stored = self._tx.objects(self._until, only)
        self._replay(only)
        if not self._replayed:
            return stored
        kept = {key: obj for key, obj in stored.items() if not self._is_replayed(key)}
        replayed = {key: obj for key, obj in self._objects.items() if only is None or key in only}
        return dict(sorted((kept | replayed).items()))

    def entries_changing(self, target: int) -> set[int]:
        """The entries that change an object in this story, and those that do in today's."""
        self._replay([target])
        today = self._tx.connection.scalars(
            sa.select(story.c.entry).where(story.c.object == target)
        )
        return {*today, *(number for number, objects in self._before.items() if target in objects)}

    def before(
        self, named: Mapping[int, int | None], only: Collection[int] | None
    ) -> dict[int, dict[int, AnyObjectState | StoredState]]:
        """For each of some story entries, the objects that it touches, as they were before it.

        `named` gives each entry's object, or `None` if it may touch any. With `only`, such an
        entry gets no objects but those.
        """
        needs_all = only is None and None in named.values()
        wanted = None if needs_all else {*filter(None, named.values()), *(only or ())}
        self._replay(wanted)
        of_objects = None if only is None or wanted is None else tuple(wanted)

        def is_wanted(entry: int, target: int) -> bool:
            return only is None or target in only or target == named[entry]

        found = defaultdict[int, dict[int, AnyObjectState | StoredState]](dict)
        for entry, target, place, since, state in self._tx.states_before(tuple(named), of_objects):
            if state and is_wanted(entry, target) and not self._is_replayed(target, place):
                found[entry][target] = StoredState(since, state)
        for entry in named:
            for target, obj in self._before.get(entry, {}).items():
                if obj and is_wanted(entry, target):
                    found[entry][target] = obj
        return found
