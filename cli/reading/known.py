"""Looks up the campaign's names, to choose between the readings of a line."""

import re

from cli.state import CliState
from tracker import Refusal

_GROUP = re.compile(r"[,*:]|[0-9] ?[-–] ?[0-9]")


def object_ids(state: CliState, text: str) -> list[int]:
    """The objects that a name or a group means now; none if it is refused."""
    view = state.campaign.view()
    try:
        # `objects` also takes a holder's name, which a writing command does not.
        if _GROUP.search(text):
            return [each.id for each in view.objects(text)]
        return [view.object(text).id]
    except Refusal:
        return []


def is_stack(state: CliState, name: str) -> bool:
    """Whether the name finds one object, of several pieces."""
    try:
        return state.campaign.view().object(name).quantity > 1
    except Refusal:
        return False


def holders(state: CliState) -> set[str]:
    """The names of the party and of every object's holder, casefolded."""
    view = state.campaign.view()
    names = (*view.party(), *(each.holder for each in view.objects()))
    return {each.casefold() for each in names if each}
