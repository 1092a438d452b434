"""The stops of the HTML page's slider, and the changes to objects that each stop shows."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from projections import places
from projections.places import Place
from tracker.exporters.labelled import Labelled, ObjectUpdates


class Stop(NamedTuple):
    """A position of the slider. The script unpacks it from a JSON array, in this order.

    `key` names it in the page's address. `element` is the id of its entry's element, if it has one.
    """

    key: str
    label: str
    element: str | None = None


def stops(numbers: Iterable[int], backdated: Mapping[int, int], *, end: str) -> Iterator[Stop]:
    """The beginning, a stop for each entry, and the `end`, since more may have happened unseen."""
    yield Stop("start", "The beginning")
    for number in numbers:
        after = f", put after #{backdated[number]}" if number in backdated else ""
        yield Stop(str(number), f"#{number}{after}", f"entry-{number}")
    yield Stop("end", end)


def by_position(
    story: Sequence[Place], updates: Iterable[tuple[Place, ObjectUpdates]]
) -> Iterator[tuple[int, ObjectUpdates]]:
    """Changes at places, as changes at the first stop that shows them."""
    last_places = [_last_place(story, position) for position in range(len(story) + 1)]
    grouped = groupby(updates, lambda update: bisect_left(last_places, update[0]))
    for position, group in grouped:
        merged: dict[int, Labelled | None] = {}
        for _, objects in group:
            merged |= objects
        yield position, merged


def _last_place(story: Sequence[Place], position: int) -> Place:
    """The last place that a stop shows.

    The last stop under one number shows all that was put after that number, seen or not. So it
    equals `status --at` that number, `--corrected`.
    """
    if position == 0:
        return ""
    root = places.root(place := story[position - 1])
    if position < len(story) and places.root(story[position]) == root:
        return place
    return places.end_of(root)
