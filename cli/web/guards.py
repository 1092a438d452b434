"""The checks that a request passes before a route acts on it."""

import asyncio
from collections.abc import AsyncGenerator

from attrs import frozen
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cli.limits.refusals import Unavailable
from cli.web.refusals import TooLarge
from tracker import Refusal

MAX_BODY_BYTES = 100_000

ONLY_INLINE_STYLE = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
"""The Content-Security-Policy of a page that is all fixed text."""

_SAFE_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none';"
        " object-src 'none'"
    ),
    # It leaves out the path, which has the key. `no-referrer` would also make a form's Origin
    # `null`, and over plain HTTP a browser sends nothing else that `SameOrigin` could go by.
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


@frozen
class SafeHeaders:
    """Adds to every response the security headers that it does not set itself."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _SAFE_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await self.app(scope, receive, send_with_headers)


@frozen
class AnswerWhenStopped:
    """Refuses a request that is cut off because the server stops. uvicorn would log a bug."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self.app(scope, receive, send)
        except asyncio.CancelledError:
            raise Unavailable(
                "The server has stopped.", "see `wreck log` for whether the command landed."
            ) from None


@frozen
class SameOrigin:
    """Refuses a request that may write, if a browser sent it from another site's page."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] not in {"GET", "HEAD"} and _is_cross_origin(Headers(scope=scope)):
            raise Refusal(
                "That request came from another site.",
                "use the campaign's own pages. A proxy must pass on the Host header.",
                "forbidden",
            )
        await self.app(scope, receive, send)


def _is_cross_origin(headers: Headers) -> bool:
    """Browsers send Sec-Fetch-Site only over HTTPS and to localhost. Programs send neither."""
    if site := headers.get("sec-fetch-site"):
        return site not in {"same-origin", "none"}
    if (origin := headers.get("origin")) is None:
        return False
    return origin.partition("://")[2] not in {headers.get("host"), headers.get("x-forwarded-host")}


async def read_body(request: Request) -> bytes:
    refusal = TooLarge(f"The request is over {MAX_BODY_BYTES // 1000} KB.", "send less text.")
    return b"".join([chunk async for chunk in limited(request, MAX_BODY_BYTES, refusal)])


async def limited(request: Request, most: int, refusal: TooLarge) -> AsyncGenerator[bytes]:
    """A body in chunks. One that is too large is refused before the rest of it is read."""
    if int(request.headers.get("content-length", 0)) > most:
        raise refusal
    async for chunk in request.stream():
        if (most := most - len(chunk)) < 0:
            raise refusal
        yield chunk
