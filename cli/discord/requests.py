"""Carrying out a request, off the event loop. Who may make it is for the library to say."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple, TypeAlias, TypeVar

from attrs import evolve, frozen

from cli.limits.rate_limit import PLAYERS_DISPUTES_A_MINUTE, SEATS_WRITES_A_MINUTE, RateLimit
from cli.limits.workers import GM_SECONDS, GM_WORKERS, PLAYERS_SECONDS, PLAYERS_WORKERS, Workers
from cli.output.answers import reply_to
from cli.output.reply import reply
from cli.output.written import written
from tracker import BadUsage, Campaign, Exported, Refusal, Request

T = TypeVar("T")
Opener: TypeAlias = Callable[..., Campaign]
"""Gives a new handle, with the keywords of `Campaign`. It is pickled for the workers."""

_SUFFIXES = {"markdown": "md", "discord": "txt", "foundry": "json", "inventory": "csv"}
_HELP = """\
Type any line below after /wreck. The usual ones are slash commands too: type /
to see them. Only you get the answer, unless you give a question `show`. The GM
chooses the channel and gives seats with /table.

"""


class Answer(NamedTuple):
    """An export has a `file` beside its text."""

    text: str
    file: str | None = None
    file_name: str = "wreckage.txt"


@frozen
class Asker:
    """A Discord user, and the way to their handle: a GM's, a seat's or the players'."""

    name: str
    open: Opener


async def in_thread(open_campaign: Opener, job: Callable[[Campaign], T]) -> T:
    """Do a short job with a handle of its own."""

    def run() -> T:
        with open_campaign() as campaign:
            return job(campaign)

    return await asyncio.to_thread(run)


class Requests:
    """Questions go to worker processes, of which the GMs have their own. So no write waits."""

    def __init__(self) -> None:
        self._gms = Workers(GM_WORKERS, GM_SECONDS)
        self._players = Workers(PLAYERS_WORKERS, PLAYERS_SECONDS)
        self._limits: dict[tuple[str, bool], RateLimit] = {}

    async def answer(
        self, asker: Asker, asked: Request | str, key: str, *, only_ask: bool
    ) -> Answer:
        """The answer to a request or a typed line."""
        actor = asker.open().actor
        no_question = BadUsage("`show` is for questions.", "leave it out: the feed posts the rest.")
        try:
            found = await in_thread(asker.open, partial(_read, asked, key, asker.name))
        except Refusal as refusal:
            is_of_command = refusal.code == "forbidden" and refusal.field is None
            raise no_question if only_ask and is_of_command else refusal from None
        if isinstance(found, Answer):
            return found
        request, is_question = found
        if is_question:
            workers = self._gms if actor.is_gm else self._players
            return await workers.run(asker.open, partial(_answer, request))
        if only_ask:
            raise no_question
        most = SEATS_WRITES_A_MINUTE if actor.has_seat else PLAYERS_DISPUTES_A_MINUTE
        limit = self._limits.setdefault((asker.name, actor.has_seat), RateLimit(most))
        with nullcontext() if actor.is_gm else limit.counting():
            return await in_thread(asker.open, partial(_answer, request))


def _read(
    asked: Request | str, key: str, name: str, campaign: Campaign
) -> tuple[Request, bool] | Answer:
    """A request and whether it is a question, or the answer to a line that was written before."""
    if isinstance(asked, str):
        if earlier := campaign.recall(asked, key):
            return Answer(reply(earlier, written).text)
        asked = campaign.read(asked)
    command = campaign.commands().get(asked.name)
    if asked.name == "help" or (command and command.kind in {"question", "upkeep"}):
        return asked, True
    if asked.name == "dispute":  # it is signed by whoever typed it
        asked = evolve(asked, values={**asked.values, "by": campaign.actor.seat or name})
    return evolve(asked, key=key), False


def _answer(request: Request, campaign: Campaign) -> Answer:
    found = reply_to(campaign, request)
    if isinstance(export := found.data, Exported):
        name = f"wreckage.{_SUFFIXES.get(export.format, export.format)}"
        return Answer(evolve(found, stdout=None).text, export.text, name)
    is_overview = request.name == "help" and not request.values.get("line")
    return Answer(_HELP * is_overview + found.text)
