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


def using(event: Event) -> str:
    if not (weapon := getattr(event, "with_", None)):
        return ""
    first = weapon.split(" ")[0]
    definite = first in _DETERMINERS or not first.islower() or first.endswith("'s")
    return f" with {weapon}" if definite else f" with the {weapon}"


def _who(event: Event) -> str:
    nameless = {"attack": "The attack", "repair": "The repair"}.get(event.command, "Someone")
    return getattr(event, "by", None) or nameless


def sentence(template: str, numbers: Mapping[str, object], event: Event, name: str) -> str:
    """A game's own sentence for an event on the object called `name`."""
    return fill(template, {"who": _who(event), "name": name, "using": using(event), **numbers})
