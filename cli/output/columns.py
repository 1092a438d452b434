"""Measuring and wrapping text by the terminal's columns, of which a wide character takes two."""

import textwrap
from collections.abc import Container, Sequence
from functools import lru_cache
from unicodedata import combining, east_asian_width

GAP = "  "
_NARROWEST = 6


def _is_wide(character: str) -> bool:
    return east_asian_width(character) in {"W", "F"}


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(c) else 1 + _is_wide(c) for c in text)


@lru_cache(maxsize=256)  # the same reminders come again and again
def wrap_paragraph(paragraph: str, width: int) -> list[str]:
    if width_of(paragraph) <= width:
        return [paragraph]
    # textwrap counts characters, so each that takes two columns gets a filler while it does. The
    # filler goes first, and one column is spare, in case a long word is cut between the two.
    padded = "".join("\0" + c if _is_wide(c) else c for c in paragraph)
    lines = textwrap.wrap(padded, max(width - (padded != paragraph), 1), break_on_hyphens=False)
    return [line.replace("\0", "") for line in lines] or [""]


def fit(natural: Sequence[int], room: int, no_wrap: Container[int]) -> list[int]:
    """Column widths within `room`. The widest gives way, and one in `no_wrap` only if it must."""
    widths = [min(each, room) for each in natural]
    for _ in range(sum(widths) + len(GAP) * (len(widths) - 1) - room):
        places = range(len(widths))
        willing = [n for n in places if n not in no_wrap and widths[n] > _NARROWEST]
        widest = max(willing or places, key=widths.__getitem__)
        widths[widest] = max(widths[widest] - 1, 2)
    return widths
