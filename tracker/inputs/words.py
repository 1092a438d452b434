"""Splitting a line into words, and quoting a word so that it stays one.

Quotes and backslashes work as in a POSIX shell, with these differences. A quotation mark with a
letter or digit on its outer side is an ordinary character, as in Kit's and 6". Curly quotes quote.
A Windows path keeps its backslashes.
"""

import os
import re
import shlex
from typing import NamedTuple

from events.errors import BadUsage, Refusal

MAX_LINE = 100_000

_PIECE = re.compile(
    r"""
      (?<!\S) (?P<path> (?:[^\s\\'"] | \\\\)* \\\w [^\s'"]* ) (?!\S)
    | (?<!\w) " (?P<double> (?:\\.|[^\\])*? ) " (?!\w)
    | (?<!\w) ' (?P<single> (?:(?!\W'\w).)*? ) ' (?!\w)
    | (?<!\w) ‘ (?P<curly_single> [^‘]*? ) ’ (?!\w)
    | (?<!\w) [“„”] (?P<curly> .*? ) [”“"] (?!\w)
    | (?<!\w) ["“„] (?P<unclosed> .* )
    | \\ (?P<escaped> \W )
    | (?P<plain> \w+ | \S )
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE_IN_QUOTES = re.compile(r'(?!^\\\\\w)\\(["\\])')
r"""Not the start of a share's path, as in "\\nas\our games"."""
_NEEDS_ESCAPE = re.compile(r'(?!^\\\\\w)("|\\(?=["\\]|\Z))')


class _Word(NamedTuple):
    """A word, and where it is in the line. `closed` is false in an open quote."""

    text: str
    start: int
    end: int
    closed: bool


def _scan(line: str) -> list[_Word]:
    if len(line) > MAX_LINE:
        cause = f"The line has {len(line):,} characters."
        raise Refusal(cause, f"keep it to {MAX_LINE:,}.", "limit")
    words: list[_Word] = []
    for piece in _PIECE.finditer(line):
        kind, (start, end) = piece.lastgroup or "", piece.span()
        text = _ESCAPE_IN_QUOTES.sub(r"\1", piece[kind]) if kind == "double" else piece[kind]
        if words and words[-1].end == start:
            earlier = words.pop()
            text, start = earlier.text + text, earlier.start
        words.append(_Word(text, start, end, closed=kind != "unclosed"))
    return words


def split_line(line: str) -> list[str]:
    """The words of a typed line, without their quotes."""
    words = _scan(line)
    if words and not words[-1].closed:
        raise BadUsage("A quotation mark is not closed.", "end the quoted words with another.")
    return [word.text for word in words]


def last_word(line: str) -> tuple[list[str], str]:
    """An unfinished line's words, and what is typed of the last, which may be nothing yet."""
    words = _scan(line)
    if not words or words[-1].end < len(line):
        words.append(_Word("", len(line), len(line), closed=True))
    *done, last = words
    return [*(word.text for word in done), last.text.lstrip("'")], line[last.start :]


def quote(text: str) -> str:
    """A text as it must be typed to be one word, here and in a shell."""
    if re.fullmatch(r"[\w@%+=:,./-]+", text):
        return text
    if os.name == "posix" and re.search(r'["\\$`!]', text):  # cmd.exe has no single quotes
        return shlex.quote(text)
    return '"{}"'.format(_NEEDS_ESCAPE.sub(r"\\\1", text))
