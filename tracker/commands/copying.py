"""The command that copies objects for other holders, another ship or another room."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve, frozen

from events.errors import BadUsage
from events.model import Add, Fields
from projections.names import name_key
from projections.ruleset import AnyObjectState
from projections.stacks import none_left
from tracker.commands import as_known, containers, naming, stacks, targets
from tracker.commands.base import StoryCommand, command
from tracker.commands.context import Context
from tracker.commands.naming import Owner
from tracker.commands.shared_options import group_argument
from tracker.inputs import groups
from tracker.inputs.options import option
from tracker.inputs.value_types import ROOM, SHIP, WHO


@frozen(kw_only=True)
class CopyCommand(StoryCommand):
    """Make intact copies of some objects, with all that is in them.

    They go to other holders, or make another ship or another room.
    """

    example = 'copy "holder:pirate 1" --to "Pirate 2-6"'

    object: str = group_argument()
    to: tuple[str, ...] = option(
        'Who gets the copies, as in "Pirate 2-6" or "Kara, Smith".',
        WHO,
        (),
        stored=False,
        prominent=True,
    )
    part_of: str | None = option(
        "The ship that they are parts of.", SHIP, aliases=("ship",), stored=False, prominent=True
    )
    room: str | None = option("The room that they are in.", ROOM, stored=False, prominent=True)


@command("copy", CopyCommand, Add)
def copy(cmd: CopyCommand, ctx: Context) -> Iterator[Add]:
    originals, receivers = _originals(cmd, ctx), _receivers(cmd, ctx)
    groups.check_size(len(originals) * max(len(receivers), 1))
    for place in _places(cmd, ctx, receivers):
        copies = dict[int | None, int]()
        for obj in originals:
            new = evolve(stacks.intact_copy(obj), in_=copies.get(obj.container), **place)
            if new.in_ and not obj.part_of:
                new = evolve(new, part_of=None)  # what is stowed aboard is no part of the ship
            name, ship = obj.name, ctx.candidates.ships.get(name_key(obj.part_of or obj.name))
            if cmd.part_of and ship and name_key(name) == name_key(ship.name):
                name = new.part_of or name
            name = naming.reserve_free_name(ctx, name, Owner.of(new))
            copies[obj.id] = ctx.next_number
            vital = obj.vital and new.part_of is not None
            new = evolve(new, name=name, vital=vital, hidden=obj.hidden or cmd.secret)
            yield as_known.copied(ctx, obj, new, place)


def _originals(cmd: CopyCommand, ctx: Context) -> list[AnyObjectState]:
    """Each object before its contents, without the stacks that have run out."""
    outer, found = containers.outermost(ctx, targets.find_group(ctx, cmd.object)), []
    contents = ctx.candidates.contents
    ids = [each for obj in outer for each in (obj.id, *contents.of(obj.id))]
    for obj in ctx.load(ids):
        if obj.quantity:
            found.append(obj)
            continue
        if obj not in outer:
            ctx.group.members.add(obj.id)
        ctx.pass_over(obj.id, none_left(obj))
    return found


def _receivers(cmd: CopyCommand, ctx: Context) -> list[str]:
    texts = [text for text in naming.listed_holders(ctx, cmd.to) if text.strip(", ")]
    return [*{name_key(e): e for text in texts for e in groups.expand_range(text)}.values()]


def _places(cmd: CopyCommand, ctx: Context, receivers: Sequence[str]) -> Iterable[Fields]:
    """For each set of copies, what it has of a holder, a ship and a room in place of its own."""
    given = {"part_of": naming.spelled_if_given(ctx, "ship", cmd.part_of)}
    given["room"] = naming.spelled_if_given(ctx, "room", cmd.room)
    if receivers:  # one at a time, since only the first few of a batch are checked for slips
        return (given | {"holder": naming.spelled_holder(ctx, each)} for each in receivers)
    if not any(given.values()):
        raise BadUsage(
            "`copy` needs --to, --ship or --room.", cmd.spec.usage, "missing", field="to"
        )
    return [{name: value for name, value in given.items() if value}]
