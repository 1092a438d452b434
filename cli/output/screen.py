"""Wrapping, colour, bars and tables for a terminal. Users' text goes through `escape_controls`."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import IO, Self

from attrs import frozen

from cli.output.columns import GAP, fit, width_of, wrap_paragraph
from tracker import escape_controls

_RED, _GREEN, _YELLOW, _MAGENTA, _CYAN = (f"\x1b[{code}m" for code in (31, 32, 33, 35, 36))
_RESET, _BOLD, _DIM, _STRIKE = (f"\x1b[{code}m" for code in (0, 1, 2, 9))
_STYLES = {
    "intact": _GREEN,
    "damaged": _YELLOW,
    "breached": _CYAN,
    "disabled": _RED,
    "destroyed": _MAGENTA,
    "warning": _YELLOW,
    "error": _RED,
    "bold": _BOLD,
    "dim": _DIM,
    "strike": _DIM + _STRIKE,
}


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
        try:
            columns = os.get_terminal_size(stream.fileno()).columns or 80
        except (OSError, ValueError):  # Windows calls NUL a terminal
            return cls()
        styled = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        utf = "utf" in getattr(stream, "encoding", "").lower()
        return cls(min(max(columns, 40), 120), styled, styled and utf, terminal=True)

    def apply_style(self, text: str, style: str) -> str:
        return f"{_STYLES[style]}{text}{_RESET}" if self.styled and style in _STYLES else text

    def wrap(self, text: str, style: str = "", *, prefix: str = "") -> Iterator[str]:
        """Wrap text after `prefix`. Later lines are indented, so none can look like an entry."""
        for paragraph in escape_controls(text).split("\n"):
            for line in wrap_paragraph(paragraph, self.width - len(prefix)):
                yield (prefix + self.apply_style(line, style)).rstrip()
                prefix = " " * len(prefix)

    def bar(self, share: float | None, length: int = 10) -> str:
        """A bar that is empty only at a share of 0, and full only at 1 or more; none if unknown."""
        if share is None:
            return ""
        filled = length if share >= 1 else min(max(round(share * length), share > 0), length - 1)
        full, empty = "█░" if self.blocks else "#."
        return full * filled + empty * (length - filled)

    def table(
        self,
        columns: Sequence[str],
        rows: Sequence[Sequence[str | Cell] | Cell],
        *,
        no_wrap: Iterable[int] = (),
    ) -> list[str]:
        """A table that fits the screen, less its empty columns. `no_wrap` has column indexes.

        A row that is a single `Cell` runs across the table. Empty `columns` make no heading.
        """
        body = [row if isinstance(row, Cell) else list(map(_escaped, row)) for row in rows]
        grid = [row for row in body if not isinstance(row, Cell)]
        used = [n for n in range(len(columns)) if any(row[n].text for row in grid)]
        if used and any(columns):
            body.insert(0, heading := [_escaped(Cell(each, "bold")) for each in columns])
            grid.append(heading)
        natural = [
            max(
                width_of(line)
                for text in {row[n].text for row in grid}
                for line in text.split("\n")
            )
            for n in used
        ]
        widths = fit(natural, self.width, {used.index(n) for n in no_wrap if n in used})
        lines: list[str] = []
        for row in body:
            if isinstance(row, Cell):
                lines += self.wrap(row.text, row.style)
                continue
            cells = (self._cell(row[n], width) for n, width in zip(used, widths, strict=True))
            for parts in zip_longest(*cells):
                padded = (part or " " * width for part, width in zip(parts, widths, strict=True))
                lines.append(GAP.join(padded).rstrip())
        return lines

    def _cell(self, cell: Cell, width: int) -> list[str]:
        """A cell's lines, each padded to `width`."""
        return [
            self.apply_style(line, cell.style) + " " * (width - width_of(line))
            for paragraph in cell.text.split("\n")
            for line in wrap_paragraph(paragraph, width)
        ]


def _escaped(cell: str | Cell) -> Cell:
    cell = cell if isinstance(cell, Cell) else Cell(cell)
    if cell.text.isprintable():
        return cell
    return Cell(escape_controls(cell.text).replace("\t", " "), cell.style)
