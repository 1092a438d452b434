"""The story as it was known after some entry: what stood, and with which amendments."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, reduce
from typing import Any, NamedTuple, cast

from events import log
from events.model import Amend, Entry, Event, HouseRule, Rest, Session, ShipRepair, Story
from events.prepared import CHUNK, chunks
from projections import places, standing
from projections.moves import Move, amended, prepare
from projections.places import Place
from projections.replay import Replay, with_rule
from projections.rows import EntryRow
from projections.tables import entries
from projections.transaction import Transaction, onward

_TABLE_WIDE = (Rest.type, ShipRepair.type, HouseRule.type)


class ReplayScope(NamedTuple):
    """What a change to the past can alter: these objects (`None`: any), from this place on."""

    objects: frozenset[int] | None
    since: Place


class Reading(NamedTuple):
    """An entry as it was logged, and its event after the amendments that stand."""

    row: EntryRow
    entry: Entry
    event: Event
    amendments: Sequence[Entry]


class Timeline:
    def __init__(self, tx: Transaction, known: int | None = None) -> None:
        self.tx = tx
        self.known = tx.head.number if known is None else known
        self.is_today = self.known == tx.head.number
        self._memo = tx.memo if self.is_today else {}

    @cached_property
    def _flipped(self) -> set[int]:
        if self.is_today:
            return set()
        return standing.flips(self.tx.connection, since=self.known, known=self.known)

    def stands(self, row: EntryRow) -> bool:
        return row.number <= self.known and row.standing != (row.number in self._flipped)

    def read(self, rows: Iterable[EntryRow]) -> Iterator[Reading]:
        for chunk in chunks(rows):
            numbers = [row.number for row in chunk]
            logged = log.fetch(self.tx.connection, numbers)
            amendments = self._amendments(numbers)
            for row in chunk:
                entry, changes = logged[row.number], amendments.get(row.number, ())
                yield Reading(row, entry, as_amended(entry, changes), changes)

    def _amendments(self, numbers: list[int]) -> dict[int, list[Entry]]:
        rows = self.tx.rows_in("about", numbers, entries.c.type == Amend.type)
        found = defaultdict(list)
        for chunk in chunks(filter(self.stands, rows)):
            logged = log.fetch(self.tx.connection, (row.number for row in chunk))
            for row in chunk:
                found[cast("int", row.about)].append(logged[row.number])
        return found

    def move(self, reading: Reading) -> Move:
        event = cast("Story", reading.event)
        return prepare(self.tx.game, reading.row.number, reading.row.place, event)

    def _moves(self, rows: Iterable[EntryRow]) -> Iterator[Move]:
        ordered = sorted(filter(self.stands, rows), key=lambda row: row.place)
        return map(self.move, self.read(ordered))

    def _all(self, event: type[Story]) -> list[Move]:
        """The standing moves of a type that is rare and names no object."""
        if event.type not in self._memo:
            rows = self.tx.rows(entries.c.object.is_(None), entries.c.type == event.type)
            self._memo[event.type] = list(self._moves(rows))
        moves: list[Move] = self._memo[event.type]
        return moves

    def rulings(self, before: Place) -> list[Move]:
        """The house-rule entries that come before a place."""
        moves = self._all(HouseRule)
        return moves[: bisect_left(moves, before, key=lambda move: move.place)]

    def house(self, before: Place) -> Any:
        rulings = self.rulings(before)
        if (key := f"house after {len(rulings)}") not in self._memo:
            events = (cast("HouseRule", move.event) for move in rulings)
            self._memo[key] = reduce(with_rule, events, self.tx.game.house())
        return self._memo[key]

    def sessions(self) -> list[tuple[int, Session]]:
        """The standing sessions, each with its entry's number."""
        return [(move.number, cast("Session", move.event)) for move in self._all(Session)]

    def session(self, place: Place) -> int:
        moves = self._all(Session)
        index = bisect_right(moves, places.root(place), key=lambda move: move.number)
        return cast("Session", moves[index - 1].event).number if index else 0

    def replay(self, reach: ReplayScope) -> tuple[Replay, Iterator[Move]]:
        """A replay that stands just before `reach.since`, and the moves that remain for it."""
        tx, later = self.tx, onward(entries.c.number, entries.c.place, reach.since)
        if reach.objects is None:
            rows = set(tx.rows(entries.c.kind == "story", later))
        else:
            named = list(tx.rows_in("object", reach.objects))
            moved = [row.about for row in named if row.about]
            rows = {
                row
                for row in (
                    *named,
                    *tx.rows_in("number", moved),
                    *tx.rows(entries.c.object.is_(None), entries.c.type.in_(_TABLE_WIDE)),
                )
                if row.kind == "story" and row.place >= reach.since
            }
        things = tx.things(reach.since, reach.objects)
        replay = Replay(tx.game, things, self.house(reach.since), reach.objects)
        return replay, self._moves(rows)

    def differences(self) -> ReplayScope | None:
        """Where this story parts from today's, within the entries that it knows."""
        if self.is_today:
            return None
        later = (entries.c.standing, entries.c.about <= self.known, entries.c.type == Amend.type)
        amendments = [row for row in self.tx.rows(*later) if row.number > self.known]
        backdated = [
            row
            for row in self.tx.rows(entries.c.after.is_not(None), entries.c.standing)
            if places.root(row.place) <= self.known < row.number
        ]
        flipped = self.tx.rows_in("number", self._flipped)
        return reach_of(self.tx, [*flipped, *amendments, *backdated])


def as_amended(entry: Entry, amendments: Iterable[Entry]) -> Event:
    if not isinstance(entry.event, Story):
        return entry.event
    return amended(entry.event, (cast("Amend", each.event) for each in amendments))


def reach_of(tx: Transaction, changed: Collection[EntryRow]) -> ReplayScope | None:
    """What may come out differently when these entries come, go or are amended."""
    amended_ones = {row.about for row in changed if row.about and row.type == Amend.type}
    told = [row for row in changed if row.kind == "story"]
    told = [row for row in (*told, *tx.rows_in("number", amended_ones)) if row.type != "session"]
    if not told:
        return None
    since = min(row.place for row in told)
    moved = tx.rows_in("about", (row.number for row in told), entries.c.object.is_not(None))
    targets = frozenset(row.object or 0 for row in (*told, *moved))
    everything = 0 in targets or len(targets) > CHUNK
    return ReplayScope(None if everything else targets, since)
