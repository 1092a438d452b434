"""Commands that add, change, hide and remove objects."""

from collections.abc import Iterator
from decimal import Decimal

from attrs import evolve, frozen

from events import codec
from events.amendments import without
from events.errors import Refusal
from events.model import Add, Fields, Hide, Remove, Reveal, Set
from projections.game_fields import stored_names
from projections.names import name_key
from projections.ruleset import AnyObjectState
from tracker.commands import containers, naming, targets
from tracker.commands.base import BaseCommand, StoryCommand, names_to_unset
from tracker.commands.context import Context
from tracker.commands.naming import Owner
from tracker.commands.rolls import Rolls
from tracker.commands.shared_options import (
    group_argument,
    hidden_option,
    holder_option,
    in_option,
    paid_by_option,
    part_of_option,
    tag_option,
    unset_option,
    value_option,
)
from tracker.games.kit import outdated
from tracker.inputs import values
from tracker.inputs.options import option
from tracker.inputs.value_types import LABEL, MONEY, OBJECT, QUANTITY, whole

MAX_COUNT = 1000


@frozen(kw_only=True)
class AddCommand(StoryCommand):
    """Add an object to the campaign."""

    example = "add Lantern --holder Ranger"

    name: str = option("What to call it.", LABEL, argument=True, required=True)
    holder: str | None = holder_option()
    value: Decimal | None = value_option()
    part_of: str | None = part_of_option()
    hidden: bool = hidden_option(default=False)
    count: int | None = option(
        'Add this many, as "NAME 1", "NAME 2" and so on.', whole(1, MAX_COUNT), stored=False
    )
    like: str | None = option("Start from this object's stats and value.", OBJECT, stored=False)
    qty: int | None = option(
        "Make it one stack of this many pieces, each with these stats.", QUANTITY
    )
    in_: str | None = in_option()
    tag: tuple[str, ...] = tag_option()
    paid: Decimal | None = option("What was paid for it, or for the whole stack.", MONEY)
    paid_by: str | None = paid_by_option()


def add(cmd: AddCommand, ctx: Context) -> list[Add]:
    holder, hidden = naming.new_holder(ctx, cmd.holder), cmd.hidden or cmd.secret
    container = targets.find(ctx, cmd.in_) if cmd.in_ else None
    if container:
        containers.check_container(container, holder)
        holder, hidden = container.holder, hidden or container.hidden
    value, stats = cmd.value, Fields()
    if cmd.like:  # what is copied goes into the entry, so the two objects stay independent
        original = targets.find(ctx, cmd.like)
        if original.hidden and not hidden:
            ctx.warnings.append(f"{original.name} is hidden, but players can see its copy.")
        value = original.value if value is None else value
        stats = without(codec.unstructure(original.stats), outdated(ctx.game.replaces, cmd.game))
    owner = Owner(holder, naming.spelled_if_given(ctx, "ship", cmd.part_of))
    names = [cmd.name]
    if cmd.count and cmd.count > 1:
        names = [values.label(f"{cmd.name} {n}") for n in range(1, cmd.count + 1)]
    for name in names:
        naming.reserve_name(ctx, name, owner)
    tags, paid_by = naming.spelled_tags(ctx, cmd.tag), naming.payer(ctx, cmd.paid_by, cmd.paid)
    rolls = Rolls(cmd, ctx.random())
    return [
        Add(
            name=name,
            holder=owner.holder,
            value=value,
            part_of=owner.part_of,
            hidden=hidden,
            verb=_attempt_name(cmd, ctx),
            game=stats | rolls.game_fields(),
            qty=cmd.qty or 1,
            in_=container.id if container else None,
            tag=tags,
            paid=cmd.paid,
            paid_by=paid_by,
        )
        for name in names
    ]


@frozen(kw_only=True)
class SetCommand(StoryCommand):
    """Change an object's name, holder or stats from now on.

    Its damage stays. To put right a mistake in its `add`, use `amend`.
    """

    example = 'set lantern --name "Old Lantern" --unset holder'

    object: str = group_argument()
    name: str | None = option("Its new name.", LABEL)
    holder: str | None = holder_option()
    value: Decimal | None = value_option()
    part_of: str | None = part_of_option()
    hidden: bool | None = hidden_option()
    qty: int | None = option("How many pieces it has, as counted.", QUANTITY)
    in_: str | None = in_option()
    tag: tuple[str, ...] = tag_option()
    unset: tuple[str, ...] = unset_option()


def set_(cmd: SetCommand, ctx: Context) -> Iterator[Set]:
    objects, attempt = targets.find_group(ctx, cmd.object), ctx.game.attempts.get(cmd.spec.name)
    needed = {"object", "name", *(stored_names(attempt.options) if attempt else ())}
    unset = names_to_unset(cmd, cmd.unset, needed)
    if not unset and cmd.stored.keys() == {"object"}:
        raise Refusal(
            f"`{cmd.spec.name}` names nothing to change.",
            f"give an option, as in `{cmd.spec.example}`.",
        )
    if cmd.name:
        targets.only_one(objects, "--name")
    only = objects[0].id if len(objects) == 1 else None
    holder, container = naming.new_holder(ctx, cmd.holder, only), None
    if cmd.in_:
        container = targets.find(ctx, cmd.in_)
        containers.check_container(container, holder)
        holder = container.holder
        unset = unset - {"holder"} if holder else unset | {"holder"}
    change = Set(
        object=0,
        name=cmd.name,
        holder=holder,
        value=cmd.value,
        part_of=naming.spelled_if_given(ctx, "ship", cmd.part_of, only),
        hidden=cmd.hidden,
        unset=tuple(sorted(unset)),
        verb=_attempt_name(cmd, ctx),
        qty=cmd.qty,
        in_=container.id if container else None,
        tag=naming.spelled_tags(ctx, cmd.tag),
    )
    rolls = Rolls(cmd, ctx.random())
    inner = containers.carried_along(ctx, objects, change.in_)
    for target in [obj.id for obj in objects]:
        obj = ctx.objects[target]
        try:
            event = _set_on(ctx, obj, change, stays_inside=target in inner)
        except Refusal as refusal:
            ctx.pass_over(target, refusal)
            continue
        yield evolve(event, game=rolls.game_fields(obj))
        if (new_holder := ctx.objects[target].holder) != obj.holder:
            yield from containers.give_contents(ctx, target, new_holder)


def _set_on(ctx: Context, obj: AnyObjectState, change: Set, *, stays_inside: bool) -> Set:
    """A change as it applies to one object, whose name must stay unique.

    A new holder takes the object out of its container, unless it `stays_inside` because that is
    changed too.
    """
    old, unset = Owner.of(obj), {*change.unset}
    new = Owner(
        None if "holder" in unset else change.holder or obj.holder,
        None if "part_of" in unset else change.part_of or obj.part_of,
    )
    if change.in_:
        containers.check_no_circle(ctx.candidates, obj.id, change.in_)
    elif (
        obj.container
        and not stays_inside
        and name_key(new.holder or "") != name_key(old.holder or "")
    ):
        unset.add("in")
    name = change.name
    if name:
        naming.reserve_name(ctx, name, new, obj.id)
    elif new.key(obj.name) != old.key(obj.name):
        name = naming.rename_if_taken(ctx, obj, new)
    container = obj.container if change.in_ and stays_inside else change.in_
    return evolve(change, object=obj.id, name=name, in_=container, unset=tuple(sorted(unset)))


@frozen(kw_only=True)
class RevealCommand(StoryCommand):
    """Let the players see hidden objects from now on."""

    example = "reveal tag:cave"

    object: str = group_argument()


def reveal(cmd: RevealCommand, ctx: Context) -> list[Reveal]:
    return [Reveal(object=obj.id, hidden=False) for obj in _to_change(ctx, cmd.object, hidden=True)]


@frozen(kw_only=True)
class HideCommand(StoryCommand):
    """Keep objects out of everything that players see."""

    example = "hide lantern"

    object: str = group_argument()


def hide(cmd: HideCommand, ctx: Context) -> list[Hide]:
    return [Hide(object=obj.id, hidden=True) for obj in _to_change(ctx, cmd.object, hidden=False)]


def _to_change(ctx: Context, text: str, *, hidden: bool) -> Iterator[AnyObjectState]:
    """The members of a group that are hidden, or else those that are not."""
    for obj in targets.find_group(ctx, text):
        if obj.hidden == hidden:
            yield obj
        else:
            cause = f"{obj.name} is {'already' if obj.hidden else 'not'} hidden."
            ctx.pass_over(obj.id, Refusal(cause, "`wreck status` marks the hidden objects."))


@frozen(kw_only=True)
class RemoveCommand(StoryCommand):
    """Take away an object that was sold, lost or left behind.

    Its history stays.
    """

    example = "remove lantern"

    object: str = group_argument()


def remove(cmd: RemoveCommand, ctx: Context) -> list[Remove]:
    return [Remove(object=obj.id) for obj in targets.find_group(ctx, cmd.object)]


def _attempt_name(cmd: BaseCommand, ctx: Context) -> str | None:
    """The command's name, if it is a game's own way to add or change an object."""
    return cmd.spec.name if cmd.spec.name in ctx.game.attempts else None
