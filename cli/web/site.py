"""A site: all that is behind the GM's link, or behind the players'."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Protocol, TypeVar

from anyio import CapacityLimiter, to_thread
from attrs import evolve

from cli.output.answers import reply_to
from cli.output.reply import Reply, reply
from cli.output.written import written
from cli.web.rate_limit import RateLimit
from cli.web.versions import Versions
from cli.web.workers import Workers
from tracker import Campaign, Command, Refusal, Request

T = TypeVar("T")

GM_WORKERS, GM_SECONDS = 2, 300
PLAYERS_WORKERS, PLAYERS_SECONDS = 1, 10


class OpenCampaign(Protocol):
    """Gives a new handle on the campaign that is served. It is pickled for the workers."""

    def __call__(self, *, author: str | None = ..., players: bool = ...) -> Campaign: ...


class Site:
    """One role's access to the campaign. It shares no handle, thread or worker with another.

    Pages are read through one handle, and commands are written through a second, each by one
    thread at a time. Questions and exports go to the `workers`. So none waits for the others.
    """

    def __init__(
        self, open_campaign: OpenCampaign, check_soon: Callable[[], None], players_url: str | None
    ) -> None:
        """The GM's site is given the players' link, to hand round."""
        self.players_url, self.is_gm = players_url, players_url is not None
        self._open = partial(open_campaign, players=not self.is_gm)
        self._handles = self._open(), self._open(), self._open()
        self.campaign, self._writer, watched = self._handles
        self._reading, self._writing = CapacityLimiter(1), CapacityLimiter(1)
        self._disputes, self._check_soon = RateLimit(), check_soon
        self.versions = Versions(watched.watch())
        limits = (GM_WORKERS, GM_SECONDS) if self.is_gm else (PLAYERS_WORKERS, PLAYERS_SECONDS)
        self.workers = Workers(self._open, *limits)

    def close(self) -> None:
        for each in self._handles:
            each.close()

    async def read(self, job: Callable[..., T], *arguments: object) -> T:
        """Do a short job that uses `campaign`, which waits for the database."""
        return await _in_thread(self._reading, partial(job, *arguments))

    async def describe(self, name: str, **given: object) -> Command:
        """A command that is about to be `run`. Unlike `read`, it waits for no page."""
        return await _in_thread(self._writing, partial(self._writer.command, name, **given))

    async def run(
        self,
        asked: Request | str,
        result: Callable[[Reply], T],
        *,
        key: str | None = None,
        based_on: str | None = None,
        author: str | None = None,
    ) -> T:
        """Carry out a request or a typed line, and give the `result` of its reply.

        A question's `result` is called in a worker, since a long answer is slow to send back.
        """

        def write_unless_question() -> Reply | Request:
            with self._open(author=author) if author else nullcontext(self._writer) as campaign:
                line = asked if isinstance(asked, str) else None
                if line and key and (earlier := campaign.recall(line, key)):
                    return reply(earlier, written)
                request = evolve(_read(campaign, asked), key=key, line=line, based_on=based_on)
                command = campaign.commands().get(request.name)
                if command and command.kind in {"question", "upkeep"}:
                    # A backup keeps no key. One that is sent twice only makes a second copy.
                    return evolve(request, key=None) if request.name == "backup" else request
                is_limited = request.name == "dispute" and not self.is_gm
                with self._disputes.counting() if is_limited else nullcontext():
                    return reply_to(campaign, request)

        done = await _in_thread(self._writing, write_unless_question)
        if isinstance(done, Request):
            return await self.workers.run(partial(_ask, done, result))
        self._check_soon()
        return result(done)


async def _in_thread(turns: CapacityLimiter, job: Callable[[], T]) -> T:
    """The server can stop without it, since it may be waiting for another program's lock."""
    return await to_thread.run_sync(job, abandon_on_cancel=True, limiter=turns)


def _read(campaign: Campaign, asked: Request | str) -> Request:
    request = campaign.read(asked) if isinstance(asked, str) else asked
    if request.name == "init":
        raise Refusal("A link cannot start a campaign.", "do that in a terminal.", "forbidden")
    return request


def _ask(request: Request, result: Callable[[Reply], T], campaign: Campaign) -> T:
    return result(reply_to(campaign, request))
