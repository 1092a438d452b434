"""The command that hands objects to another holder."""

from collections.abc import Iterator

from attrs import frozen

from events.errors import Refusal
from events.model import Gain, Give, Story
from projections.names import name_key
from projections.ruleset import AnyObjectState
from projections.stacks import check_pieces
from tracker.commands import as_known, containers, naming, stacks, targets
from tracker.commands.base import StoryCommand, command
from tracker.commands.context import Context
from tracker.commands.naming import Owner
from tracker.commands.shared_options import group_argument
from tracker.inputs.options import option
from tracker.inputs.value_types import QUANTITY, WHO


@frozen(kw_only=True)
class GiveCommand(StoryCommand):
    """Hand an object over.

    A container goes with all that is in it. If the new holder has an object of that name, this one
    takes the lowest free number.
    """

    example = "give lantern Smith"

    object: str = group_argument()
    holder: str = option("Its new holder.", WHO, argument=True, required=True, preposition="to")
    qty: int | None = option(
        "Only this many pieces, which join the holder's own stack.",
        QUANTITY,
        stored=False,
        may_end_line=True,
    )


@command("give", GiveCommand, Give)
def give(cmd: GiveCommand, ctx: Context) -> Iterator[Story]:
    objects = targets.find_group(ctx, cmd.object)
    holder = naming.new_holder(ctx, cmd.holder, objects[0].id if len(objects) == 1 else None)
    if cmd.qty:
        stack = targets.only_one(objects, "--qty")
        yield from _give_pieces(ctx, stack, cmd.qty, holder or "", secret=cmd.secret)
        return
    for obj in containers.outermost(ctx, objects):
        if obj.holder == holder and not obj.container and obj.id in ctx.group.members:
            ctx.pass_over(obj.id, _has_it_already(obj))
        else:
            yield from _give_whole(ctx, obj, holder)


def _give_whole(ctx: Context, obj: AnyObjectState, holder: str | None) -> Iterator[Story]:
    name = None
    if name_key(holder or "") != name_key(obj.holder or "") or obj.room:
        name = naming.rename_if_taken(ctx, obj, Owner(holder, obj.part_of, None))
    is_inside = obj.container or (obj.known and obj.known.container)
    unset = ["in"] * bool(is_inside) + ["room"] * containers.has_room(obj)
    event = Give(object=obj.id, holder=holder, name=name, unset=tuple(unset))
    yield as_known.moved(ctx, obj, event)
    yield from containers.give_contents(ctx, ctx.objects[obj.id])


def _give_pieces(
    ctx: Context, obj: AnyObjectState, pieces: int, holder: str, *, secret: bool
) -> Iterator[Story]:
    check_pieces(obj, pieces)
    owner = Owner(holder, obj.part_of, None)
    if owner.key("") == Owner.of(obj).key(""):
        raise _has_it_already(obj)
    stack = _stack_to_join(ctx, obj, owner)
    if pieces == obj.quantity and not (stack and _can_be_stacked(ctx, obj)):
        yield from _give_whole(ctx, obj, holder)
    elif stack:
        yield stacks.split_off(ctx, obj, pieces)
        yield Gain(object=stack.id, qty=pieces, source=obj.id)
    else:
        yield from stacks.split(ctx, obj, pieces, to=holder, secret=secret)


def _stack_to_join(ctx: Context, obj: AnyObjectState, owner: Owner) -> AnyObjectState | None:
    """The owner's stack whose pieces are the same as this object's, if there is one."""
    key = owner.key(obj.name)
    present = ctx.candidates.present.values()
    namesakes = ctx.load(o.id for o in present if Owner.of(o).key(o.name) == key)
    same = (each for each in namesakes if _kind(each) == _kind(obj))
    return next((each for each in same if _can_be_stacked(ctx, each)), None)


def _can_be_stacked(ctx: Context, obj: AnyObjectState) -> bool:
    """Whether an object is unharmed and empty."""
    return not (stacks.harm_of(ctx, obj) or ctx.candidates.contents.of(obj.id))


def _kind(obj: AnyObjectState) -> tuple[object, ...]:
    return obj.stats, obj.unrated, obj.hidden, obj.secret_stats, obj.known_name


def _has_it_already(obj: AnyObjectState) -> Refusal:
    return Refusal(f"{obj.holder} already has {obj.name}.", "name another holder.", field="holder")
