"""The one filter between the campaign and the players."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, cast

from attrs import evolve

from events.model import Add, Dispute, Entry, HouseRule, Init, Resolve, Rest, Session, ShipRepair
from projections.read_model import Decision, ReadModel, Scene
from projections.replay import overall, with_rule
from projections.rows import EntryRow
from projections.ruleset import AnyObjectState, name_key
from projections.tables import entries


class PlayersReadModel(ReadModel):
    """A moment without hidden objects, secret entries, corrections, or what hangs on those."""

    @cached_property
    def _hidden(self) -> set[int]:
        """The objects that are hidden at this moment, or were when last heard of."""
        then = super().things()
        today = then if self.is_now else self.tx.things()
        gone = self._last_seen(then.keys() - today.keys())
        return {each.id for each in (*then.values(), *today.values(), *gone) if each.hidden}

    def _last_seen(self, lost: set[int]) -> Iterator[AnyObjectState]:
        """Objects whose `add` no longer stands, as they were just before it fell."""
        suspects: set[int] = set()
        fresh = set(lost)
        while fresh:
            amendments = self.tx.rows_in("about", fresh, entries.c.kind == "correction")
            fresh = (self.tx.cancellers(fresh) | {row.number for row in amendments}) - suspects
            suspects |= fresh
        for number in sorted(suspects, reverse=True):
            if not lost:
                return
            things = ReadModel(self.tx, number - 1).things()
            yield from (things[each] for each in lost & things.keys())
            lost = lost - things.keys()

    def things(self) -> dict[int, AnyObjectState]:
        return {key: obj for key, obj in super().things().items() if key not in self._hidden}

    def today(self) -> Iterable[AnyObjectState]:
        return [each for each in super().today() if not each.hidden and each.id not in self._hidden]

    def names(self) -> list[tuple[int, str]]:
        naming = self.tx.rows(entries.c.name.is_not(None))
        scenes = self.select({row.about or row.number for row in naming})
        told = [each.after for scene in scenes for each in scene.outcomes]
        return [(obj.id, obj.name) for obj in (*told, *self.things().values()) if obj]

    def house(self) -> Any:
        house = self.game.house()
        for scene in self.select((m.number for m in self.timeline.rulings(self.until)), "story"):
            house = with_rule(house, cast("HouseRule", scene.event))
        return house

    def sessions(self) -> list[tuple[int, Session]]:
        sessions = super().sessions()
        seen = {scene.entry.number for scene in self.select(number for number, _ in sessions)}
        return [(n, each if n in seen else evolve(each, title=None)) for n, each in sessions]

    def _decision(self, entry: Entry) -> Decision:
        return Decision(entry.number, None) if entry.secret else super()._decision(entry)

    def _scenes(self, rows: Iterable[EntryRow], focus: int | None) -> Iterator[Scene]:
        told = (row for row in rows if row.kind != "correction" and self.timeline.stands(row))
        return map(self._redact, filter(self._may_see, super()._scenes(told, focus)))

    def _may_see(self, scene: Scene) -> bool:
        event = scene.event
        if isinstance(event, Init):
            return True
        if scene.entry.secret:
            return False
        if isinstance(event, Dispute):
            return self.scene(event.target) is not None
        if isinstance(event, Resolve):
            return self.scene(scene.entry.settles or 0) is not None
        if isinstance(event, Rest):
            return not event.holder or bool(self._open_labels(scene, "holder", event.holder))
        if isinstance(event, ShipRepair):
            return bool(self._open_labels(scene, "part_of", [event.ship]))
        if scene.object is None:
            return True
        if isinstance(event, Add) and scene.outcomes[0].after is None:  # it came to nothing
            was = self._last_seen({scene.entry.number})
            return not event.hidden and not any(each.hidden for each in was)
        return self._is_open(scene.outcomes[0].after)

    def _is_open(self, obj: AnyObjectState | None) -> bool:
        return obj is not None and not obj.hidden and obj.id not in self._hidden

    def _open_labels(self, scene: Scene, field: str, labels: Sequence[str]) -> tuple[str, ...]:
        """Those of an entry's holders or ships that belong to some object that players can see."""

        def among(things: Iterable[AnyObjectState]) -> set[str]:
            return {name_key(getattr(each, field) or "") for each in things if self._is_open(each)}

        known = among(self.things().values())
        if scene.move and not known.issuperset(map(name_key, labels)):  # it may have changed hands
            known |= among(self.tx.things(scene.move.place).values())
        return tuple(label for label in labels if name_key(label) in known)

    def _redact(self, scene: Scene) -> Scene:
        entry, event, outcomes, trace = scene.entry, scene.event, scene.outcomes, scene.trace
        if entry.secret or (entry.settles and self.scene(entry.settles) is None):
            entry = evolve(entry, note=None, settles=None)
        if isinstance(event, Rest):
            event = evolve(event, holder=self._open_labels(scene, "holder", event.holder))
        if scene.object is not None:
            first = outcomes[0]
            if first.before and first.before.hidden:  # what is revealed has no past
                outcomes = [first._replace(before=None)]
        elif scene.move and trace:
            outcomes = [each for each in outcomes if self._is_open(each.after)]
            trace = overall(self.game, scene.move, trace.house, outcomes)
        entry = evolve(entry, event=event, result=trace.result if trace else {})
        return evolve(
            scene, entry=entry, event=event, amendments=(), outcomes=outcomes, trace=trace
        )
