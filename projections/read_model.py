"""The campaign at one moment. Every question and every export reads through one of these."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal, NamedTuple, TypeAlias

import sqlalchemy as sa
from attrs import frozen

from events.model import Entry, Event, Session
from events.prepared import CHUNK, chunks
from projections import places
from projections.moves import Move, subject
from projections.replay import Outcome, Replay, overall
from projections.rows import EntryRow
from projections.ruleset import AnyObjectState
from projections.tables import entries, story
from projections.timeline import Reading, ReplayScope, Timeline
from projections.transaction import Transaction, state_before
from projections.work import Trace

Order: TypeAlias = Literal["oldest", "newest", "story"]

_PLACE = attrgetter("place")


@frozen
class Scene:
    """An entry, with all that it comes to at some moment."""

    entry: Entry
    event: Event
    """The entry's event after its amendments."""
    session: int
    standing: bool
    amendments: Sequence[Entry] = ()
    move: Move | None = None
    """Only a standing story entry has a move, outcomes and work."""
    outcomes: Sequence[Outcome] = ()
    trace: Trace[Any] | None = None

    @property
    def effective(self) -> bool:
        return self.standing and not (self.outcomes and self.outcomes[0].refusal)

    @property
    def object(self) -> int | None:
        return subject(self.entry.number, self.event)

    def touches(self, target: int) -> bool:
        return any(outcome.object == target for outcome in self.outcomes)


class Decision(NamedTuple):
    """The entry that settles a dispute, and its words."""

    entry: int
    text: str | None


class _Detour(NamedTuple):
    """The part of an earlier story that today's tables do not hold."""

    reach: ReplayScope
    things: dict[int, AnyObjectState]
    befores: dict[int, dict[int, AnyObjectState | None]]

    def covers(self, target: int) -> bool:
        return self.reach.objects is None or target in self.reach.objects


class ReadModel:
    """Now; or what the table saw after entry `at`; or, `corrected`, today's story up to there."""

    def __init__(self, tx: Transaction, at: int | None = None, *, corrected: bool = False) -> None:
        self.tx = tx
        self.game = tx.game
        self.last = tx.head.number if at is None else at
        self.is_now = self.last == tx.head.number
        self.timeline = Timeline(tx, None if corrected else at)
        self.until = places.of(self.last + 1)

    @cached_property
    def _detour(self) -> _Detour | None:
        if (reach := self.timeline.differences()) is None:
            return None
        replay, moves = self.timeline.replay(reach)
        befores = {
            move.number: {each.object: each.before for each in replay.play(move)} for move in moves
        }
        return _Detour(reach, replay.things, befores)

    @cached_property
    def _things(self) -> dict[int, AnyObjectState]:
        things = self.tx.things(None if self.is_now else self.until)
        if detour := self._detour:
            kept = {key: obj for key, obj in things.items() if not detour.covers(key)}
            things = dict(sorted((kept | detour.things).items()))
        return things

    def things(self) -> dict[int, AnyObjectState]:
        """Every object that exists, by id. Removed ones are among them."""
        return self._things

    def present(self) -> list[AnyObjectState]:
        return [obj for obj in self.things().values() if not obj.removed]

    def house(self) -> Any:
        return self.timeline.house(self.until)

    def sessions(self) -> list[tuple[int, Session]]:
        return [each for each in self.timeline.sessions() if each[0] <= self.last]

    def today(self) -> Iterable[AnyObjectState]:
        """The objects under the names that they have today, for looking one up."""
        return (self.things() if self.is_now else self.tx.things()).values()

    def names(self) -> list[tuple[int, str]]:
        """Every name that an object was ever given, oldest first, with the object's id."""
        naming = self.tx.rows(entries.c.name.is_not(None))
        roots = {row.about or row.number for row in naming}
        owners = {row.number: row.object for row in self.tx.rows_in("number", roots)}
        moved = self.tx.rows(entries.c.about.is_not(None), entries.c.object.is_not(None))
        owners |= {row.about or 0: row.object for row in moved if row.standing}
        owned = ((owners[row.about or row.number], row.name) for row in naming)
        return [(owner, name) for owner, name in owned if owner and name]

    def decisions(self) -> dict[int, Decision]:
        """The settled disputes. The decision is a `resolve`'s text, or another entry's note."""
        rows = filter(self._stands, self.tx.rows(entries.c.settles.is_not(None)))
        return {
            each.row.settles or 0: self._decision(each.entry) for each in self.timeline.read(rows)
        }

    def _decision(self, entry: Entry) -> Decision:
        return Decision(entry.number, getattr(entry.event, "text", entry.note))

    def cancellers(self, number: int) -> list[int]:
        rows = self.tx.rows_in("number", self.tx.cancellers([number]))
        return sorted(row.number for row in rows if self.timeline.stands(row))

    def scene(self, number: int) -> Scene | None:
        return next(self.select([number]), None)

    def select(
        self, numbers: Iterable[int], order: Order = "oldest", *, focus: int | None = None
    ) -> Iterator[Scene]:
        """The scenes of these entries, so far as this moment has them.

        With `focus`, a rest or a ship repair is told for that one object alone.
        """
        rows = list(filter(self._has, self.tx.rows_in("number", numbers)))
        by_place = _PLACE if order == "story" else None
        return self._scenes(sorted(rows, key=by_place, reverse=order == "newest"), focus)

    def scenes(
        self, order: Order, *, session: int | None = None, types: Collection[str] = ()
    ) -> Iterator[Scene]:
        """Every scene, streamed."""
        rows = self._page(order, *([entries.c.type.in_(types)] if types else []))
        if session is not None:
            rows = (row for row in rows if self.timeline.session(row.place) == session)
        return self._scenes(filter(self._has, rows), None)

    def concerning(self, target: int) -> set[int]:
        """The entries that name or change an object, and the corrections and remarks on those."""
        named = self.tx.rows(entries.c.object == target)
        swept = sa.select(story.c.entry).where(story.c.object == target)
        found = {row.about or row.number for row in named}
        found.update(self.tx.connection.scalars(swept))
        if self._detour:
            found.update(n for n, befores in self._detour.befores.items() if target in befores)
        fresh = set(found)
        while fresh:
            later = (*self.tx.rows_in("about", fresh), *self.tx.rows_in("settles", fresh))
            fresh = ({row.number for row in later} | self.tx.cancellers(fresh)) - found
            found |= fresh
        return found

    def about(self, number: int) -> list[int]:
        """The amendments, disputes and other entries that point at an entry."""
        return [row.number for row in self.tx.rows(entries.c.about == number)]

    def _has(self, row: EntryRow) -> bool:
        return row.place < self.until and row.number <= self.timeline.known

    def _stands(self, row: EntryRow) -> bool:
        return self._has(row) and self.timeline.stands(row)

    def _page(self, order: Order, *where: sa.ColumnElement[bool]) -> Iterator[EntryRow]:
        if order == "story":
            backdated = self.tx.rows(entries.c.after.is_not(None), *where)
            in_turn = self._page("oldest", entries.c.after.is_(None), *where)
            yield from heapq.merge(sorted(backdated, key=_PLACE), in_turn, key=_PLACE)
            return
        number, newest = entries.c.number, order == "newest"
        query = sa.select(entries).where(*where).order_by(number.desc() if newest else number)
        edge = self.timeline.known + 1 if newest else 0
        while rows := self.tx.connection.execute(
            query.where(number < edge if newest else number > edge).limit(CHUNK)
        ).all():
            yield from map(EntryRow._make, rows)
            edge = rows[-1].number

    def _scenes(self, rows: Iterable[EntryRow], focus: int | None) -> Iterator[Scene]:
        for chunk in chunks(rows, 40):  # small, because `log` usually wants only the last few
            befores = self._befores(chunk, focus)
            for reading in self.timeline.read(chunk):
                yield self._scene(reading, befores[reading.row.number])

    def _befores(
        self, rows: list[EntryRow], focus: int | None
    ) -> dict[int, dict[int, AnyObjectState]]:
        """For each entry, the objects that it touches, as they were just before it."""
        detour, found = self._detour, defaultdict[int, dict[int, AnyObjectState]](dict)
        numbers = [row.number for row in rows]
        before = state_before(story.c.object, story.c.place)
        query = sa.select(story.c.entry, story.c.object, story.c.place, before)
        query = query.where(story.c.entry.in_(numbers))
        if focus is not None:
            named = sa.select(entries.c.object).where(entries.c.number == story.c.entry)
            query = query.where((story.c.object == focus) | named.scalar_subquery().is_not(None))
        for entry, target, place, state in self.tx.connection.execute(query):
            if state and not (detour and detour.covers(target) and place >= detour.reach.since):
                found[entry][target] = self.tx.codec.obj(state)
        if detour:
            for row in rows:
                for target, obj in detour.befores.get(row.number, {}).items():
                    if obj and (focus in {None, target} or row.object):
                        found[row.number][target] = obj
        return found

    def _scene(self, reading: Reading, befores: dict[int, AnyObjectState]) -> Scene:
        row, entry, event, amendments = reading
        stands = self.timeline.stands(row)
        known = entry, event, self.timeline.session(row.place), stands, amendments
        if not stands or row.kind != "story":
            return Scene(*known)
        move, house = self.timeline.move(reading), self.timeline.house(row.place)
        outcomes = Replay(self.game, befores, house).play(move)
        return Scene(*known, move, outcomes, overall(self.game, move, house, outcomes))
