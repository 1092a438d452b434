"""Checks on an entry that a command names."""

from events.errors import Refusal
from events.model import Amend, Approve, DisputeEvent, Event, HideEntry, Redo, RevealEntry, Undo
from projections.gm import GmReadModel
from projections.rows import EntryRow
from projections.tables import entries
from projections.transaction import Transaction
from tracker.inputs import moments, values


def latest(tx: Transaction, *but: type[Event]) -> int:
    """What `last` means to a command that takes the GM's notes and amendments too.

    It passes over players' remarks, the entries that only undo, redo, hide, reveal or approve
    others, and the types in `but`.
    """
    classes: list[type[Event]] = [Undo, Redo, HideEntry, RevealEntry, Approve, *but]
    passed_over = [each.type for each in classes]
    is_meant = entries.c.player.is_(None) | (entries.c.kind == "story")
    row = tx.newest(entries.c.standing, is_meant, entries.c.type.not_in(passed_over))
    return row.number if row else 1


def correctable(tx: Transaction, number: int) -> EntryRow:
    """An entry's row, provided that it stands and is not entry 1."""
    row = tx.row(moments.check_entry(tx, number))
    if number == 1:
        raise Refusal("Entry #1 starts the campaign and always stands.", "`init` another instead.")
    if not row.standing:
        cancellers = values.listed(f"#{each}" for each in GmReadModel(tx).cancellers(number))
        raise Refusal(
            f"#{number} does not stand: {cancellers} cancelled it.",
            f"to bring it back, void {cancellers}.",
        )
    return row


def amendable(tx: Transaction, number: int) -> EntryRow:
    """An entry's row, provided that it is a standing story entry."""
    row = correctable(tx, number)
    if row.type == Amend.type:
        raise Refusal(
            f"#{number} is itself an amendment.",
            f"amend #{row.about} again, or void #{number}.",
            "invalid",
        )
    if row.kind != "story":
        raise Refusal(
            f"#{number} is a {row.kind} ({row.type}), and only story entries can be amended.",
            f"void #{number}, and log it anew if need be.",
            "invalid",
        )
    return row


def check_open_dispute(tx: Transaction, number: int) -> None:
    """Refuse unless an entry is a dispute that stands and has not been settled."""
    row = tx.row(moments.check_entry(tx, number))
    if row.type != DisputeEvent.type:
        raise Refusal(
            f"#{number} is not a dispute ({row.type}).", "`disputes --open` lists them.", "invalid"
        )
    correctable(tx, number)
    if settling := GmReadModel(tx).settlements().get(number):
        raise Refusal(
            f"Dispute #{number} was settled by #{settling}.",
            f"to open it again, void #{settling}.",
        )
