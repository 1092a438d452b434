"""Cancellations and remarks into entries. One that makes no sense is refused, with a way out."""

from collections.abc import Mapping
from typing import Any

from events import model
from events.errors import Refusal
from projections import cancelling
from projections.append import Draft
from projections.read_model import ReadModel
from projections.rows import EntryRow
from projections.transaction import Transaction
from tracker.commands.catalog import Command
from tracker.commands.context import Desk
from tracker.inputs import names, values


def draft(desk: Desk, command: Command, given: Mapping[str, Any]) -> Draft:
    event = _event(desk, command.name, given)
    return desk.draft(desk.hand.entry(desk.first, desk.first, event, given))


def _event(desk: Desk, name: str, given: Mapping[str, Any]) -> model.Event:
    tx = desk.tx
    match name:
        case "undo":
            return _undo(desk, force=given.get("force", False))
        case "redo":
            if undo := cancelling.redoable(tx):
                return model.Redo(targets=(undo.number,))
            raise Refusal(
                "There is nothing to redo: no undo stands since the last new entry.",
                "to take back an older undo, find it in `wreck log` and `void` it.",
            )
        case "void":
            return model.Void(targets=(standing(tx, given["entry"]).number,))
        case "rewind":
            to = names.find_moment(tx, given["ref"])
            if targets := cancelling.rewound(tx, to):
                return model.Rewind(targets=targets, to=to)
            raise Refusal(f"Nothing after #{to} can be rewound.", "name an earlier moment.")
        case "dispute":
            target = names.check_entry(tx, given["entry"])
            return model.Dispute(target=target, text=given["text"], by=given.get("by"))
        case "resolve":
            return model.Resolve(text=given["text"])
        case _:
            return model.Note(text=given["text"])


def _undo(desk: Desk, *, force: bool) -> model.Undo:
    row = cancelling.newest_deed(desk.tx)
    if row.number == 1:
        raise Refusal(
            "There is nothing to undo.", "entry #1 starts the campaign and always stands."
        )
    author = desk.tx.entry(row.number).author
    if author != desk.hand.author and not force:
        raise Refusal(
            f"The last entry, #{row.number} ({row.type}), was logged by {author}.",
            "add --force to undo it anyway, or `void` your own entry by its number.",
        )
    return model.Undo(targets=cancelling.standing_batch(desk.tx, row))


def standing(tx: Transaction, number: int) -> EntryRow:
    """An entry that a correction may name."""
    row = tx.row(names.check_entry(tx, number))
    if number == 1:
        raise Refusal("Entry #1 starts the campaign and always stands.", "`init` another instead.")
    if not row.standing:
        cancellers = [f"#{each}" for each in ReadModel(tx).cancellers(number)]
        raise Refusal(
            f"#{number} does not stand: {values.listed(cancellers)} cancelled it.",
            f"to bring it back, void {values.listed(cancellers)}.",
        )
    return row


def check_dispute(tx: Transaction, number: int) -> None:
    """Check that an entry is a dispute that is still open."""
    row = tx.row(names.check_entry(tx, number))
    if row.type != model.Dispute.type:
        raise Refusal(
            f"#{number} is not a dispute ({row.type}).", "`wreck disputes --open` lists them."
        )
    standing(tx, number)
    if decision := ReadModel(tx).decisions().get(number):
        raise Refusal(
            f"Dispute #{number} was settled by #{decision.entry}.",
            f"to open it again, void #{decision.entry}.",
        )
