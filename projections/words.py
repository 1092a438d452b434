"""An entry's free text, and the names in it."""

import re
from collections.abc import Collection

from attrs import evolve

from events import codec
from events.amendments import without
from events.model import Amend, Entry, Words
from projections.labels import labels_in, unlabelled
from projections.names import name_key

_OF_EVENTS: tuple[Words, ...] = ("by", "with", "title", "text")
_LETTER = r"[^\W_\u0e00-\u0eff\u2e80-\U0003ffff]"
"""A letter or a digit, other than in the scripts that put no spaces between words."""


def mentions(text: str, name: str) -> bool:
    """Whether a text has a whole name in it, and not as part of a longer word."""
    text, name = name_key(text), name_key(name)
    return name in text and bool(re.search(f"(?<!{_LETTER}){re.escape(name)}(?!{_LETTER})", text))


def words_of(entry: Entry) -> dict[Words, str]:
    """The words that an entry has. An amendment has those that it gives."""
    event = entry.event
    stored = event.fields if isinstance(event, Amend) else codec.unstructure(event)
    found = {key: stored.get(key) for key in _OF_EVENTS}
    found |= {"labels": " ".join(labels_in(stored)), "note": entry.note}
    return {key: text for key, text in found.items() if text}


def without_words(entry: Entry, words: Collection[Words]) -> Entry:
    """An entry without some of its words. An amendment clears those that it would give."""
    if not words:
        return entry
    stored = codec.unstructure(entry.event)
    stored = without(unlabelled(stored) if "labels" in words else stored, words)
    if "text" in words:
        stored["text"] = ""
    event = codec.structure(stored, type(entry.event))
    if isinstance(event, Amend):
        unset = (*event.unset, *(key for key in words if key in event.fields))
        event = evolve(event, fields=without(event.fields, words), unset=unset)
    return evolve(entry, event=event, note=None if "note" in words else entry.note)
