"""The server: the links of any number of campaigns, served by uvicorn."""

import asyncio
import socket
from collections.abc import Callable, Sequence
from urllib.parse import unquote, urlsplit

import uvicorn
from starlette.types import ASGIApp

from cli.web.app import build_app
from cli.web.backups import Backups
from cli.web.guards import SafeHeaders
from cli.web.keys import Keys
from cli.web.links import Address, Links
from cli.web.network import LOOPBACK
from cli.web.served import ServedCampaign
from cli.web.site import OpenCampaign

_GRACE_SECONDS = 1
"""How long a request may go on once the server is told to stop."""


class Server:
    """Serves on a listening socket the campaigns that are added to it."""

    def __init__(self, listener: socket.socket, public_url: str | None = None) -> None:
        self._listener, self.port = listener, listener.getsockname()[1]
        self.address = Address(f"http://{LOOPBACK}:{self.port}/", public=public_url)
        self.campaigns: list[ServedCampaign] = []
        self.others: dict[str, ASGIApp] = {}
        """What is behind each link that leads to no campaign."""
        prefix = unquote(urlsplit(public_url or "").path).rstrip("/")
        config = uvicorn.Config(
            SafeHeaders(
                build_app(self.campaigns, self.others, prefix)
            ),  # around Starlette's answer to a bug too
            access_log=False,  # every path holds a key
            log_config=None,
            log_level="error",
            lifespan="off",
            ws="none",
            server_header=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        self._uvicorn = _Uvicorn(config, self._end_streams)
        self._lan: tuple[_Uvicorn, asyncio.Task[None]] | None = None

    def add(
        self, open_campaign: OpenCampaign, keys: Keys, backups: Backups | None = None
    ) -> ServedCampaign:
        keys.create()
        served = ServedCampaign(open_campaign, Links(keys, self.address), backups)
        self.campaigns.append(served)
        return served

    def run(self, lan: Sequence[socket.socket] = ()) -> None:
        """Serve until `stop` is called."""

        async def serve() -> None:
            if lan:
                self.open_lan(lan)
            await self._uvicorn.serve([self._listener])
            await self.close_lan()

        asyncio.run(serve())

    def open_lan(self, listeners: Sequence[socket.socket]) -> None:
        """Serve on these sockets too, by a second uvicorn that can be stopped on its own."""
        second = _Uvicorn(self._uvicorn.config, self._end_streams)
        self._lan = second, asyncio.create_task(second.serve(list(listeners)))
        self._set_lan_address(f"http://{listeners[0].getsockname()[0]}:{self.port}/")

    async def close_lan(self) -> None:
        """Drop the network's connections. Its wait is short, as it may be asked through one."""
        if self._lan:
            (second, serving), self._lan = self._lan, None
            second.should_exit = True
            self._set_lan_address(None)
            await asyncio.wait([serving], timeout=_GRACE_SECONDS / 2)

    def _set_lan_address(self, address: str | None) -> None:
        self.address.lan = address
        for each in self.campaigns:
            each.gm.versions.advance()  # the GM's page shows the links

    def stop(self) -> None:
        self._uvicorn.should_exit = True

    def close(self) -> None:
        for each in self.campaigns:
            each.close()

    def _end_streams(self) -> None:
        for each in self.campaigns:
            each.end_streams()


class _Uvicorn(uvicorn.Server):
    """Ends the streams before it waits for requests to finish, since they never would."""

    def __init__(self, config: uvicorn.Config, end_streams: Callable[[], None]) -> None:
        super().__init__(config)
        self._end_streams = end_streams

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._end_streams()
        await super().shutdown(sockets)
