"""Entries, outcomes and objects as rows of the projection tables, and rows into the database."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

from events import codec
from events.log import CHUNK
from events.model import Add, Amend, Cancel, Dispute, Entry, Resolve, Set
from projections.game import AnyThing, Game, Thing, fold
from projections.moves import Move, subject
from projections.places import Place
from projections.replay import Outcome

T = TypeVar("T")


def chunks(items: Iterable[T], size: int = CHUNK) -> Iterator[list[T]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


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
    object: int
    place: Place
    entry: int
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
    """The rows whose shape depends on the game."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._class: Any = Thing[game.stats, game.harm]  # type: ignore[name-defined]
        self._write = codec.writer(self._class)

    def state(self, thing: AnyThing) -> str:
        return codec.dumps(self._write(thing))

    def thing(self, state: str) -> AnyThing:
        thing: AnyThing = codec.structure(json.loads(state), self._class)
        return thing

    def story(self, move: Move, outcome: Outcome) -> StoryRow:
        state = None if outcome.after is None else self.state(outcome.after)
        result = None if outcome.refusal else codec.dumps(outcome.work.result)
        return StoryRow(outcome.object, move.place, move.number, state, result)

    def object(self, thing: AnyThing) -> tuple[Any, ...]:
        look = self._game.look(thing)
        value = None if thing.value is None else codec.plain(thing.value)
        condition = thing.status, look.damage, look.limit
        labels = thing.holder, thing.part_of, value, thing.hidden, thing.removed
        return thing.id, thing.name, fold(thing.name), *condition, *labels, self.state(thing)

    def passages(self, thing: AnyThing | None) -> list[tuple[Any, ...]]:
        if thing is None or thing.removed:
            return []
        return [
            (thing.id, way.id, way.size and float(way.size), way.count, way.unrestricted)
            for way in self._game.look(thing).passages
        ]


rows_of: Callable[[Game], Rows] = cache(Rows)

_statements: dict[tuple[str, str], str] = {}


def insert(connection: sa.Connection, table: sa.Table, rows: Iterable[tuple[Any, ...]]) -> None:
    """Insert whole rows, given as tuples in column order.

    The statement is compiled once and the tuples go straight to the driver, which is several times
    as fast as binding a dictionary for each row.
    """
    key = connection.dialect.name, table.name
    if key not in _statements:
        style = "qmark" if connection.dialect.positional else "format"
        dialect = type(connection.dialect)(paramstyle=style)  # type: ignore[call-arg]
        _statements[key] = str(table.insert().compile(dialect=dialect))
    for chunk in chunks(rows):
        connection.exec_driver_sql(_statements[key], chunk)
