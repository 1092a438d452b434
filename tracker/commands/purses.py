"""Commands that move money by itself: into a purse, out of one, or between several."""

from collections.abc import Iterable
from decimal import Decimal

from attrs import frozen

from events.errors import Refusal
from events.model import Earn, Pay, Share
from projections.gm import GmReadModel
from projections.payments import payer_key
from projections.players.read_model import PlayersReadModel
from projections.ships import crew
from tracker.commands import naming, payers
from tracker.commands.base import StoryCommand, command
from tracker.commands.context import Context
from tracker.commands.shared_options import money_argument
from tracker.inputs.options import option
from tracker.inputs.value_types import WHO


@frozen(kw_only=True)
class EarnCommand(StoryCommand):
    """Put money into a purse: loot, a reward, or what it held when you began to keep it here.

    From then on, each repair, purchase and sale of its owner's moves it.
    """

    example = "earn 100 --to Kara"

    money: Decimal = money_argument()
    paid_to: str | None = option(
        "Whose purse, if not the party's.", WHO, aliases=("to",), prominent=True
    )


@command("earn", EarnCommand, Earn)
def earn(cmd: EarnCommand, ctx: Context) -> list[Earn]:
    return [Earn(money=cmd.money, paid_to=payers.named(ctx, cmd.paid_to, "paid_to"))]


@frozen(kw_only=True)
class PayCommand(StoryCommand):
    """Pay a fee or a bribe, or move money from one purse to another."""

    example = 'pay 3 --by Kara --note "harbour fee"'

    money: Decimal = money_argument()
    paid_by: str | None = option(
        "Who pays, if not the party.", WHO, aliases=("by",), prominent=True
    )
    paid_to: str | None = option(
        "Whose purse it goes into, if anyone's.", WHO, aliases=("to",), prominent=True
    )


@command("pay", PayCommand, Pay)
def pay(cmd: PayCommand, ctx: Context) -> list[Pay]:
    by, to = payers.named(ctx, cmd.paid_by), payers.named(ctx, cmd.paid_to, "paid_to")
    if to and payer_key(to) == payer_key(by):
        cause = f"{to} would both pay and be paid."
        raise Refusal(cause, "name another payer with --by.", "invalid", field="paid_to")
    return [Pay(money=cmd.money, paid_by=by, paid_to=to)]


@frozen(kw_only=True)
class ShareCommand(StoryCommand):
    """Divide money equally, in whole coins, among the party. The remainder stays where it was."""

    example = "share 100 --among Kara, Smith"

    money: Decimal = money_argument()
    paid_by: str | None = option(
        "Whose money it is, if not the party's.", WHO, aliases=("from",), prominent=True
    )
    among: tuple[str, ...] = option("Who gets a part, if not each member of the party.", WHO, ())


@command("share", ShareCommand, Share)
def share(cmd: ShareCommand, ctx: Context) -> list[Share]:
    event = Share(
        money=cmd.money,
        paid_by=payers.named(ctx, cmd.paid_by),
        among=sharers(ctx, cmd.among) or _members(ctx, is_secret=cmd.secret),
        coin=ctx.game.coins.smallest,
    )
    if not event.each:
        least = ctx.game.coins.show(event.coin * len(event.among))
        cause = "That is less than the smallest coin for each."
        raise Refusal(cause, f"share {least} or more, or `pay` it to one.", field="money")
    return [event]


def sharers(ctx: Context, texts: Iterable[str]) -> tuple[str, ...]:
    """Those whom `--among` names, each once."""
    parts = (part for part in naming.listed_holders(ctx, texts) if part.strip(", "))
    names = (name for part in parts for name in payers.names_in(ctx, part))
    found = (payers.named(ctx, name, "among") for name in names)
    return tuple(dict.fromkeys(filter(None, found)))


def _members(ctx: Context, *, is_secret: bool) -> tuple[str, ...]:
    hint = "say who shares, with --among."
    if not (members := crew(ctx.party(), ctx.candidates.present.values())):
        raise Refusal("Nobody has said who the party is.", hint, "missing", field="among")
    truth = ctx.model
    is_told = not isinstance(truth, GmReadModel) or PlayersReadModel(truth).party() == truth.party()
    if not (is_secret or is_told):
        cause = "The party was changed in secret, and this would name its members."
        raise Refusal(cause, hint, "missing", field="among")
    return tuple(members)
