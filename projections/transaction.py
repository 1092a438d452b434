"""A campaign's tables as one transaction sees them, and the plain look-ups on them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import sqlalchemy as sa

from events import log
from events.model import Entry, Init
from events.prepared import CHUNK, Prepared, chunks
from projections import places
from projections.places import Place
from projections.rows import EntryRow, rows_of
from projections.ruleset import AnyObjectState, Ruleset, name_key
from projections.tables import cancels, entries, objects, story

_NAMED = sa.select(objects.c.state).where(objects.c.folded == sa.bindparam("name"))
_ONE = sa.select(objects.c.state).where(objects.c.id == sa.bindparam("id"))


def state_before(target: Any, place: Any) -> sa.ScalarSelect[str]:
    """An object's state just before a place: one step back in the story table's index."""
    earlier = story.alias()
    return (
        sa.select(earlier.c.state)
        .where(earlier.c.object == target, earlier.c.place < place)
        .order_by(earlier.c.place.desc())
        .limit(1)
        .scalar_subquery()
    )


def onward(number: Any, place: Any, since: Place) -> sa.ColumnElement[bool]:
    """The rows from a place on. No entry is older than its place, so the number narrows it down."""
    return sa.and_(number >= places.root(since), place >= since)


class Transaction:
    def __init__(
        self, connection: sa.Connection, opening: Init, game: Ruleset, head: log.StoredEntry
    ) -> None:
        self._connection = connection
        self._waiting: dict[Prepared, list[tuple[Any, ...]]] = {}
        self.opening = opening
        self.game = game
        self.head = head
        self.codec = rows_of(game)
        self._named: dict[str, list[AnyObjectState]] = {}
        self.memo: dict[str, Any] = {}
        """Answers that hold until an entry changes the house rules, the sessions or the past."""

    @property
    def connection(self) -> sa.Connection:
        """The connection, once it has been given every row that was waiting."""
        self.flush()
        return self._connection

    def later(self, statement: Prepared, rows: Iterable[tuple[Any, ...]]) -> None:
        """Let rows wait until the database is next used, so that a script's go in together.

        Statements that wait must be on different tables, since they lose their order.
        """
        waiting = self._waiting.setdefault(statement, [])
        waiting.extend(rows)
        if len(waiting) >= CHUNK:
            self.flush()

    def flush(self) -> None:
        for statement, rows in self._waiting.items():
            statement(self._connection, rows)
        self._waiting.clear()

    @property
    def has_rows_waiting(self) -> bool:
        return bool(self._waiting)

    def entry(self, number: int) -> Entry:
        return log.fetch(self.connection, [number])[number]

    def hash(self, number: int) -> str:
        query = sa.select(log.table.c.hash).where(log.table.c.number == number)
        return self.connection.scalar(query) or ""

    def row(self, number: int) -> EntryRow:
        return self.rows(entries.c.number == number)[0]

    def rows(self, *where: sa.ColumnElement[bool]) -> list[EntryRow]:
        found = self.connection.execute(sa.select(entries).where(*where))
        return sorted(map(EntryRow._make, found))

    def rows_in(
        self, column: str, values: Iterable[int], *where: sa.ColumnElement[bool]
    ) -> Iterator[EntryRow]:
        for chunk in chunks(values):
            yield from self.rows(entries.c[column].in_(chunk), *where)

    def newest(self, *where: sa.ColumnElement[bool]) -> EntryRow | None:
        query = sa.select(entries).where(*where).order_by(entries.c.number.desc()).limit(1)
        row = self.connection.execute(query).first()
        return EntryRow._make(row) if row else None

    def cancellers(self, targets: Iterable[int]) -> set[int]:
        """The corrections, standing or not, that name any of these entries."""
        return {
            number
            for chunk in chunks(targets)
            for number in self.connection.scalars(
                sa.select(cancels.c.entry).where(cancels.c.target.in_(chunk))
            )
        }

    def obj(self, target: int) -> AnyObjectState | None:
        state = self.connection.scalar(_ONE, {"id": target})
        return self.codec.obj(state) if state else None

    def named(self, name: str) -> list[AnyObjectState]:
        """Today's objects of exactly this name, removed ones included."""
        if (key := name_key(name)) not in self._named:
            states = self.connection.scalars(_NAMED, {"name": key})
            self._named[key] = [self.codec.obj(state) for state in states]
        return self._named[key]

    def notice(self, before: AnyObjectState | None, after: AnyObjectState | None) -> None:
        """Keep what `named` remembers true, as an object changes."""
        if before and (key := name_key(before.name)) in self._named:
            self._named[key] = [each for each in self._named[key] if each.id != before.id]
        if after and (key := name_key(after.name)) in self._named:
            self._named[key] = [*self._named[key], after]

    def names(self) -> list[tuple[int, str, bool]]:
        """Today's objects: id, name, and whether it was removed."""
        query = sa.select(objects.c.id, objects.c.name, objects.c.removed).order_by(objects.c.id)
        return [(target, name, removed) for target, name, removed in self.connection.execute(query)]

    def labels(self, column: str, but: int | None) -> Sequence[str]:
        """Today's holders or ships, leaving one object out."""
        label = objects.c[column]
        present = label.is_not(None), ~objects.c.removed, objects.c.id != (but or 0)
        query = sa.select(label).where(*present).group_by(label).order_by(sa.func.min(objects.c.id))
        return self.connection.scalars(query).all()

    def things(
        self, before: Place | None = None, only: Collection[int] | None = None
    ) -> dict[int, AnyObjectState]:
        """Objects by id in today's story: as they are now, or just before a place."""
        state = objects.c.state if before is None else state_before(objects.c.id, before)
        query = sa.select(objects.c.id, state).order_by(objects.c.id)
        if only is not None:
            query = query.where(objects.c.id.in_(only))
        found = self.connection.execute(query).all()
        return {target: self.codec.obj(state) for target, state in found if state}

    def harmed(self) -> dict[int, AnyObjectState]:
        """The objects that a rest or a ship repair logged now could mend."""
        query = sa.select(objects.c.id, objects.c.state).where(objects.c.status != "intact")
        return {target: self.codec.obj(state) for target, state in self.connection.execute(query)}
