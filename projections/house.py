"""The house rules at a place, which also say which game file is in force there."""

from collections.abc import Iterable
from contextlib import suppress
from functools import reduce
from typing import Literal, TypeAlias, cast

from attrs import evolve, frozen

from events.model import Event, FileChange, HouseRule, SeatRule
from projections.game_files import FromFile, NotInFile
from projections.ruleset import AnyRuleset, R

Seats: TypeAlias = Literal["ask", "own", "all"]


@frozen
class TableRules:
    """The house rules that every game has."""

    seats: Seats = "own"


def seat_rule(events: Iterable[Event]) -> Seats:
    """The setting of `seats` after some events."""
    settings = [each.value for each in events if isinstance(each, SeatRule)]
    return cast("Seats", settings[-1]) if settings else TableRules().seats


def house_after(rules: AnyRuleset, events: Iterable[Event]) -> object:
    """The house rules after some events, in a campaign that began under `rules`."""
    return reduce(with_rule_change, events, rules.house())


def with_rule_change(house: R, event: Event) -> R:
    """The house rules after an event. A setting that the file in force lacks changes nothing."""
    if type(event) is HouseRule:
        if not isinstance(house, FromFile):
            return evolve(house, **{event.name.replace("-", "_"): event.value})  # type: ignore[misc]
        with suppress(NotInFile):
            return house.RULES.with_setting(house, event)
    elif isinstance(event, FileChange) and isinstance(house, FromFile):
        return cast("R", house.RULES.replacement(event).carry_house(house))
    return house
