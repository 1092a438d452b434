"""The repair bill and the ledger."""

from operator import attrgetter

from starlette.datastructures import QueryParams

from cli.web.pages.paging import number_in, paged
from cli.web.pages.rendering import Context
from tracker import Campaign


def context(campaign: Campaign, query: QueryParams) -> Context:
    view, before = campaign.view(), number_in(query, "before")
    ledger = view.ledger()
    lines = dict.fromkeys([*ledger.lines, *ledger.in_materials])
    wanted = (each for each in lines if before is None or each.entry < before)
    return {
        "bill": view.repairs(),
        "ships": view.ships(),
        "ledger": ledger,
        "page": paged(sorted(wanted, key=attrgetter("entry")), query),
    }
