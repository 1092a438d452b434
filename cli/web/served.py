"""A campaign as it is served: a site behind each link, kept up to date while any is in use."""

import threading
from functools import partial
from http import HTTPStatus

from anyio import CapacityLimiter
from starlette.exceptions import HTTPException
from starlette.routing import Router
from starlette.types import Receive, Scope, Send

from cli.limits.workers import GM_SECONDS, GM_WORKERS, PLAYERS_SECONDS, PLAYERS_WORKERS, Workers
from cli.web import api, pages
from cli.web.backups import Backups
from cli.web.links import Links
from cli.web.poller import Poller
from cli.web.site import OpenCampaign, Side, Site
from cli.web.threads import in_thread
from cli.web.versions import Versions
from tracker import OtherCampaign, Refusal, Watcher


class ServedCampaign:
    """It has no thread and no connection until a request comes, or soon after the last one ends."""

    def __init__(self, open_campaign: OpenCampaign, links: Links, backups: Backups | None) -> None:
        self.links, self.backups, self._open = links, backups, open_campaign
        self._watched = open_campaign(), open_campaign(players=True)
        self._watchers: list[Watcher] = []
        self._checking, self._in_thread = threading.Lock(), partial(in_thread, CapacityLimiter(1))
        self._poller = Poller(*(partial(self._in_thread, job) for job in (self.check, self.close)))
        hooks = backups.before_write if backups else lambda: None, self._poller.wake
        self.gm = Side(Versions(self.check), Workers(GM_WORKERS, GM_SECONDS), *hooks)
        self.players = Side(Versions(self.check), Workers(PLAYERS_WORKERS, PLAYERS_SECONDS), *hooks)
        self._sites: dict[str, tuple[Site, Router]] = {}
        self._is_behind = True
        self._endings = 0

    def check(self) -> None:
        """Look for changes. While the database cannot be read, all stays as it was."""
        with self._checking:
            try:
                self._take_up_changes()
            except OtherCampaign:
                self.end_streams()
                raise
            except Refusal:
                pass

    def _take_up_changes(self) -> None:
        self._watchers = self._watchers or [each.watch() for each in self._watched]
        gm, players = self._watchers
        has_changed = gm.changed() or self.links.keys.read() != self.links.holders
        self._is_behind |= has_changed
        try:
            if self._is_behind:
                with self._watched[1].snapshot():
                    if players.changed():
                        self.players.versions.advance()
                    absences = self._watched[1].absences()
                self.links.update(absences)
                self._is_behind = False
                self.players.versions.wake()
        finally:  # last, since the GM's page has the links
            if has_changed:
                self.gm.versions.advance()

    def renew_links(self) -> None:
        self.links.keys.renew()
        self.check()
        self.close()  # nobody may have it open

    def end_streams(self) -> None:
        self._endings += 1
        self.gm.versions.wake()
        self.players.versions.wake()

    async def serve(self, link: str, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer a request that came by a link whose key is saved."""
        with self._poller.in_use():
            if link.startswith("seat/") or link not in self.links.holders:
                await self._in_thread(self.check)  # they may have left the party
            holder, endings = self.links.holders.get(link), self._endings
            if holder is None or holder not in {"gm", "players", *self.links.seats}:
                raise HTTPException(HTTPStatus.NOT_FOUND)
            scope["is_open"] = lambda: link in self.links.holders and endings == self._endings
            await self.router(holder)(scope, receive, send)

    def router(self, holder: str) -> Router:
        if holder not in self._sites:
            seat, is_gm = self.links.seats.get(holder), holder == "gm"
            handles = partial(self._open, players=not is_gm, seat=seat)
            site = Site(handles, self.gm if is_gm else self.players)
            routes = [*api.routes(site), *pages.routes(site, self.links, self.backups)]
            self._sites[holder] = site, Router(routes, redirect_slashes=False)
        return self._sites[holder][1]

    def close(self) -> None:
        """Close the database until its next use. It waits for any command that is running."""
        with self._checking:
            for each in self._watched:
                each.close()
        for site, _ in list(self._sites.values()):
            site.close()
