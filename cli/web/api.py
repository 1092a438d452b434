"""The routes for programs: `api/command` and `api/events`."""

import json
from collections.abc import AsyncIterator

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route
from starlette.types import Receive, Scope, Send

import tracker
from cli.output.reply import Reply
from cli.web.refusals import Unavailable, status_of
from cli.web.site import Site

MAX_STREAMS = 200

_REQUEST_KEYS = {"command", "values"}
_RECONNECT_MILLISECONDS = 1000
_SEND_TIMEOUT = 30
"""Seconds after which a client that has stopped reading loses its stream."""


class Streams:
    """Counts the open streams of both links. Only the event loop's thread uses it."""

    def __init__(self) -> None:
        self.open = 0


def routes(site: Site, streams: Streams) -> list[BaseRoute]:
    async def command(request: Request) -> Response:
        asked, author = _read_command(await request.body())
        return await run_in_threadpool(
            lambda: json_response(site.run(asked, key=key_of(request), author=author))
        )

    return [
        Route("/api/command", command, methods=["POST"]),
        Route("/api/events", _Events(site, streams), methods=["GET"]),
    ]


def key_of(request: Request) -> str | None:
    return request.headers.get("idempotency-key")


def json_response(reply: Reply) -> Response:
    """What `--json` prints. Starlette's `JSONResponse` fails on a lone surrogate."""
    text = json.dumps(tracker.to_json(reply.data))
    return Response(text, status_of(reply), media_type="application/json")


def _read_command(body: bytes) -> tuple[tracker.Request | str, str | None]:
    """The line or the request in a body, and its author."""
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        data = None
    if isinstance(data, dict) and isinstance(author := data.pop("author", None), str | None):
        line, name, values = data.get("line"), data.get("command"), data.get("values", {})
        if isinstance(line, str) and data.keys() == {"line"}:
            return line, author
        if isinstance(name, str) and isinstance(values, dict) and data.keys() <= _REQUEST_KEYS:
            return tracker.Request(name, values), author
    raise tracker.BadUsage(
        'The body must be a JSON object with a "line", or with a "command" and its "values".',
        'write it as in {"command": "attack", "values": {"object": "door", "damage": 12}}.',
    )


class _Events:
    """The endpoint of `api/events`. It is an ASGI app, so that it sees its stream end."""

    def __init__(self, site: Site, streams: Streams) -> None:
        self._site, self._streams = site, streams

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._streams.open >= MAX_STREAMS:
            raise Unavailable(f"{MAX_STREAMS} pages are open already.", "close one, and try again.")
        self._streams.open += 1
        try:
            response = EventSourceResponse(self._changes(), send_timeout=_SEND_TIMEOUT)
            await response(scope, receive, send)
        finally:
            self._streams.open -= 1

    async def _changes(self) -> AsyncIterator[ServerSentEvent]:
        async for version in self._site.versions.follow():
            data = json.dumps({"version": version})
            yield ServerSentEvent(data, event="change", retry=_RECONNECT_MILLISECONDS)
