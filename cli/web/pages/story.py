"""The story, at any moment, and the page of one entry."""

from collections.abc import Iterable

from starlette.datastructures import QueryParams

from cli.web.pages.fields import actions
from cli.web.pages.paging import PAGE_SIZE, number_in, paged
from cli.web.pages.rendering import Context
from cli.web.site import Site
from tracker import Entry, Explanation, Refusal, View


def context(site: Site, query: QueryParams) -> Context:
    """`at` is where the slider is, `id` an object to keep to, and `before` chooses the page."""
    at, object_id = number_in(query, "at"), number_in(query, "id")
    view = site.campaign.view(at, corrected=at is not None)
    name = None if object_id is None else f"id:{object_id}"
    page = paged(view.log(name, last=PAGE_SIZE + 1, before=number_in(query, "before")), query)
    objects = view.objects()
    current = page.rows[0] if page.rows and not page.newest else None
    current_id = current.object if current else None
    last = site.campaign.view().log(last=1)[0].entry
    return {
        "at": at,
        "last": last,
        "stops": _stops_around(site, name, at or last + 1, last),
        "page": page,
        "titles": _session_titles(site, page.rows),
        "current": current,
        "object_id": object_id,
        "subject": next((each for each in objects if each.id == object_id), None),
        "cards": [each for each in objects if each.status != "intact" or each.id == current_id],
        "object_count": len(objects),
        "actions": actions(site.campaign.game()),
    }


def _stops_around(site: Site, name: str | None, at: int, last: int) -> dict[str, int]:
    """Where the slider's buttons lead: to the nearest entries that the page would list."""
    view, ahead = site.campaign.view(last, corrected=True), min(at + PAGE_SIZE, last + 1)
    earlier = view.log(name, last=1, before=at)
    later = (each.entry for each in view.log(name, last=PAGE_SIZE, before=ahead))
    return {
        "previous": earlier[0].entry if earlier else 1,
        "next": min((number for number in later if number > at), default=ahead),
    }


def _session_titles(site: Site, entries: Iterable[Entry]) -> dict[int, str | None]:
    """Each session's title, as it stands at one of its entries."""
    numbers = {each.session: each.after or each.entry for each in entries}.values()
    overviews = (site.campaign.view(each, corrected=True).overview() for each in numbers)
    return {each.session: each.session_title for each in overviews}


def entry_context(site: Site, query: QueryParams) -> Context:
    """The number of a dispute gives the entry that it challenges."""
    view = site.campaign.view()
    ruling = view.ruling(number_in(query, "number") or 0)
    return {
        "ruling": ruling,
        "entry": _explanation(view, ruling.entry),
        "actions": actions(site.campaign.game()),
    }


def _explanation(view: View, number: int) -> Explanation | None:
    """Of a cancelled entry, players have only the ruling."""
    try:
        return view.explain(number)
    except Refusal:
        return None
