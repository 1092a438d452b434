"""Reads a copy of a campaign for `import`, `restore` or `merge`, and never writes to it.

Only its log and its records are used, since its other tables may be outdated.
"""

import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

import sqlalchemy as sa

from events import log
from events.chunks import insert
from events.database import base, is_connection_string, locate
from events.database.files import expanded, is_same
from events.database.sqlite import SQLite
from events.errors import BadFile, Damaged, NoCampaign, NotACampaign, ReadOnly, Unreadable
from projections import tables, verify
from projections.store import Store
from projections.transaction import Transaction
from tracker.history.jsonl import HistoryReader
from tracker.history.validate import validated
from tracker.inputs.files import SQLITE_SIGNATURE, InputFile, is_history, open_source


class Copy(NamedTuple):
    """`entries` can be read once. `records` has the rows that do not follow from the log."""

    label: str
    entries: Iterable[log.StoredEntry]
    records: Mapping[sa.Table, Iterable[Iterable[object]]]
    warnings: Sequence[str] = ()

    def write_to(self, empty: Store) -> None:
        """Start a campaign with all of it, and replay it."""
        with empty.create(self.entries) as tx:
            self.write_records(tx)

    def write_records(self, tx: Transaction) -> None:
        for table, rows in self.records.items():
            insert(tx.connection, table, map(tuple, rows))


def first_damage(
    database: Store | base.Backend,
    connection: sa.Connection,
    last_seen: int | None,
    known_hash: str | None = None,
) -> verify.Discrepancy | None:
    """What is wrong with a campaign's hash chain, or else with its database."""
    fault = verify.check_chain(connection, known_hash, last_seen or 0)
    return fault or (None if database.is_intact(connection) else verify.DAMAGED)


def sound_copy(database: Store | base.Backend, connection: sa.Connection) -> Copy:
    """What a campaign holds. Raises `Damaged` if its hash chain or its database is."""
    names = log.require(connection, database.label)
    if fault := first_damage(database, connection, tables.last_seen(connection, names)):
        raise Damaged(f"{database.label} is damaged. {fault.text}", fault.hint)

    def rows(table: sa.Table) -> Iterator[Iterable[object]]:
        yield from connection.execute(table.select())

    records = {each: rows(each) for each in tables.records.sorted_tables if each.name in names}
    return Copy(database.label, log.read(connection), records)


@contextmanager
def open_copy(source: str | BinaryIO, store: Store) -> Iterator[Copy]:
    """The campaign or history at a path or a URL, or in a stream. `store` is who it is read for."""
    if isinstance(source, str) and _is_own(source, store):
        # Opening our own database again could wait for our lock or, in SQLite, release it.
        with store.connect("read") as connection:
            yield sound_copy(store, connection)
    elif isinstance(source, str) and is_connection_string(source):
        with _open_campaign(locate(source, store.waiting)) as copy:
            yield copy
    else:
        path = expanded(source) if isinstance(source, str) else None
        with open_source(path or source) as file, _open_file(file, path, store) as copy:
            yield copy


def _is_own(location: str, store: Store) -> bool:
    if is_connection_string(location):
        return locate(location).label == store.label
    return is_same(expanded(location), store.path)


@contextmanager
def open_history(file: InputFile, store: Store) -> Iterator[Copy]:
    """If the block finds an entry unreadable, the refusal has its line."""
    with closing(HistoryReader(file, store.progress)) as reader:
        entries = validated(reader.entries(reader.read_header()))
        try:
            yield Copy(file.name, entries, {tables.merges: reader.merges}, reader.warnings)
        except Unreadable as error:
            raise _unreadable(reader.place(error.entry), error) from None


@contextmanager
def _open_file(file: InputFile, path: Path | None, store: Store) -> Iterator[Copy]:
    """A campaign without a path, or with a crash's journal to play back, is read in private."""
    if is_history(file.start):
        with open_history(file, store) as history:
            yield history
        return
    if not file.start.startswith(SQLITE_SIGNATURE):
        raise _no_copy(file.name)
    with ExitStack() as stack:
        copy = None
        if path:
            with suppress(ReadOnly):
                backend = SQLite(str(path), store.waiting, read_only=True)
                copy = stack.enter_context(_open_campaign(backend))
        if copy is None:
            private = Path(stack.enter_context(tempfile.TemporaryDirectory()), "copy")
            with private.open("wb") as out:
                shutil.copyfileobj(file.stream, out)
            if path:
                shutil.copyfile(f"{path.resolve()}-journal", f"{private}-journal")
            backend = SQLite(str(private))
            backend.label = file.name
            copy = stack.enter_context(_open_campaign(backend))
        yield copy


@contextmanager
def _open_campaign(backend: base.Backend) -> Iterator[Copy]:
    with closing(backend), ExitStack() as stack:
        try:
            with ExitStack() as opening:  # a driver's error becomes a refusal as this ends
                copy = sound_copy(backend, opening.enter_context(base.transaction(backend, "read")))
                stack.push(opening.pop_all())
        except (NoCampaign, NotACampaign):
            raise _no_copy(backend.label) from None
        except Damaged as damage:
            hint = "use another copy or backup, or what `export jsonl` rescues from this one."
            raise BadFile(damage.error, hint) from None
        try:
            yield copy._replace(entries=validated(copy.entries))
        except Unreadable as error:
            raise _unreadable(backend.label, error) from None


def _no_copy(label: str) -> BadFile:
    hint = "name a copy of the campaign, or its exported history: a .jsonl file."
    return BadFile(f"{label} is neither a campaign nor a history.", hint)


def _unreadable(place: str, error: Unreadable) -> BadFile:
    hint = "upgrade Wreckage if a newer release wrote it; if not, use another copy."
    return BadFile(f"{place}: {error.error}", hint)
