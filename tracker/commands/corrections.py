"""Commands that cancel earlier entries."""

from typing import Literal

from attrs import frozen

from events.errors import Refusal, in_field
from events.model import Approve, Redo, Rewind, Undo, Void
from projections import standing
from projections.rows import EntryRow
from tracker.commands.base import BaseCommand, command
from tracker.commands.context import Context
from tracker.commands.entries import correctable, latest
from tracker.commands.shared_options import all_option, dispute_option
from tracker.inputs import moments, values
from tracker.inputs.options import option
from tracker.inputs.value_types import ENTRY_OR_OWN_LAST, REF


@frozen(kw_only=True)
class UndoCommand(BaseCommand):
    """Take back the last command that still stands.

    The GM's passes over what players did: `void` that by its number. A player's takes back their
    own last command of this session, unless it rolled dice or something else has followed from it.
    """

    example = "undo"

    force: bool = option("Undo it even though someone else logged it.", default=False, stored=False)


@command("undo", UndoCommand, Undo)
def undo(cmd: UndoCommand, ctx: Context) -> list[Undo]:
    row = standing.last_undoable(ctx.tx)
    if merge := standing.undoable_merge(ctx.tx, since=row.number):
        what = f"The last command, a merge that ends at #{merge.last}, was run"
        _check_own(cmd, ctx, merge.author, what)
        # Cancelled entries are included: they would stand again once their cancellers are undone.
        return [Undo(targets=tuple(range(merge.first, merge.last + 1)))]
    if row.number == 1:
        raise Refusal(
            "There is nothing to undo.", "entry #1 starts the campaign and always stands."
        )
    what = f"The last entry, #{row.number} ({row.type}), was logged"
    _check_own(cmd, ctx, ctx.tx.entry(row.number).author, what)
    return [Undo(targets=tuple(each.number for each in standing.standing_batch(ctx.tx, row)))]


@frozen(kw_only=True)
class RedoCommand(BaseCommand):
    """Bring back what the last undo took."""

    example = "redo"

    force: bool = option("Redo it even though someone else undid it.", default=False, stored=False)


@command("redo", RedoCommand, Redo)
def redo(cmd: RedoCommand, ctx: Context) -> list[Redo]:
    if not (row := standing.last_redoable(ctx.tx)):
        raise Refusal(
            "There is nothing to redo: no undo stands since the last new entry.",
            "to take back an older undo, find it in `log` and `void` it.",
        )
    what = f"The last undo, #{row.number}, was logged"
    _check_own(cmd, ctx, ctx.tx.entry(row.number).author, what)
    return [Redo(targets=(row.number,))]


def _check_own(cmd: UndoCommand | RedoCommand, ctx: Context, author: str, what: str) -> None:
    """Refuse to take back another author's command, unless forced. `what` begins the refusal."""
    if author != ctx.actor.name and not cmd.force:
        raise Refusal(
            f"{what} by {author}.",
            f"add --force to {cmd.spec.name} it anyway, or `void` your own entry by its number.",
            "forbidden",
            field="force",
        )


@frozen(kw_only=True)
class VoidCommand(BaseCommand):
    """Cancel any one entry, and replay what followed."""

    example = 'void 41 --note "wrong door"'

    entry: int | Literal["last"] = option(
        "The entry's number, or `last`.", ENTRY_OR_OWN_LAST, argument=True, required=True
    )
    all: bool = all_option()
    dispute: int | None = dispute_option()


@command("void", VoidCommand, Void)
def void(cmd: VoidCommand, ctx: Context) -> list[Void]:
    number = latest(ctx.tx, Void, Rewind) if cmd.entry == "last" else cmd.entry
    with in_field("entry"):
        row = correctable(ctx.tx, number)
    batch = standing.standing_batch(ctx.tx, row)
    if cmd.all or row.type == Approve.type:  # its proposal is open again, and so not yet done
        return [Void(targets=tuple(each.number for each in batch))]
    warn_of_company(ctx, row, batch, "void")
    return [Void(targets=(row.number,))]


def warn_of_company(ctx: Context, row: EntryRow, batch: list[EntryRow], verb: str) -> None:
    """Warn that a correction leaves the rest of an entry's batch as it is."""
    if others := [each.number for each in batch if each != row and each.kind == row.kind]:
        ctx.warnings.append(
            f"The same command also made {values.numbered(others)}, which this does not {verb}."
            f" With --all, it would."
        )


@frozen(kw_only=True)
class RewindCommand(BaseCommand):
    """Cancel all play and corrections after a moment.

    REF is an entry's number, session:N or a date. Notes and disputes stay, and `undo` takes the
    rewind back.
    """

    example = "rewind session:3"

    ref: str = option("The last moment to keep.", REF, argument=True, required=True)
    dispute: int | None = dispute_option()


@command("rewind", RewindCommand, Rewind)
def rewind(cmd: RewindCommand, ctx: Context) -> list[Rewind]:
    with in_field("ref"):
        to = moments.find_moment(ctx.tx, cmd.ref)
    if targets := standing.rewind_targets(ctx.tx, to):
        return [Rewind(targets=targets, to=to)]
    raise Refusal(f"Nothing after #{to} can be rewound.", "name an earlier moment.")
