"""Serves the pages that follow the campaign.

Every open page asks for itself again after each change, so a whole table asks for the same one at
once. It is rendered for the first to ask, and kept for the others.
"""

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

_KEPT_OF_EACH_PAGE = 8


def route(site: Site, path: str, template: str, make_context: MakeContext) -> Route:
    """A page that asks for itself again is refused if it is `Based-On` what a restore took away."""

    @lru_cache(_KEPT_OF_EACH_PAGE)
    def rendered(_version: str, query: str, based_on: str | None) -> tuple[bytes, int]:
        with site.campaign.snapshot(based_on=based_on):
            view, shown, status = site.campaign.view(), template, HTTPStatus.OK
            layout = {"overview": view.overview(), "open_disputes": view.disputes(only_open=True)}
            try:
                context = make_context(site, QueryParams(query))
            except Refusal as refusal:
                if refusal.code == "storage":  # which may pass, so it is not kept
                    raise
                shown, context = "not_found.html", {"refusal": refusal}
                status = HTTPStatus.NOT_FOUND
        return bytes(render(site, shown, {**layout, **context}).body), status

    def current(request: Request) -> Response:
        based_on = request.headers.get("based-on")
        return HTMLResponse(*rendered(site.versions.check(), str(request.query_params), based_on))

    async def page(request: Request) -> Response:
        return await site.read(current, request)

    return Route(path, page)
