"""Taking the labels off an event's rolls. They are words, which players may not have heard."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

from events import codec
from events.amendments import without
from events.model import Event, Fields
from projections.ruleset import AnyObjectState

EventT = TypeVar("EventT", bound=Event)


def without_labels(event: EventT, *, unless_in: Event | None = None) -> EventT:
    """An event whose rolls have no labels, but for those that `unless_in` has just the same."""
    stored, told = codec.unstructure(event), codec.unstructure(unless_in) if unless_in else {}
    if "game" in stored:
        stored["game"] = _as_told(stored["game"], told.get("game", {}))
    stored |= _as_told({name: stored[name] for name in {"damage", "restore"} & {*stored}}, told)
    return codec.structure(stored, type(event))


def unlabelled_stats(obj: AnyObjectState) -> Fields:
    """An object's stored stats without labels, since a secret entry may have rolled them."""
    return _as_told(codec.unstructure(obj.stats), {})


def _as_told(options: Fields, told: Fields) -> Fields:
    return {n: value if value == told.get(n) else unlabelled(value) for n, value in options.items()}


def unlabelled(stored: Any) -> Any:
    """A stored value without labels. It may be a roll, or hold some."""
    if isinstance(stored, list):
        return [unlabelled(each) for each in stored]
    if isinstance(stored, dict):
        return {key: unlabelled(each) for key, each in without(stored, ["labelled"]).items()}
    return stored


def labels_in(stored: object) -> Iterator[str]:
    """The labels of the rolls in a stored value."""
    if isinstance(stored, dict):
        yield from re.findall(r"\[(.*?)\]", stored.get("labelled", ""))
        stored = list(stored.values())
    if isinstance(stored, list):
        for each in stored:
            yield from labels_in(each)
