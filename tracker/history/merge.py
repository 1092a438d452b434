"""Appending the entries that only another copy of the campaign has."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, chain
from pathlib import Path
from typing import BinaryIO

import sqlalchemy as sa
from attrs import evolve

from events import codec, log
from events.database.sqlite import temporary_database
from events.errors import BadFile, in_field
from events.model import LogEntry, Session
from projections import standing
from projections.append import Changes, append_merged
from projections.rebuild import rebuild
from projections.rows import cancel_rows
from projections.store import Store
from projections.tables import cancels, entries
from projections.timeline import Timeline
from projections.transaction import Transaction
from tracker.answers.asked import Merged
from tracker.commands.execute import check_expected
from tracker.history.copies import open_copy, sound_copy
from tracker.history.merge_report import MergeReport
from tracker.history.renumbering import OtherCopy, Renumbering
from tracker.inputs.options import checked
from tracker.inputs.value_types import WHOLE
from tracker.inputs.values import quoted

_WHAT_TO_NAME = "name another copy of this campaign, or its exported history: a .jsonl file."


@in_field("other", BadFile)
def merge(
    store: Store, source: str | BinaryIO, *, author: str, dry_run: bool, expect: int | None
) -> Merged:
    """The other copy is read before our lock is taken, so two copies can merge each other."""
    expected = None if expect is None else checked("--expect", WHOLE, expect)
    with codec.exact(), _replayed(store, source) as other, store.write(dry_run=dry_run) as tx:
        check_expected(tx.head.number, expected)
        renumbering = Renumbering(tx, other)
        report = MergeReport(tx, other, renumbering)
        stored = _stored_entries(tx, other, renumbering)
        answer = report.answer(append_merged(tx, stored, author) if stored else Changes())
    return evolve(answer, entry=None, entries=[]) if dry_run else answer


@contextmanager
def _replayed(store: Store, source: str | BinaryIO) -> Iterator[OtherCopy]:
    """Another copy in a private database, provided that it is a copy of `store`."""
    if isinstance(source, str) and (not source or "\0" in source):
        raise BadFile("That is no place for a campaign.", _WHAT_TO_NAME)
    with store.connect("read") as connection:
        ours = store.open(connection)
        first_hash = ours.hash(1)
        sound_copy(store, connection)  # or the answer would advise keeping a damaged copy
    with temporary_database() as private:
        log.table.create(private)
        with open_copy(source, store) as copy:
            log.append(private, copy.entries)
            (init, head), label = log.ends(private), copy.label
            theirs = Transaction(private, init, ours.rules, head)
            if init.id != ours.init.id:
                cause = f"{label} is another campaign, {quoted(init.name)}, with its own `init`."
                raise BadFile(cause, _WHAT_TO_NAME)
            if theirs.hash(1) != first_hash:
                cause = f"Entry #1 of {label} is not that of this copy: one of them was rewritten."
                raise BadFile(cause, "`verify --head`, with a hash that you kept, tells which.")
            rebuild(private, ours.rules, store.progress)
        name = label if "://" in label else Path(label).name
        yield OtherCopy(name.encode(errors="replace").decode(), theirs, copy.warnings)


def _stored_entries(
    tx: Transaction, other: OtherCopy, renumbering: Renumbering
) -> list[log.StoredEntry]:
    """What is to be appended to our log."""
    if renumbering.is_verbatim:
        return list(log.read(other.tx.connection, after=tx.head.number))
    texts = map(codec.encode, _with_free_session_numbers(tx, list(renumbering.entries())))
    return list(accumulate(texts, log.chain, initial=tx.head))[1:]


def _with_free_session_numbers(tx: Transaction, new: Sequence[LogEntry]) -> Iterator[LogEntry]:
    """The entries, with each game session numbered after those that will stand before it."""
    ours = tx.connection.execute(sa.select(cancels).order_by(cancels.c.entry.desc())).all()
    theirs = (row for entry in reversed(new) for row in cancel_rows(entry))
    cancelled = standing.cancelled(chain(theirs, ours))
    rows = (r for r in tx.rows(entries.c.type == Session.type) if r.number not in cancelled)
    sessions = (entry.event for _, entry, _ in Timeline(tx).load(rows))
    last = max((each.number for each in sessions if isinstance(each, Session)), default=0)
    for entry in new:
        if isinstance(session := entry.event, Session):
            number = max(session.number, last + 1)
            last = last if entry.number in cancelled else number
            yield evolve(entry, event=evolve(session, number=number))
        else:
            yield entry
