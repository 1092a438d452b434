"""Commands that add, change, hand over and remove objects."""

from decimal import Decimal

from attrs import frozen

from events import codec
from events.amendments import without
from events.errors import Refusal
from events.model import Add, Fields, Give, Remove, Set
from projections.game_fields import stored_names
from tracker.commands import targets
from tracker.commands.base import BaseCommand, StoryCommand, names_to_unset
from tracker.commands.context import Context
from tracker.commands.rolls import Rolls
from tracker.commands.shared_options import (
    hidden_option,
    holder_option,
    object_argument,
    part_of_option,
    unset_option,
    value_option,
)
from tracker.games.kit import outdated
from tracker.inputs import values
from tracker.inputs.options import option
from tracker.inputs.value_types import LABEL, OBJECT, WHO, whole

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


def add(cmd: AddCommand, ctx: Context) -> list[Add]:
    hidden, value, stats = cmd.hidden or cmd.secret, cmd.value, Fields()
    if cmd.like:  # what is copied goes into the entry, so the two objects stay independent
        original = targets.find(ctx, cmd.like)
        if original.hidden and not hidden:
            ctx.warnings.append(f"{original.name} is hidden, but players can see its copy.")
        value = original.value if value is None else value
        stats = without(codec.unstructure(original.stats), outdated(ctx.game.replaces, cmd.game))
    names = [cmd.name]
    if cmd.count and cmd.count > 1:
        names = [values.label(f"{cmd.name} {n}") for n in range(1, cmd.count + 1)]
    for name in names:
        targets.reserve_name(ctx, name)
    rolls = Rolls(cmd, ctx.random())
    return [
        Add(
            name=name,
            holder=targets.usual_spelling(ctx, "holder", cmd.holder),
            value=value,
            part_of=targets.usual_spelling(ctx, "part_of", cmd.part_of),
            hidden=hidden,
            verb=_attempt_name(cmd, ctx),
            game=stats | rolls.game_fields(),
        )
        for name in names
    ]


@frozen(kw_only=True)
class SetCommand(StoryCommand):
    """Change an object's name, holder or stats from now on.

    Its damage stays. To put right a mistake in its `add`, use `amend`.
    """

    example = 'set lantern --name "Old Lantern" --unset holder'

    object: str = object_argument()
    name: str | None = option("Its new name.", LABEL)
    holder: str | None = holder_option()
    value: Decimal | None = value_option()
    part_of: str | None = part_of_option()
    hidden: bool | None = hidden_option()
    unset: tuple[str, ...] = unset_option()


def set_(cmd: SetCommand, ctx: Context) -> list[Set]:
    obj, attempt = targets.find(ctx, cmd.object), ctx.game.attempts.get(cmd.spec.name)
    needed = {"object", "name", *(stored_names(attempt.options) if attempt else ())}
    unset = names_to_unset(cmd, cmd.unset, needed)
    if not unset and cmd.stored.keys() == {"object"}:
        raise Refusal(
            f"`{cmd.spec.name}` names nothing to change.",
            f"give an option, as in `{cmd.spec.example}`.",
        )
    if cmd.name:
        targets.reserve_name(ctx, cmd.name, obj.id)
    event = Set(
        object=obj.id,
        name=cmd.name,
        holder=_new_holder(ctx, cmd.holder, obj.id),
        value=cmd.value,
        part_of=targets.usual_spelling(ctx, "part_of", cmd.part_of, obj.id),
        hidden=cmd.hidden,
        unset=tuple(sorted(unset)),
        verb=_attempt_name(cmd, ctx),
        game=Rolls(cmd, ctx.random()).game_fields(obj),
    )
    return [event]


@frozen(kw_only=True)
class GiveCommand(StoryCommand):
    """Hand an object over."""

    example = "give lantern Smith"

    object: str = object_argument()
    holder: str = option("Its new holder.", WHO, argument=True, required=True)


def give(cmd: GiveCommand, ctx: Context) -> list[Give]:
    obj = targets.find(ctx, cmd.object)
    return [Give(object=obj.id, holder=_new_holder(ctx, cmd.holder, obj.id))]


@frozen(kw_only=True)
class RemoveCommand(StoryCommand):
    """Take away an object that was sold, lost or left behind.

    Its history stays.
    """

    example = "remove lantern"

    object: str = object_argument()


def remove(cmd: RemoveCommand, ctx: Context) -> list[Remove]:
    return [Remove(object=targets.find(ctx, cmd.object).id)]


def _attempt_name(cmd: BaseCommand, ctx: Context) -> str | None:
    """The command's name, if it is a game's own way to add or change an object."""
    return cmd.spec.name if cmd.spec.name in ctx.game.attempts else None


def _new_holder(ctx: Context, text: str | None, owner: int) -> str | None:
    if text and text.casefold() in {"nobody", "none", "no one"}:
        ctx.warnings.append("That names a holder. For none at all, use `set --unset holder`.")
    return targets.usual_spelling(ctx, "holder", text, owner)
