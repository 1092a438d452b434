"""The board: every object, by holder and ship."""

from collections.abc import Iterable, Sequence
from typing import Literal

from attrs import field, frozen
from starlette.datastructures import QueryParams

from cli.web.pages.fields import actions
from cli.web.pages.rendering import Context
from cli.web.site import Site
from tracker import Object

_LATEST_ENTRIES = 4


@frozen
class Group:
    """A holder's or a ship's objects. Those of neither have no `name`."""

    kind: Literal["holder", "ship", "nobody"]
    name: str
    objects: list[Object] = field(factory=list, eq=False)


def groups(objects: Iterable[Object], party: Sequence[str]) -> list[Group]:
    """The party comes first, then other holders, ships, and what is nobody's."""
    found: dict[Group, Group] = {}
    for each in objects:
        group = _group_of(each)
        found.setdefault(group, group).objects.append(each)
    places = {name.casefold(): place for place, name in enumerate([*party, "party"])}
    kinds = ["holder", "ship", "nobody"]
    return sorted(
        found, key=lambda e: (kinds.index(e.kind), places.get(e.name.casefold(), len(party) + 1))
    )


def _group_of(shown: Object) -> Group:
    if shown.holder:
        return Group("holder", shown.holder)
    return Group("ship", shown.part_of) if shown.part_of else Group("nobody", "")


def context(site: Site, _query: QueryParams) -> Context:
    view = site.campaign.view()
    party = view.party()
    found = groups(view.objects(), party)
    holders = (each.name for each in found if each.kind == "holder")
    return {
        "groups": found,
        "people": list(dict.fromkeys([*party, *holders])),
        "latest": view.log(last=_LATEST_ENTRIES)[::-1],
        "actions": actions(site.campaign.game()) if site.is_gm else None,
    }
