"""Serves the pages that follow the campaign.

Every open page asks for itself again after each change, so a whole table asks for the same one at
once. It is rendered and compressed for the first to ask, and kept for the others.
"""

import gzip
from collections.abc import Callable
from functools import lru_cache
from http import HTTPStatus
from typing import TypeAlias

from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from cli.web.pages.rendering import Context, render
from cli.web.site import Site
from tracker import Refusal

MakeContext: TypeAlias = Callable[[Site, QueryParams], Context]

GZIP_LEVEL = 3

_KEPT_OF_EACH_PAGE = 8


def route(site: Site, path: str, template: str, make_context: MakeContext) -> Route:
    """A page that asks for itself again is refused if it is `Based-On` what a restore took away."""

    @lru_cache(_KEPT_OF_EACH_PAGE)
    def rendered(_version: str, query: str, based_on: str | None) -> tuple[bytes, int]:
        with site.campaign.snapshot(based_on=based_on):
            view, shown, status = site.campaign.view(), template, HTTPStatus.OK
            layout = {"overview": view.overview(), "open_disputes": view.disputes(only_open=True)}
            proposals = {"proposals": site.campaign.proposals()}
            try:
                context = make_context(site, QueryParams(query))
            except Refusal as refusal:
                shown, context = "not_found.html", {"refusal": refusal}
                status = HTTPStatus.NOT_FOUND
        body = render(site, shown, {**layout, **proposals, **context}).body
        return gzip.compress(body, GZIP_LEVEL, mtime=0), status

    def current(request: Request) -> Response:
        # A page that follows the campaign is told of any later change, so it need not look for one.
        based_on = request.headers.get("based-on")
        version = site.versions.latest if based_on else site.versions.check()
        packed, status = rendered(version, str(request.query_params), based_on)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return HTMLResponse(packed, status, {"Content-Encoding": "gzip"})
        return HTMLResponse(gzip.decompress(packed), status)

    async def page(request: Request) -> Response:
        return await site.read(current, request)

    return Route(path, page)
