"""Serves the pages that follow the campaign.

Every open page asks for itself again after each change, so a whole table asks for the same one at
once. It is read once for the GM and once for all the players, and rendered once for each link.
"""

import asyncio
import gzip
from collections.abc import Callable
from functools import lru_cache
from http import HTTPStatus
from typing import TypeAlias

from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from cli.web.pages.fields import actions
from cli.web.pages.rendering import Context, render
from cli.web.site import Site
from tracker import Campaign, Refusal

MakeContext: TypeAlias = Callable[[Campaign, QueryParams], Context]
"""Gives what a page shows. The players' must be the same for every seat."""

_Packed: TypeAlias = tuple[bytes, HTTPStatus]

GZIP_LEVEL = 3

_KEPT_OF_EACH_PAGE = 8


def route(site: Site, path: str, template: str, make_context: MakeContext) -> Route:
    """A page that asks for itself again is refused if it is `Based-On` what a restore took away."""

    def read(query: str) -> tuple[str, Context, HTTPStatus]:
        view, shown, status = site.campaign.view(), template, HTTPStatus.OK
        try:
            context = make_context(site.campaign, QueryParams(query))
        except Refusal as refusal:
            shown, context, status = "not_found.html", {"refusal": refusal}, HTTPStatus.NOT_FOUND
        layout = {"overview": view.overview(), "open_disputes": view.disputes(only_open=True)}
        return shown, {**layout, **context}, status

    def rendered(version: str, query: str, based_on: str | None) -> _Packed:
        with site.campaign.snapshot(based_on=based_on):
            shown, context, status = site.contexts.get(path, (version, query), lambda: read(query))
            own = {"actions": actions(site.campaign), "proposals": site.campaign.proposals()}
        body = render(site, shown, {**context, **own}).body
        return gzip.compress(body, GZIP_LEVEL, mtime=0), status

    @lru_cache(_KEPT_OF_EACH_PAGE)
    def rendering(version: str, query: str, based_on: str | None) -> asyncio.Task[_Packed]:
        return asyncio.create_task(site.read(rendered, version, query, based_on))

    async def page(request: Request) -> Response:
        # A page that follows the campaign is told of any later change, so it need not look for one.
        based_on = request.headers.get("based-on")
        version = site.versions.latest if based_on else await site.read(site.versions.check)
        try:
            packed, status = await rendering(version, str(request.query_params), based_on)
        except Exception:
            rendering.cache_clear()  # the fault may pass
            raise
        if "gzip" in request.headers.get("accept-encoding", ""):
            return HTMLResponse(packed, status, {"Content-Encoding": "gzip"})
        return HTMLResponse(gzip.decompress(packed), status)

    return Route(path, page)
