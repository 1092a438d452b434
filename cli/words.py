"""A line at the prompt as words. Nothing is special but spaces, and a quote that opens a word."""

import re
from typing import NamedTuple

from tracker import BadUsage

_QUOTES = (('"', '"'), ("'", "'"), ("“", "”"), ("‘", "’"))
# A quote closes only at the end of a word, so "Ranger's bow" and 'Ranger's bow' both work.
_QUOTED = "|".join(rf"{opens}.*?{closes}(?=\s|$)" for opens, closes in _QUOTES)
_WORD = re.compile(
    rf"(?P<flag>--[a-z-]+=)?(?:(?P<quoted>{_QUOTED})|(?P<open>[\"“].*)|\S+)", re.DOTALL
)


class Word(NamedTuple):
    text: str
    start: int
    end: int
    closed: bool = True


def scan(line: str) -> list[Word]:
    words = []
    for found in _WORD.finditer(line):
        text, flag = found[0], found["flag"] or ""
        if found["quoted"]:
            text = flag + found["quoted"][1:-1]
        elif found["open"]:
            text = flag + found["open"][1:]
        words.append(Word(text, *found.span(), closed=not found["open"]))
    return words


def split(line: str) -> list[str]:
    words = scan(line)
    if words and not words[-1].closed:
        raise BadUsage("A quotation mark is not closed.", "end the quoted words with another.")
    return [word.text for word in words]


def quote(text: str) -> str:
    """The text as it must be typed to be one word."""
    forms = (text, *(f"{opens}{text}{closes}" for opens, closes in _QUOTES))
    fits = (form for form in forms if [w.text for w in scan(f"{form} 'x'")] == [text, "x"])
    return next(fits, text)
