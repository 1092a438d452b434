"""Commands that put words on record: notes, disputes and their decisions."""

from attrs import frozen

from events.errors import in_field
from events.model import DisputeEvent, Note, Resolve
from tracker.commands.base import BaseCommand, command
from tracker.commands.context import Context
from tracker.commands.shared_options import entry_argument, text_argument
from tracker.inputs import moments
from tracker.inputs.options import option
from tracker.inputs.value_types import ENTRY, WHO


@frozen(kw_only=True)
class NoteCommand(BaseCommand):
    """Log a remark."""

    example = 'note "The vault floods at dawn"'

    text: str = text_argument()


@command("note", NoteCommand, Note)
def note(cmd: NoteCommand, _ctx: Context) -> list[Note]:
    return [Note(text=cmd.text)]


@frozen(kw_only=True)
class DisputeCommand(BaseCommand):
    """Put a challenge to an entry on record.

    It changes nothing until it is settled.
    """

    example = 'dispute 41 "The charge was a half load" --by Ranger'

    entry: int = entry_argument()
    text: str = text_argument()
    by: str | None = option("Who raises it.", WHO, prominent=True)


@command("dispute", DisputeCommand, DisputeEvent)
def dispute(cmd: DisputeCommand, ctx: Context) -> list[DisputeEvent]:
    with in_field("entry"):
        target = moments.check_entry(ctx.tx, cmd.entry)
    return [DisputeEvent(target=target, text=cmd.text, by=cmd.by)]


@frozen(kw_only=True)
class ResolveCommand(BaseCommand):
    """Decide an open dispute without changing the story."""

    example = 'resolve 44 "The ruling stands"'

    dispute: int = option("The dispute's entry number.", ENTRY, argument=True, required=True)
    text: str = text_argument()


@command("resolve", ResolveCommand, Resolve)
def resolve(cmd: ResolveCommand, _ctx: Context) -> list[Resolve]:
    return [Resolve(text=cmd.text)]
