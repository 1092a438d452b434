"""Entries, outcomes and objects as rows of the projection tables, and rows into the database."""

import json
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from events import codec
from events.errors import Refusal, Unreadable
from events.model import Add, Amend, Cancel, Dispute, Entry, Resolve, Set
from events.prepared import Prepared
from projections.moves import Move, subject
from projections.places import Place
from projections.replay import Outcome
from projections.ruleset import AnyObjectState, ObjectState, Ruleset, Status, name_key

_SEAM = ',"harm":'
_REMEMBERED = 4096


class EntryRow(NamedTuple):
    number: int
    type: str
    kind: str
    time: str
    batch: int
    place: Place
    standing: bool
    object: int | None
    name: str | None
    about: int | None
    settles: int | None
    after: int | None


class StoryRow(NamedTuple):
    entry: int
    object: int
    place: Place
    state: str | None
    result: str | None


def entry_row(entry: Entry, place: Place, *, standing: bool) -> EntryRow:
    event = entry.event
    target, name, about = subject(entry.number, event), None, None
    match event:
        case Add() | Set():
            name = event.name
        case Amend():
            target, name, about = event.fields.get("object"), event.fields.get("name"), event.target
        case Cancel():
            about = event.targets[0]
        case Dispute():
            about = event.target
        case Resolve():
            about = entry.settles
    circumstances = entry.number, event.command, event.kind, entry.time, entry.batch
    return EntryRow(
        *circumstances, place, standing, target, name, about, entry.settles, entry.after
    )


def cancel_rows(entry: Entry) -> list[tuple[int, int]]:
    targets = entry.event.targets if isinstance(entry.event, Cancel) else ()
    return [(entry.number, target) for target in targets]


class Rows:
    """The rows whose shape depends on the game.

    An object's state is one JSON text, made and read in two halves that are each remembered: its
    sheet, which seldom changes, and its harm and status, which recur.
    """

    def __init__(self, game: Ruleset) -> None:
        self._game = game
        self._class: Any = ObjectState[game.stats, game.harm]  # type: ignore[name-defined]
        self._sheet_text = lru_cache(_REMEMBERED)(self._write_sheet)
        self._harm_text = lru_cache(_REMEMBERED)(self._write_harm)
        self._sheet = lru_cache(_REMEMBERED)(self._read_sheet)
        self._harm = lru_cache(_REMEMBERED)(self._read_harm)

    def state(self, obj: AnyObjectState) -> str:
        labels = obj.holder, obj.value, obj.part_of, obj.hidden, obj.removed
        sheet = self._sheet_text(obj.id, obj.name, obj.stats, *labels)
        return sheet + _SEAM + self._harm_text(obj.harm, obj.status)

    def obj(self, state: str) -> AnyObjectState:
        sheet, _, harm = state.rpartition(_SEAM)
        try:
            return self._sheet(sheet).harmed(*self._harm(harm))
        except (ValueError, KeyError, Unreadable):
            raise Refusal("A projection table has been altered.", "run `wreck rebuild`.") from None

    def _write_sheet(self, target: int, name: str, stats: Any, *labels: Any) -> str:
        unharmed = ObjectState(target, name, stats, self._game.harm(), "intact", *labels)
        stored = codec.writer(self._class)(unharmed)
        del stored["harm"]
        return codec.dumps(stored).removesuffix("}")

    def _write_harm(self, harm: Any, status: Status) -> str:
        return f'{codec.dumps(codec.unstructure(harm))},"status":"{status}"}}'

    def _read_sheet(self, text: str) -> AnyObjectState:
        unharmed: AnyObjectState = codec.structure(json.loads(text + _SEAM + "{}}"), self._class)
        return unharmed

    def _read_harm(self, text: str) -> tuple[Any, Status]:
        stored = json.loads('{"harm":' + text)
        return codec.structure(stored["harm"], self._game.harm), stored["status"]

    def story(self, move: Move, outcome: Outcome) -> StoryRow:
        state = None if outcome.after is None else self.state(outcome.after)
        told = outcome.trace.result  # a rest's is empty, and a rest has many rows
        result = None if outcome.refusal else codec.dumps(told) if told else "{}"
        return StoryRow(move.number, outcome.object, move.place, state, result)

    def object(self, obj: AnyObjectState) -> tuple[Any, ...]:
        look = self._game.look(obj)
        value = None if obj.value is None else codec.plain(obj.value)
        condition = obj.status, look.damage, look.limit
        labels = obj.holder, obj.part_of, value, obj.hidden, obj.removed
        return obj.id, obj.name, name_key(obj.name), *condition, *labels, self.state(obj)

    def passages(self, obj: AnyObjectState | None) -> list[tuple[Any, ...]]:
        if obj is None or obj.removed or obj.status in {"intact", "damaged"}:
            return []
        return [
            (obj.id, way.id, way.size and float(way.size), way.count, way.unrestricted)
            for way in self._game.look(obj).passages
        ]


rows_of: Callable[[Ruleset], Rows] = cache(Rows)

inserter: Callable[[sa.Table], Prepared] = cache(lambda table: Prepared(table.insert()))


def insert(connection: sa.Connection, table: sa.Table, rows: Iterable[tuple[Any, ...]]) -> None:
    """Insert whole rows, given as tuples in column order."""
    inserter(table)(connection, rows)
