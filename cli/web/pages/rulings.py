"""The disputes and their rulings."""

from starlette.datastructures import QueryParams

from cli.web.pages.fields import actions
from cli.web.pages.paging import PAGE_SIZE, number_in, paged
from cli.web.pages.rendering import Context
from cli.web.site import Site

_LATEST_ENTRIES = 6


def context(site: Site, query: QueryParams) -> Context:
    view = site.campaign.view()
    disputes = view.disputes(last=PAGE_SIZE + 1, before=number_in(query, "before"))
    return {
        "page": paged(disputes, query),
        "latest": [] if site.is_gm else view.log(last=_LATEST_ENTRIES)[::-1],
        "actions": actions(site.campaign),
    }
