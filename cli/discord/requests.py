"""Carrying out a request, off the event loop. Who may make it is for the library to say."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import TypeAlias, TypeVar

from attrs import evolve, frozen

from cli.limits.rate_limit import PLAYERS_DISPUTES_A_MINUTE, SEATS_WRITES_A_MINUTE, RateLimit
from cli.limits.workers import GM_SECONDS, GM_WORKERS, PLAYERS_SECONDS, PLAYERS_WORKERS, Workers
from cli.output.answers import reply_to
from cli.output.reply import reply
from cli.output.written import written
from tracker import BadUsage, Campaign, Request

T = TypeVar("T")
Opener: TypeAlias = Callable[..., Campaign]
"""Gives a new handle, with the keywords of `Campaign`. It is pickled for the workers."""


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

    async def answer(self, asker: Asker, asked: Request | str, key: str, *, only_ask: bool) -> str:
        """The text that answers a request or a typed line."""
        actor = asker.open().actor
        found = await in_thread(asker.open, partial(_read, asked, key, asker.name))
        if isinstance(found, str):
            return found
        request, is_question = found
        if is_question:
            workers = self._gms if actor.is_gm else self._players
            return await workers.run(asker.open, partial(_text, request))
        if only_ask:
            raise BadUsage("`show` is for questions.", "leave it out: the feed posts the rest.")
        most = SEATS_WRITES_A_MINUTE if actor.has_seat else PLAYERS_DISPUTES_A_MINUTE
        limit = self._limits.setdefault((asker.name, actor.has_seat), RateLimit(most))
        with nullcontext() if actor.is_gm else limit.counting():
            return await in_thread(asker.open, partial(_text, request))


def _read(
    asked: Request | str, key: str, name: str, campaign: Campaign
) -> tuple[Request, bool] | str:
    """A request and whether it is a question, or the answer to a line that was written before."""
    if isinstance(asked, str):
        if earlier := campaign.recall(asked, key):
            return reply(earlier, written).text
        asked = evolve(campaign.read(asked), line=asked)
    command = campaign.commands().get(asked.name)
    if asked.name == "help" or (command and command.kind in {"question", "upkeep"}):
        return asked, True
    if asked.name == "dispute" and campaign.players and not campaign.actor.has_seat:
        asked = evolve(asked, values={"by": name, **asked.values})
    return evolve(asked, key=key), False


def _text(request: Request, campaign: Campaign) -> str:
    return reply_to(campaign, request).text
