"""Commands that are about money alone: selling, and settling refunds."""

from decimal import Decimal

from attrs import frozen

from events.errors import Refusal
from events.model import Sell, Settle
from projections import money
from tracker.commands import payers, targets
from tracker.commands.base import BaseCommand, StoryCommand, command
from tracker.commands.context import Context
from tracker.commands.shared_options import group_argument
from tracker.inputs import names, values
from tracker.inputs.options import option
from tracker.inputs.value_types import MONEY, QUANTITY, WHO


@frozen(kw_only=True)
class SellCommand(StoryCommand):
    """Sell an object, at its value unless a price is given.

    One that is disabled or destroyed needs a price.
    """

    example = "sell lantern --price 25"

    object: str = group_argument()
    price: Decimal | None = option(
        "What it fetches, for all the pieces sold.", MONEY, prominent=True, may_end_line=True
    )
    qty: int | None = option(
        "Only this many pieces of a stack.", QUANTITY, prominent=True, may_end_line=True
    )
    paid_to: str | None = option(
        "Who gets the money, if not its holder.", WHO, aliases=("paid_by",)
    )


@command("sell", SellCommand, Sell)
def sell(cmd: SellCommand, ctx: Context) -> list[Sell]:
    objects, qty = targets.find_group(ctx, cmd.object), cmd.qty
    if cmd.price is not None:
        targets.only_one(objects, "--price")
    if qty and targets.only_one(objects, "--qty").quantity == qty:
        qty = None  # all of it is sold, so the object goes
    paid_to = payers.named(ctx, cmd.paid_to, "paid_to")
    return [Sell(object=obj.id, price=cmd.price, qty=qty, paid_to=paid_to) for obj in objects]


@frozen(kw_only=True)
class SettleCommand(BaseCommand):
    """Record that the refunds in `ledger` have been paid."""

    example = "settle Ranger"

    who: str | None = option("Only this payer's; `party` is the party's purse.", WHO, argument=True)


@command("settle", SettleCommand, Settle)
def settle(cmd: SettleCommand, ctx: Context) -> list[Settle]:
    model = ctx.model
    refunds = money.refunds_due(model, money.lines(model))
    payers = {who or money.PURSE: who for who in money.totals(refunds)}
    if not payers:
        raise Refusal("No refund is due.", "`ledger` shows who paid what.")
    chosen = list(payers) if cmd.who is None else names.matching_labels(cmd.who, payers)
    if cmd.who is not None and len(chosen) != 1:
        cause = f"could be {values.listed(chosen, 'or')}" if chosen else "has no refund due"
        raise Refusal(
            f"{values.quoted(cmd.who)} {cause}.",
            f"name {values.listed(payers, 'or')}, or nobody.",
            "ambiguous" if chosen else "not-found",
            field="who",
            candidates=list(payers),
        )
    settled = {payers[each] for each in chosen}
    return [Settle(refunds=tuple(each for each in refunds if each.who in settled))]
