"""A campaign's tables as one database transaction sees them, and the look-ups on objects."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

import sqlalchemy as sa
from attrs import define, field

from events.amendments import amended
from events.chunks import chunks
from events.model import FileChange
from projections import places
from projections.entry_reader import EntryReader
from projections.game_files import FileRules, has_file
from projections.listing import Listing, closes_circle
from projections.names import name_key
from projections.places import Place
from projections.rows import load_state
from projections.ruleset import AnyObjectState
from projections.shared_reads import shared
from projections.tables import entries, objects, story

_EARLIER = story.alias("earlier")
_BY_NAME = sa.select(objects.c.state).where(objects.c.folded == sa.bindparam("name"))
_IDS_BY_NAME = _BY_NAME.with_only_columns(objects.c.id)
_PART = sa.bindparam("part", type_=sa.Text)
_WITH_PART = (
    sa.select(objects.c.id)
    .where(objects.c.folded.contains(_PART) | objects.c.ship.contains(_PART))
    .limit(1)
)
_BY_CONTAINER = sa.select(objects.c.container, objects.c.state).where(
    objects.c.container.between(sa.bindparam("low"), sa.bindparam("high")), ~objects.c.removed
)
_REMINDERS = (
    sa.select(story.c.reminders)
    .where(story.c.entry > sa.bindparam("after"), story.c.entry < sa.bindparam("before"))
    .distinct()
)
_NAMES = sa.select(objects.c.id, objects.c.name)
_CONCEALED = sa.union(
    _NAMES.where(objects.c.known_as.is_not(None)),
    _NAMES.where(objects.c.hidden),
    sa.select(objects.c.id, objects.c.known_as).where(
        objects.c.hidden, objects.c.known_as.is_not(None)
    ),
    sa.select(entries.c.number, entries.c.name).where(
        ~entries.c.standing, entries.c.name.is_not(None), entries.c.object == entries.c.number
    ),
)
_CONCEALED_IDS = sa.union(
    sa.select(objects.c.id).where(objects.c.hidden),
    sa.select(objects.c.id).where(objects.c.known_as.is_not(None)),
)
_NAMING, _AMENDING = entries.alias("naming"), entries.alias("amending")
_OF_CONCEALED = _NAMING.c.object.in_(_CONCEALED_IDS)
_ONCE_NAMED = sa.union(
    sa.select(_NAMING.c.object, _NAMING.c.name).where(_OF_CONCEALED, _NAMING.c.name.is_not(None)),
    sa.select(_NAMING.c.object, _AMENDING.c.name).where(
        _OF_CONCEALED, _AMENDING.c.about == _NAMING.c.number, _AMENDING.c.name.is_not(None)
    ),
)
_RENAMED = sa.select(objects.c.known_as, objects.c.state).where(objects.c.known_as.is_not(None))
_OF_SHIPS = objects.c.ship.in_(sa.bindparam("keys"))
_SHIPS = sa.select(objects.c.ship).where(_OF_SHIPS, objects.c.part_of.is_not(None))
_PARTS = sa.select(objects.c.id, objects.c.state).where(objects.c.ship.in_(_SHIPS))
_BY_ID = sa.select(objects.c.state).where(objects.c.id == sa.bindparam("id"))


def state_before(
    target: sa.ColumnElement[int], place: Place | sa.ColumnElement[str], column: str = "state"
) -> sa.ScalarSelect[str]:
    """A subquery for a column of an object's last `story` row before a place."""
    return (
        sa.select(_EARLIER.c[column])
        .where(_EARLIER.c.object == target, _EARLIER.c.place < place)
        .order_by(_EARLIER.c.place.desc())
        .limit(1)
        .scalar_subquery()
    )


_STATES_BEFORE = sa.select(
    story.c.entry,
    story.c.object,
    story.c.place,
    state_before(story.c.object, story.c.place, "place"),
    state_before(story.c.object, story.c.place),
).where(story.c.entry.in_(sa.bindparam("numbers")))


def from_place(
    number: sa.ColumnElement[int], place: sa.ColumnElement[str], since: Place
) -> sa.ColumnElement[bool]:
    """The rows from a place on. The condition on `number` only lets SQL use the primary key."""
    return sa.and_(number >= places.root(since), place >= since)


@define(eq=False)
class Transaction(EntryReader):
    """It reads objects as well as entries."""

    _files: dict[str, FileRules] = field(factory=dict)
    """By digest, the game files that `_find_file` has met."""

    def load_state(self, state: str) -> AnyObjectState:
        """The object in a `state` column."""
        return load_state(self.rules, state, self._find_file)

    def _find_file(self, digest: str) -> FileRules:
        if digest not in self._files:
            for rules in self._later_files():
                self._files[rules.digest] = rules
                if rules.digest == digest:
                    break
        return self._files[digest]

    def _later_files(self) -> Iterator[FileRules]:
        """Every game file that an entry or an amendment has put in force, newest first."""
        changes = self.rows_of(FileChange.type)
        later = self.rows_in("about", [row.number for row in changes])
        for row in sorted([*changes, *later], reverse=True):
            event = amended(self.entry(row.about or row.number), [self.entry(row.number)])
            if isinstance(event, FileChange) and has_file(self.rules):
                yield self.rules.replacement(event)

    def object(self, target: int) -> AnyObjectState | None:
        state = self.connection.scalar(_BY_ID, {"id": target})
        return self.load_state(state) if state else None

    def objects_named(self, name: str) -> list[AnyObjectState]:
        """Today's objects of exactly this name, without the removed ones."""
        states = self.connection.scalars(_BY_NAME, {"name": name_key(name)})
        return [obj for state in states if not (obj := self.load_state(state)).removed]

    def objects_known_as(self, name: str) -> list[AnyObjectState]:
        """Today's objects that players know by this name, without the removed and hidden ones."""
        key, renamed = name_key(name), self.connection.execute(_RENAMED)
        found = [self.load_state(state) for known, state in renamed if name_key(known) == key]
        found += (obj for obj in self.objects_named(name) if name_key(obj.known_name) == key)
        return [obj for obj in found if not (obj.removed or obj.hidden)]

    def has_name_with(self, part: str) -> bool:
        """False if no object's or ship's name has this text in it."""
        return self.connection.scalar(_WITH_PART, {"part": name_key(part)}) is not None

    def ids_named(self, name: str) -> Sequence[int]:
        """The objects whose latest name is exactly this one, removed ones included."""
        return self.connection.scalars(_IDS_BY_NAME, {"name": name_key(name)}).all()

    def ids_by_name(self, names: Iterable[str]) -> dict[str, list[int]]:
        """As `ids_named`, for many names at once, by their `name_key`."""
        found: dict[str, list[int]] = {name_key(name): [] for name in names}
        for chunk in chunks(found):
            query = sa.select(objects.c.folded, objects.c.id).where(objects.c.folded.in_(chunk))
            for key, target in self.connection.execute(query):
                found[key].append(target)
        return found

    def concealed_names(self) -> Sequence[tuple[int, str]]:
        """The ids and names of the objects that are hidden, cancelled or known by another name."""
        return self.connection.execute(_CONCEALED).all()

    def past_concealed_names(self) -> Sequence[tuple[int, str]]:
        """Every name ever given to an object that is now hidden or known by another name."""
        return self.connection.execute(_ONCE_NAMED).all()

    def listings(self, *where: sa.ColumnElement[bool]) -> list[Listing]:
        """The objects as they are now, by id. This is much quicker than decoding their states."""
        columns = (objects.c[name] for name in Listing._fields)
        rows = self.connection.execute(sa.select(*columns).where(*where).order_by(objects.c.id))
        return [
            Listing._make((*row, tuple(json.loads(tags)) if tags else ())) for *row, tags in rows
        ]

    def put_in(self, containers: Collection[int]) -> list[AnyObjectState]:
        """The objects that were put directly in any of these, by id, without the removed ones."""
        if not containers:
            return []
        bounds = {"low": min(containers), "high": max(containers)}
        found, wanted = self.connection.execute(_BY_CONTAINER, bounds).all(), set(containers)
        inside = (self.load_state(state) for key, state in found if key in wanted)
        held = (obj for obj in inside if not closes_circle(obj, self.object))
        return sorted(held, key=lambda obj: obj.id)

    def objects(
        self, before: Place | None = None, only: Collection[int] | None = None
    ) -> dict[int, AnyObjectState]:
        """Objects by id in today's story: as they are now, or just before a place."""
        return dict(self._objects(before, None if only is None else tuple(only)))

    @shared
    def _objects(
        self, before: Place | None, only: tuple[int, ...] | None
    ) -> Mapping[int, AnyObjectState]:
        state = objects.c.state if before is None else state_before(objects.c.id, before)
        query = sa.select(objects.c.id, state).order_by(objects.c.id)
        if only is not None:
            query = query.where(objects.c.id.in_(only))
        found = self.connection.execute(query).all()
        return {target: self.load_state(state) for target, state in found if state}

    @shared
    def states_before(
        self, numbers: tuple[int, ...], only: tuple[int, ...] | None
    ) -> Sequence[tuple[int, int, Place, Place, str | None]]:
        """Each `story` row's entry, object and place, and the place and state before it."""
        query = _STATES_BEFORE if only is None else _STATES_BEFORE.where(story.c.object.in_(only))
        return self.connection.execute(query, {"numbers": numbers}).all()

    def reminders(self, after: int, before: int) -> set[str]:
        """The ids of the reminder rules of the standing entries between two numbers."""
        found = self.connection.scalars(_REMINDERS, {"after": after, "before": before})
        return {rule for ids in found if ids for rule in ids.split()}

    def ship_parts(self, keys: Iterable[str]) -> dict[int, AnyObjectState]:
        """Today's parts of the ships with these names, as `name_key` has them."""
        found = (
            row
            for chunk in chunks(keys)
            for row in self.connection.execute(_PARTS, {"keys": chunk})
        )
        return {target: self.load_state(state) for target, state in found}

    def harmed_objects(self) -> dict[int, AnyObjectState]:
        """Today's objects that are not intact."""
        query = sa.select(objects.c.id, objects.c.state).where(objects.c.status != "intact")
        found = self.connection.execute(query)
        return {target: self.load_state(state) for target, state in found}
