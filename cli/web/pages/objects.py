"""An object's page: its facts, a chart of its damage, and its latest history."""

from collections.abc import Sequence

from attrs import frozen
from starlette.datastructures import QueryParams

from cli.web.pages.fields import actions
from cli.web.pages.paging import number_in
from cli.web.pages.rendering import Context
from cli.web.site import Site
from tracker import Mark, Object, Refusal, View

_MARKS = 30
_ENTRIES = 8


@frozen
class Chart:
    """A bar for each change. Heights, and the `limit` at which it breaks, are from 0 to 1."""

    bars: Sequence[tuple[Mark, float]]
    limit: float


def _chart(history: Sequence[Mark]) -> Chart:
    wear = [(each, each.wear) for each in history if each.wear is not None]
    top = max([1.0, *(share for _, share in wear)])
    return Chart([(mark, share / top) for mark, share in wear], limit=1 / top)


def _contents(view: View, name: str) -> list[Object]:
    try:
        return view.objects(f"in:{name}")
    except Refusal:  # an empty group
        return []


def context(site: Site, query: QueryParams) -> Context:
    view, name = site.campaign.view(), f"id:{number_in(query, 'id') or 0}"
    sheet = view.object(name, last=_MARKS)
    entries = view.log(name, last=_ENTRIES + 1)[::-1]
    return {
        "sheet": sheet,
        "chart": _chart(sheet.history),
        "contents": _contents(view, name),
        "entries": entries[:_ENTRIES],
        "has_older": len(entries) > _ENTRIES,
        "actions": actions(site.campaign.game()),
    }
