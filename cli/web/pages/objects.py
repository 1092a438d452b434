"""An object's page: its facts, a chart of its damage, and its latest history."""

from starlette.datastructures import QueryParams

from cli.web.pages.fields import actions
from cli.web.pages.paging import moment_in, number_in
from cli.web.pages.rendering import Context
from cli.web.site import Site
from tracker import Object, Refusal, View

_MARKS = 30
_ENTRIES = 8


def _contents(view: View, name: str) -> list[Object]:
    try:
        return view.objects(f"in:{name}")
    except Refusal:  # an empty group
        return []


def context(site: Site, query: QueryParams) -> Context:
    moment, available = moment_in(site.campaign, query), actions(site.campaign)
    view, name = moment.view, f"id:{number_in(query, 'id') or 0}"
    sheet = view.object(name, last=_MARKS)
    entries = view.log(name, last=_ENTRIES + 1)[::-1]
    return {
        "sheet": sheet,
        "moment": moment,
        "offers": {sheet.id: view.offers()[sheet.id]} if available.attack and not moment.at else {},
        "unit": site.campaign.game().unit,
        "contents": _contents(view, name),
        "entries": entries[:_ENTRIES],
        "has_older": len(entries) > _ENTRIES,
        "actions": available,
    }
