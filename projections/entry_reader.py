"""The plain look-ups on a campaign's entries, as one database transaction sees them."""

import heapq
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, Literal, TypeAlias

import sqlalchemy as sa
from attrs import define, field

from events import log
from events.amendments import AmendmentHistory
from events.chunks import CHUNK, chunks, growing_sizes
from events.model import Amend, Event, HideEntry, Init, LogEntry, RevealEntry
from projections.rows import EntryRow
from projections.ruleset import AnyRuleset
from projections.shared_reads import SharedReads, shared
from projections.tables import cancels, entries

Order: TypeAlias = Literal["oldest", "newest", "story"]

PLACE = attrgetter("place")

_NUMBER = sa.bindparam("number", type_=sa.Integer)
_ROW = sa.select(entries).where(entries.c.number == _NUMBER)
_HASH = sa.select(log.table.c.hash).where(log.table.c.number == _NUMBER)
_NEXT_BATCH = (
    sa.select(entries.c.number)
    .where(entries.c.number > _NUMBER, entries.c.batch != sa.bindparam("batch"))
    .order_by(entries.c.number)
    .limit(1)
)
_REFERRING = sa.union(
    sa.select(entries.c.number).where(entries.c.about == _NUMBER),
    sa.select(entries.c.number).where(entries.c.settles == _NUMBER),
    sa.select(cancels.c.entry).where(cancels.c.target == _NUMBER),
)


@cache  # building a statement takes longer than running it
def _rows_in(column: str) -> sa.Select[*tuple[Any, ...]]:
    return sa.select(entries).where(entries.c[column].in_(sa.bindparam("values")))


@cache
def _page(order: Order, *, of_types: bool) -> sa.Select[*tuple[Any, ...]]:
    number = entries.c.number
    query = sa.select(entries).where(number > sa.bindparam("low"), number < sa.bindparam("high"))
    query = query.where(entries.c.type.in_(sa.bindparam("types"))) if of_types else query
    return query.order_by(number.desc() if order == "newest" else number).limit(
        sa.bindparam("size")
    )


_OF_TYPES = _rows_in("type").where(entries.c.object.is_(None))
_ONE_OF_TYPES = _OF_TYPES.limit(1)
_AMENDMENTS = _rows_in("about").where(entries.c.type == Amend.type)


@define
class Cached:
    """Answers that hold until the past changes. A script would read them again on every line."""

    events: dict[str, list[tuple[EntryRow, Event]]] = field(factory=dict)
    """Those of `Timeline.events`."""
    reminders: dict[str, int] = field(factory=dict)
    """The last entry of this transaction to have each reminder rule."""
    amendments: dict[int, AmendmentHistory] = field(factory=dict)
    """Today's standing amendments, by entry, where there are several. A ruling needs them often."""
    last_changes: dict[EntryRow, int] | None = None
    """That of `_last_changes`, which every model of a past moment needs."""
    visibility: dict[int, bool] | None = None
    """That of `visibility`, which every entry that is loaded needs."""
    models: dict[type, Any] = field(factory=dict)
    """By its class, each read model's `now`. Any new entry outdates them."""


@define(eq=False)
class EntryReader:
    """`init` is the event of entry 1, `rules` its game, and `head` the last entry of the log."""

    connection: sa.Connection
    init: Init
    rules: AnyRuleset
    head: log.StoredEntry
    shared_reads: SharedReads | None = None
    """Only a snapshot has these."""
    cached: Cached = field(factory=Cached)
    _batches: dict[int, range] = field(factory=dict)

    def entry(self, number: int) -> LogEntry:
        return self.entries(number)[number]

    @shared
    def entries(self, *numbers: int) -> Mapping[int, LogEntry]:
        return log.fetch(self.connection, numbers)

    def hash(self, number: int) -> str:
        if number == self.head.number:
            return self.head.hash
        return self.connection.scalar(_HASH, {"number": number}) or ""

    @shared
    def row(self, number: int) -> EntryRow:
        return EntryRow._make(self.connection.execute(_ROW, {"number": number}).one())

    def rows(self, *where: sa.ColumnElement[bool]) -> list[EntryRow]:
        """Rows of the `entries` table, by number."""
        found = self.connection.execute(sa.select(entries).where(*where))
        return sorted(map(EntryRow._make, found))

    @shared
    def rows_of(self, *types: str) -> Sequence[EntryRow]:
        """The entries of some types that name no object, standing or not, by number."""
        return sorted(map(EntryRow._make, self.connection.execute(_OF_TYPES, {"values": types})))

    def rows_in(
        self, column: str, values: Iterable[int], *where: sa.ColumnElement[bool]
    ) -> Iterator[EntryRow]:
        """Rows of the `entries` table that have one of any number of values in a column."""
        query = _rows_in(column).where(*where) if where else _rows_in(column)
        for chunk in chunks(values):
            yield from sorted(
                map(EntryRow._make, self.connection.execute(query, {"values": chunk}))
            )

    def rows_before(self, end: int, order: Order, types: Collection[str]) -> Iterator[EntryRow]:
        """The entries numbered below `end`, of some types or of any, read a page at a time."""
        if order == "story":
            of_types = [entries.c.type.in_(types)] if types else []
            backdated = self.rows(entries.c.after.is_not(None), entries.c.number < end, *of_types)
            others = (row for row in self.rows_before(end, "oldest", types) if row.after is None)
            yield from heapq.merge(sorted(backdated, key=PLACE), others, key=PLACE)
            return
        low, high, sizes = 0, end, growing_sizes(CHUNK)
        while rows := self._page(order, tuple(types), low, high, next(sizes)):
            yield from rows
            low, high = (low, rows[-1].number) if order == "newest" else (rows[-1].number, high)

    @shared
    def _page(
        self, order: Order, types: tuple[str, ...], low: int, high: int, size: int
    ) -> Sequence[EntryRow]:
        values = {"low": low, "high": high, "types": types, "size": size}
        found = self.connection.execute(_page(order, of_types=bool(types)), values)
        return list(map(EntryRow._make, found))

    def amendments(self, numbers: Iterable[int]) -> Iterator[EntryRow]:
        """The amendments of some entries, standing or not. Those of each entry are in order."""
        for chunk in chunks(numbers):
            yield from self._amendments(*chunk)

    @shared
    def _amendments(self, *numbers: int) -> Sequence[EntryRow]:
        found = self.connection.execute(_AMENDMENTS, {"values": numbers})
        return sorted(map(EntryRow._make, found))

    def newest(self, *where: sa.ColumnElement[bool]) -> EntryRow | None:
        query = sa.select(entries).where(*where).order_by(entries.c.number.desc()).limit(1)
        row = self.connection.execute(query).first()
        return EntryRow._make(row) if row else None

    @shared
    def has_none(self, types: tuple[str, ...]) -> bool:
        """Whether the log has no entry of some types, which name no object."""
        return self.connection.execute(_ONE_OF_TYPES, {"values": types}).first() is None

    def batch(self, number: int) -> range:
        """The entries of the command that wrote an entry."""
        if not 1 <= number <= self.head.number:
            return range(number, number + 1)
        if number not in self._batches:
            first = self.row(number).batch
            end = self.connection.scalar(_NEXT_BATCH, {"number": number, "batch": first})
            batch = range(first, end or self.head.number + 1)
            self._batches |= dict.fromkeys(batch, batch)
        return self._batches[number]

    def referring_to(self, number: int) -> list[int]:
        """The entries, standing or not, that are about an entry, or cancel or settle it."""
        return sorted(self.connection.scalars(_REFERRING, {"number": number}))

    def cancellers(self, targets: Iterable[int]) -> set[int]:
        """The corrections, standing or not, that cancel any of these entries."""
        return {
            number
            for chunk in chunks(targets)
            for number in self.connection.scalars(
                sa.select(cancels.c.entry).where(cancels.c.target.in_(chunk))
            )
        }

    def visibility(self) -> dict[int, bool]:
        """For each entry that was hidden or revealed with `--entry`, whether it is now shown."""
        if self.cached.visibility is None:
            rows = (row for row in self.rows_of(HideEntry.type, RevealEntry.type) if row.standing)
            self.cached.visibility = {row.about or 0: row.type == RevealEntry.type for row in rows}
        return self.cached.visibility

    def changed_since(self, known: int) -> list[EntryRow]:
        """The entries that were amended or backdated after entry `known`, by one that stands."""
        if self.head.number - known < CHUNK:  # so a recent moment costs the same in any history
            return list(self._last_changes(entries.c.number > known))
        if self.cached.last_changes is None:
            self.cached.last_changes = self._last_changes()
        return [row for row, last in self.cached.last_changes.items() if last > known]

    def _last_changes(self, *where: sa.ColumnElement[bool]) -> dict[EntryRow, int]:
        """Each amended or backdated entry, with its last amendment or else its own number."""
        is_amendment = entries.c.about.is_not(None), entries.c.type == Amend.type
        amendments = self.rows(*is_amendment, entries.c.standing, *where)
        last = {row.about or 0: row.number for row in amendments}
        backdated = self.rows(entries.c.after.is_not(None), entries.c.standing, *where)
        changed = (*backdated, *self.rows_in("number", last))
        return {row: last.get(row.number, row.number) for row in changed}
