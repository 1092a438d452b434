"""Commands that count the pieces of a stack, and the splitting of one."""

from collections.abc import Iterator
from decimal import Decimal

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Add, Gain, Use
from projections.labels import unlabelled_stats
from projections.ruleset import AnyObjectState
from projections.stacks import check_pieces
from projections.unrated import condition_of
from tracker.commands import as_known, naming, payers, targets
from tracker.commands.base import StoryCommand, command
from tracker.commands.context import Context
from tracker.commands.naming import Owner
from tracker.commands.shared_options import object_argument, paid_by_option
from tracker.inputs.options import option
from tracker.inputs.value_types import MONEY, QUANTITY


@frozen(kw_only=True)
class UseCommand(StoryCommand):
    """Take pieces from a stack: arrows shot, rations eaten.

    QTY can also be given as --qty. A stack that runs out stays, to `gain` more later.
    """

    example = "use arrow 3"

    object: str = object_argument()
    qty: int = option("How many.", QUANTITY, 1, argument=True)


@command("use", UseCommand, Use)
def use(cmd: UseCommand, ctx: Context) -> list[Use]:
    return [Use(object=targets.find(ctx, cmd.object).id, qty=cmd.qty)]


@frozen(kw_only=True)
class GainCommand(StoryCommand):
    """Add pieces to an intact stack.

    QTY can also be given as --qty. To buy them, give --paid.
    """

    example = "gain arrow 20"

    object: str = object_argument()
    qty: int = option("How many.", QUANTITY, 1, argument=True)

    paid: Decimal | None = option("What was paid for all of them.", MONEY)
    paid_by: str | None = paid_by_option()


@command("gain", GainCommand, Gain)
def gain(cmd: GainCommand, ctx: Context) -> list[Gain]:
    obj, paid_by = targets.find(ctx, cmd.object), payers.of_purchase(ctx, cmd.paid_by, cmd.paid)
    return [Gain(object=obj.id, qty=cmd.qty, paid=cmd.paid, paid_by=paid_by)]


def intact_copy(obj: AnyObjectState) -> Add:
    """The event that adds an object just like this one, without its harm."""
    return Add(
        name=obj.name,
        holder=obj.holder,
        value=obj.value,
        part_of=obj.part_of,
        hidden=obj.hidden,
        game=unlabelled_stats(obj),
        qty=obj.quantity,
        in_=obj.container,
        tag=obj.tags,
        secret_stats=obj.secret_stats,
        appears_as=obj.appears_as,
        unrated=obj.unrated,
        vital=obj.vital,
        room=obj.room,
        concealed=obj.concealed,
        gm_note=obj.gm_note,
    )


def harm_of(ctx: Context, obj: AnyObjectState) -> str | None:
    """A word for what a new piece would not share with a stack: its status, or a condition."""
    if obj.status != "intact":
        return obj.status
    rules = ctx.game
    when_new = condition_of(rules, evolve(obj, harm=rules.harm())).conditions
    return next((c for c in condition_of(rules, obj).conditions if c not in when_new), None)


def split_off(ctx: Context, obj: AnyObjectState, pieces: int, *, whole: bool = False) -> Use:
    """The event that takes pieces from a stack, for the next event to put elsewhere."""
    check_pieces(obj, pieces)
    if harm := harm_of(ctx, obj):
        raise Refusal(
            f"{obj.name} is {harm}, and only an intact stack can be split.",
            "repair it first, or leave --qty out to mean the whole stack.",
        )
    return Use(object=obj.id, qty=pieces, split=True, whole=whole)


def split(
    ctx: Context,
    obj: AnyObjectState,
    pieces: int,
    *,
    to: str | None = None,
    into: AnyObjectState | None = None,
    secret: bool,
) -> Iterator[Use | Add]:
    """The events that make some of a stack's pieces a new stack, for a holder or in a container.

    A stack that is made in `secret`, or in a hidden container, is hidden.
    """
    yield split_off(ctx, obj, pieces)
    holder, room, container = obj.holder, obj.room, obj.container
    told: dict[str, str | None] = {}
    if to:
        holder, room, container = to, None, None
        told = {"holder": to, "room": None}
    elif into:
        holder, room, container = into.holder, into.room, into.id
        known = into.known or into
        told = {"holder": known.holder, "room": known.room}
    new = evolve(
        intact_copy(obj),
        name=naming.reserve_free_name(ctx, obj.name, Owner(holder, obj.part_of, room)),
        holder=holder,
        room=room,
        hidden=obj.hidden or secret or bool(into and into.hidden),
        qty=pieces,
        in_=container,
        source=obj.id,
    )
    yield as_known.copied(ctx, obj, new, told)
