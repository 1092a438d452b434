"""Questions about the objects, the money and the rules."""

from contextlib import suppress
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from events.errors import BadUsage, Refusal
from projections.ruleset import Status
from tracker.answers.asked import Bill, Ledger, Odds, Proposal, Purse, Sheet, Throw, Topic
from tracker.answers.written import Object, Passage, Ship
from tracker.game import Game
from tracker.games import registry
from tracker.inputs.dice import Dice
from tracker.inputs.options import describe, option
from tracker.inputs.value_types import DAMAGE, LABEL, OBJECT, SHIP, WHO, choice
from tracker.questions.base import Question, ViewQuestion
from tracker.view import View

if TYPE_CHECKING:
    from tracker.campaign import Campaign

_SIZE = evolve(LABEL, metavar="SIZE")


@frozen(kw_only=True)
class StatusQuestion(ViewQuestion):
    """Show the state of every object, of a group or a holder's, or all about one.

    With more than 25 objects, each holder's intact ones share a line.
    """

    example = "status --holder Ranger"

    object: str | None = option("An object, a group, a holder or a ship.", OBJECT, argument=True)
    holder: str | None = option("Only this holder's objects.", WHO, prominent=True)
    part_of: str | None = option("Only this ship's parts.", SHIP, aliases=("ship",))
    status: tuple[Status, ...] = option("Only objects with this status.", default=())
    all: bool = option("Give each intact object a line of its own.", default=False)

    def ask(self, view: View) -> Sheet | list[Object]:
        sheet = None
        with suppress(Refusal):  # it may be a group, and `objects` says what else is wrong
            sheet = view.object(self.object) if self.object else None
        if sheet and (self.holder or self.part_of or self.status):
            raise BadUsage("`status` takes an OBJECT or filters, not both.", "leave one out.")
        return sheet or view.objects(
            self.object, holder=self.holder, part_of=self.part_of, status=self.status or None
        )


@frozen(kw_only=True)
class ShipsQuestion(ViewQuestion):
    """Show each ship's status, and what its repair would take."""

    example = "ships Meridian"

    ship: str | None = option("Only this one.", SHIP, argument=True)

    def ask(self, view: View) -> list[Ship]:
        return view.ships(self.ship)


@frozen(kw_only=True)
class PassagesQuestion(ViewQuestion):
    """Show each way through a barrier."""

    example = "passages --fits 25"

    fits: str | None = option("Only those that may let this size through.", _SIZE, prominent=True)

    def ask(self, view: View) -> list[Passage]:
        return view.passages(fits=self.fits)


@frozen(kw_only=True)
class RepairsQuestion(ViewQuestion):
    """Show what can be mended, how and for how much, and what has been spent."""

    example = "repairs holder:kara"

    object: str | None = option("Only this object or group.", OBJECT, argument=True)

    def ask(self, view: View) -> Bill:
        return view.repairs(self.object)


@frozen(kw_only=True)
class PursesQuestion(ViewQuestion):
    """Show what is in each purse."""

    example = "purses"

    def ask(self, view: View) -> list[Purse]:
        return view.purses()


@frozen(kw_only=True)
class LedgerQuestion(ViewQuestion):
    """Show who paid what, and who is owed a refund.

    Where a later correction has changed an amount, Charged is what was paid at the time.
    """

    example = "ledger --holder Kara"

    holder: str | None = option("Only this payer.", WHO, prominent=True)

    def ask(self, view: View) -> Ledger:
        return view.ledger(holder=self.holder)


@frozen(kw_only=True)
class OddsQuestion(ViewQuestion):
    """Show the exact chance of each outcome of an attack, and log nothing."""

    example = 'odds bulkhead "6d10 + 5" --fits 25'

    object: str = option("What is attacked.", OBJECT, argument=True, required=True)
    damage: Dice = option("A number or dice.", DAMAGE, argument=True, required=True)
    fits: str | None = option("Also give the chance of a passage this large.", _SIZE)

    def ask(self, view: View) -> Odds:
        own = {each.name for each in describe(OddsQuestion)}
        attack = {name: value for name, value in self.given.items() if name not in own}
        return view.odds(self.object, self.damage.text, fits=self.fits, **attack)


@frozen(kw_only=True)
class PartyQuestion(ViewQuestion):
    """`party` without its members."""

    example = "party"

    def ask(self, view: View) -> list[str]:
        return view.party()


@frozen(kw_only=True)
class HouseRulesQuestion(ViewQuestion):
    """`house-rule` without a rule."""

    example = "house-rule"

    def ask(self, view: View) -> dict[str, str]:
        return view.house_rules()


@frozen(kw_only=True)
class ProposalsQuestion(Question):
    """Show what players have proposed, for the GM to `approve` or `decline`."""

    example = "proposals"

    def answer(self, campaign: "Campaign") -> list[Proposal]:
        return campaign.proposals()


@frozen(kw_only=True)
class RollQuestion(Question):
    """Roll dice, and log nothing.

    Write them as in Avrae, Roll20 or Foundry: 2d6+3, d%, 4d6kh3 (keep the highest three), '2d8!'
    (explode), 2d6ro1 (reroll once), 3d8mi2 (at least 2 each), "(1d10 + 1d6) x 2 [fire]".
    Division rounds down, and a total below 0 counts as 0.
    """

    example = "roll 4d6kh3"

    dice: Dice = option("What to roll.", DAMAGE, argument=True, required=True)

    def answer(self, campaign: "Campaign") -> Throw:
        return campaign.roll(self.dice.text)


@frozen(kw_only=True)
class RulesQuestion(Question):
    """Show the game's tables, its rules, our readings and the house rules."""

    example = "rules readings"

    topic: str | None = option("Only this one.", evolve(LABEL, refers="topic"), argument=True)
    game: str | None = option(
        "Another game than the campaign's.", choice(*registry.NAMES, metavar="GAME")
    )

    def answer(self, campaign: "Campaign") -> list[Topic]:
        return (Game.named(self.game) if self.game else campaign.game()).rules(self.topic)
