"""Which entries players may see, and their copy of each."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from attrs import evolve, frozen

from events.amendments import amended
from events.model import (
    Add,
    Attack,
    Decision,
    DisputeEvent,
    Event,
    Gain,
    Init,
    LogEntry,
    Note,
    Propose,
    Refund,
    Resolve,
    Rest,
    RuleChange,
    Set,
    Settle,
    ShipRepair,
    Visibility,
)
from projections import money
from projections.gm import GmReadModel
from projections.known import told_event
from projections.labels import without_labels
from projections.names import name_key
from projections.payments import payer_key
from projections.players import story
from projections.players.disclosure import Disclosure
from projections.read_model import ReadModel
from projections.replay import AnyApplied, Applied
from projections.ruleset import AnyObjectState
from projections.timeline import Timeline
from projections.words import without_words

Settlements: TypeAlias = dict[int, Settle | None]
"""The players' copies of `settle` events, by entry. Each is worked out from the earlier ones."""


def is_open(true: AnyApplied) -> bool:
    """Whether an entry stands and is not secret. Entry 1 is always open."""
    return true.standing and (not true.entry.secret or isinstance(true.event, Init))


@frozen
class EntryCopier:
    """Makes the story entries and remarks of the players' `model` from those of `truth`."""

    model: ReadModel
    truth: GmReadModel
    disclosure: Disclosure
    settlements: Settlements

    def select(self, numbers: Iterable[int]) -> dict[int, AnyApplied]:
        return self.copies(list(self.truth.select(numbers)))

    def copies(self, entries: Sequence[AnyApplied]) -> dict[int, AnyApplied]:
        """By number, the copies of those of some entries that players see. None is `amended`."""
        candidates = [each for each in entries if is_open(each) and each.event.kind != "correction"]
        unseen = self._unseen_since(candidates)
        copies = (self._copy(each, is_unseen=each.entry.number in unseen) for each in candidates)
        return {each.entry.number: each for each in copies if each}

    def _unseen_since(self, entries: Sequence[AnyApplied]) -> set[int]:
        """The attacks that were amended to be `--unseen` after the moment that is asked about."""
        if self.truth.timeline.is_latest:
            return set()
        attacks = {
            each.entry.number: each.entry for each in entries if isinstance(each.event, Attack)
        }
        amendments = Timeline(self.truth.tx).amendments(attacks)
        today = ((n, amended(entry, amendments.get(n, ()))) for n, entry in attacks.items())
        return {number for number, event in today if isinstance(event, Attack) and event.unseen}

    def _copy(self, true: AnyApplied, *, is_unseen: bool) -> AnyApplied | None:
        event = told_event(self._spoken(true.entry), [*map(self._spoken, true.amendments)])
        if isinstance(event, Attack) and (event.unseen or is_unseen):
            event = story.cleared(without_labels(event), "by", "with_", "unseen")
        if (known := self._with_known_references(true, event)) is None:
            return None
        entry = self.entry(true.entry, known)
        if isinstance(known, Note) and not (known.text or entry.note):
            return None
        if true.trace is None:
            return Applied(entry, known, true.place)
        tell = story.on_one_object if true.object else story.on_many_objects
        copy = tell(self.disclosure, true, entry, self._house(true, true.trace.house))
        if copy is None or copy.trace is None:
            return None
        # The stored result may rest on secrets, except in the copy and at the moment it was stored.
        is_then = self.truth.batch(self.truth.timeline.known)[0] == entry.batch
        is_as_stored = is_then and copy.trace is true.trace and not true.entry.origin
        result = true.entry.result if is_as_stored else copy.trace.result
        return evolve(copy, entry=evolve(copy.entry, result=result), amendments=())

    def _house(self, applied: AnyApplied, true: object) -> object:
        """The house rules that players were told. Under a secret game file they are that file's."""
        if isinstance(applied.event, RuleChange) or not self.truth.timeline.events(RuleChange):
            return true
        told = self.model.house(applied.place)
        return told if type(told) is type(true) else true

    def _spoken(self, entry: LogEntry) -> LogEntry:
        """An entry without the words that are still withheld."""
        kept_back = filter(self.disclosure.today.is_kept_back, entry.withheld)
        return without_words(entry, {each.words for each in kept_back})

    def entry(self, true: LogEntry, event: Event, *, with_note: bool = True) -> LogEntry:
        """An entry that holds `event`. If it decides a dispute that is not seen, it has no note."""
        decides = not true.secret and true.settles and self.model.entry(true.settles) is not None
        is_precedent = true.number in (self.truth.timeline.precedent or ())
        has_note = with_note and not (true.secret or is_precedent) and (decides or not true.settles)
        return LogEntry(
            number=true.number,
            time=true.time,
            author=true.author,
            batch=true.batch,
            event=event,
            after=true.after,
            settles=true.settles if decides else None,
            note=self._spoken(true).note if has_note else None,
            by_player=true.by_player,
        )

    def _with_known_references(self, true: AnyApplied, event: Event) -> Event | None:
        """An event less the objects, holders and entries that players do not know.

        `None` if it is about nothing else.
        """

        def if_known(target: int | None) -> int | None:
            return target if target and self.model.state(target, true.place) else None

        match event:
            case Add() if event.in_ or event.source:
                return evolve(event, in_=if_known(event.in_), source=if_known(event.source))
            case Set(in_=int(container)):
                return evolve(event, in_=if_known(container))
            case Gain(source=int(source)):
                return evolve(event, source=if_known(source))
            case Rest() if event.holder or event.ship:
                holders = self._known_labels(true, "holder", event.holder)
                ships = self._known_labels(true, "part_of", event.ship)
                return evolve(event, holder=holders, ship=ships) if holders or ships else None
            case ShipRepair():
                return event if self._known_labels(true, "part_of", [event.ship]) else None
            case DisputeEvent():
                return event if self.model.cited(event.target) else None
            case Propose():
                named = (*event.objects, *filter(None, (event.in_, event.like)))
                return event if all(map(self.model.state, named)) else None
            case Decision():
                return event if self.model.entry(event.target) else None
            case Visibility():
                return None
            case Resolve():
                return event if self.model.entry(true.entry.settles or 0) else None
            case Settle():
                return self._settlement(true.entry.number, event)
            case _:
                return event

    def _known_labels(self, true: AnyApplied, field: str, labels: Sequence[str]) -> tuple[str, ...]:
        """Those of an entry's holders or ships that players know some object to belong to."""

        def among(objects: Iterable[AnyObjectState | None]) -> set[str]:
            return {name_key(getattr(obj, field) or "") for obj in objects if obj}

        known = among(self.model.objects().values())
        if not known.issuperset(map(name_key, labels)):  # an object may have changed hands since
            known |= among(map(self.disclosure.of, self.truth.tx.objects(true.place).values()))
        return tuple(label for label in labels if name_key(label) in known)

    def _settlement(self, number: int, event: Settle) -> Settle | None:
        if number not in self.settlements:
            paid = {refund.entry for refund in event.refunds}
            earlier = (
                self._settlement(each.entry.number, each.event)
                for each in self.truth.at(number - 1).entries("oldest", types=[Settle.type])
                if each.standing and not each.entry.secret and isinstance(each.event, Settle)
                if paid & {refund.entry for refund in each.event.refunds}
            )
            settled = [refund for each in earlier if each for refund in each.refunds]
            before = self.model.at(number - 1)
            self.settlements[number] = _as_reckoned(before, event, settled)
        return self.settlements[number]


def _as_reckoned(before: ReadModel, true: Settle, settled: Iterable[Refund]) -> Settle | None:
    """A `settle` of the refunds that players reckon were due on the same entries, if any were.

    The true payers and amounts may rest on secrets. `settled` has the players' earlier refunds.
    """

    def keys(refund: Refund) -> set[tuple[int, bool | str]]:
        """A true refund settles the players' one of the same direction, or the same payer."""
        return {(refund.entry, refund.amount > 0), (refund.entry, payer_key(refund.who))}

    paid = {key for refund in true.refunds for key in keys(refund)}
    lines = money.lines(before, sorted({refund.entry for refund in true.refunds}))
    refunds = tuple(each for each in money.unsettled(lines, settled) if keys(each) & paid)
    return Settle(refunds=refunds) if refunds else None
