"""Commands for the whole campaign, which name no single object."""

import uuid
from decimal import Decimal
from typing import BinaryIO

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import FORMAT, Init, Party, Rest, Session
from tracker.commands import game_choice, naming, targets
from tracker.commands.base import BaseCommand, StoryCommand, command
from tracker.commands.context import Context
from tracker.commands.rolls import Rolls
from tracker.games import registry
from tracker.inputs import groups
from tracker.inputs.options import option
from tracker.inputs.value_types import HOURS, LABEL, WHO


@frozen(kw_only=True)
class InitCommand(BaseCommand):
    """Start a campaign.

    For rules of your own, give --game a game file. In a terminal, `game new` starts one.
    """

    example = 'init "Wreck of the Meridian" --game lur-asko'

    name: str = option("The campaign's name.", LABEL, argument=True, required=True)
    game_: str | BinaryIO = option(
        "Whose rules it follows.", game_choice.game_or_path(registry.NAMES), required=True
    )


@command("init", InitCommand, Init)
def init(cmd: InitCommand, _ctx: Context | None = None) -> list[Init]:
    """The one handler that runs without a context, since there is no campaign yet."""
    if cmd.secret:
        raise Refusal(
            "Players always see a campaign's name and game, so `init` cannot be secret.",
            "leave --secret out, and keep a secret for `note --secret`.",
            "invalid",
            field="secret",
        )
    game, file = game_choice.choose(cmd.game_)
    return [Init(format=FORMAT, id=uuid.uuid4().hex, name=cmd.name, game=game, file=file)]


@frozen(kw_only=True)
class RestCommand(StoryCommand):
    """Rest, and mend what the game mends in a rest.

    Once there is a `party`, only they rest, unless --holder says who.
    """

    example = "rest --hours 8"

    hours: Decimal = option("How long.", HOURS, default=4, prominent=True)
    holder: tuple[str, ...] = option("Only this holder or ship rests.", WHO, (), prominent=True)


@command("rest", RestCommand, Rest)
def rest(cmd: RestCommand, ctx: Context) -> list[Rest]:
    who: Rest | None = Rest()
    if cmd.holder:
        who = targets.find_resting(ctx.tx, cmd.holder, ctx.place)
    elif party := ctx.party():
        who = groups.party_rest(party, ctx.candidates.present.values())
    if who is None:
        raise Refusal("Nobody in the party holds anything.", "name who rests, with --holder.")
    return [evolve(who, hours=Decimal(cmd.hours), game=Rolls(cmd, ctx.dice()).game_fields())]


@frozen(kw_only=True)
class PartyCommand(StoryCommand):
    """Say who the party is from here on, or list them.

    A bare `rest` is then theirs alone, and holder:party is a group.
    """

    example = 'party Ranger Smith "Old Tom"'

    who: tuple[str, ...] = option(
        "The holders, and their ships.", WHO, argument=True, required=True
    )


@command("party", PartyCommand, Party)
def party(cmd: PartyCommand, ctx: Context) -> list[Party]:
    return [Party(who=naming.party_members(ctx, cmd.who, ctx.party()))]


@frozen(kw_only=True)
class SessionCommand(BaseCommand):
    """Start the next game session."""

    example = 'session "The Sunken Vault"'

    title: str | None = option("What to call it.", evolve(LABEL, metavar="TITLE"), argument=True)


@command("session", SessionCommand, Session)
def session(cmd: SessionCommand, ctx: Context) -> list[Session]:
    last = max((each.number for _, each in ctx.timeline.sessions), default=0)
    return [Session(number=last + 1, title=cmd.title)]
