"""Filling in the templates that a game's rules record."""

from collections.abc import Mapping
from decimal import Decimal

from events import codec
from events.model import Event

_DETERMINERS = {"a", "an", "the", "his", "her", "their", "its", "my", "bare"}


def fill(template: str, numbers: Mapping[str, object]) -> str:
    """A rule's template with its values put in."""
    shown = {key: codec.plain(n) if isinstance(n, Decimal) else n for key, n in numbers.items()}
    return template.format_map(shown)


def using(event: Event, preposition: str = "with") -> str:
    """The weapon as a phrase that follows a word, as in " with the axe"; or nothing."""
    if not (weapon := getattr(event, "with_", None)):
        return ""
    first = weapon.split(" ")[0]
    definite = first in _DETERMINERS or not first.islower() or first.endswith("'s")
    return f" {preposition} {weapon}" if definite else f" {preposition} the {weapon}"


def with_subject(text: str, name: str, subject: str) -> str:
    """A refusal or a warning that begins with an object's name, with other words in its place."""
    return subject + text.removeprefix(name) if text.startswith(f"{name} ") else text


def sentence(template: str, numbers: Mapping[str, object], event: Event, name: str) -> str:
    """A game's own sentence for an event on the object called `name`."""
    words = {
        "who": getattr(event, "by", None),
        "name": name,
        "using": using(event),
        "source": using(event, "from"),
    }
    return fill(template, {**words, **numbers})
