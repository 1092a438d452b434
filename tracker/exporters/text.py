"""Users' text, made fit for any format."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

import attrs

T = TypeVar("T")

_CONTROLS = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def harmless(value: T) -> T:
    """A text, or an answer with all the text in it, with control characters spelled out.

    What is left cannot steer a terminal or reorder the words around it, and its lines end in LF.
    """
    cleaned: Any = value
    if isinstance(value, str):
        if not value.isprintable():
            cleaned = _CONTROLS.sub(
                lambda found: ascii(found[0])[1:-1], value.replace("\r\n", "\n")
            )
    elif isinstance(value, list | tuple):
        cleaned = [harmless(each) for each in value]
    elif isinstance(value, dict):
        cleaned = {key: harmless(each) for key, each in value.items()}
    elif value is not None and not isinstance(value, int) and attrs.has(cls := type(value)):
        cleaned = cls(**{f.name: harmless(getattr(value, f.name)) for f in attrs.fields(cls)})
    result: T = cleaned
    return result


def filled_lines(text: str) -> Iterator[str]:
    """The lines that have words in them, without the indents that markup would make much of."""
    return filter(None, map(str.strip, text.split("\n")))
