"""Cleans up users' text in the ways that every format needs."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar, cast

import attrs

from tracker.answers.written import Passage
from tracker.inputs import values

T = TypeVar("T")

_NEVER_IN_URL = r"""\s<>"`()\[\]“”«»—、。，（）"""
_NOT_LAST_IN_URL = ".,:;!?'’…*|"
_BRACKETED = rf"\([^{_NEVER_IN_URL}]*\)|\[[^{_NEVER_IN_URL}]*\]"

URL_TAIL = rf"(?:[{_NOT_LAST_IN_URL}]*(?:[^{_NEVER_IN_URL}{_NOT_LAST_IN_URL}]|{_BRACKETED}))+"
"""A pattern for a web address after its start, less the punctuation or bracket that follows it."""

URL = rf"(?i:https?)://{URL_TAIL}"


def escape_within(value: T) -> T:
    """Apply `escape_controls` to every text in a value, and copy only the parts that change."""
    if _is_printable(value):
        return value
    cleaned: object
    if isinstance(value, str):
        cleaned = values.escape_controls(value)
    elif isinstance(value, list | tuple):
        cleaned = (list if isinstance(value, list) else tuple)(map(escape_within, value))
    elif isinstance(value, dict):
        cleaned = {key: escape_within(each) for key, each in value.items()}
    else:
        fields = attrs.asdict(cast("attrs.AttrsInstance", value), recurse=False)
        cleaned = type(value)(**escape_within(fields))
    return cast("T", cleaned)


def _is_printable(whole: object) -> bool:
    """Whether all the text in a value is printable, however deep it lies."""
    waiting = [whole]
    for value in waiting:
        if isinstance(value, str):
            if not value.isprintable():
                return False
        elif parts := _parts_getter(cast("type", type(value))):
            waiting += parts(value)
    return True


@cache
def _parts_getter(cls: type) -> Callable[[Any], Iterable[object]] | None:
    """A function that gives the values inside an instance of a class, if it has any."""
    if issubclass(cls, list | tuple):
        return iter
    if issubclass(cls, dict):
        return dict.values
    if cls is Passage:  # only its text, since a wall can have thousands in each of its states
        return attrgetter("object", "summary")
    if not attrs.has(cls):
        return None
    names = attrs.fields_dict(cls)
    return attrgetter(*names) if len(names) > 1 else attrs.astuple  # one name gives no tuple


def nonblank_lines(text: str) -> Iterator[str]:
    """The non-blank lines, stripped, since Markdown would read an indent as a code block."""
    return filter(None, map(str.strip, text.split("\n")))
