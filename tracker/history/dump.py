"""The whole log as JSON Lines: a header, then each entry's stored text and hash.

Entries are copied without being decoded, so no campaign is too damaged or too new to export. The
way back in is `tracker.history.jsonl`.
"""

import json
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from json.encoder import encode_basestring_ascii as _string
from typing import BinaryIO, NamedTuple, TypeVar

import sqlalchemy as sa
from attrs import define, field
from sqlalchemy.exc import DatabaseError, OperationalError

from events import codec, log
from events.chunks import CHUNK
from events.errors import StorageFault, Unreadable
from events.log import StoredEntry
from projections import tables
from projections.rows import MergeRow
from projections.standing import recorded_merges
from projections.store import Store
from tracker.games import registry

T = TypeVar("T")

MARK = "history"
FORMAT = 1

_TORN = (
    "The database is damaged, or was copied in mid-write without its journal."
    " Its last entries may be those of a command that never finished."
)

_LAST_NUMBER = 2**31 - 1
_SHAPE = re.compile(r'"(?:type":"[^"]*"|\w+":)')
_PAGE = (
    sa.select(log.table.c.number, *(sa.cast(log.table.c[key], sa.Text) for key in ("text", "hash")))
    .where(log.table.c.number.between(sa.bindparam("start"), sa.bindparam("end")))
    .order_by(log.table.c.number)
    .limit(sa.bindparam("size"))
)


class Dumped(NamedTuple):
    entries: int
    head: str
    warnings: list[str]


def dump(store: Store, out: BinaryIO) -> Dumped:
    """Write all of the log that can be read. With any warning it is a rescue, and says so.

    The log is read twice, because the header says where the file ends. The output is ASCII: it
    holds no raw control character, and no shell's code page can alter it.
    """
    store.refuse_other_campaign()
    with store.connect("salvage") as connection:
        log.require(connection, store.label)
    reader, summary = _Salvager(store), _Findings()
    expected, last_seen, is_intact = reader.survey()
    if is_intact:  # what is written from now on is left for the next export
        reader.end = expected
    for page in reader.pages():
        summary.add(page)
        if store.progress:
            store.progress(summary.entries, 2 * max(expected, summary.entries))
    warnings = summary.warnings(reader.first_lost) or _doubts(
        expected, last_seen, is_intact=is_intact
    )
    header = {"wreckage": MARK, "format": FORMAT, "name": summary.name, "game": summary.game}
    header |= {"entries": summary.entries, "head": summary.last.hash}
    if merges := reader.merges(summary.last.number):
        header["merges"] = [each._asdict() for each in merges]
    header |= {"rescued": True} if warnings else {}
    out.write(f"{json.dumps(header)}\n".encode())
    done, last = summary.entries, log.START
    for page in _Salvager(store, summary.last.number).pages():
        lines = [
            f'{{"number": {number}, "hash": {_string(digest)}, "text": {_string(text)}}}\n'
            for number, text, digest in page
        ]
        out.write("".join(lines).encode())
        done, last = done + len(page), page[-1]
        if store.progress:
            store.progress(done, 2 * summary.entries)
    if (done, last) != (2 * summary.entries, summary.last):
        raise StorageFault(f"{store.label} was replaced while it was exported.", "export it again.")
    return Dumped(summary.entries, last.hash, warnings)


def _doubts(last: int, last_seen: int | None, *, is_intact: bool) -> list[str]:
    """Warnings for a log that reads well, in a database that is not as a commit leaves it."""
    if last_seen is not None and last_seen > last:
        return [f"The log ends at #{last}, but it once reached #{last_seen}."]
    if is_intact and last_seen in {None, last}:
        return []
    return [_TORN]


class _RollBack(Exception):
    """Raised to roll back a transaction that met damage, since it can no longer be committed."""


def _says_nothing_of_the_data(error: DatabaseError) -> bool:
    """A lock, a lost connection or a failing disk, as opposed to a table that SQLite cannot use."""
    code = getattr(error.orig, "sqlite_errorcode", None)
    return isinstance(error, OperationalError) and code != sqlite3.SQLITE_ERROR


@define
class _Salvager:
    """Reads the log up to entry `end`, stepping over the places where the database is damaged.

    Each page is a transaction of its own, so a slow pipe keeps no writer waiting. The log only
    grows, so the pages still fit together.
    """

    store: Store
    end: int = _LAST_NUMBER
    first_lost: int | None = None

    def survey(self) -> tuple[int, int | None, bool]:
        """The log's last number, the tables' last, and whether the database is intact."""

        def look(connection: sa.Connection) -> tuple[int, int | None, bool]:
            last_seen = tables.last_seen(connection, log.require(connection, self.store.label))
            return log.head(connection).number, last_seen, self.store.is_intact(connection)

        return self._unless_damaged(look) or (0, None, False)

    def merges(self, last: int) -> list[MergeRow]:
        """The merges that end by entry `last`, or none if their record is damaged."""
        return [each for each in self._unless_damaged(recorded_merges) or () if each.last <= last]

    def pages(self) -> Iterator[list[StoredEntry]]:
        start, size = 1, CHUNK
        while start <= self.end and (page := self._page(start, size)) != []:
            if page:
                yield page
                start = page[-1].number + 1
            elif size > 1:
                size //= 2
            else:
                self.first_lost = self.first_lost or start
                start, size = self._next_readable(start), CHUNK

    def _next_readable(self, lost: int) -> int:
        """Where reading can go on, found in ever longer steps. Past `end` if it cannot."""
        step = 1
        while lost + step <= self.end:
            if self._page(lost + step, 1) is None:
                lost, step = lost + step, step + 1 + step // 8
            elif step > 1:
                step = 1
            else:
                break
        return lost + step

    def _page(self, start: int, size: int) -> list[StoredEntry] | None:
        """The next entries from `start`, or `None` if there is damage among them."""
        bound = {"start": start, "end": self.end, "size": size}
        rows = self._unless_damaged(lambda connection: connection.execute(_PAGE, bound).all())
        if rows is None or any(row[0] < start or None in row for row in rows):
            return None
        return [StoredEntry(*row) for row in rows]

    def _unless_damaged(self, read: Callable[[sa.Connection], T]) -> T | None:
        with suppress(_RollBack), self.store.connect("salvage") as connection:
            try:
                return read(connection)
            except DatabaseError as error:
                if _says_nothing_of_the_data(error):
                    raise
                raise _RollBack from None
        return None


@define
class _Findings:
    """What a first reading finds: the header's facts, and the first faulty entry."""

    name: object = None
    game: object = None
    entries: int = 0
    last: StoredEntry = log.START
    fault: tuple[int, str] | None = None
    _shapes: set[tuple[str, ...]] = field(factory=set)

    def add(self, page: list[StoredEntry]) -> None:
        if page[0].number == 1:
            with suppress(Unreadable, AttributeError):
                event = codec.parse(1, page[0].text).get("event", {})
                self.name, self.game = event.get("name"), event.get("game")
        for stored in page:
            if not self.fault and (
                text := log.chain_fault(self.last, stored) or self._decode_error(stored)
            ):
                self.fault = self.last.number + 1, text
            self.last = stored
        self.entries += len(page)

    def _decode_error(self, stored: StoredEntry) -> str | None:
        """Why this release cannot read an entry. Only the first of each shape is decoded."""
        if (shape := tuple(_SHAPE.findall(stored.text))) in self._shapes:
            return None
        self._shapes.add(shape)
        try:
            if stored.number == 1:
                registry.of_campaign(log.decode_init(stored.text))
            codec.decode(stored.number, stored.text)
        except Unreadable as error:
            return error.error
        return None

    def warnings(self, first_lost: int | None) -> list[str]:
        found = []
        if self.fault and self.fault[0] != first_lost:
            found.append(
                f"{self.fault[1]} The log is exported as it is, and this release will not"
                " import it."
            )
        if first_lost is not None and first_lost > self.last.number:
            found.append(
                "The database is damaged or cut short: nothing can be read from entry"
                f" #{first_lost} on, so the export ends there."
            )
        elif first_lost is not None:
            found.append(
                f"The database is damaged: entry #{first_lost} is the first that cannot be read."
                " All that can be read is exported, but a history with a gap cannot be imported."
            )
        elif not self.entries:
            found.append("Entry #1 is missing: the log is empty.")
        return found
