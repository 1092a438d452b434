"""The campaign as of one entry. Every question and every export reads through a `ReadModel`."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Literal, NamedTuple, Self, TypeAlias

import sqlalchemy as sa

from events.amendments import amended
from events.chunks import CHUNK, chunks
from events.model import Entry, Event, Session
from projections import places
from projections.places import Place
from projections.replay import AnyApplied, Applied, apply
from projections.rows import EntryRow, load_state
from projections.ruleset import AnyObjectState
from projections.tables import entries, story
from projections.timeline import ReplayScope, Timeline
from projections.transaction import Transaction, state_before

Order: TypeAlias = Literal["oldest", "newest", "story"]

_PLACE = attrgetter("place")


class Decision(NamedTuple):
    """The entry that settles a dispute, and its words."""

    entry: int
    text: str | None


class _Replayed(NamedTuple):
    """State replayed in memory, where later corrections have overwritten the `story` rows."""

    scope: ReplayScope
    objects: dict[int, AnyObjectState]
    states_before: dict[int, dict[int, AnyObjectState | None]]
    """By entry, the objects that it touches as they were just before it."""


class ReadModel:
    """The campaign as of entry `at`, or of the last. With `corrected`, later corrections apply too.

    It caches what it reads, so make a new one after an append.
    """

    def __init__(self, tx: Transaction, at: int | None = None, *, corrected: bool = False) -> None:
        self.tx = tx
        self.rules = tx.rules
        self.last = tx.head.number if at is None else at
        self.is_now = self.last == tx.head.number
        self.timeline = Timeline(tx, None if corrected else at)
        self.until = places.of(self.last + 1)
        self._single_objects: dict[tuple[int, Place | None], AnyObjectState | None] = {}
        self._ids_by_name: dict[str, Sequence[int]] = {}

    def up_to(self, number: int) -> Self:
        """The same story, with the same corrections, stopped after an earlier entry."""
        earlier = type(self)(self.tx, number, corrected=True)
        earlier.timeline = self.timeline
        return earlier

    # Objects

    @cached_property
    def _replayed(self) -> _Replayed | None:
        if (scope := self.timeline.difference_from_latest()) is None:
            return None
        replay, replayed = self.timeline.replay(scope, self.until)
        states_before = {
            applied.entry.number: {each.object: each.before for each in applied.outcomes}
            for applied in replayed
        }
        return _Replayed(scope, replay.objects, states_before)

    @cached_property
    def _objects(self) -> dict[int, AnyObjectState]:
        objects = self.tx.objects(None if self.is_now else self.until)
        if replayed := self._replayed:
            kept = {key: obj for key, obj in objects.items() if not replayed.scope.includes(key)}
            objects = dict(sorted((kept | replayed.objects).items()))
        return objects

    def objects(self) -> dict[int, AnyObjectState]:
        """Every object that exists, by id. Removed ones are among them."""
        return self._objects

    def state(self, target: int, before: Place | None = None) -> AnyObjectState | None:
        """One object: as of this model's entry, or as it was just before an earlier place."""
        if (key := (target, before)) not in self._single_objects:
            if before is None and not self.is_now:
                return self._objects.get(target)
            self._single_objects[key] = self.tx.objects(before, [target]).get(target)
        return self._single_objects[key]

    def has_namesake(self, obj: AnyObjectState) -> bool:
        """Whether another object has this one's name, or had it when it was removed."""
        if obj.name not in self._ids_by_name:
            self._ids_by_name[obj.name] = self.tx.ids_named(obj.name)
        return any(each != obj.id for each in self._ids_by_name[obj.name])

    def present(self) -> list[AnyObjectState]:
        """The objects that have not been removed."""
        return [obj for obj in self.objects().values() if not obj.removed]

    def current_objects(self) -> Iterable[AnyObjectState]:
        """The objects under the names that they have today, for looking one up."""
        return (self.objects() if self.is_now else self.tx.objects()).values()

    def past_names(self) -> list[tuple[int, str]]:
        """Every name that an object was ever given, oldest first, with the object's id."""
        naming = self.tx.rows(entries.c.name.is_not(None))
        story_entries = {row.about or row.number for row in naming}
        owners = {row.number: row.object for row in self.tx.rows_in("number", story_entries)}
        retargetings = self.tx.rows(entries.c.about.is_not(None), entries.c.object.is_not(None))
        owners |= {row.about or 0: row.object for row in retargetings if row.standing}
        owned = ((owners[row.about or row.number], row.name) for row in naming)
        return [(owner, name) for owner, name in owned if owner and name]

    # House rules, the party, sessions and disputes

    def house(self) -> object:
        """The house rules, in the game's class."""
        return self.timeline.house(self.until)

    def party(self) -> tuple[str, ...]:
        return self.timeline.party(self.until)

    def sessions(self) -> list[tuple[int, Session]]:
        """The standing game sessions, each with its entry's number."""
        sessions = self.timeline.sessions
        return [(row.number, session) for row, session in sessions if row.number <= self.last]

    def session_of(self, applied: AnyApplied) -> int:
        """The number of the game session that an entry falls in."""
        return self.timeline.session(applied.place)

    def decisions(self) -> dict[int, Decision]:
        """The settled disputes. The decision is a `resolve`'s text, or another entry's note."""
        settling = self.tx.rows(entries.c.settles.is_not(None))
        rows = (row for row in settling if self._includes(row) and self.timeline.stands(row))
        loaded = self.timeline.load(rows)
        return {entry.settles or 0: self._decision(entry) for _, entry, _ in loaded}

    def _decision(self, entry: Entry) -> Decision:
        return Decision(entry.number, getattr(entry.event, "text", entry.note))

    # Entry numbers

    def cancellers(self, number: int) -> list[int]:
        """The standing entries that cancel an entry."""
        rows = self.tx.rows_in("number", self.tx.cancellers([number]))
        return sorted(row.number for row in rows if self.timeline.stands(row))

    def about_entry(self, number: int) -> list[int]:
        """The amendments, disputes and other entries that refer to an entry."""
        return [row.number for row in self.tx.rows(entries.c.about == number)]

    def about_object(self, target: int) -> set[int]:
        """The entries that name or change an object, and the corrections and remarks on those."""
        found = {row.about or row.number for row in self.tx.rows(entries.c.object == target)}
        changing = sa.select(story.c.entry).where(story.c.object == target)
        found.update(self.tx.connection.scalars(changing))
        if self._replayed:
            states = self._replayed.states_before
            found.update(number for number, objects in states.items() if target in objects)
        new = set(found)
        while new:
            later = (*self.tx.rows_in("about", new), *self.tx.rows_in("settles", new))
            new = ({row.number for row in later} | self.tx.cancellers(new)) - found
            found |= new
        return found

    # Applied entries

    def entry(self, number: int) -> AnyApplied | None:
        return next(self.select([number]), None)

    def select(
        self, numbers: Iterable[int], order: Order = "oldest", *, only: int | None = None
    ) -> Iterator[AnyApplied]:
        """Those of these entries that are part of this view.

        With `only`, a rest or a ship repair is applied to that one object.
        """
        rows = list(filter(self._includes, self.tx.rows_in("number", numbers)))
        by_place = _PLACE if order == "story" else None
        return self._apply(sorted(rows, key=by_place, reverse=order == "newest"), only)

    def entries(
        self, order: Order, *, session: int | None = None, types: Collection[str] = ()
    ) -> Iterator[AnyApplied]:
        """Every entry, or those of one session or of some types, read a page at a time."""
        rows = self._rows(order, *([entries.c.type.in_(types)] if types else []))
        if session is not None:
            rows = (row for row in rows if self.timeline.session(row.place) == session)
        return self._apply(filter(self._includes, rows), None)

    def what_if(
        self, event: Event, objects: Mapping[int, AnyObjectState], house: object
    ) -> AnyApplied:
        """What an event would do to some objects if it came next. Nothing is written."""
        number = self.last + 1
        entry = Entry(number=number, time="", author="", batch=number, event=event)
        return apply(self.rules, objects, house, entry, self.until)

    def _includes(self, row: EntryRow) -> bool:
        return row.place < self.until and row.number <= self.timeline.known

    def _rows(self, order: Order, *where: sa.ColumnElement[bool]) -> Iterator[EntryRow]:
        if order == "story":
            backdated = self.tx.rows(entries.c.after.is_not(None), *where)
            others = self._rows("oldest", entries.c.after.is_(None), *where)
            yield from heapq.merge(sorted(backdated, key=_PLACE), others, key=_PLACE)
            return
        number, newest = entries.c.number, order == "newest"
        query = sa.select(entries).where(*where).order_by(number.desc() if newest else number)
        last_read = self.timeline.known + 1 if newest else 0
        while rows := self.tx.connection.execute(
            query.where(number < last_read if newest else number > last_read).limit(CHUNK)
        ).all():
            yield from map(EntryRow._make, rows)
            last_read = rows[-1].number

    def _apply(self, rows: Iterable[EntryRow], only: int | None) -> Iterator[AnyApplied]:
        """Apply each entry again, to the objects as they were just before it."""
        for chunk in chunks(rows, 40):  # small, because `log` usually wants only the last few
            states = self._states_before(chunk, only)
            for row, entry, amendments in self.timeline.load(chunk):
                if self.timeline.stands(row):
                    house = self.timeline.house(row.place)
                    yield apply(self.rules, states[row.number], house, entry, row.place, amendments)
                else:
                    event = amended(entry, amendments)
                    yield Applied(entry, event, row.place, amendments, standing=False)

    def _states_before(
        self, rows: list[EntryRow], only: int | None
    ) -> dict[int, dict[int, AnyObjectState]]:
        """By entry, the objects that it touches as they were just before it."""
        replayed, found = self._replayed, defaultdict[int, dict[int, AnyObjectState]](dict)
        before = state_before(story.c.object, story.c.place)
        query = sa.select(story.c.entry, story.c.object, story.c.place, before)
        query = query.where(story.c.entry.in_([row.number for row in rows]))
        if only is not None:
            named = sa.select(entries.c.object).where(entries.c.number == story.c.entry)
            query = query.where((story.c.object == only) | named.scalar_subquery().is_not(None))
        for entry, target, place, state in self.tx.connection.execute(query):
            replaced = (
                replayed and replayed.scope.includes(target) and place >= replayed.scope.since
            )
            if state and not replaced:
                found[entry][target] = load_state(self.rules, state)
        if replayed:
            for row in rows:
                for target, obj in replayed.states_before.get(row.number, {}).items():
                    if obj and (only in {None, target} or row.object):
                        found[row.number][target] = obj
        return found
