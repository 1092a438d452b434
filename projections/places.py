"""Where an entry falls in the story.

A place is a sequence of entry numbers: `41` for an ordinary entry, and `41.57` for entry 57 when it
is put after entry 41. It is kept as fixed-width text, so that Python and SQL sort it alike.
"""

from typing import TypeAlias

from events.model import Event, LogEntry, RuleChange

Place: TypeAlias = str

MAX_DEPTH = 100
"""How long a chain of `--after` may be; a place must fit in a database index."""


def of(number: int) -> Place:
    """The place of an entry that is not backdated."""
    return str(number).zfill(9)


_START = f"{of(1)}.{of(0)}"
"""House rules that are put after entry 1 go here, before anything else that is put there."""


def is_from_the_start(place: Place) -> bool:
    """Whether this is the place of a house rule that holds from the start."""
    return place.startswith(_START)


def under(anchor: Place, number: int) -> Place:
    """The place of entry `number` when it is put after the entry at `anchor`."""
    return f"{of(1) if is_from_the_start(anchor) else anchor}.{of(number)}"


def after(anchor: Place, entry: LogEntry) -> Place:
    """The place of a backdated entry."""
    return for_event(anchor, entry.number, type(entry.event))


def for_event(anchor: Place, number: int, event: type[Event]) -> Place:
    """As `under`, but a change to the rules that is put after entry 1 comes first."""
    place = under(anchor, number)
    if issubclass(event, RuleChange) and place == under(of(1), number):
        return f"{_START}.{of(number)}"
    return place


def root(place: Place) -> int:
    """The number with which a place begins."""
    return int(place[:9])


def depth(place: Place) -> int:
    return place.count(".")
