"""The command that changes the rules: it sets a house rule, or puts another game file in force."""

from typing import BinaryIO

from attrs import evolve, frozen

from events.errors import BadUsage, in_field
from events.model import FileChange, HouseRule, RuleChange, SeatRule
from projections.game_files import has_file
from projections.places import Place
from tracker.commands import game_choice, targets
from tracker.commands.base import StoryCommand, command
from tracker.commands.context import Context
from tracker.commands.spec import SeatOption, house_rules
from tracker.games import registry
from tracker.games.kit import AnyGame, as_game
from tracker.inputs import values
from tracker.inputs.options import option
from tracker.inputs.value_types import LABEL

_SETTING = evolve(LABEL, metavar="VALUE")


@frozen(kw_only=True)
class HouseRuleCommand(StoryCommand):
    """Set a house rule from here on, or list them.

    With --after 1 it holds from the start. `rules house` says what each does.
    """

    example = "house-rule"

    name: str = option("The rule.", LABEL, argument=True, required=True)
    value: str = option("Its setting.", _SETTING, argument=True, required=True)


@command("house-rule", HouseRuleCommand, HouseRule)
def house_rule(cmd: HouseRuleCommand, ctx: Context) -> list[HouseRule]:
    return [checked_house_rule(ctx.game, cmd.name, cmd.value)]


@frozen(kw_only=True)
class FileRuleCommand(StoryCommand):
    """Set a house rule or put another game file in force, or list the house rules.

    It holds from here on, or with --after 1 from the start. Add --dry-run to see what that would
    change. `rules house` says what each house rule does.
    """

    example = "house-rule --game 5e --after 1"

    name: str | None = option("The rule.", LABEL, argument=True)
    value: str | None = option("Its setting.", _SETTING, argument=True)
    game_: str | BinaryIO | None = option(
        "The game file to put in force.", game_choice.game_or_path(registry.FILES)
    )


@command("house-rule", FileRuleCommand, RuleChange)
def file_rule(cmd: FileRuleCommand, ctx: Context) -> list[RuleChange]:
    """`house-rule` in a game that is written as a file."""
    place = ctx.place_of(RuleChange)
    match cmd.name, cmd.value, cmd.game_:
        case str(name), str(value), None:
            return [checked_house_rule(as_game(ctx.timeline.rules(place)), name, value)]
        case None, None, game if game is not None:
            return [checked_file_change(ctx, game, place)]
    raise BadUsage(
        "`house-rule` takes either a NAME and a VALUE, or --game.",
        "`house-rule` alone lists the names.",
        "invalid" if cmd.game_ else "missing",
    )


def checked_house_rule(game: AnyGame, name: str, value: str) -> HouseRule:
    """The event that sets a house rule, provided that the game has that rule and setting."""
    rules = house_rules(game)
    with in_field("name"):
        name = values.choice(name, tuple(rules))
    with in_field("value"):
        cls = SeatRule if rules[name].owner is SeatOption else HouseRule
        return cls(name=name, value=str(rules[name].value_type.read(value)))


def checked_file_change(ctx: Context, game: str | BinaryIO, place: Place | None) -> FileChange:
    """The event that puts a file in force, provided that it fits every object at that place."""
    name, file = game_choice.choose(game)
    if file is None or not has_file(ctx.game):
        raise game_choice.not_a_file(name if file is None else ctx.game.name)
    event = FileChange(id=name, file=file)
    new = ctx.game.replacement(event)
    for obj in targets.present(ctx.tx, place):
        new.carry_object(obj, ctx.next_number)
    return event
