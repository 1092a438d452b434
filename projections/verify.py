"""Checking a campaign against itself: the hash chain, then the tables against a fresh replay."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

import sqlalchemy as sa

from events import log
from events.chunks import CHUNK
from events.database import sqlite
from events.errors import RESTORE
from projections import tables
from projections.rebuild import Progress, rebuild
from projections.ruleset import AnyRuleset


class Discrepancy(NamedTuple):
    entry: int | None
    text: str
    hint: str


_Row: TypeAlias = sa.Row[*tuple[object, ...]]

DAMAGED = Discrepancy(
    None, "The file is damaged, or was copied in mid-write without its journal.", RESTORE
)


def rebuilt_copy(
    connection: sa.Connection, rules: AnyRuleset, progress: Progress | None
) -> sa.Connection:
    """A private copy of the log, with tables freshly made from it."""
    copy = sqlite.temporary_database()
    try:
        log.table.create(copy)
        log.append(copy, log.read(connection))
        rebuild(copy, rules, progress)
    except BaseException:
        copy.close()
        raise
    return copy


def check_chain(
    connection: sa.Connection, known_hash: str | None, last_seen: int
) -> Discrepancy | None:
    """The first break in the chain. `last_seen` is the last entry that the tables have seen."""
    previous, found = log.START, known_hash is None
    for stored in log.read(connection):
        if text := log.chain_fault(previous, stored):
            return Discrepancy(previous.number + 1, text, RESTORE)
        previous, found = stored, found or stored.hash == known_hash
    if previous.number < max(last_seen, 1):
        missing = previous.number + 1
        return Discrepancy(
            missing, f"Entry #{missing} is missing from the end of the log.", RESTORE
        )
    if not found:
        return Discrepancy(
            None,
            f"No entry has the hash {known_hash}.",
            "the log was rewritten or cut short since then, or the hash is another campaign's.",
        )
    return None


def check_tables(
    connection: sa.Connection, rules: AnyRuleset, progress: Progress | None
) -> list[Discrepancy]:
    """For each table that differs from a fresh replay, its first row that does."""
    with rebuilt_copy(connection, rules, progress) as fresh:
        faults = (_compare(table, connection, fresh) for table in tables.metadata.sorted_tables)
        return [fault for fault in faults if fault]


def _compare(table: sa.Table, stored: sa.Connection, fresh: sa.Connection) -> Discrepancy | None:
    for found, expected in zip_longest(_rows(stored, table), _rows(fresh, table)):
        if found != expected:
            return Discrepancy(None, _difference(table, found, expected), "run `rebuild`.")
    return None


def _difference(table: sa.Table, found: _Row | None, expected: _Row | None) -> str:
    def key(row: _Row | None) -> list[int]:
        return [getattr(row, column.name) for column in table.primary_key]

    def where(row: _Row | None) -> str:
        names = (column.name for column in table.primary_key)
        return ", ".join(f"{name} {value}" for name, value in zip(names, key(row), strict=True))

    if found is None or (expected is not None and key(expected) < key(found)):
        return f"Table {table.name} lacks the row with {where(expected)}."
    if expected is None or key(found) != key(expected):
        return f"Table {table.name} has a row with {where(found)} that a replay does not give."
    cells = zip(table.c.keys(), found, expected, strict=True)
    wrong = (f"{name} is {got!r}, not {want!r}" for name, got, want in cells if got != want)
    return f"In table {table.name}, the row with {where(found)}: {'; '.join(wrong)}."


def _rows(connection: sa.Connection, table: sa.Table) -> Iterator[_Row]:
    if not (key := list(table.primary_key)):
        yield from connection.execute(sa.select(table)).all()
        return
    page = query = sa.select(table).order_by(*key).limit(4 * CHUNK)
    while rows := connection.execute(page).all():
        yield from rows
        page = query.where(sa.tuple_(*key) > tuple(getattr(rows[-1], each.name) for each in key))
