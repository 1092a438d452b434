"""The story, at any moment, and the page of one entry."""

from bisect import bisect_left
from collections.abc import Sequence

from starlette.datastructures import QueryParams

from cli.web.pages.paging import PAGE_SIZE, moment_in, number_in, paged
from cli.web.pages.rendering import Context
from tracker import Campaign, Entry, Explanation, Refusal, View, group_objects

_NEAR = 10
"""How far ahead the slider's button looks for an entry that the page would list."""


class _Stops:
    """The slider's stops: entry numbers up to `last`, with the `backdated` where they were put."""

    def __init__(self, last: int, backdated: Sequence[Entry]) -> None:
        self._places: dict[int, tuple[int, int]] = {}
        for rank, each in enumerate(backdated, start=1):
            self._places[each.entry] = self.place(each.after or each.entry)[0], rank
        self.numbers = sorted(range(1, last + 1), key=self.place)

    def place(self, number: int) -> tuple[int, int]:
        return self._places.get(number, (number, 0))

    def position(self, number: int) -> int:
        return bisect_left(self.numbers, self.place(number), key=self.place)


def context(campaign: Campaign, query: QueryParams) -> Context:
    """`id` is an object to keep to, and `before` chooses the page."""
    object_id, moment = number_in(query, "id"), moment_in(campaign, query)
    name = None if object_id is None else f"id:{object_id}"
    now, view = campaign.view(), moment.view
    page = paged(view.log(name, last=PAGE_SIZE + 1, before=number_in(query, "before")), query)
    last, backdated = now.overview().entries, [] if moment.is_then else now.backdated()
    stops = _Stops(last, backdated)
    position = stops.position(min(moment.at, last)) if moment.at else last

    ahead = stops.place(moment.at or last)[0] + _NEAR
    near = [*page.rows, *(each for each in backdated if object_id in {None, each.object})]
    if moment.at or page.newest:
        near += now.log(name, last=_NEAR + 2, before=ahead)
    listed = [stops.position(each.entry) for each in near]
    reached = stops.numbers[max((each for each in listed if each <= position), default=0)]
    current = view.log(name, last=1, before=reached + 1) if moment.at else []
    sessions = now.sessions()
    groups = group_objects(view.objects(), first=now.party())
    return {
        "moment": moment,
        "last": last,
        "position": position,
        "previous": max((each for each in listed if each < position), default=0),
        "next": min((each for each in listed if each > position), default=min(ahead, last)),
        "backdated": [(stops.position(each.entry), each.entry) for each in backdated],
        "starts": [(key, stops.position(entry)) for key, (entry, _) in sessions.items()],
        "sessions": sessions,
        "page": page,
        "rows": sorted(page.rows, key=lambda each: stops.place(each.entry), reverse=True),
        "current": current[0] if current else None,
        "object_id": object_id,
        "cards": [each for group in groups for each in group.objects],
    }


def entry_context(campaign: Campaign, query: QueryParams) -> Context:
    """The number of a dispute gives the entry that it challenges."""
    view = campaign.view()
    ruling = view.ruling(number_in(query, "number") or 0)
    return {
        "ruling": ruling,
        "entry": _explanation(view, ruling.entry),
    }


def _explanation(view: View, number: int) -> Explanation | None:
    """Of a cancelled entry, players have only the ruling."""
    try:
        return view.explain(number)
    except Refusal:
        return None
