"""An object's page: its facts, a chart of its damage, and its latest history."""

from starlette.datastructures import QueryParams

from cli.web.pages.paging import moment_in, number_in
from cli.web.pages.rendering import Context
from tracker import Campaign, Object, Refusal, View

_MARKS = 30
_ENTRIES = 8


def _contents(view: View, name: str) -> list[Object]:
    try:
        return view.objects(f"in:{name}")
    except Refusal:  # an empty group
        return []


def context(campaign: Campaign, query: QueryParams) -> Context:
    moment = moment_in(campaign, query)
    view, name = moment.view, f"id:{number_in(query, 'id') or 0}"
    sheet = view.object(name, last=_MARKS)
    entries = view.log(name, last=_ENTRIES + 1)[::-1]
    return {
        "sheet": sheet,
        "moment": moment,
        "offers": {} if moment.at else {sheet.id: view.offers()[sheet.id]},
        "unit": campaign.game().unit,
        "contents": _contents(view, name),
        "entries": entries[:_ENTRIES],
        "has_older": len(entries) > _ENTRIES,
    }
