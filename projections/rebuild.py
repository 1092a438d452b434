"""The projection tables from the log alone: one pass for standing, and one replay."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeAlias

import sqlalchemy as sa

from events import codec, log
from events.errors import Unreadable
from events.model import Amend, Entry, Init, Story
from events.prepared import chunks
from projections import places, standing, tables
from projections.moves import Move, amended, prepare
from projections.places import Place
from projections.replay import Replay
from projections.rows import EntryRow, StoryRow, cancel_rows, entry_row, insert, rows_of
from projections.ruleset import Ruleset

Progress: TypeAlias = Callable[[int, int], None]
"""Told how much of a long job is done, and how much there is."""


class _Hindsight:
    """All that later entries do to earlier ones. Its size follows the corrections, not the log."""

    def __init__(self, connection: sa.Connection) -> None:
        suspects = log.read(connection, holding=codec.LATE_MARKS)
        late = [codec.decode(link.number, link.text) for link in suspects]
        links = (link for entry in reversed(late) for link in cancel_rows(entry))
        self.cancelled = standing.cancelled(links)
        self.amendments: dict[int, list[Amend]] = defaultdict(list)
        self.places: dict[int, Place] = {}
        self.backdated: dict[int, list[Entry]] = defaultdict(list)
        for entry in late:
            if isinstance(entry.event, Amend) and entry.number not in self.cancelled:
                self.amendments[entry.event.target].append(entry.event)
            if entry.after is not None:
                self.places[entry.number] = place = places.behind(self.place(entry.after), entry)
                self.backdated[places.root(place)].append(entry)

    def place(self, number: int) -> Place:
        return self.places.get(number) or places.of(number)

    def following(self, number: int) -> list[Entry]:
        """The backdated entries whose place begins with this number, in the story's order."""
        return sorted(self.backdated.get(number, ()), key=lambda each: self.places[each.number])

    def move(self, game: Ruleset, number: int, event: Story) -> Move:
        try:
            if number in self.amendments:
                event = amended(event, self.amendments[number])
        except Unreadable as error:
            raise codec.unreadable(number, f"as amended, {error}") from error
        return prepare(game, number, self.place(number), event)


def _check(entry: Entry, told: bytearray) -> None:
    """Refuse an entry that points where no command can. `told[n]` is 1 for story entries."""
    event, number = entry.event, entry.number
    if number != len(told):
        raise codec.unreadable(len(told), "it is missing from the log.")
    targets = getattr(event, "targets", None)
    earlier: set[Any] = {
        entry.after,
        entry.settles,
        getattr(event, "target", None),
        *(targets or ()),
    }
    if (
        isinstance(event, Init) != (number == 1)
        or not all(0 < each < number for each in earlier - {None})
        or (targets is not None and (not targets or 1 in targets))
        or (isinstance(event, Amend) and not told[event.target])
        or (entry.after is not None and not isinstance(event, Story))
        or (entry.after is not None and entry.after != 1 and not told[entry.after])
    ):
        raise codec.unreadable(number, "it refers to an entry that it cannot refer to.")
    told.append(isinstance(event, Story))


def rebuild(connection: sa.Connection, game: Ruleset, progress: Progress | None = None) -> None:
    hindsight, total = _Hindsight(connection), log.head(connection).number
    rows, replay, told = rows_of(game), Replay(game, {}, game.house()), bytearray(1)

    def play(entry: Entry) -> list[StoryRow]:
        if not isinstance(entry.event, Story):
            return []
        move = hindsight.move(game, entry.number, entry.event)  # read even if it is cancelled
        if entry.number in hindsight.cancelled:
            return []
        try:
            return [rows.story(move, outcome) for outcome in replay.play(move)]
        except (ArithmeticError, LookupError, TypeError, ValueError) as error:
            fault = f"the rules cannot use what it holds ({error!r})."
            raise codec.unreadable(entry.number, fault) from error

    indexes = [index for table in tables.metadata.sorted_tables for index in table.indexes]
    for table in tables.metadata.sorted_tables:
        connection.execute(sa.schema.DropTable(table, if_exists=True))
        connection.execute(sa.schema.CreateTable(table))
    for chunk in chunks(log.read(connection)):
        entries: list[EntryRow] = []
        cancels: list[tuple[int, int]] = []
        story: list[StoryRow] = []
        for number, text, _ in chunk:
            entry = codec.decode(number, text)
            _check(entry, told)
            stands = number not in hindsight.cancelled
            entries.append(entry_row(entry, hindsight.place(number), standing=stands))
            cancels += cancel_rows(entry)
            if entry.after is None:
                story += play(entry)
            if number in hindsight.backdated:
                story += (row for each in hindsight.following(number) for row in play(each))
        insert(connection, tables.entries, entries)
        insert(connection, tables.cancels, cancels)
        insert(connection, tables.story, story)
        if progress:
            progress(chunk[-1].number, total)
    things = replay.things.values()
    insert(connection, tables.objects, map(rows.object, things))
    insert(connection, tables.passages, (row for obj in things for row in rows.passages(obj)))
    insert(connection, tables.projection, [(tables.VERSION,)])
    for index in indexes:  # quicker to build at the end than to keep up row by row
        index.create(connection)
