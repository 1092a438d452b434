"""The Starlette application: each link's routes, behind its guards."""

from collections.abc import Mapping, Sequence
from functools import partial
from http import HTTPStatus
from typing import cast

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from cli.output.reply import error_reply
from cli.web import api, guards
from cli.web.pages.live import GZIP_LEVEL
from cli.web.pages.rendering import render
from cli.web.refusals import Bug
from cli.web.served import ServedCampaign
from tracker import Refusal


def build_app(
    campaigns: Sequence[ServedCampaign], others: Mapping[str, ASGIApp], prefix: str
) -> Starlette:
    """`others` has the links to no campaign. A proxy may pass the `prefix` on, or take it off."""

    def find(scope: Scope) -> ASGIApp:
        """A wrong key is like any unknown address. Keys are found by hash, so timing tells none."""
        link = "{role}/{key}".format_map(scope["path_params"])
        if link in others:
            return others[link]
        for each in [each for each in campaigns if link in each.links.holders] or campaigns:
            if each.links.keys.has(link):
                return partial(each.serve, link)
        raise HTTPException(HTTPStatus.NOT_FOUND)

    async def add_slash(request: Request) -> Response:
        """The address is relative, since a proxy may have taken a path off it."""
        find(request.scope)
        return RedirectResponse(f"./{request.path_params['key']}/")

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        await find(scope)(scope, receive, send)

    checks = [Middleware(guards.SameOrigin), Middleware(guards.AnswerWhenStopped)]
    links = [Route("/{role}/{key}", add_slash), Mount("/{role}/{key}", serve, middleware=checks)]
    app = Starlette(
        routes=[Mount(prefix, Router(links, redirect_slashes=False)), *links] if prefix else links,
        middleware=[Middleware(GZipMiddleware, compresslevel=GZIP_LEVEL)],
        exception_handlers={
            HTTPStatus.NOT_FOUND: _not_found,
            Refusal: _refuse,
            ClientDisconnect: _ignore,
            Exception: _report_bug,
        },
    )
    app.router.redirect_slashes = False
    return app


async def _refuse(_request: Request, refusal: Exception) -> Response:
    return api.json_response(error_reply(cast("Refusal", refusal)))


async def _not_found(request: Request, _error: Exception) -> Response:
    """A page for a person, which is the same whatever the address was."""
    if "text/html" not in request.headers.get("accept", ""):
        return PlainTextResponse(HTTPStatus.NOT_FOUND.phrase, HTTPStatus.NOT_FOUND)
    response = render(None, "no_link.html", {}, HTTPStatus.NOT_FOUND)
    response.headers["Content-Security-Policy"] = guards.ONLY_INLINE_STYLE
    return response


async def _ignore(_request: Request, _error: Exception) -> Response:
    return Response(status_code=HTTPStatus.BAD_REQUEST)


async def _report_bug(request: Request, _error: Exception) -> Response:
    """Its words could hold a secret. uvicorn prints them, and then closes the connection."""
    bug = Bug("Wreckage failed, which is a bug.", "please report it, with what Wreckage printed.")
    response = await _refuse(request, bug)
    response.headers["Connection"] = "close"
    return response
