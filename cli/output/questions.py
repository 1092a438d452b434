"""Which text goes with the answer to each request that is no plain writing command."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

from cli.output import (
    changes,
    entries,
    ledger,
    merged,
    recap,
    rulings,
    status,
    tables,
    upkeep,
    usage,
)
from cli.output.imported import imported, planned
from cli.output.reply import Reply, reply
from cli.output.screen import Screen
from tracker import (
    Biography,
    Campaign,
    Command,
    Exported,
    ImportPlan,
    Object,
    Refusal,
    Request,
    Sheet,
    Verdict,
    group_objects,
    to_json,
)


def _party(party: Sequence[str], screen: Screen) -> Iterable[str]:
    if not party:
        return screen.wrap("Nobody has said who the party is. Name them, as in `party Kara Smith`.")
    return screen.wrap(f"The party: {', '.join(party)}.")


def _plain_data(answer: object, _screen: Screen) -> Iterable[str]:
    """The text of an answer that has none of its own."""
    return json.dumps(to_json(answer), indent=2).splitlines()


_TEXTS: Mapping[str, Callable[[Any, Screen], Iterable[str]]] = {
    "explain": entries.explanation,
    "diff": changes.diff,
    "ships": status.ships,
    "purses": ledger.purses,
    "ledger": ledger.ledger,
    "recap": recap.recap,
    "odds": tables.odds,
    "disputes": rulings.disputes,
    "proposals": rulings.proposals,
    "ruling": rulings.ruling,
    "rules": tables.topics,
    "roll": tables.throw,
    "party": _party,
    "house-rule": tables.house_rules,
    "backup": upkeep.backed_up,
    "restore": upkeep.restored,
    "rebuild": upkeep.rebuilt,
    "merge": merged.merged,
}


def reply_with(request: Request, answer: Any) -> Reply:
    match request.name, answer:
        case "help", Command():
            return usage.as_reply(usage.command(answer))
        case "help", _:
            return usage.as_reply(usage.commands(answer, {}))
        case _, ImportPlan():
            return reply(answer, planned)
        case "import", _:
            return reply(answer, partial(imported, dry_run=bool(request.values.get("dry_run"))))
        case _, Biography():
            return reply(answer, entries.biography)
        case _, Exported():
            return upkeep.exported(answer)
        case _, Verdict():
            return upkeep.verified(answer)
        case _:
            return reply(answer, _TEXTS.get(request.name, _plain_data))


def with_context(campaign: Campaign, request: Request) -> Reply:
    """The reply to a question whose text tells more of the same moment than its answer has."""
    answer: Any = campaign.answer(request)
    given: Mapping[str, Any] = request.values
    view = campaign.view(
        given.get("at"),
        corrected=bool(given.get("corrected")),
        players=bool(given.get("players") or given.get("seat")),
    )
    match request.name:
        case "passages":
            return reply(answer, partial(tables.passages, objects=view.objects()))
        case "repairs":
            owners = {each.part_of for each in (*answer.needed, *answer.beyond)}
            ships = [each for each in view.ships() if each.name in owners]
            return Reply(
                answer, lambda s: chain(tables.bill(answer, s), status.ship_repairs(ships, s))
            )
        case "log":
            late = [] if given.get("session") is None else view.late_entries(given["session"])
            return Reply(
                answer,
                lambda screen: chain(
                    entries.log(answer, screen), entries.late_entries(late, screen)
                ),
            )
        case _ if isinstance(answer, Sheet):
            contents: list[Object] = []
            with suppress(Refusal):  # nothing is in it
                contents = view.objects(f"in:id:{answer.id}")
            return reply(
                answer, partial(status.sheet, contents=contents, unit=campaign.game().unit)
            )
        case _:
            unfold = bool(given.get("all")) or "intact" in given.get("status", ())
            is_some = any(given.get(key) for key in ("object", "holder", "part_of", "status"))
            groups = group_objects(answer, among=view.objects() if is_some else None)
            owners = {each.name for each in groups}
            purses = [each for each in view.purses() if not is_some or each.who in owners]
            text = partial(status.objects, groups, purses, campaign.game().unit, unfold=unfold)
            return Reply(answer, text)
