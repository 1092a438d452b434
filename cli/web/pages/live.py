"""Serves the pages that follow the campaign.

Every open page asks for itself again after each change, so a whole table asks for the same one at
once. It is rendered for the first to ask, and the others wait for that.
"""

import threading
from collections.abc import Callable
from functools import lru_cache
from http import HTTPStatus
from typing import TypeAlias

from attrs import define, field
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from cli.web.pages.rendering import Context, render
from cli.web.site import Site
from tracker import Refusal

MakeContext: TypeAlias = Callable[[Site, QueryParams], Context]

_KEPT_OF_EACH_PAGE = 8


@define
class _Rendered:
    """One page at one version. `body` is `None` until it has been rendered without a refusal."""

    lock: threading.Lock = field(factory=threading.Lock)
    body: bytes | None = None


class LivePages:
    def __init__(self, site: Site) -> None:
        self._site = site

    def route(self, path: str, template: str, make_context: MakeContext) -> Route:
        @lru_cache(_KEPT_OF_EACH_PAGE)
        def rendered(_version: str, _query: str) -> _Rendered:
            return _Rendered()

        def page(request: Request) -> Response:
            shared = rendered(self._site.version, str(request.query_params))
            with shared.lock:
                if shared.body is None:
                    try:
                        context = make_context(self._site, request.query_params)
                    except Refusal as refusal:
                        context = {"refusal": refusal}
                        return self._render("not_found.html", context, HTTPStatus.NOT_FOUND)
                    shared.body = bytes(self._render(template, context, HTTPStatus.OK).body)
            return HTMLResponse(shared.body)

        return Route(path, page)

    def _render(self, template: str, context: Context, status: HTTPStatus) -> Response:
        view = self._site.campaign.view()
        for_layout = {"overview": view.overview(), "open_disputes": view.disputes(only_open=True)}
        return render(self._site, template, {**for_layout, **context}, status)
