"""A campaign's server: its two links, served by uvicorn."""

import socket
from collections.abc import Callable

import uvicorn

from cli.web.app import build_app
from cli.web.guards import SafeHeaders
from cli.web.keys import Keys
from cli.web.site import OpenCampaign, Site
from cli.web.versions import Poller

_GRACE_SECONDS = 1
"""How long a request may go on once the server is told to stop."""


class Server:
    """Serves a campaign on a listening socket. `host` is the address to put in the links."""

    def __init__(
        self, open_campaign: OpenCampaign, keys: Keys, listener: socket.socket, host: str
    ) -> None:
        origin = f"http://{host}:{listener.getsockname()[1]}"
        self.gm_url = f"{origin}/gm/{keys.gm}/"
        self.players_url = f"{origin}/players/{keys.players}/"
        self._listener = listener
        self._poller = Poller()
        self.gm = Site(open_campaign, self._poller.wake, self.players_url)
        self.players = Site(open_campaign, self._poller.wake, None)
        self.app = build_app(self.gm, self.players, keys)
        config = uvicorn.Config(
            SafeHeaders(self.app),  # around Starlette's answer to a bug too
            access_log=False,  # every path holds a key
            log_config=None,
            log_level="error",
            lifespan="off",
            ws="none",
            server_header=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        self._uvicorn = _Uvicorn(config, self._end_streams)

    def run(self) -> None:
        """Serve until `stop` is called."""
        with self._poller.running([self.gm.versions, self.players.versions]):
            self._uvicorn.run([self._listener])

    def stop(self) -> None:
        self._uvicorn.should_exit = True

    def close(self) -> None:
        """Close the database. It waits for any command that is still running."""
        self.gm.close()
        self.players.close()

    def _end_streams(self) -> None:
        self.gm.versions.end()
        self.players.versions.end()


class _Uvicorn(uvicorn.Server):
    """Ends the streams before it waits for requests to finish, since they never would."""

    def __init__(self, config: uvicorn.Config, end_streams: Callable[[], None]) -> None:
        super().__init__(config)
        self._end_streams = end_streams

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._end_streams()
        await super().shutdown(sockets)
