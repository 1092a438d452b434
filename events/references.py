"""Checking the fields of a log that hold the number of another entry."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import attrs

from events import codec
from events.model import REFERENCE, Amend, Cancel, Init, LogEntry, Reference, Resolve, Story


class _Declared(NamedTuple):
    field: str
    reference: Reference


@cache
def declared(cls: type) -> tuple[_Declared, ...]:
    """The fields of an attrs class that are declared with `ref()`."""
    fields = (each for each in attrs.fields(cls) if REFERENCE in each.metadata)
    return tuple(_Declared(each.name, each.metadata[REFERENCE]) for each in fields)


class ReferenceChecker:
    """Takes a log's entries in order, and refuses one that refers to an entry that it may not."""

    def __init__(self) -> None:
        self._types: list[type] = []

    def check(self, entry: LogEntry) -> None:
        """Raise `Unreadable` unless this can be the next entry of the log."""
        expected = len(self._types) + 1
        if entry.number != expected:
            raise codec.unreadable(expected, "it is missing from the log.")
        if fault := next(self._faults(entry), None):
            raise codec.unreadable(entry.number, fault)
        self._types.append(type(entry.event))

    def _faults(self, entry: LogEntry) -> Iterator[str]:
        event = entry.event
        if isinstance(event, Init) != (entry.number == 1):
            yield "entry #1 starts a campaign, and no other entry does."
        for record in (entry, event):
            cls: type = type(record)
            for field, reference in declared(cls):
                if reference.to and (value := getattr(record, field)) is not None:
                    yield from self._wrong_targets(value, reference)
        if entry.after is not None and not isinstance(event, Story):
            yield "only a story entry can be put after another."
        if isinstance(event, Resolve) and entry.settles is None:
            yield "it settles no dispute."
        if isinstance(event, Cancel) and not 0 < len(set(event.targets)) == len(event.targets):
            yield "it cancels nothing, or cancels an entry twice."
        if isinstance(event, Amend):
            for field, reference in declared(self._types[event.target - 1]):
                if reference.to and (name := field.rstrip("_")) in event.fields:
                    yield from self._wrong_targets(event.fields[name], reference)

    def _wrong_targets(self, value: object, reference: Reference) -> Iterator[str]:
        for number in value if isinstance(value, tuple) else [value]:
            if not (
                type(number) is int
                and 0 < number <= len(self._types)
                and issubclass(self._types[number - 1], reference.to)
            ):
                yield f"it refers to #{number}, which is not an earlier {reference.noun}."
