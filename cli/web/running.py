"""A shelf's home key, and finding the server that has it now."""

from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send

from cli.web import keys
from cli.web.network import LOOPBACK

PROOF_LINK = "running/shelf"


class HomeKey:
    """The file at `path` has the key, and the port on which it was last served."""

    def __init__(self, path: Path) -> None:
        self._path, self.key, self.port = path, keys.new_key(), 0
        with suppress(OSError, ValueError):
            key, port = path.read_text("ascii").split()
            self.key, self.port = key, int(port)

    @property
    def link(self) -> str:
        return f"home/{self.key}"

    def save(self, port: int) -> None:
        keys.save(self._path, f"{self.key} {port}\n")

    def is_served(self) -> bool:
        """Whether what listens on the port can prove that it has the key, which is never sent."""
        challenge, connection = keys.new_key(), HTTPConnection(LOOPBACK, self.port, timeout=30)
        with closing(connection), suppress(OSError, HTTPException):
            if self.port:
                connection.request("GET", f"/{PROOF_LINK}/?{challenge}")
                return connection.getresponse().read(100) == self._proof(challenge).encode()
        return False

    async def prove(self, scope: Scope, receive: Receive, send: Send) -> None:
        proof = self._proof(scope["query_string"].decode("latin-1"))
        await PlainTextResponse(proof)(scope, receive, send)

    def _proof(self, challenge: str) -> str:
        return keys.digest(f"{challenge} {self.key}")
