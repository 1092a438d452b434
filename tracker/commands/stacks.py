"""Commands that count the pieces of a stack, and the splitting of one."""

from collections.abc import Iterator
from decimal import Decimal

from attrs import evolve, frozen

from events import codec
from events.errors import Refusal
from events.model import Add, Gain, Use
from projections.ruleset import AnyObjectState
from projections.stacks import check_pieces
from tracker.commands import naming, targets
from tracker.commands.base import StoryCommand
from tracker.commands.context import Context
from tracker.commands.shared_options import object_argument, paid_by_option
from tracker.inputs.options import option
from tracker.inputs.value_types import MONEY, QUANTITY


@frozen(kw_only=True)
class UseCommand(StoryCommand):
    """Take pieces from a stack: arrows shot, rations eaten.

    QTY is 1 unless given. A stack that runs out stays, to `gain` more later.
    """

    example = "use arrow 3"

    object: str = object_argument()
    qty: int = option("How many.", QUANTITY, 1, argument=True)


def use(cmd: UseCommand, ctx: Context) -> list[Use]:
    return [Use(object=targets.find(ctx, cmd.object).id, qty=cmd.qty)]


@frozen(kw_only=True)
class GainCommand(StoryCommand):
    """Add pieces to an intact stack.

    QTY is 1 unless given. To buy them, give --paid.
    """

    example = "gain arrow 20"

    object: str = object_argument()
    qty: int = option("How many.", QUANTITY, 1, argument=True)

    paid: Decimal | None = option("What was paid for all of them.", MONEY)
    paid_by: str | None = paid_by_option()


def gain(cmd: GainCommand, ctx: Context) -> list[Gain]:
    obj, paid_by = targets.find(ctx, cmd.object), naming.payer(ctx, cmd.paid_by, cmd.paid)
    return [Gain(object=obj.id, qty=cmd.qty, paid=cmd.paid, paid_by=paid_by)]


def intact_copy(obj: AnyObjectState) -> Add:
    """The event that adds an object just like this one, without its harm."""
    return Add(
        name=obj.name,
        holder=obj.holder,
        value=obj.value,
        part_of=obj.part_of,
        hidden=obj.hidden,
        game=codec.unstructure(obj.stats),
        qty=obj.quantity,
        in_=obj.container,
        tag=obj.tags,
    )


def split_off(obj: AnyObjectState, pieces: int) -> Use:
    """The event that takes pieces from a stack, for the next event to put elsewhere."""
    check_pieces(obj, pieces)
    if obj.status != "intact":
        raise Refusal(
            f"{obj.name} is {obj.status}, and only an intact stack can be split.",
            "repair it first, or leave --qty out to mean the whole stack.",
        )
    return Use(object=obj.id, qty=pieces, split=True)


def split(obj: AnyObjectState, pieces: int, name: str, holder: str | None) -> Iterator[Use | Add]:
    """The events that make some of a stack's pieces a new stack."""
    yield split_off(obj, pieces)
    container = obj.container if holder == obj.holder else None
    yield evolve(
        intact_copy(obj), name=name, holder=holder, qty=pieces, in_=container, source=obj.id
    )
