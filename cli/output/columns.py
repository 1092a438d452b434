"""Measuring and wrapping text by the terminal's columns, of which a wide character takes two.

Tables are not laid out by rich, which takes 25 times as long over a campaign's objects.
"""

import textwrap
from collections.abc import Container, Sequence
from functools import lru_cache

GAP = "  "
_NARROWEST = 6


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


@lru_cache(maxsize=256)  # the same reminders come again and again
def wrap_paragraph(paragraph: str, width: int) -> list[str]:
    if len(paragraph.encode()) <= width or width_of(paragraph) <= width:
        return [paragraph]
    # textwrap counts characters, so each that takes two columns gets a filler while it does. The
    # filler goes first, and one column is spare, in case a long word is cut between the two.
    padded = "".join("\0" + c if width_of(c) > 1 else c for c in paragraph)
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
