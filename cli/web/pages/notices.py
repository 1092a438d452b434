"""What the GM or a seat is told of, on whichever page they are."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cli.web.pages.paging import number_in
from cli.web.pages.rendering import render
from cli.web.site import Site

_FURTHEST_BACK = 1000
"""How many entries are searched for a seat's news."""


def route(site: Site) -> Route:
    """For the GM, the open proposals, and the disputes `since` an entry. For a seat, its news."""

    def notices(since: int) -> Response:
        with (campaign := site.campaign).snapshot():
            view = campaign.view()
            if site.is_gm:
                disputes = [each for each in view.disputes(only_open=True) if each.entry > since]
                context = {"proposals": campaign.proposals(), "disputes": disputes, "news": []}
            else:
                news = campaign.news(max(since, view.overview().entries - _FURTHEST_BACK))
                context = {"proposals": [], "disputes": [], "news": [*dict.fromkeys(news)]}
        return render(site, "parts/notices.html", context)

    async def part(request: Request) -> Response:
        return await site.read(notices, number_in(request.query_params, "since") or 0)

    return Route("/notices", part)
