"""The server: the links of any number of campaigns, served by uvicorn."""

import socket
from collections.abc import Callable

import uvicorn

from cli.web.app import build_app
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

    def __init__(self, listener: socket.socket) -> None:
        self._listener, self.port = listener, listener.getsockname()[1]
        self.address = Address(f"http://{LOOPBACK}:{self.port}/")
        self.campaigns: list[ServedCampaign] = []
        config = uvicorn.Config(
            SafeHeaders(build_app(self.campaigns)),  # around Starlette's answer to a bug too
            access_log=False,  # every path holds a key
            log_config=None,
            log_level="error",
            lifespan="off",
            ws="none",
            server_header=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        self._uvicorn = _Uvicorn(config, self._end_streams)

    def add(self, open_campaign: OpenCampaign, keys: Keys) -> ServedCampaign:
        keys.create()
        self.campaigns.append(served := ServedCampaign(open_campaign, Links(keys, self.address)))
        return served

    def run(self) -> None:
        """Serve until `stop` is called."""
        self._uvicorn.run([self._listener])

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
