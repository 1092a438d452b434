"""Story entries made ready for replay: amended, placed, and with their game's options read."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import attrs

from events import codec
from events.errors import Unreadable
from events.model import Add, Amend, Event, Fields, HouseRule, ObjectEvent, Set, Story
from projections.places import Place
from projections.ruleset import Ruleset


class Move(NamedTuple):
    number: int
    place: Place
    event: Story
    options: Any
    """An instance of the class that the game has for this command, if it has one."""


def subject(number: int, event: Event) -> int | None:
    """The one object that an event names or creates."""
    if isinstance(event, ObjectEvent):
        return event.object
    return number if isinstance(event, Add) else None


def amended(event: Story, amendments: Iterable[Amend]) -> Story:
    for amendment in amendments:
        old, new = codec.unstructure(event), amendment.fields
        stored = _without(old | new, amendment.unset)
        if own := old.get("game", {}) | new.get("game", {}):
            stored["game"] = _without(own, amendment.unset)
        if isinstance(event, Set):  # unsetting an option of a `set` makes it clear that value
            named = {*new, *new.get("game", ())}
            stored["unset"] = sorted({*event.unset} - named | {*amendment.unset})
        event = codec.structure(stored, type(event))
    return event


def _without(stored: Fields, names: Iterable[str]) -> Fields:
    return {key: value for key, value in stored.items() if key not in names}


def keys(cls: type[Any]) -> set[str]:
    """The stored names of a class's fields."""
    return {each.name.rstrip("_") for each in attrs.fields(cls)}


def given_stats(game: Ruleset, event: Add | Set) -> Fields:
    """The stats that an event gives, apart from the options of the test that it may hang on."""
    if event.verb is None:
        return event.game
    return _without(event.game, keys(game.attempts[event.verb].options))


def prepare(game: Ruleset, number: int, place: Place, event: Story) -> Move:
    """Read all that is the game's in an event, so that replay cannot meet anything unknown."""
    try:
        return Move(number, place, event, _options(game, event))
    except Unreadable as error:
        raise codec.unreadable(number, error.error) from error


def _options(game: Ruleset, event: Story) -> Any:
    if isinstance(event, HouseRule):
        return codec.structure({event.name.replace("-", "_"): event.value}, game.house)
    if (stored := getattr(event, "game", None)) is None:
        return None
    edits = isinstance(event, Add | Set)
    verb = (game.attempts if edits else game.verbs).get(event.command)
    if verb is None and (not edits or event.command != event.type):
        raise Unreadable(f"{game.name} has no verb {event.command!r}.", codec.UPGRADE)
    if isinstance(event, Add | Set):
        stats = given_stats(game, event)
        codec.structure(stats, game.stats)
        stored = _without(stored, stats)
    return codec.structure(stored, verb.options) if verb else None
