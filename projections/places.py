"""Where an entry falls in the story.

A place is a tuple of entry numbers, kept as fixed-width text so that Python and SQL sort it alike.
"""

from typing import TypeAlias

from events.model import Entry, HouseRule

Place: TypeAlias = str

MAX_DEPTH = 100
"""How long a chain of `--after` may be; a place must fit in a database index."""


def of(number: int) -> Place:
    return str(number).zfill(9)


_PROLOGUE = f"{of(1)}.{of(0)}"


def is_prologue(place: Place) -> bool:
    return place.startswith(_PROLOGUE)


def as_anchor(place: Place) -> Place:
    """To go after a house rule that holds from the start is to go after entry 1."""
    return of(1) if is_prologue(place) else place


def behind(anchor: Place, entry: Entry) -> Place:
    """The place of an entry that is put after `anchor`. House rules after entry 1 come first."""
    anchor = as_anchor(anchor)
    if anchor == of(1) and isinstance(entry.event, HouseRule):
        anchor = _PROLOGUE
    return f"{anchor}.{of(entry.number)}"


def root(place: Place) -> int:
    """The number with which a place begins."""
    return int(place[:9])


def depth(place: Place) -> int:
    return place.count(".")
