"""Wrapping, colour, bars and tables for a terminal. Users' text goes through `escape_controls`."""

import os
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import IO, Self
from unicodedata import east_asian_width

import click
from attrs import frozen

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_COLORS = {
    "intact": "green",
    "damaged": "yellow",
    "breached": "cyan",
    "disabled": "red",
    "destroyed": "magenta",
    "warning": "yellow",
    "error": "red",
}


def escape_controls(text: str) -> str:
    """Text with its control characters spelled out, so that the terminal does not act on them."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


@lru_cache(maxsize=256)  # the same reminders come again and again
def _wrap_paragraph(paragraph: str, width: int) -> list[str]:
    if len(paragraph) <= width and paragraph.isascii():
        return [paragraph]
    # textwrap counts characters, so each that takes two columns gets a filler while it does.
    padded = "".join(c + "\0" if east_asian_width(c) in {"W", "F"} else c for c in paragraph)
    lines = textwrap.wrap(padded, width, break_on_hyphens=False)
    return [line.replace("\0", "") for line in lines] or [""]


@frozen
class Cell:
    text: str
    style: str = ""


@frozen
class Screen:
    """What an output stream can show.

    A `style` is `bold`, `dim`, `strike`, `warning`, `error` or a status.
    """

    width: int = 80
    styled: bool = False
    blocks: bool = False
    """Whether bars and charts may use block characters."""
    terminal: bool = False

    @classmethod
    def of(cls, stream: IO[str] | None) -> Self:
        if stream is None or not stream.isatty():
            return cls()
        columns = os.get_terminal_size(stream.fileno()).columns or 80
        styled = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        utf = "utf" in getattr(stream, "encoding", "").lower()
        return cls(min(max(columns, 40), 120), styled, styled and utf, terminal=True)

    def apply_style(self, text: str, style: str) -> str:
        if not (self.styled and style):
            return text
        return click.style(
            text,
            fg=_COLORS.get(style),
            bold=style == "bold" or None,
            dim=style in {"dim", "strike"} or None,
            strikethrough=style == "strike" or None,
        )

    def wrap(self, text: str, style: str = "", *, prefix: str = "") -> Iterator[str]:
        """Wrap text after `prefix`. Later lines are indented, so none can look like an entry."""
        for paragraph in escape_controls(text).split("\n"):
            for line in _wrap_paragraph(paragraph, self.width - len(prefix)):
                yield (prefix + self.apply_style(line, style)).rstrip()
                prefix = " " * len(prefix)

    def bar(self, share: float, length: int = 10) -> str:
        """A bar that is empty only at a share of 0, and full only at 1 or more."""
        filled = length if share >= 1 else min(max(round(share * length), share > 0), length - 1)
        full, empty = "█░" if self.blocks else "#."
        return full * filled + empty * (length - filled)

    def sparkline(self, shares: Iterable[float]) -> str:
        levels = "▁▂▃▄▅▆▇█" if self.blocks else "_.-=#"
        top = len(levels) - 1
        return "".join(
            levels[top if share >= 1 else min(max(round(share * top), share > 0), top - 1)]
            for share in shares
        )

    def table(
        self,
        columns: Sequence[str],
        rows: Sequence[Sequence[str | Cell]],
        *,
        no_wrap: Iterable[int] = (),
    ) -> list[str]:
        """A table that fits the screen, less its empty columns. `no_wrap` has column indexes."""
        from rich.console import Console
        from rich.table import Table
        from rich.text import Text

        cells = [[each if isinstance(each, Cell) else Cell(each) for each in row] for row in rows]
        used = [n for n in range(len(columns)) if any(row[n].text for row in cells)]
        table = Table(box=None, pad_edge=False, header_style="bold")
        for n in used:
            table.add_column(columns[n], no_wrap=n in no_wrap, overflow="fold")
        for row in cells:
            styles = (_COLORS.get(row[n].style, row[n].style) for n in used)
            table.add_row(
                *(
                    Text(escape_controls(row[n].text), style)
                    for n, style in zip(used, styles, strict=True)
                )
            )
        console = Console(
            width=self.width,
            height=25,
            force_terminal=self.styled,
            color_system="standard" if self.styled else None,
        )
        with console.capture() as captured:
            console.print(table)
        return [line.rstrip() for line in captured.get().splitlines()]
