"""The command that changes an object: its name, its owner, its container or its stats."""

from collections.abc import Iterator
from decimal import Decimal

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Set
from projections.game_fields import stored_names
from projections.ruleset import AnyObjectState
from tracker.commands import as_known, containers, naming, shared_options, targets
from tracker.commands.base import BaseCommand, StoryCommand, attempt_name, command, names_to_unset
from tracker.commands.context import Context
from tracker.commands.naming import Owner
from tracker.commands.rolls import Rolls
from tracker.inputs.options import option
from tracker.inputs.value_types import LABEL, QUANTITY


@frozen(kw_only=True)
class SetCommand(StoryCommand):
    """Change an object's name, holder or stats from now on.

    Its damage stays. To put right a mistake in its `add`, use `amend`.
    """

    example = 'set lantern --name "Old Lantern" --unset holder'

    object: str = shared_options.group_argument()
    name: str | None = option("Its new name.", LABEL, prominent=True)
    holder: str | None = shared_options.holder_option()
    value: Decimal | None = shared_options.value_option()
    part_of: str | None = shared_options.part_of_option()
    vital: bool | None = shared_options.vital_option()
    room: str | None = shared_options.room_option()
    gm_note: str | None = shared_options.gm_note_option()
    hidden: bool | None = shared_options.hidden_option()
    concealed: bool | None = shared_options.concealed_option()
    secret_stats: bool | None = shared_options.secret_stats_option()
    appears_as: str | None = shared_options.appears_as_option()
    qty: int | None = option("How many pieces it has, as counted.", QUANTITY)
    in_: str | None = shared_options.in_option()
    tag: tuple[str, ...] = shared_options.tag_option()
    unset: tuple[str, ...] = shared_options.unset_option()


@command("set", SetCommand, Set)
def set_(cmd: SetCommand, ctx: Context) -> Iterator[Set]:
    objects, attempt = targets.find_group(ctx, cmd.object), ctx.game.attempts.get(cmd.spec.name)
    needed = {"object", "name", *(stored_names(attempt.options) if attempt else ())}
    unset = names_to_unset(cmd, cmd.unset, needed)
    if not unset and cmd.stored.keys() == {"object"}:
        raise Refusal(
            f"`{cmd.spec.name}` names nothing to change.",
            f"give an option, as in `{cmd.spec.example}`.",
            "missing",
        )
    if cmd.name:
        targets.only_one(objects, "--name")
    only = objects[0].id if len(objects) == 1 else None
    change = Set(
        object=0,
        name=cmd.name,
        holder=cmd.holder and naming.spelled_holder(ctx, cmd.holder, only),
        value=cmd.value,
        part_of=naming.spelled_if_given(ctx, "ship", cmd.part_of, only),
        hidden=cmd.hidden,
        secret_stats=cmd.secret_stats,
        appears_as=naming.checked_alias(cmd.appears_as),
        unset=tuple(sorted(unset)),
        verb=attempt_name(cmd, ctx),
        qty=cmd.qty,
        tag=naming.spelled_tags(ctx, cmd.tag),
        vital=cmd.vital,
        room=naming.spelled_if_given(ctx, "room", cmd.room, only),
        concealed=cmd.concealed,
        gm_note=cmd.gm_note,
    )
    container = targets.find(ctx, cmd.in_, "in") if cmd.in_ else None
    if container:
        change = into_container(change, container)
    return change_each(cmd, ctx, objects, change, None if cmd.holder else container)


def into_container(change: Set, container: AnyObjectState) -> Set:
    """A change that also puts its object in a container, whose holder and room it takes."""
    containers.check_container(container, change.holder, change.room)
    holder, room = container.holder, container.room
    unset = set(change.unset) - {"holder", "room"}
    if not holder:
        unset.add("holder")
    return evolve(change, in_=container.id, holder=holder, room=room, unset=tuple(sorted(unset)))


def change_each(
    cmd: BaseCommand,
    ctx: Context,
    objects: list[AnyObjectState],
    change: Set,
    holder_from: AnyObjectState | None,
) -> Iterator[Set]:
    """One change's events for some objects. `holder_from` is the container that gave its holder."""
    rolls = Rolls(cmd, ctx.dice())
    inner = containers.carried_along(ctx, objects, change.in_)
    for target in [obj.id for obj in objects]:
        obj = ctx.objects[target]
        try:
            event = _set_on(ctx, obj, change, stays_inside=target in inner)
        except Refusal as refusal:
            ctx.pass_over(target, refusal)
            continue
        event = evolve(event, game=rolls.game_fields(obj))
        yield as_known.moved(ctx, obj, event, is_named=bool(change.name), container=holder_from)
        if containers.whereabouts(ctx.objects[target]) != containers.whereabouts(obj):
            yield from containers.give_contents(ctx, ctx.objects[target])


def _set_on(ctx: Context, obj: AnyObjectState, change: Set, *, stays_inside: bool) -> Set:
    """A change as it applies to one object, whose name must stay unique.

    A new holder or a container takes the object out of its room. A new holder or room takes it out
    of its container, unless it `stays_inside` because that is changed too.
    """
    old, unset = Owner.of(obj), {*change.unset}
    is_handed_over = change.holder and not naming.is_same(change.holder, obj.holder)
    if containers.has_room(obj) and not change.room and (change.in_ or is_handed_over):
        unset.add("room")
    new = old.after(evolve(change, unset=tuple(unset)))
    is_moved = containers.whereabouts(new) != containers.whereabouts(old)
    if change.in_:
        containers.check_no_circle(ctx.candidates, obj.id, change.in_)
    elif obj.container and is_moved and not stays_inside:
        unset.add("in")
    name = change.name
    if name:
        naming.reserve_name(ctx, name, new, obj.id)
    elif not new.is_same(old):
        name = naming.rename_if_taken(ctx, obj, new)
    container = obj.container if change.in_ and stays_inside else change.in_
    return evolve(change, object=obj.id, name=name, in_=container, unset=tuple(sorted(unset)))
