"""The board: every object, by holder, ship and room."""

from starlette.datastructures import QueryParams

from cli.web.pages.rendering import Context
from tracker import Campaign

_LATEST_ENTRIES = 4


def context(campaign: Campaign, _query: QueryParams) -> Context:
    view = campaign.view()
    return {
        "objects": view.objects(),
        "offers": view.offers(),
        "party": view.party(),
        "purses": view.purses(),
        "latest": view.log(last=_LATEST_ENTRIES)[::-1],
    }
