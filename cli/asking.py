"""The commands that ask, and write nothing."""

import functools
import re
from collections.abc import Callable
from typing import Any

import click
from attrs import evolve

from cli import tables, telling
from cli.parsing import Strict, argument, command, parameter, switch
from cli.sitting import Reply, Sitting, reply
from tracker import BadUsage, Game, View

_STATUSES = ("intact", "damaged", "breached", "disabled", "destroyed")
_COUNT = click.IntRange(0, 1_000_000_000)


def viewing(function: Callable[..., Reply]) -> Callable[..., Reply]:
    """Give a question the options that choose a view, and hand it that view."""

    @switch("--players", is_flag=True, help="Leave out all that is hidden or secret.")
    @switch("--corrected", is_flag=True, help="With --at: apply the corrections made since.")
    @switch("--at", metavar="REF", help="As it was after an entry, session:N or a date.")
    @functools.wraps(function)
    def asked(
        sitting: Sitting,
        /,
        *,
        at: str | None = None,
        corrected: bool = False,
        players: bool = False,
        **given: Any,
    ) -> Reply:
        return function(sitting.campaign.view(at, corrected=corrected, players=players), **given)

    return asked


@command("status --holder Ranger")
@argument("name", metavar="[OBJECT]", required=False, refers="object")
@switch("--holder", metavar="WHO", refers="holder", help="Only this holder's objects.")
@switch("--part-of", "--ship", metavar="SHIP", refers="ship", help="Only this ship's parts.")
@switch("--status", metavar="STATUS", choices=_STATUSES, help=f"One of: {', '.join(_STATUSES)}.")
@viewing
def status(view: View, name: str | None, **filters: str | None) -> Reply:
    """Show the state of every object, or all about one."""
    if name is None:
        return reply(view.objects(**filters), tables.objects)
    if any(each is not None for each in filters.values()):
        raise BadUsage("`status` takes an OBJECT or filters, not both.", "leave one of them out.")
    return reply(view.object(name), tables.sheet)


@command("passages --fits 25")
@switch("--fits", metavar="SIZE", help="Only those that may let this size through.")
@viewing
def passages(view: View, fits: str | None) -> Reply:
    """Show each way through a barrier."""
    return reply(view.passages(fits=fits), tables.passages)


@command("log lantern --session 3")
@argument("name", metavar="[OBJECT]", required=False, refers="object")
@switch("--session", type=_COUNT, metavar="N", help="Only this game session.")
@switch("--search", metavar="TEXT", help="Only entries with all these words.")
@switch("--last", type=_COUNT, metavar="N", help="How many to show. Default: 20.")
@switch("--all", "everything", is_flag=True, help="Show them all.")
@viewing
def log(
    view: View, name: str | None, last: int | None, *, everything: bool, **filters: Any
) -> Reply:
    """Show the latest entries, oldest first."""
    if everything and last is not None:
        raise BadUsage("--last and --all do not go together.", "give one of them.")
    count = None if everything else 20 if last is None else last
    return reply(view.log(name, last=count, **filters), telling.log)


@command("explain 41")
@argument("what", metavar="N|OBJECT", refers="object")
@viewing
def explain(view: View, what: str) -> Reply:
    """Show why an entry came out as it did, or why an object is as it is.

    For an entry: the state before, each step with its rule and that rule's source, the state
    after, its amendments and disputes, and what was announced at the time if that differs.
    """
    if re.fullmatch(r"#?[0-9]{1,12}", what):
        return reply(view.explain(int(what.removeprefix("#"))), telling.explanation)
    return reply(view.explain_object(what), telling.biography)


@command("diff session:2")
@argument("since", metavar="REF")
@argument("until", metavar="[REF]", required=False)
@viewing
def diff(view: View, since: str, until: str | None) -> Reply:
    """Show what changed between two moments.

    A REF is an entry's number, session:N (its end) or a date. The second is now, unless given.
    """
    return reply(view.diff(since, until), telling.diff)


@command("repairs")
@viewing
def repairs(view: View) -> Reply:
    """Show what can be mended, how and for how much, and what has been spent."""
    return reply(view.repairs(), tables.bill)


@command("disputes --search armor")
@switch("--open", "only_open", is_flag=True, help="Only those that are not yet settled.")
@switch("--search", metavar="TEXT", help="Only disputes with all these words.")
@viewing
def disputes(view: View, **filters: Any) -> Reply:
    """Show the disputes and their decisions, as precedent."""
    return reply(view.disputes(**filters), telling.disputes)


def odds(game: Game | None) -> Strict:
    """`odds` takes the options of the game's own `attack`."""

    @command('odds bulkhead "6d10 + 5" --fits 25')
    @argument("name", metavar="OBJECT", refers="object")
    @argument("damage")
    @switch("--fits", metavar="SIZE", help="Also give the chance of a passage this large.")
    @viewing
    def asked(view: View, name: str, damage: str, **given: Any) -> Reply:
        """Show the exact chance of each outcome of an attack, and log nothing."""
        return reply(view.odds(name, damage, **given), tables.odds)

    if game:
        common = {each.name for each in Game.common_commands()["attack"].options}
        own = tuple(each for each in game.commands["attack"].options if each.name not in common)
        asked.params[3:3] = map(parameter, own)
        asked.described = evolve(game.commands["attack"], name="odds", options=own)
    return asked


@command("roll 4d6kh3")
@argument("dice", nargs=-1, required=True, metavar="DICE")
def roll(sitting: Sitting, dice: tuple[str, ...]) -> Reply:
    """Roll dice, and log nothing.

    Write them as 2d6+3, D20, d%, 4d6kh3 (keep the highest three; also kl, dh, dl) or
    "(1d10 + 1d6) x 2". Division rounds down, and a total below 0 counts as 0.
    """
    return reply(sitting.campaign.roll(" ".join(dice)), tables.throw)


@command("rules readings")
@argument("topic", required=False, refers="topic")
@switch("--game", metavar="GAME", choices=Game.names(), help="Another game than the campaign's.")
def rules(sitting: Sitting, topic: str | None, game: str | None) -> Reply:
    """Show the game's tables, its rules, our readings and the house rules."""
    chosen = sitting.game() if game is None else Game.named(game)
    return reply(chosen.rules(topic), tables.topics)
