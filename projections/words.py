"""An entry's free text, and the names in it."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from attrs import evolve

from events import codec
from events.amendments import without
from events.model import Amend, Event, Fields, LogEntry, Words
from projections.labels import labels_in, unlabelled
from projections.listing import Listing
from projections.names import name_key, singulars
from projections.ruleset import AnyObjectState, Description

_OF_EVENTS: tuple[Words, ...] = ("by", "with", "title", "text")
_WORD = re.compile(r"[^\W_\u0e00-\u0eff\u2e80-\U0003ffff]+|\S")
"""A run of letters and digits; a sign; or one letter of a script that puts no spaces in."""
_NUMBERED = re.compile(r"(.+) [0-9]+")


def split_words(text: str) -> list[str]:
    return _WORD.findall(name_key(text))


@lru_cache(maxsize=256)
def word_forms(text: str) -> Sequence[Collection[str]]:
    """Each word of a text, with those that it may be the plural of."""
    return [{word, *singulars(word)} for word in split_words(text)]


@lru_cache(maxsize=256)
def stem(name: str) -> str:
    """A part of a name that is in the `name_key` of any text which `mentions` it."""
    return max(split_words(name), key=len)[:-2]


def mentions(text: str, name: str) -> bool:
    """Whether a text has a whole name in it, or its plural, and not as part of a longer word."""
    if stem(name) not in name_key(text):
        return False
    forms, words = word_forms(text), split_words(name)
    starts = range(len(forms) - len(words) + 1)
    return any(all(word in forms[at] for at, word in enumerate(words, start)) for start in starts)


def unnumbered(name: str) -> str | None:
    """What an object such as "Drone 3" is one of."""
    return found[1] if (found := _NUMBERED.fullmatch(name)) else None


def shared_names(obj: AnyObjectState | Description | Listing, name: str) -> list[str]:
    """What an object may share with others: its holder, ship and room, and `name` unnumbered."""
    return list(filter(None, (obj.holder, obj.part_of, obj.room, unnumbered(name))))


def given_fields(event: Event) -> Fields:
    """An event's stored fields or, of an amendment, those that it gives."""
    return event.fields if isinstance(event, Amend) else codec.unstructure(event)


def words_of(entry: LogEntry) -> dict[Words, str]:
    """The words that an entry has. An amendment has those that it gives."""
    stored = given_fields(entry.event)
    found = {key: stored.get(key) for key in _OF_EVENTS}
    found |= {"labels": " ".join(labels_in(stored)), "note": entry.note}
    return {key: text for key, text in found.items() if text}


def without_words(entry: LogEntry, words: Collection[Words]) -> LogEntry:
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
