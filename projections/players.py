"""The players' view: the one filter between the campaign and the players."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce

from attrs import evolve

from events.model import (
    Add,
    Dispute,
    Entry,
    Event,
    Gain,
    Init,
    Party,
    Refund,
    Resolve,
    Rest,
    Session,
    Set,
    Settle,
    ShipRepair,
)
from projections import money
from projections.names import name_key
from projections.places import Place
from projections.read_model import Decision, ReadModel
from projections.replay import AnyApplied, apply, with_house_rule
from projections.rows import EntryRow
from projections.ruleset import AnyObjectState
from projections.tables import entries


class PlayersReadModel(ReadModel):
    """A read model without hidden objects, secret entries, corrections, or entries about those."""

    @cached_property
    def _hidden(self) -> set[int]:
        """The objects that are hidden as of this entry, today, or when they last existed."""
        then = super().objects()
        today = then if self.is_now else self.tx.objects()
        gone = self._last_states(then.keys() - today.keys())
        return {each.id for each in (*then.values(), *today.values(), *gone) if each.hidden}

    def _last_states(self, missing: set[int]) -> Iterator[AnyObjectState]:
        """Objects whose `add` no longer stands, as they were just before it was cancelled."""
        corrections: set[int] = set()
        new = set(missing)
        while new:
            amendments = self.tx.rows_in("about", new, entries.c.kind == "correction")
            new = (self.tx.cancellers(new) | {row.number for row in amendments}) - corrections
            corrections |= new
        for number in sorted(corrections, reverse=True):
            if not missing:
                return
            objects = ReadModel(self.tx, number - 1).objects()
            yield from (objects[each] for each in missing & objects.keys())
            missing = missing - objects.keys()

    def objects(self) -> dict[int, AnyObjectState]:
        return {key: obj for key, obj in super().objects().items() if key not in self._hidden}

    def state(self, target: int, before: Place | None = None) -> AnyObjectState | None:
        obj = super().state(target, before)
        return obj if self._is_visible(obj) else None

    def has_namesake(self, obj: AnyObjectState) -> bool:
        return bool(self._visible_ids_by_name[name_key(obj.name)] - {obj.id})

    @cached_property
    def _visible_ids_by_name(self) -> dict[str, set[int]]:
        found = defaultdict(set)
        for obj in self.current_objects():
            found[name_key(obj.name)].add(obj.id)
        return found

    def current_objects(self) -> Iterable[AnyObjectState]:
        return list(filter(self._is_visible, super().current_objects()))

    def past_names(self) -> list[tuple[int, str]]:
        naming = self.tx.rows(entries.c.name.is_not(None))
        visible = self.select({row.about or row.number for row in naming})
        states = [outcome.after for applied in visible for outcome in applied.outcomes]
        return [(obj.id, obj.name) for obj in (*states, *self.objects().values()) if obj]

    def house(self) -> object:
        visible = self.select((row.number for row, _ in self.timeline.house_rules), "story")
        return reduce(with_house_rule, (each.event for each in visible), self.rules.house())

    def party(self) -> tuple[str, ...]:
        visible = self.select((row.number for row, _ in self.timeline.events(Party)), "story")
        named = [each.event.who for each in visible if isinstance(each.event, Party)]
        return named[-1] if named else ()

    def sessions(self) -> list[tuple[int, Session]]:
        sessions = super().sessions()
        visible = {each.entry.number for each in self.select(number for number, _ in sessions)}
        return [(n, each if n in visible else evolve(each, title=None)) for n, each in sessions]

    def _decision(self, entry: Entry) -> Decision:
        return Decision(entry.number, None) if entry.secret else super()._decision(entry)

    def _apply(self, rows: Iterable[EntryRow], only: int | None) -> Iterator[AnyApplied]:
        standing = (row for row in rows if row.kind != "correction" and self.timeline.stands(row))
        return map(self._redact, filter(self._may_see, super()._apply(standing, only)))

    def _may_see(self, applied: AnyApplied) -> bool:
        event = applied.event
        if isinstance(event, Init):
            return True
        if applied.entry.secret:
            return False
        if isinstance(event, Dispute):
            return self.entry(event.target) is not None
        if isinstance(event, Resolve):
            return self.entry(applied.entry.settles or 0) is not None
        if isinstance(event, Settle):
            return bool(self._visible_refunds(applied.entry.number, event))
        if isinstance(event, Rest):
            return not event.holder or bool(self._visible_labels(applied, "holder", event.holder))
        if isinstance(event, ShipRepair):
            return bool(self._visible_labels(applied, "part_of", [event.ship]))
        if applied.object is None:
            return True
        if isinstance(event, Add) and applied.outcomes[0].after is None:  # no object came of it
            earlier = self._last_states({applied.entry.number})
            return not event.hidden and not any(each.hidden for each in earlier)
        return self._is_visible(applied.outcomes[0].after)

    def _is_visible(self, obj: AnyObjectState | None) -> bool:
        return obj is not None and not obj.hidden and obj.id not in self._hidden

    def _visible_labels(
        self, applied: AnyApplied, field: str, labels: Sequence[str]
    ) -> tuple[str, ...]:
        """Those of an entry's holders or ships that belong to some object that players can see."""

        def among(objects: Iterable[AnyObjectState]) -> set[str]:
            return {name_key(getattr(obj, field) or "") for obj in objects if self._is_visible(obj)}

        known = among(self.objects().values())
        if not known.issuperset(map(name_key, labels)):  # an object may have changed hands since
            known |= among(self.tx.objects(applied.place).values())
        return tuple(label for label in labels if name_key(label) in known)

    def _visible_refunds(self, number: int, event: Settle) -> tuple[Refund, ...]:
        """The refunds of entry `number` that are on entries which players saw being logged.

        A ship repair's price can include hidden parts, so its refund is the players' own figure.
        """
        found = []
        for refund in event.refunds:
            seen = PlayersReadModel(self.tx, refund.entry).entry(refund.entry)
            if seen and isinstance(seen.event, ShipRepair):
                before = PlayersReadModel(self.tx, number - 1)
                lines = money.lines(before, only=())
                if money.lines(ReadModel(self.tx, number - 1), only=()) != lines:
                    due = money.refunds_due(before, lines)
                    found += [
                        each for each in due if (each.entry, each.who) == (refund.entry, refund.who)
                    ]
                    continue
            found += [refund] if seen else []
        return tuple(found)

    def _redact_event(self, applied: AnyApplied) -> Event:
        """An event without its references to hidden objects and to their holders."""

        def if_visible(target: int | None) -> int | None:
            return target if target and self.state(target, applied.place) else None

        match event := applied.event:
            case Rest():
                return evolve(event, holder=self._visible_labels(applied, "holder", event.holder))
            case Add():
                return evolve(event, in_=if_visible(event.in_), source=if_visible(event.source))
            case Set():
                return evolve(event, in_=if_visible(event.in_))
            case Gain():
                return evolve(event, source=if_visible(event.source))
            case Settle():
                return evolve(event, refunds=self._visible_refunds(applied.entry.number, event))
            case _:
                return event

    def _redact(self, applied: AnyApplied) -> AnyApplied:
        """A visible entry as amended, without what it says of hidden objects or secret entries."""
        entry, event = applied.entry, applied.event
        if entry.secret or (entry.settles and self.entry(entry.settles) is None):
            entry = evolve(entry, note=None, settles=None)
        if isinstance(event, Rest | ShipRepair) and applied.trace:
            shown = (each for each in applied.outcomes if self._is_visible(each.after))
            objects = {each.object: each.before for each in shown if each.before}
            house = applied.trace.house
            applied = apply(self.rules, objects, house, entry, applied.place, applied.amendments)
        event = self._redact_event(applied)
        outcomes = [
            evolve(each, before=None) if each.before and each.before.hidden else each
            for each in applied.outcomes  # an object that is being revealed has no earlier state
        ]
        entry = evolve(entry, event=event, result=applied.trace.result if applied.trace else {})
        return evolve(applied, entry=entry, event=event, amendments=(), outcomes=outcomes)
