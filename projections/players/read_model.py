"""The players' read model, which has only what they know."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, Self, TypeAlias, cast

from attrs import evolve

from events.chunks import growing_chunks
from events.model import (
    TRANSFERS,
    Add,
    Amend,
    Approve,
    DisputeEvent,
    Event,
    LogEntry,
    Party,
    Rewind,
    RuleChange,
    Session,
    Story,
    Transfer,
    Void,
)
from projections import places, purses
from projections.charges import Charge
from projections.entry_reader import Order
from projections.gm import GmReadModel
from projections.house import Seats, house_after, seat_rule
from projections.known import told_event
from projections.names import name_key
from projections.payments import named_payer, payer_key
from projections.places import Place
from projections.players import corrections
from projections.players.corrections import Corrected
from projections.players.disclosure import Concealment, Disclosure
from projections.players.entries import EntryCopier, Settlements, is_open
from projections.purses import Purses, payment_rows
from projections.read_model import Reach, ReadModel
from projections.replay import AnyApplied, Applied
from projections.ruleset import AnyObjectState
from projections.tables import entries
from projections.transaction import Transaction

_Paired: TypeAlias = tuple[AnyApplied, AnyApplied | None]
"""A true entry, and the players' copy of it, if they see it."""


class OwnEntry(NamedTuple):
    entry: int
    is_cancelled: bool
    proposal: int | None
    """The proposal whose approval wrote it."""


class _Shared(NamedTuple):
    """What one model hands on to those of other moments."""

    disclosure: Disclosure
    settlements: Settlements
    corrected: dict[int, Corrected | None]


class PlayersReadModel(ReadModel):
    """What players know of the moment that `truth` has. `ReadModel` documents the methods.

    Each object that it gives is a copy made by `Disclosure`, and each entry one by `EntryCopier` or
    `corrections`. Only a model that another one makes is given `shared`.
    """

    def __init__(self, truth: GmReadModel, shared: _Shared | None = None) -> None:
        self.rules, self.last, self.is_now = truth.rules, truth.last, truth.is_now
        self._truth = truth = truth if shared else truth.for_players()
        self._shared = shared = shared or _Shared(Disclosure.at(truth), {}, {})
        self._disclosure = shared.disclosure
        self.copier = EntryCopier(self, truth, self._disclosure, shared.settlements)
        self._objects: dict[int, AnyObjectState] | None = None

    @classmethod
    def now(cls, tx: Transaction) -> Self:
        """As `GmReadModel.now`."""
        if cls not in tx.cached.models:
            tx.cached.models[cls] = cls(GmReadModel(tx))
        return cast("Self", tx.cached.models[cls])

    def _at(self, number: int) -> Self:
        return self._of(self._truth.at(number))

    def up_to(self, number: int) -> Self:
        return self._of(self._truth.up_to(number))

    def _of(self, truth: GmReadModel) -> Self:
        disclosure = self._disclosure._replace(then=truth.state)
        return type(self)(truth, self._shared._replace(disclosure=disclosure))

    # Precedent

    @cached_property
    def _today(self) -> GmReadModel:
        return GmReadModel(self._truth.tx)

    def uncancelled(self, numbers: Iterable[int], at: int) -> Self:
        """The same moment, with the words of those of these entries that stood after entry `at`."""
        then = self._today.at(at)
        rows = then.tx.rows_in("number", numbers, ~entries.c.standing)
        kept = {row.number for row in rows if then.timeline.stands(row)}
        truth = self._truth.for_players(kept)
        disclosure = self._disclosure._replace(
            then=truth.state, precedent=lambda key: then.state(key) if key in kept else None
        )
        return type(self)(truth, _Shared(disclosure, {}, {}))

    def _open_cancellers(self, number: int) -> list[AnyApplied]:
        """The entries that cancel an entry today; none if any of them is secret."""
        found = list(self._today.select(self._today.cancellers(number)))
        return [] if any(each.entry.secret for each in found) else found

    def _is_overruled(self, number: int) -> bool:
        """Whether an open entry was cancelled by an open ruling, and not taken back as a slip."""
        is_ruled = any(
            isinstance(e.event, Void | Rewind) for e in self._open_cancellers(number)[:1]
        )
        return is_ruled and not any(each.entry.secret for each in self._today.select([number]))

    def _disputes_of(self, number: int) -> list[int]:
        """The disputes of an entry that are open today, and came before it was cancelled."""
        rows = self._truth.tx.rows(entries.c.about == number, entries.c.type == DisputeEvent.type)
        end = min([self.last + 1, *self._today.cancellers(number)]) if rows else 0
        raised = self._today.select(row.number for row in rows if row.number < end)
        return [each.entry.number for each in raised if is_open(each)]

    def for_case(self, number: int) -> Self:
        cancellers = self._open_cancellers(number)
        if not (cancellers and self._disputes_of(number)):
            return self
        first = cancellers[0]
        return self.uncancelled(getattr(first.event, "targets", ()), first.entry.number - 1)

    # Objects

    def _copies(self, objects: Iterable[AnyObjectState]) -> dict[int, AnyObjectState]:
        return {obj.id: obj for obj in map(self._disclosure.of, objects) if obj}

    def objects(self) -> dict[int, AnyObjectState]:
        if self._objects is None:
            today = self._disclosure.today
            true = today.objects if self.is_now else self._truth.objects()
            today.load(true)
            self._objects = self._copies(true.values())
        return self._objects

    def state(self, target: int, before: Place | None = None) -> AnyObjectState | None:
        true = self._truth.state(target, before) if before else self._disclosure.then(target)
        return self._disclosure.of(true)

    def current(self, target: int) -> AnyObjectState | None:
        return self._disclosure.of(self._disclosure.today.state(target))

    def current_objects(self) -> Iterable[AnyObjectState]:
        self.objects()  # each object's state at this moment is needed, and is best read at once
        return self._copies(self._disclosure.today.objects.values()).values()

    def has_namesake(self, obj: AnyObjectState) -> bool:
        namesakes = self._disclosure.today.ids_by_name.get(name_key(obj.name), ())
        return any(each != obj.id and self.current(each) for each in namesakes)

    def past_names(self) -> list[tuple[int, str]]:
        objects = self.objects().values()
        naming = self._truth.tx.rows(entries.c.name.is_not(None))
        visible = self.copier.select({row.about or row.number for row in naming}).values()
        states = [outcome.after for applied in visible for outcome in applied.outcomes]
        return [(obj.id, obj.name) for obj in (*states, *objects) if obj]

    def copy_of(self, true: AnyObjectState | None) -> AnyObjectState | None:
        """What players know of a true state, if they know of it."""
        return self._disclosure.of(true)

    # House rules, the party, sessions and purses

    def _events(self, cls: type[Story]) -> list[tuple[Place, Event]]:
        """The events of a type that names no object, as players were told them."""
        loaded = self._truth.timeline.load_type(cls)
        return [(row.place, told_event(e, later)) for row, e, later in loaded if not e.secret]

    @cached_property
    def _rule_changes(self) -> list[tuple[Place, Event]]:
        return self._events(RuleChange)

    def house(self, before: Place | None = None) -> object:
        until = before or places.of(self.last + 1)
        return house_after(self.rules, (each for at, each in self._rule_changes if at < until))

    def seat_rule(self) -> Seats:
        return seat_rule(each for at, each in self._rule_changes if places.root(at) <= self.last)

    def party(self) -> tuple[str, ...]:
        named = [who for at, who in self.parties if at <= self.last]
        return named[-1] if named else ()

    @cached_property
    def parties(self) -> list[tuple[int, tuple[str, ...]]]:
        """Each party that players were told of, with the number at which its place begins."""
        told = self._events(Party)
        return [(places.root(at), each.who) for at, each in told if isinstance(each, Party)]

    def sessions(self) -> list[tuple[int, Session]]:
        true = dict(self._truth.sessions())
        titles = {
            each.entry.number: getattr(each.event, "title", None) for each in self.select(true)
        }
        return [(n, Session(number=each.number, title=titles.get(n))) for n, each in true.items()]

    def session_of(self, place: Place) -> int:
        return self._truth.session_of(place)

    def purses(self) -> Purses:
        return self._purses

    @cached_property
    def _purses(self) -> Purses:
        """Only the payments that a secret bears on are worked out again."""
        truth = self._truth
        if truth.tx.has_none(TRANSFERS):
            return {}
        today = self._disclosure.today.objects
        concealed = (key for key, obj in today.items() if any(Concealment.of(obj)))
        numbers = purses.with_secrets(truth.tx.connection, concealed)
        numbers.update(truth.paid_otherwise_today())
        if self._rule_changes != [(row.place, e) for row, e in truth.timeline.events(RuleChange)]:
            numbers.update(truth.money_entries())
        rows = [row for each in self.paying(numbers) for row in payment_rows(each)]
        unpriced = {row.payer: row.place for row in rows if row.has_secret}
        shown = {"", *map(payer_key, self.party())}
        return {
            key: purse._replace(
                is_shown=key in shown, is_partial=unpriced.get(key, "") > purse.opened
            )
            for key, purse in truth.purses_if(numbers, rows).items()
        }

    # Entry numbers

    def disputes(self) -> list[int]:
        return self._truth.disputes()

    def open_proposals(self) -> list[int]:
        return self._truth.open_proposals()

    def answers_to(self, player: str, since: int) -> dict[int, OwnEntry]:
        """The GM's entries after `since` that amend, cancel, settle or decide one of a player's."""
        tx = self._truth.tx
        rows = tx.rows(entries.c.number > since, entries.c.standing, entries.c.player.is_(None))
        cancelled = {
            row.number: getattr(tx.entry(row.number).event, "targets", ())
            for row in rows
            if row.kind == "correction"
        }
        about = {
            row.number: [*cancelled.get(row.number, ()), row.about or 0, row.settles or 0]
            for row in rows
        }
        own = {
            row.number: row
            for row in tx.rows_in(
                "number", set().union(*about.values()), entries.c.player == player
            )
        }
        return {
            number: OwnEntry(first.number, not first.standing, self._proposal_of(first.number))
            for number, targets in about.items()
            if (first := next((own[each] for each in targets if each in own), None))
        }

    def _proposal_of(self, number: int) -> int | None:
        last = self._truth.tx.row(self.batch(number)[-1])
        return last.about if last.type == Approve.type else None

    def settlements(self) -> Mapping[int, int]:
        return self._truth.settlements()

    def cancellers(self, number: int) -> list[int]:
        return self._truth.cancellers(number)

    def about_entry(self, number: int) -> list[int]:
        return self._truth.about_entry(number)

    def batch(self, number: int) -> range:
        return self._truth.batch(number)

    def about_object(self, target: int) -> set[int]:
        return self._truth.about_object(target)

    def backdated(self) -> list[int]:
        return self._truth.backdated()

    def money_entries(self, only: Collection[int] | None = None, since: int = 1) -> list[int]:
        return self._truth.money_entries(only, since)

    def charges(self, numbers: Sequence[int]) -> Mapping[int, Charge]:
        return self._truth.charges(numbers)

    def reach(self, number: int) -> Reach:
        return self._truth.reach(number)

    # Applied entries

    def select(
        self,
        numbers: Iterable[int],
        order: Order = "oldest",
        *,
        only: Collection[int] | None = None,
    ) -> Iterator[AnyApplied]:
        return self._listed(self._truth.select(numbers, order, only=only))

    def entries(
        self,
        order: Order,
        *,
        session: int | None = None,
        types: Collection[str] = (),
        before: int | None = None,
    ) -> Iterator[AnyApplied]:
        true = self._truth.entries(order, session=session, types=types, before=before)
        return self._listed(true)

    def story_with_truth(self, session: int | None) -> Iterator[_Paired]:
        """Every true entry in story order, with its copy. For an export, which compares the two."""
        return self._paired(self._truth.entries("story", session=session))

    def _listed(self, true_entries: Iterable[AnyApplied]) -> Iterator[AnyApplied]:
        return (copy for _, copy in self._paired(filter(is_open, true_entries)) if copy)

    def _paired(self, true_entries: Iterable[AnyApplied]) -> Iterator[_Paired]:
        for chunk in growing_chunks(true_entries, 40):
            copies = self.copier.copies(chunk)
            for true in chunk:
                copy = copies.get(true.entry.number)
                if true.event.kind == "correction" and is_open(true):
                    copy = self._correction(true)
                elif copy and true.amendments:
                    copy = evolve(copy, amendments=self._marks(true))
                yield true, copy

    def _marks(self, true: AnyApplied) -> list[LogEntry]:
        """The amendments of an entry that the log lists, without what they hold."""
        blank = Amend(target=true.entry.number)
        return [
            self.copier.entry(evolve(each, settles=None), blank, with_note=False)
            for each in true.amendments
            if not each.secret and self._amended(each.number)
        ]

    def _correction(self, true: AnyApplied) -> AnyApplied | None:
        """The copy of a correction. It has a note only if players saw what it is about."""
        number = true.entry.number
        found = self._amended(number) if isinstance(true.event, Amend) else self._cancelled(true)
        if found is None:
            return None
        with_note = bool(found.seen) or self._truth.tx.visibility().get(number, False)
        entry = self.copier.entry(true.entry, found.event, with_note=with_note)
        entry = evolve(entry, result=found.result)
        return Applied(
            entry, found.event, true.place, outcomes=found.outcomes, standing=true.standing
        )

    def _amended(self, number: int) -> Corrected | None:
        known = self._shared.corrected
        if number not in known:
            batch = self.batch(number)
            rows = self._truth.tx.rows(entries.c.number.between(batch[0], batch[-1]))
            before, after = self.at(batch[0] - 1), self.at(batch[-1])
            targets = {row.number: row.about or 0 for row in rows}
            found = dict(corrections.amendments(before.copier, after.copier, targets))
            known |= {each: found.get(each) for each in batch}
        return known[number]

    def _cancelled(self, true: AnyApplied) -> Corrected | None:
        known, number = self._shared.corrected, true.entry.number
        if number not in known and isinstance(true.event, Void | Rewind):
            before, after = self.at(number - 1), self.at(number)
            uncancelled = before.uncancelled(true.event.targets, number - 1)
            known[number] = corrections.cancellation(
                before.copier, uncancelled.copier, after, true.entry, true.event
            )
        return known.get(number)

    def paying(self, numbers: Collection[int]) -> Iterator[AnyApplied]:
        """An entry that was overruled since is among them, unless its payer is one of its words."""
        yield from self.select(numbers)
        cancelled = self._truth.tx.rows_in("number", numbers, ~entries.c.standing)
        stood = (row.number for row in cancelled if self._truth.timeline.stands(row))
        for number in filter(self._is_overruled, stood):
            each = self.uncancelled([number], self._truth.timeline.known).entry(number)
            if each and not (isinstance(each.event, Add | Transfer) or named_payer(each.event)):
                yield each

    def cited(self, number: int) -> AnyApplied | None:
        if (found := self.entry(number)) or not (disputes := self._disputes_of(number)):
            return found
        case = self.for_case(number)
        if found := case.entry(number):
            return found
        found = case.at(disputes[-1]).entry(number)
        return found and evolve(found, standing=False, options=None, trace=None, refusal=None)

    def correction(self, number: int) -> AnyApplied | None:
        """One that an open ruling has reversed keeps its numbers, and none of its words."""
        true = self._truth.entry(number)
        if true is None or true.standing or true.event.kind != "correction":
            return true and next(self._listed([true]), None)
        return self._correction(true) if self._is_overruled(number) else None

    def as_it_stood(self, number: int, before: int) -> AnyApplied | None:
        found = self._shared.corrected.get(before)
        if found and isinstance(found.event, Amend):
            return next(iter(found.seen), None)
        return self.at(before - 1).entry(number)
