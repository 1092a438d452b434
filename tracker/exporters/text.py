"""Cleans up users' text in the ways that every format needs."""

from collections.abc import Iterator
from typing import TypeVar, cast

import attrs

from tracker.answers import Passage
from tracker.inputs import values

T = TypeVar("T")

_NEVER_IN_URL = r"""\s<>"`()\[\]“”«»—、。，（）"""
_NOT_LAST_IN_URL = ".,:;!?'’…*|"
_BRACKETED = rf"\([^{_NEVER_IN_URL}]*\)|\[[^{_NEVER_IN_URL}]*\]"

URL_TAIL = rf"(?:[{_NOT_LAST_IN_URL}]*(?:[^{_NEVER_IN_URL}{_NOT_LAST_IN_URL}]|{_BRACKETED}))+"
"""A pattern for a web address after its start, less the punctuation or bracket that follows it."""

URL = rf"(?i:https?)://{URL_TAIL}"


def escape_controls(value: T) -> T:
    """A copy of an answer, or of a list or dict of them, with all control characters escaped."""
    if isinstance(value, Passage) and value.object.isprintable() and value.summary.isprintable():
        return value  # a wall can have thousands, in each of its states
    cleaned: object = value
    if isinstance(value, str):
        cleaned = value if value.isprintable() else values.escape_controls(value)
    elif isinstance(value, list | tuple):
        cleaned = [escape_controls(each) for each in value]
    elif isinstance(value, dict):
        cleaned = {key: escape_controls(each) for key, each in value.items()}
    elif value is not None and not isinstance(value, int) and attrs.has(cls := type(value)):
        fields = attrs.fields(cls)
        cleaned = cls(**{f.name: escape_controls(getattr(value, f.name)) for f in fields})
    return cast("T", cleaned)


def nonblank_lines(text: str) -> Iterator[str]:
    """The non-blank lines, stripped, since Markdown would read an indent as a code block."""
    return filter(None, map(str.strip, text.split("\n")))
