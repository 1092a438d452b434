"""Commands that open and close a barrier."""

from attrs import frozen

from events.model import Close, Open
from tracker.commands import targets
from tracker.commands.base import StoryCommand, command
from tracker.commands.context import Context
from tracker.commands.shared_options import by_option, group_argument


@frozen(kw_only=True)
class OpenCommand(StoryCommand):
    """Make a barrier a way through without harm, as when a lock is picked."""

    example = "open door --by Kara"

    object: str = group_argument()
    by: str | None = by_option()


@command("open", OpenCommand, Open)
def open_(cmd: OpenCommand, ctx: Context) -> list[Open]:
    return [Open(object=obj.id, by=cmd.by) for obj in targets.find_group(ctx, cmd.object)]


@frozen(kw_only=True)
class CloseCommand(StoryCommand):
    """Close a barrier that was opened. One that is broken open needs a repair first."""

    example = "close door"

    object: str = group_argument()
    by: str | None = by_option()


@command("close", CloseCommand, Close)
def close(cmd: CloseCommand, ctx: Context) -> list[Close]:
    return [Close(object=obj.id, by=cmd.by) for obj in targets.find_group(ctx, cmd.object)]
