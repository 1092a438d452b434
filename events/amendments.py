"""What an event says once it has been amended."""

from bisect import bisect_right
from collections.abc import Container, Iterable, Mapping
from typing import Any, TypeVar

from events import codec
from events.errors import Unreadable
from events.model import Amend, Event, Fields, LogEntry, Set

EventT = TypeVar("EventT", bound=Event)


def amended(entry: LogEntry, amendments: Iterable[LogEntry]) -> Event:
    """An entry's event, changed by each of these `amend` entries in turn."""
    event = entry.event
    for each in amendments:
        if isinstance(each.event, Amend):
            try:
                event = amend(event, each.event)
            except Unreadable as error:
                raise codec.unreadable(entry.number, f"as amended, {error}") from error
    return event


def amend(event: EventT, amendment: Amend) -> EventT:
    """An event with one amendment's fields given and cleared."""
    old, new = codec.unstructure(event), amendment.fields
    stored = without(old | new, amendment.unset)
    if game := old.get("game", {}) | new.get("game", {}):
        stored["game"] = without(game, amendment.unset)
    if isinstance(event, Set):  # unsetting an option of a `set` makes it clear that value
        named = {*new, *new.get("game", ())}
        stored["unset"] = sorted({*event.unset} - named | {*amendment.unset})
    return codec.structure(stored, type(event))


class AmendmentHistory:
    """One entry's amendments, oldest first, and those that were in force after each of them.

    An amendment ceases to be in force when a later one, which is as secret as it is, gives or
    clears all of its fields. So few are in force, however many there have been.
    """

    def __init__(self, amendments: Iterable[LogEntry]) -> None:
        self.numbers: list[int] = []
        self._in_force: list[tuple[LogEntry, ...]] = [()]
        for new in amendments:
            kept = (old for old in self._in_force[-1] if not _replaces(new, old))
            self._in_force.append((*kept, new))
            self.numbers.append(new.number)

    def in_force(self, known: int) -> tuple[LogEntry, ...]:
        """Those in force after entry `known`. They give the same event as all up to then."""
        return self._in_force[bisect_right(self.numbers, known)]


def _replaces(new: LogEntry, old: LogEntry) -> bool:
    return new.secret == old.secret and _field_names(old.event) <= _field_names(new.event)


def _field_names(event: Event) -> set[str]:
    """The fields that an amendment gives or clears, the game's among them."""
    if not isinstance(event, Amend):
        return set()
    return {*without(event.fields, ["game"]), *event.fields.get("game", ()), *event.unset}


def without(stored: Mapping[str, Any], names: Container[str]) -> Fields:
    return {key: value for key, value in stored.items() if key not in names}
