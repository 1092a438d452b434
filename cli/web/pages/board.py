"""The board: every object, by holder, ship and room."""

from starlette.datastructures import QueryParams

from cli.web.pages.fields import actions
from cli.web.pages.rendering import Context
from cli.web.site import Site
from tracker import group_objects

_LATEST_ENTRIES = 4


def context(site: Site, _query: QueryParams) -> Context:
    view = site.campaign.view()
    party = view.party()
    first = [site.seat, "party"] if site.seat else [*party, "party"]
    found = group_objects(view.objects(), first=[*dict.fromkeys([*first, *party])])
    available = actions(site.campaign)
    holders = (each.name for each in found if each.kind == "holder")
    return {
        "groups": found,
        "purses": view.purses(),
        "people": list(dict.fromkeys([*party, *holders])),
        "latest": view.log(last=_LATEST_ENTRIES)[::-1],
        "actions": available,
        "offers": view.offers() if available.attack else {},
    }
