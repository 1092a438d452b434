"""The Starlette application: each link's routes, behind its guards."""

from http import HTTPStatus
from typing import cast

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route

from cli.output.reply import error_reply
from cli.web import api, guards, pages
from cli.web.keys import Keys
from cli.web.pages.live import GZIP_LEVEL
from cli.web.refusals import Bug
from cli.web.site import Site
from tracker import Refusal


def build_app(gm: Site, players: Site, keys: Keys) -> Starlette:
    def routes(role: str, site: Site, key: str) -> list[BaseRoute]:
        path, require_key = f"/{role}/{{key}}", Middleware(guards.RequireKey, key=key)
        others = [Middleware(guards.SameOrigin), Middleware(guards.AnswerWhenStopped)]
        below = [*api.routes(site), *pages.routes(site)]
        return [
            Route(path, _add_slash, middleware=[require_key]),
            Mount(path, name=role, routes=below, middleware=[require_key, *others]),
        ]

    return Starlette(
        routes=[*routes("gm", gm, keys.gm), *routes("players", players, keys.players)],
        middleware=[Middleware(GZipMiddleware, compresslevel=GZIP_LEVEL)],
        exception_handlers={Refusal: _refuse, ClientDisconnect: _ignore, Exception: _report_bug},
    )


async def _add_slash(request: Request) -> Response:
    """Starlette's own redirect would answer a wrong key too."""
    return RedirectResponse(f"{request.url.path}/")


async def _refuse(_request: Request, refusal: Exception) -> Response:
    return api.json_response(error_reply(cast("Refusal", refusal)))


async def _ignore(_request: Request, _error: Exception) -> Response:
    return Response(status_code=HTTPStatus.BAD_REQUEST)


async def _report_bug(request: Request, _error: Exception) -> Response:
    """Its words could hold a secret. uvicorn prints them, and then closes the connection."""
    bug = Bug("Wreckage failed, which is a bug.", "please report it, with what `serve` printed.")
    response = await _refuse(request, bug)
    response.headers["Connection"] = "close"
    return response
