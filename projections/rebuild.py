"""Making the projection tables from the log alone, in two passes over it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeAlias

import sqlalchemy as sa

from events import codec, log
from events.amendments import amended
from events.chunks import chunks, insert
from events.model import Amend, LogEntry, RevealEntry, Visibility
from events.references import ReferenceChecker
from projections import places, standing, tables
from projections.game_fields import read_options
from projections.game_files import NotInFile
from projections.places import Place
from projections.purses import PaymentRow, Purses, payment_rows, with_balances
from projections.replay import AnyReplay, Replay
from projections.rows import (
    StoryRow,
    cancel_rows,
    entry_row,
    object_row,
    passage_rows,
    story_rows,
)
from projections.ruleset import AnyRuleset
from projections.secrecy import with_visibility

Progress: TypeAlias = Callable[[int, int], None]
"""Called with how much of a long job is done, and how much there is."""


def rebuild(connection: sa.Connection, rules: AnyRuleset, progress: Progress | None = None) -> None:
    """Empty the tables and fill them again. Raises `Unreadable` if an entry is faulty."""
    corrections, total = _Corrections(connection), log.head(connection).number
    replay, references = Replay(rules, {}, rules.house()), ReferenceChecker()
    purses: Purses = {}
    # PostgreSQL's tables are kept where they can be: dropping one waits for all its readers.
    keeps_tables = connection.dialect.name == "postgresql" and tables.are_as_declared(connection)
    if keeps_tables:
        _empty_tables(connection)
    else:
        _recreate_tables(connection)
    tables.records.create_all(connection)
    for chunk in chunks(log.read(connection)):
        entries, cancels, story, paid = [], [], list[StoryRow](), list[PaymentRow]()
        for number, text, _ in chunk:
            entry = codec.decode(number, text)
            references.check(entry)
            stands = number not in corrections.cancelled
            entries.append(entry_row(entry, corrections.place(number), standing=stands))
            cancels += cancel_rows(entry)
            for each in corrections.due_at(entry):
                own_story, own_paid = _apply(replay, corrections.as_shown(each), corrections)
                story += own_story
                paid += own_paid
        insert(connection, tables.entries, entries)
        insert(connection, tables.cancels, cancels)
        insert(connection, tables.story, story)
        insert(connection, tables.payments, with_balances(purses, paid))
        if progress:
            progress(chunk[-1].number, total)
    objects = replay.objects.values()
    insert(connection, tables.objects, (object_row(rules, obj) for obj in objects))
    insert(
        connection, tables.passages, (row for obj in objects for row in passage_rows(rules, obj))
    )
    connection.execute(tables.projection.insert(), {"version": tables.VERSION})
    if not keeps_tables:  # an index is quicker to build at the end than to update row by row
        for table in tables.metadata.sorted_tables:
            for index in table.indexes:
                index.create(connection)


def _empty_tables(connection: sa.Connection) -> None:
    for table in tables.metadata.sorted_tables:
        connection.execute(table.delete())


def _recreate_tables(connection: sa.Connection) -> None:
    # Every reader reads `projection` first. Once that is dropped, none is using the others.
    connection.execute(sa.schema.DropTable(tables.projection, if_exists=True))
    for table in tables.metadata.sorted_tables:
        connection.execute(sa.schema.DropTable(table, if_exists=True))
        connection.execute(sa.schema.CreateTable(table))


class _Corrections:
    """The first pass: what later entries do to earlier ones, and where backdated ones go."""

    def __init__(self, connection: sa.Connection) -> None:
        found = [
            codec.decode(number, text)
            for number, text, _ in log.read(connection)
            if codec.changes_the_past(number, text)
        ]
        pairs = (row for entry in reversed(found) for row in cancel_rows(entry))
        self.cancelled = standing.cancelled(pairs)
        self.amendments: dict[int, list[LogEntry]] = defaultdict(list)
        self._places: dict[int, Place] = {}
        self._backdated: dict[int, list[LogEntry]] = defaultdict(list)
        self._visibility = {
            entry.event.target: isinstance(entry.event, RevealEntry)
            for entry in found
            if isinstance(entry.event, Visibility) and entry.number not in self.cancelled
        }
        for entry in found:
            if isinstance(entry.event, Amend) and entry.number not in self.cancelled:
                self.amendments[entry.event.target].append(self.as_shown(entry))
            if entry.after is not None:
                self._places[entry.number] = place = places.after(self.place(entry.after), entry)
                self._backdated[places.root(place)].append(entry)

    def as_shown(self, entry: LogEntry) -> LogEntry:
        return with_visibility(entry, shown=self._visibility.get(entry.number))

    def place(self, number: int) -> Place:
        return self._places.get(number) or places.of(number)

    def due_at(self, entry: LogEntry) -> Iterator[LogEntry]:
        """What to apply when the log reaches an entry: itself, then the entries put after it."""
        if entry.after is None:
            yield entry
        if backdated := self._backdated.get(entry.number):
            yield from sorted(backdated, key=lambda each: self._places[each.number])


def _apply(
    replay: AnyReplay, entry: LogEntry, corrections: _Corrections
) -> tuple[list[StoryRow], list[PaymentRow]]:
    number, amendments = entry.number, corrections.amendments.get(entry.number, ())
    if number in corrections.cancelled:  # it must be readable, since a redo can bring it back
        with suppress(NotInFile):
            read_options(replay.rules, number, amended(entry, amendments))
        return [], []
    try:
        applied = replay.apply(entry, corrections.place(number), amendments)
        return story_rows(replay.rules, applied), payment_rows(applied)
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        fault = f"the rules cannot use what it holds ({error!r})."
        raise codec.unreadable(number, fault) from error
