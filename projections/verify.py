"""Checking a campaign against itself: the hash chain, then the tables against a fresh replay."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

import sqlalchemy as sa

from events import log
from events.database import sqlite
from events.prepared import CHUNK
from projections import tables
from projections.rebuild import Progress, rebuild
from projections.ruleset import Ruleset


class Fault(NamedTuple):
    entry: int | None
    text: str
    hint: str


_RESTORE = "restore a backup; `wreck export jsonl` still saves the log as it is."


def replica(connection: sa.Connection, game: Ruleset, progress: Progress | None) -> sa.Connection:
    """A private copy of the log, with tables freshly made from it."""
    copy = sqlite.scratch()
    try:
        log.table.create(copy)
        log.append(copy, log.read(connection))
        rebuild(copy, game, progress)
    except BaseException:
        copy.close()
        raise
    return copy


def check_chain(connection: sa.Connection, known_hash: str | None, reached: int) -> Fault | None:
    """The first break in the chain. `reached` is the last entry that the tables have seen."""
    previous, found = log.START, known_hash is None
    for link in log.read(connection):
        if text := log.fault(previous, link):
            return Fault(previous.number + 1, text, _RESTORE)
        previous, found = link, found or link.hash == known_hash
    if previous.number < max(reached, 1):
        missing = previous.number + 1
        return Fault(missing, f"Entry #{missing} is missing from the end of the log.", _RESTORE)
    if not found:
        return Fault(
            None,
            f"No entry has the hash {known_hash}.",
            "the log was rewritten or cut short since then, or the hash is another campaign's.",
        )
    return None


def check_tables(
    connection: sa.Connection, game: Ruleset, progress: Progress | None
) -> list[Fault]:
    """For each table that differs from a fresh replay, its first row that does."""
    with replica(connection, game, progress) as fresh:
        faults = (_compare(table, connection, fresh) for table in tables.metadata.sorted_tables)
        return [fault for fault in faults if fault]


def _compare(table: sa.Table, stored: sa.Connection, fresh: sa.Connection) -> Fault | None:
    for found, expected in zip_longest(_rows(stored, table), _rows(fresh, table)):
        if found != expected:
            return Fault(None, _difference(table, found, expected), "run `wreck rebuild`.")
    return None


def _difference(table: sa.Table, found: Any, expected: Any) -> str:
    def key(row: Any) -> list[Any]:
        return [getattr(row, column.name) for column in table.primary_key]

    def where(row: Any) -> str:
        names = (column.name for column in table.primary_key)
        return ", ".join(f"{name} {value}" for name, value in zip(names, key(row), strict=True))

    if found is None or (expected is not None and key(expected) < key(found)):
        return f"Table {table.name} lacks the row with {where(expected)}."
    if expected is None or key(found) != key(expected):
        return f"Table {table.name} has a row with {where(found)} that a replay does not give."
    cells = zip(table.c.keys(), found, expected, strict=True)
    wrong = (f"{name} is {got!r}, not {want!r}" for name, got, want in cells if got != want)
    return f"In table {table.name}, the row with {where(found)}: {'; '.join(wrong)}."


def _rows(connection: sa.Connection, table: sa.Table) -> Iterator[Any]:
    if not (key := list(table.primary_key)):
        yield from connection.execute(sa.select(table)).all()
        return
    page = query = sa.select(table).order_by(*key).limit(4 * CHUNK)
    while rows := connection.execute(page).all():
        yield from rows
        page = query.where(sa.tuple_(*key) > tuple(getattr(rows[-1], each.name) for each in key))
