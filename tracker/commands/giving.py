"""Commands that hand objects to another holder, or put them in a container."""

from collections.abc import Iterator

from attrs import frozen

from events.errors import Refusal
from events.model import Add, Gain, Give, Put, Story
from projections.names import name_key
from projections.ruleset import AnyObjectState
from projections.stacks import check_pieces
from tracker.commands import as_known, containers, naming, payers, stacks, targets
from tracker.commands.base import StoryCommand, command
from tracker.commands.changing import change_each, into_container
from tracker.commands.context import Context
from tracker.commands.naming import Owner
from tracker.commands.shared_options import group_argument
from tracker.inputs import names
from tracker.inputs.options import option
from tracker.inputs.value_types import OBJECT, QUANTITY, WHO


@frozen(kw_only=True)
class GiveCommand(StoryCommand):
    """Hand an object over.

    A container goes with all that is in it, and pieces join the new holder's like stack. If the
    holder has another object of that name, this one takes the lowest free number.
    """

    example = "give lantern Smith"

    object: str = group_argument()
    holder: str = option("Its new holder.", WHO, argument=True, required=True, preposition="to")
    qty: int | None = option(
        "Only this many pieces.", QUANTITY, stored=False, prominent=True, may_end_line=True
    )


@command("give", GiveCommand, Give)
def give(cmd: GiveCommand, ctx: Context) -> Iterator[Story]:
    objects = targets.find_group(ctx, cmd.object)
    payers.check_one(ctx, cmd.holder, "holder")
    _check_no_container(cmd, ctx)
    holder = naming.spelled_holder(ctx, cmd.holder, objects[0].id if len(objects) == 1 else None)
    if cmd.qty:
        check_pieces(targets.only_one(objects, "--qty"), cmd.qty)
    for obj in containers.outermost(ctx, objects):
        owner, pieces = Owner(holder, obj.part_of, None), cmd.qty or obj.quantity
        is_theirs = owner.is_same(Owner.of(obj))
        is_news = obj.container or (obj.known and obj.id not in ctx.group.members)
        if is_theirs and (cmd.qty or not is_news):
            cause = f"{obj.holder} already has {obj.name}."
            ctx.pass_over(obj.id, Refusal(cause, "name another holder.", field="holder"))
        elif not is_theirs and (stack := _stack_to_join(ctx, obj, pieces, owner, None)):
            yield from _join(ctx, obj, pieces, stack)
        elif pieces == obj.quantity:
            yield from _give_whole(ctx, obj, holder)
        else:
            yield from stacks.split(ctx, obj, pieces, to=holder, secret=cmd.secret)


def _check_no_container(cmd: GiveCommand, ctx: Context) -> None:
    """Refuse an object's name where a holder's is wanted, unless a holder has it too."""
    if names.matching_labels(cmd.holder, naming.known_labels(ctx, "holder")):
        return
    key, found = name_key(cmd.holder), names.matching_objects(cmd.holder, ctx.candidates)
    if any(key in {name_key(name), name_key(name).split()[-1]} for name in found.values()):
        line = f"put {cmd.object} --in {cmd.holder}{f' --qty {cmd.qty}' if cmd.qty else ''}"
        raise Refusal(
            f"{next(iter(found.values()))} is an object, and no holder.",
            f"to stow it there, write `{line}`. For a holder of that name, use `set --holder`.",
            "invalid",
            field="holder",
            candidates=[line],
        )


def _give_whole(ctx: Context, obj: AnyObjectState, holder: str) -> Iterator[Story]:
    name = None
    if obj.room or not naming.is_same(holder, obj.holder):
        name = naming.rename_if_taken(ctx, obj, Owner(holder, obj.part_of, None))
    is_inside = obj.container or (obj.known and obj.known.container)
    unset = ["in"] if is_inside else []
    if containers.has_room(obj):
        unset.append("room")
    event = Give(object=obj.id, holder=holder, name=name, unset=tuple(unset))
    yield as_known.moved(ctx, obj, event)
    yield from containers.give_contents(ctx, ctx.objects[obj.id])


@frozen(kw_only=True)
class PutCommand(StoryCommand):
    """Stow an object in a container, whose holder it takes.

    Pieces join a like stack that is in there. `set --unset in` takes an object out.
    """

    example = "put lantern --in pack"

    object: str = group_argument()
    in_: str = option("The container.", OBJECT, argument=True, required=True, preposition="in")
    qty: int | None = option("Only this many pieces.", QUANTITY, stored=False, may_end_line=True)


@command("put", PutCommand, Put)
def put(cmd: PutCommand, ctx: Context) -> Iterator[Story]:
    objects, container = targets.find_group(ctx, cmd.object), targets.find(ctx, cmd.in_, "in")
    change = into_container(Put(object=0), container)
    if cmd.qty:
        check_pieces(targets.only_one(objects, "--qty"), cmd.qty)
    if len(objects) == 1:
        obj, pieces = objects[0], cmd.qty or objects[0].quantity
        owner = Owner(container.holder, obj.part_of, container.room)
        containers.check_no_circle(ctx.candidates, obj.id, container.id)
        if obj.container == container.id:
            cause = f"{obj.name} is in {container.name} already."
            raise Refusal(cause, "choose another container.", field="in")
        if stack := _stack_to_join(ctx, obj, pieces, owner, container.id):
            yield from _join(ctx, obj, pieces, stack)
            return
        if pieces < obj.quantity:
            yield from stacks.split(ctx, obj, pieces, into=container, secret=cmd.secret)
            return
    yield from change_each(cmd, ctx, objects, change, container)


def _join(ctx: Context, obj: AnyObjectState, pieces: int, stack: AnyObjectState) -> list[Story]:
    taken = stacks.split_off(ctx, obj, pieces, whole=pieces == obj.quantity)
    return [taken, Gain(object=stack.id, qty=pieces, source=obj.id)]


def _stack_to_join(
    ctx: Context, obj: AnyObjectState, pieces: int, owner: Owner, container: int | None
) -> AnyObjectState | None:
    """The owner's stack whose pieces are the same as this object's, if there is one.

    It is in the `container`, if one is given. Two single things stay two.
    """
    if not pieces or (pieces == obj.quantity and not _can_be_stacked(ctx, obj)):
        return None
    kind, present = _kind(ctx, obj), ctx.candidates.present.values()
    near = (each for each in present if container in {None, each.container} and each.id != obj.id)
    owned = ctx.load(each.id for each in near if owner.is_same(Owner.of(each)))
    stacked = (o for o in owned if not o.removed and (o.quantity, obj.quantity) != (1, 1))
    return next((o for o in stacked if _kind(ctx, o) == kind and _can_be_stacked(ctx, o)), None)


def _can_be_stacked(ctx: Context, obj: AnyObjectState) -> bool:
    """Whether an object is unharmed and empty."""
    return not (stacks.harm_of(ctx, obj) or ctx.candidates.contents.of(obj.id))


def _kind(ctx: Context, obj: AnyObjectState) -> tuple[object, ...]:
    """What like pieces share. A stack that was split off may have a number after their name."""
    entry = ctx.model.entry(obj.id) if obj.name[-1].isdigit() else None
    added = entry and entry.event
    source = added.source if isinstance(added, Add) and added.name == obj.name else None
    named = next(iter(ctx.load([source])), obj) if source else obj
    secrets = obj.hidden, obj.secret_stats, name_key(named.known_name), obj.gm_note
    return name_key(named.name), obj.stats, obj.unrated, obj.value, *secrets
