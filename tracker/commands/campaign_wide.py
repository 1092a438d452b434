"""Commands for the whole campaign, which name no single object."""

import uuid
from decimal import Decimal

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import FORMAT, HouseRule, Init, Rest, Session, ShipRepair
from tracker.commands import targets
from tracker.commands.base import BaseCommand, StoryCommand
from tracker.commands.context import Context
from tracker.commands.rolls import Rolls
from tracker.commands.shared_options import cost_option, dispute_option
from tracker.games import registry
from tracker.games.kit import AnyGame
from tracker.inputs import values
from tracker.inputs.options import OptionSpec, describe, option
from tracker.inputs.value_types import HOURS, LABEL, SHIP, WHO, choice


@frozen(kw_only=True)
class InitCommand(BaseCommand):
    """Start a campaign."""

    example = 'init "Wreck of the Meridian" --game lur-asko'

    name: str = option("The campaign's name.", LABEL, argument=True, required=True)
    game_: str = option(
        "Whose rules it follows.", choice(*registry.FOLDERS, metavar="GAME"), required=True
    )


def init(cmd: InitCommand, _ctx: Context | None = None) -> list[Init]:
    """The one handler that runs without a context, since there is no campaign yet."""
    return [Init(format=FORMAT, id=uuid.uuid4().hex, name=cmd.name, game=cmd.game_)]


@frozen(kw_only=True)
class RestCommand(StoryCommand):
    """Rest, and mend what the game mends in a rest."""

    example = "rest --hours 8"

    hours: Decimal = option("How long.", HOURS, default=4)
    holder: tuple[str, ...] = option("Only this holder rests.", WHO, ())


def rest(cmd: RestCommand, ctx: Context) -> list[Rest]:
    holders = targets.find_holders(ctx.tx, cmd.holder, ctx.place) if cmd.holder else ()
    game = Rolls(cmd, ctx.random()).game_fields()
    return [Rest(hours=Decimal(cmd.hours), holder=holders, game=game)]


@frozen(kw_only=True)
class ShipRepairCommand(StoryCommand):
    """Repair the parts of a ship."""

    example = "ship-repair Meridian"

    ship: str = option("The ship, as given to --part-of.", SHIP, argument=True, required=True)
    cost: Decimal | None = cost_option()


def ship_repair(cmd: ShipRepairCommand, ctx: Context) -> list[ShipRepair]:
    ship = targets.find_ship(ctx.tx, cmd.ship, ctx.place)
    return [ShipRepair(ship=ship, cost=cmd.cost, game=Rolls(cmd, ctx.random()).game_fields())]


@frozen(kw_only=True)
class HouseRuleCommand(StoryCommand):
    """Set a house rule from here on, or list them.

    With --after 1 it holds from the start. `wreck rules house` says what each does.
    """

    example = "house-rule"

    name: str = option("The rule.", LABEL, argument=True, required=True)
    value: str = option(
        "Its setting.", evolve(LABEL, metavar="VALUE"), argument=True, required=True
    )
    dispute: int | None = dispute_option()


def house_rule(cmd: HouseRuleCommand, ctx: Context) -> list[HouseRule]:
    return [checked_house_rule(ctx.game, cmd.name, cmd.value)]


def house_rules(game: AnyGame) -> dict[str, OptionSpec]:
    """A game's house rules, by the names that users type."""
    return {each.name.replace("_", "-"): each for each in describe(game.house)}


def checked_house_rule(game: AnyGame, name: str, value: str) -> HouseRule:
    """The event that sets a house rule, provided that the game has that rule and setting."""
    if not (rules := house_rules(game)):
        raise Refusal(f"{game.title} has no house rules.", "use `override` for a ruling.")
    name = values.choice(name, tuple(rules))
    return HouseRule(name=name, value=values.choice(value, rules[name].choices))


@frozen(kw_only=True)
class SessionCommand(BaseCommand):
    """Start the next game session."""

    example = 'session "The Sunken Vault"'

    title: str | None = option("What to call it.", evolve(LABEL, metavar="TITLE"), argument=True)


def session(cmd: SessionCommand, ctx: Context) -> list[Session]:
    last = max((each.number for _, each in ctx.timeline.sessions), default=0)
    return [Session(number=last + 1, title=cmd.title)]
