"""Commands that hand objects, or copies of them, to another holder."""

from collections.abc import Iterator

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Add, Gain, Give, Story
from projections.names import name_key
from projections.ruleset import AnyObjectState
from projections.stacks import check_pieces, none_left
from tracker.commands import as_known, containers, naming, stacks, targets
from tracker.commands.base import StoryCommand, command
from tracker.commands.context import Context
from tracker.commands.naming import Owner
from tracker.commands.shared_options import group_argument
from tracker.inputs import groups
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


def _give_whole(ctx: Context, obj: AnyObjectState, holder: str | None) -> Iterator[Give]:
    name = None
    if name_key(holder or "") != name_key(obj.holder or ""):
        name = naming.rename_if_taken(ctx, obj, Owner(holder, obj.part_of))
    is_inside = obj.container or (obj.known and obj.known.container)
    event = Give(object=obj.id, holder=holder, name=name, unset=("in",) if is_inside else ())
    yield as_known.moved(ctx, obj, event)
    yield from containers.give_contents(ctx, ctx.objects[obj.id])


def _give_pieces(
    ctx: Context, obj: AnyObjectState, pieces: int, holder: str, *, secret: bool
) -> Iterator[Story]:
    check_pieces(obj, pieces)
    owner = Owner(holder, obj.part_of)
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


@frozen(kw_only=True)
class CopyCommand(StoryCommand):
    """Give other holders intact copies of some objects, with all that is in them."""

    example = 'copy "holder:pirate 1" --to "Pirate 2-6"'

    object: str = group_argument()
    to: tuple[str, ...] = option(
        'Who gets the copies, as in "Pirate 2-6" or "Kara, Smith".',
        WHO,
        required=True,
        stored=False,
    )


@command("copy", CopyCommand, Add)
def copy(cmd: CopyCommand, ctx: Context) -> Iterator[Add]:
    outer = containers.outermost(ctx, targets.find_group(ctx, cmd.object))
    contents = ctx.candidates.contents
    originals = []
    ids = [each for obj in outer for each in (obj.id, *contents.of(obj.id))]
    for obj in ctx.load(ids):
        if obj.quantity == 0:
            ctx.group.members.update([obj.id] if obj not in outer else [])
            ctx.pass_over(obj.id, none_left(obj))
        else:
            originals.append(obj)
    texts = [part.strip() for text in cmd.to for part in text.split(",") if part.strip()]
    receivers = {name_key(each): each for text in texts for each in groups.expand_range(text)}
    if not receivers:
        raise Refusal(
            "--to names nobody.", f"write it as in `{cmd.spec.example}`.", "missing", field="to"
        )
    groups.check_size(len(originals) * len(receivers))
    for receiver in receivers.values():
        holder, copies = naming.new_holder(ctx, receiver), dict[int | None, int]()
        for obj in originals:
            name = naming.reserve_free_name(ctx, obj.name, Owner(holder, obj.part_of))
            container, copies[obj.id] = copies.get(obj.container), ctx.next_number
            hidden = obj.hidden or cmd.secret
            new = evolve(
                stacks.intact_copy(obj), name=name, holder=holder, in_=container, hidden=hidden
            )
            yield as_known.copied(ctx, obj, new, same_holder=False)
