"""Appending the entries that only another copy of the campaign has."""

import os
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain

import sqlalchemy as sa
from attrs import evolve

from events import codec, log
from events.model import Entry, Session
from projections import standing
from projections.append import Changes, append_merged
from projections.rows import cancel_rows
from projections.store import Store
from projections.tables import cancels, entries
from projections.timeline import Timeline
from projections.transaction import Transaction
from tracker.answers.asked import Merged
from tracker.commands.execute import check_expected
from tracker.history.merge_report import MergeReport
from tracker.history.other_copy import OtherCopy, read_other
from tracker.history.renumbering import Renumbering
from tracker.inputs.options import checked
from tracker.inputs.value_types import WHOLE


def merge(
    store: Store,
    location: str | os.PathLike[str],
    *,
    author: str,
    dry_run: bool,
    expect: int | None,
) -> Merged:
    """The other copy is read before our lock is taken, so two copies can merge each other."""
    expected = None if expect is None else checked("--expect", WHOLE, expect)
    with read_other(store, os.fspath(location)) as other, store.write(dry_run=dry_run) as tx:
        check_expected(tx.head.number, expected)
        renumbering = Renumbering(tx, other)
        report = MergeReport(tx, other, renumbering)
        stored = _stored_entries(tx, other, renumbering)
        answer = report.answer(append_merged(tx, stored, author) if stored else Changes())
    return evolve(answer, entry=None, entries=[]) if dry_run else answer


def _stored_entries(
    tx: Transaction, other: OtherCopy, renumbering: Renumbering
) -> list[log.StoredEntry]:
    """What is to be appended to our log."""
    if renumbering.is_verbatim:
        return list(log.read(other.tx.connection, after=tx.head.number))
    texts = map(codec.encode, _with_free_session_numbers(tx, list(renumbering.entries())))
    return list(accumulate(texts, log.chain, initial=tx.head))[1:]


def _with_free_session_numbers(tx: Transaction, new: Sequence[Entry]) -> Iterator[Entry]:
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
