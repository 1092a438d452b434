"""The disputes and their rulings."""

from starlette.datastructures import QueryParams

from cli.web.pages.paging import PAGE_SIZE, number_in, paged
from cli.web.pages.rendering import Context
from tracker import Campaign

_LATEST_ENTRIES = 6


def context(campaign: Campaign, query: QueryParams) -> Context:
    view = campaign.view()
    disputes = view.disputes(last=PAGE_SIZE + 1, before=number_in(query, "before"))
    return {
        "page": paged(disputes, query),
        "latest": [] if campaign.actor.is_gm else view.log(last=_LATEST_ENTRIES)[::-1],
    }
