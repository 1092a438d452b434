"""The GM's read model, which has the whole truth."""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self, cast

from events.amendments import amended
from events.chunks import growing_chunks
from events.model import (
    TRANSFERS,
    Amend,
    Approve,
    Decline,
    DisputeEvent,
    Gain,
    OnManyObjects,
    Propose,
    RepairEvent,
    Rest,
    RuleChange,
    Sell,
    Session,
    ShipRepair,
    object_id,
)
from projections import charges, places, purses, standing
from projections.charges import Charge
from projections.entry_reader import PLACE, Order
from projections.game_files import has_file
from projections.house import Seats, seat_rule
from projections.names import name_key
from projections.places import Place
from projections.purses import PaymentRow, Purses, payment_rows
from projections.read_model import Reach, ReadModel
from projections.replay import AnyApplied, Applied, apply
from projections.rows import EntryRow
from projections.ruleset import AnyObjectState
from projections.states import States, StoredState
from projections.tables import entries
from projections.timeline import Timeline, merged, replay_scopes
from projections.transaction import Transaction

_FEW_OBJECTS = 20
"""Once more than this many have been asked for singly, it is quicker to read them all."""


class GmReadModel(ReadModel):
    """The campaign as of entry `at`, or of the last. With `corrected`, later corrections apply too.

    With `place`, it stops there: before anything that was put after the entry at that place.
    `precedent` is as in `Timeline`. `ReadModel` documents the methods.
    """

    def __init__(
        self,
        tx: Transaction,
        at: int | None = None,
        *,
        corrected: bool = False,
        precedent: Container[int] | None = None,
        place: Place | None = None,
    ) -> None:
        self.tx = tx
        self.rules = tx.rules
        self.last = tx.head.number if at is None else at
        self.is_now = self.last == tx.head.number
        self.timeline = Timeline(tx, None if corrected else at, precedent)
        self._until = f"{place}.{places.of(0)}" if place else places.of(self.last + 1)
        self._all_objects: dict[int, AnyObjectState] | None = None
        self._single_objects: dict[int, AnyObjectState | None] = {}
        self._earlier_objects: dict[int, tuple[Place, AnyObjectState | None]] = {}
        """Each object before the place that it was last asked for."""
        self._preloaded: dict[tuple[int, Place], AnyObjectState | None] = {}
        self._ids_by_name: dict[str, Sequence[int]] = {}

    @classmethod
    def now(cls, tx: Transaction) -> Self:
        """The campaign after its last entry. Until the next, all who ask get the same model."""
        if cls not in tx.cached.models:
            tx.cached.models[cls] = cls(tx)
        return cast("Self", tx.cached.models[cls])

    def _at(self, number: int) -> Self:
        return type(self)(self.tx, number, precedent=self.timeline.precedent)

    def for_case(self, number: int) -> Self:  # noqa: ARG002 - the GM has every entry
        return self

    def for_players(self, precedent: Container[int] = ()) -> Self:
        """The same moment, in which the cancelled entries other than these are secret."""
        same = type(self)(self.tx, self.last)
        same.timeline = Timeline(self.tx, self.timeline.known, precedent)
        same._until = self._until  # noqa: SLF001 - of this class
        return same

    def up_to(self, number: int) -> Self:
        earlier = type(self)(self.tx, number, corrected=True)
        earlier.timeline = self.timeline
        return earlier

    # Objects

    @cached_property
    def _states(self) -> States:
        return States(self.timeline, None if self.is_now else self._until)

    def objects(self) -> dict[int, AnyObjectState]:
        if self._all_objects is None:
            self._all_objects = self._states.objects()
        return self._all_objects

    def state(self, target: int, before: Place | None = None) -> AnyObjectState | None:
        if before:
            if (target, before) in self._preloaded:
                return self._preloaded[target, before]
            if target not in self._earlier_objects or self._earlier_objects[target][0] != before:
                found = self.tx.objects(before, [target])
                self._earlier_objects[target] = before, found.get(target)
            return self._earlier_objects[target][1]
        if target not in self._single_objects:
            if self._all_objects is not None or len(self._single_objects) > _FEW_OBJECTS:
                return self.objects().get(target)
            self._single_objects[target] = self._states.objects([target]).get(target)
        return self._single_objects[target]

    def current(self, target: int) -> AnyObjectState | None:
        return self.tx.object(target)

    def current_objects(self) -> Iterable[AnyObjectState]:
        return (self.objects() if self.is_now else self.tx.objects()).values()

    def has_namesake(self, obj: AnyObjectState) -> bool:
        if (key := name_key(obj.name)) not in self._ids_by_name:
            self._ids_by_name[key] = self.tx.ids_named(obj.name)
        return any(each != obj.id for each in self._ids_by_name[key])

    def preload(self, batch: Sequence[AnyApplied]) -> None:
        """Take from the story's last entries what telling them needs, to save queries for each."""
        states: dict[int, AnyObjectState] = {}
        for applied in batch:
            if container := getattr(applied.event, "in_", None):
                state = states.get(container) or self.state(container, batch[0].place)
                self._preloaded[container, applied.place] = state
            states |= {each.object: each.after for each in applied.outcomes if each.after}
        self._single_objects |= states
        self._ids_by_name |= self.tx.ids_by_name(obj.name for obj in states.values())

    def past_names(self) -> list[tuple[int, str]]:
        naming = self.tx.rows(entries.c.name.is_not(None))
        story_entries = {row.about or row.number for row in naming}
        owners = {row.number: row.object for row in self.tx.rows_in("number", story_entries)}
        retargetings = self.tx.rows(entries.c.about.is_not(None), entries.c.object.is_not(None))
        owners |= {row.about or 0: row.object for row in retargetings if row.standing}
        owned = ((owners[row.about or row.number], row.name) for row in naming)
        return [(owner, name) for owner, name in owned if owner and name]

    # House rules, the party, sessions and purses

    def house(self, before: Place | None = None) -> object:
        return self.timeline.house(before or self._until)

    def seat_rule(self) -> Seats:
        changes = self.timeline.events(RuleChange)
        return seat_rule(event for row, event in changes if row.place < self._until)

    def party(self) -> tuple[str, ...]:
        return self.timeline.party(self._until)

    def sessions(self) -> list[tuple[int, Session]]:
        sessions = self.timeline.sessions
        return [(row.number, session) for row, session in sessions if row.number <= self.last]

    def session_of(self, place: Place) -> int:
        return self.timeline.session(place)

    def purses(self) -> Purses:
        return self._purses

    @cached_property
    def _purses(self) -> Purses:
        if self.tx.has_none(TRANSFERS):
            return {}
        numbers = self.paid_otherwise_today()
        return self.purses_if(
            numbers, [row for e in self.select(numbers) for row in payment_rows(e)]
        )

    def paid_otherwise_today(self) -> list[int]:
        """The entries whose payments may differ from those in today's story."""
        scope = merged(self.timeline.differences_from_latest)
        return self.money_entries(scope.objects, places.root(scope.since)) if scope else []

    def purses_if(self, numbers: Collection[int], rows: Iterable[PaymentRow]) -> Purses:
        """The purses at this moment, with these rows in place of today's for some entries."""
        return purses.recount(self.tx.connection, numbers, rows, self._until).purses

    # Entry numbers

    def disputes(self) -> list[int]:
        return [row.number for row in self.tx.rows_of(DisputeEvent.type)]

    def open_proposals(self) -> list[int]:
        found = self.tx.rows_of(Propose.type, Approve.type, Decline.type)
        rows = list(filter(self.timeline.stands, found))
        closed = {row.about for row in rows if row.number <= self.last}
        return [row.number for row in rows if row.about is None and row.number not in closed]

    def settlements(self) -> Mapping[int, int]:
        return self._settlements

    @cached_property
    def _settlements(self) -> Mapping[int, int]:
        settling = self.tx.rows(entries.c.settles.is_not(None))
        rows = (row for row in settling if self._includes(row) and self.timeline.stands(row))
        return {row.settles or 0: row.number for row in rows}

    def cancellers(self, number: int) -> list[int]:
        rows = self.tx.rows_in("number", self.tx.cancellers([number]))
        return sorted(row.number for row in rows if self.timeline.stands(row))

    def about_entry(self, number: int) -> list[int]:
        return self.tx.referring_to(number)

    def batch(self, number: int) -> range:
        return self.tx.batch(number)

    def about_object(self, target: int) -> set[int]:
        found = {row.about or row.number for row in self.tx.rows(entries.c.object == target)}
        found |= self._states.entries_changing(target)
        new = set(found)
        while new:
            later = (*self.tx.rows_in("about", new), *self.tx.rows_in("settles", new))
            new = ({row.number for row in later} | self.tx.cancellers(new)) - found
            found |= new
        return found

    def backdated(self) -> list[int]:
        return [row.number for row in self.tx.rows(entries.c.after.is_not(None))]

    def money_entries(self, only: Collection[int] | None = None, since: int = 1) -> list[int]:
        tx, is_add, later = self.tx, entries.c.object == entries.c.number, entries.c.number >= since
        is_amendment = entries.c.type == Amend.type
        wanted = (is_add | entries.c.type.in_([Gain.type, RepairEvent.type, Sell.type])) & later
        rows = tx.rows(wanted) if only is None else list(tx.rows_in("object", only, wanted))
        if only is not None:  # an amendment may have moved an entry to one of these objects
            moves = tx.rows_in("object", only, is_amendment)
            rows += tx.rows_in("number", {row.about or 0 for row in moves}, wanted)
        general = [ShipRepair.type, *TRANSFERS, *[Rest.type] * has_file(self.rules)]
        rows += tx.rows(entries.c.object.is_(None), entries.c.type.in_(general), later)
        gains = [row for row in rows if row.object == row.number or row.type == Gain.type]
        paid = ((row, getattr(e.event, "paid", None)) for row, e, _ in self.timeline.load(gains))
        free = {row.number for row, amount in paid if amount is None}
        free -= {row.about for row in tx.amendments(free)}
        return sorted({row.number for row in rows} - free)

    def charges(self, numbers: Sequence[int]) -> Mapping[int, Charge]:
        starts = [number for number, _ in self.sessions()]
        return charges.charges(self.tx, numbers, self.timeline.known, starts) if numbers else {}

    def reach(self, number: int) -> Reach:
        batch = standing.batch(self.tx, self.tx.row(number))
        first, last = batch[0].number, batch[-1].number
        cancelled = self.tx.rows_in("number", standing.reached_by(self.tx, first, last))
        if (scope := merged(replay_scopes(self.tx, [*batch, *cancelled]))) is None:
            return Reach(frozenset(), [], None)
        rows = Timeline(self.tx, first - 1).rows_within(scope)
        amended = {row.about for row in batch if row.type == Amend.type}
        others = [row.number for row in rows if row.number not in amended]
        return Reach(scope.objects, others, scope.since)

    # Applied entries

    def select(
        self,
        numbers: Iterable[int],
        order: Order = "oldest",
        *,
        only: Collection[int] | None = None,
    ) -> Iterator[AnyApplied]:
        rows = list(filter(self._includes, self.tx.rows_in("number", numbers)))
        by_place = PLACE if order == "story" else None
        return self._apply(sorted(rows, key=by_place, reverse=order == "newest"), only)

    def entries(
        self,
        order: Order,
        *,
        session: int | None = None,
        types: Collection[str] = (),
        before: int | None = None,
    ) -> Iterator[AnyApplied]:
        end = self.timeline.known + 1
        rows = self.tx.rows_before(end if before is None else min(before, end), order, types)
        if session is not None:
            rows = (row for row in rows if self.timeline.session(row.place) == session)
        return self._apply(filter(self._includes, rows), None)

    def cited(self, number: int) -> AnyApplied | None:
        return self.entry(number)

    def correction(self, number: int) -> AnyApplied | None:
        return self.entry(number)

    def as_it_stood(self, number: int, before: int) -> AnyApplied:
        entry, known = self.tx.entry(number), min(before - 1, self.timeline.known)
        earlier = self.timeline.amendments([number], known).get(number, ())
        return Applied(entry, amended(entry, earlier), self.tx.row(number).place, earlier)

    def _includes(self, row: EntryRow) -> bool:
        return row.place < self._until and row.number <= self.timeline.known

    def _apply(
        self, rows: Iterable[EntryRow], only: Collection[int] | None
    ) -> Iterator[AnyApplied]:
        """Apply each entry again, to the objects as they were just before it.

        A stored state is decoded only if it was not just worked out: a wall's can be long.
        """
        latest: dict[int, tuple[Place, AnyObjectState]] = {}

        def load(target: int, state: AnyObjectState | StoredState) -> AnyObjectState:
            if not isinstance(state, StoredState):
                return state
            if target in latest and latest[target][0] == state.place:
                return latest[target][1]
            return self.tx.load_state(state.text)

        for chunk in growing_chunks(rows, 40):
            loaded = list(self.timeline.load(chunk))
            named = {
                row.number: object_id(row.number, amended(entry, amendments))
                for row, entry, amendments in loaded
                if row.kind == "story" and self.timeline.stands(row)
                if row.object or isinstance(entry.event, OnManyObjects)
            }
            states = self._states.before(named, only)
            for row, entry, amendments in loaded:
                if self.timeline.stands(row):
                    house = self.timeline.house(row.place)
                    objects = {key: load(key, each) for key, each in states[row.number].items()}
                    applied = apply(self.rules, objects, house, entry, row.place, amendments)
                    latest |= {o.object: (row.place, o.after) for o in applied.outcomes if o.after}
                    yield applied
                else:
                    event = amended(entry, amendments)
                    yield Applied(entry, event, row.place, amendments, standing=False)
