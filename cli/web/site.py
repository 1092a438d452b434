"""A site: all that is behind the GM's link, the players' or a seat's."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Protocol, TypeVar

from anyio import CapacityLimiter
from attrs import evolve, field, frozen

from cli.limits.rate_limit import PLAYERS_DISPUTES_A_MINUTE, SEATS_WRITES_A_MINUTE, RateLimit
from cli.limits.workers import Workers
from cli.output.answers import reply_to
from cli.output.reply import Reply, reply
from cli.output.written import written
from cli.web.cache import Cache
from cli.web.threads import in_thread
from cli.web.versions import Versions
from tracker import Campaign, Command, Refusal, Request

T = TypeVar("T")


class OpenCampaign(Protocol):
    """Gives a new handle on the campaign that is served. It is pickled for the workers."""

    def __call__(
        self, *, author: str | None = ..., players: bool = ..., seat: str | None = ...
    ) -> Campaign: ...


@frozen
class Side:
    """What the GM has of the server, or all the players together. Neither waits for the other."""

    versions: Versions
    workers: Workers
    before_write: Callable[[], None]
    check_soon: Callable[[], None]
    reading: CapacityLimiter = field(factory=lambda: CapacityLimiter(1))
    writing: CapacityLimiter = field(factory=lambda: CapacityLimiter(1))
    contexts: Cache = field(factory=Cache)
    """What each page shows, which is the same on all of a side's links."""


class Site:
    """One link's access to the campaign. It shares no handle with another.

    Pages are read through one handle, and commands are written through a second, each by one
    thread of its `Side` at a time. Questions and exports go to the workers. So none waits for the
    others.
    """

    def __init__(self, open_campaign: OpenCampaign, side: Side) -> None:
        self._open, self._side, self.versions = open_campaign, side, side.versions
        self._handles = self.campaign, self._writer = open_campaign(), open_campaign()
        self.is_gm, self.seat = self.campaign.actor.is_gm, self.campaign.actor.seat
        self._limit = RateLimit(SEATS_WRITES_A_MINUTE if self.seat else PLAYERS_DISPUTES_A_MINUTE)
        self.contexts, self.markup = side.contexts, Cache()

    def close(self) -> None:
        self.contexts.clear()
        self.markup.clear()
        for each in self._handles:
            each.close()

    async def read(self, job: Callable[..., T], *arguments: object) -> T:
        """Do a short job that uses `campaign`, which waits for the database."""
        return await in_thread(self._side.reading, partial(job, *arguments))

    async def work(self, job: Callable[[Campaign], T]) -> T:
        """Do a long job in a worker process, with a handle of its own."""
        return await self._side.workers.run(self._open, job)

    async def write(self, job: Callable[[Campaign], T]) -> T:
        """Do a long job that writes."""
        await in_thread(self._side.writing, self._side.before_write)
        result = await self.work(job)
        await self.read(self.versions.check)
        return result

    async def describe(self, name: str, **given: object) -> Command:
        """A command that is about to be `run`. Unlike `read`, it waits for no page."""
        return await in_thread(self._side.writing, partial(self._writer.command, name, **given))

    async def run(
        self,
        asked: Request | str,
        result: Callable[[Reply], T],
        *,
        key: str | None = None,
        based_on: str | None = None,
        author: str | None = None,
        command: Command | None = None,
    ) -> T:
        """Carry out a request or a typed line, and give the `result` of its reply.

        A question's `result` is called in a worker, since a long answer is slow to send back.
        The request's `command` is looked up unless it is given.
        """

        def write_unless_question() -> Reply | Request:
            with self._open(author=author) if author else nullcontext(self._writer) as campaign:
                line = asked if isinstance(asked, str) else None
                if line and key and (earlier := campaign.recall(line, key)):
                    return reply(earlier, written)
                request = evolve(_read(campaign, asked), key=key, line=line, based_on=based_on)
                found = command or campaign.commands().get(request.name)
                if found and found.kind in {"question", "upkeep"}:
                    # A backup keeps no key. One that is sent twice only makes a second copy.
                    return evolve(request, key=None) if request.name == "backup" else request
                writes = found and request.values.get("dry_run") is not True
                if writes:
                    self._side.before_write()
                with self._limit.counting() if writes and not self.is_gm else nullcontext():
                    return reply_to(campaign, request)

        done = await in_thread(self._side.writing, write_unless_question)
        if isinstance(done, Request):
            return await self.work(partial(_ask, done, result))
        self._side.check_soon()
        return result(done)


def _read(campaign: Campaign, asked: Request | str) -> Request:
    request = campaign.read(asked) if isinstance(asked, str) else asked
    if request.name == "init":
        raise Refusal(
            "A link cannot start a campaign.",
            "do that on the home page of `wreck shelf`.",
            "forbidden",
        )
    return request


def _ask(request: Request, result: Callable[[Reply], T], campaign: Campaign) -> T:
    return result(reply_to(campaign, request))
