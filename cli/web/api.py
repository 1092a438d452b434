"""The routes for programs: `api/command` and `api/events`."""

import json
from collections.abc import AsyncIterator
from http import HTTPStatus
from typing import TypedDict

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route
from starlette.types import Receive, Scope, Send

import tracker
from cli.limits.refusals import Unavailable
from cli.output.reply import Reply
from cli.web.guards import read_body
from cli.web.refusals import status_of
from cli.web.site import Site

MAX_STREAMS = 200
"""For each site."""

_REQUEST_KEYS = {"command", "values"}
_RECONNECT_MILLISECONDS = 1000
_SEND_TIMEOUT = 30
"""Seconds after which a client that has stopped reading loses its stream."""


def routes(site: Site) -> list[BaseRoute]:
    async def command(request: Request) -> Response:
        asked, author = _read_command(await read_body(request))
        return await site.run(asked, json_response, author=author, **conditions(request))

    return [
        Route("/api/command", command, methods=["POST"]),
        Route("/api/events", _Events(site), methods=["GET"]),
    ]


class Conditions(TypedDict):
    key: str | None
    based_on: str | None


def conditions(request: Request) -> Conditions:
    """The headers that keep a request from writing twice or too late, for `Site.run`."""
    headers = request.headers
    return {"key": headers.get("idempotency-key") or None, "based_on": headers.get("based-on")}


def json_response(reply: Reply) -> Response:
    """What `--json` prints. Starlette's `JSONResponse` fails on a lone surrogate."""
    status = HTTPStatus.BAD_REQUEST if reply.exit_code else HTTPStatus.OK
    status = status_of(reply.refusal) if reply.refusal else status
    return Response(json.dumps(tracker.to_json(reply.data)), status, media_type="application/json")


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
            for option, value in values.items():
                _check_flat(option, value)
            return tracker.Request(name, values), author
    raise tracker.BadUsage(
        'The body must be a JSON object with a "line", or with a "command" and its "values".',
        'write it as in {"command": "attack", "values": {"object": "door", "damage": 12}}.',
    )


def _check_flat(option: str, value: object) -> None:
    if any(isinstance(e, list | dict) for e in (value if isinstance(value, list) else [value])):
        hint = "give text, a number, true or false, or a list for an option that repeats."
        raise tracker.BadUsage("A value is nested.", hint, field=option)


class _Events:
    """The endpoint of `api/events`. It is an ASGI app, so that it sees its stream end."""

    def __init__(self, site: Site) -> None:
        self._site, self._open = site, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._site.read(self._site.versions.check)
        if self._open >= MAX_STREAMS:
            raise Unavailable(f"{MAX_STREAMS} pages are open already.", "close one, and try again.")
        self._open += 1
        try:
            response = EventSourceResponse(self._changes(scope), send_timeout=_SEND_TIMEOUT)
            await response(scope, receive, send)
        finally:
            self._open -= 1

    async def _changes(self, scope: Scope) -> AsyncIterator[ServerSentEvent]:
        async for version in self._site.versions.follow(scope["is_open"]):
            data = json.dumps({"version": version})
            yield ServerSentEvent(data, event="change", retry=_RECONNECT_MILLISECONDS)
