"""A sheet's cells, whichever program saved them."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from attrs import frozen

from events.errors import Refusal
from tracker.importers.plan import MAX_OBJECTS, too_many

MAX_CELLS = 2_000_000
"""Of one sheet, from A1 to the last row and column that hold anything."""

_HEADROOM = 100
"""Rows that are allowed beside the objects, for titles, headers and totals."""
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))


@frozen
class BadCell:
    """A workbook's cell that holds no usable value. It matters only in a column that is read."""

    text: str
    error: str
    hint: str

    def __str__(self) -> str:
        return self.text


Cell: TypeAlias = str | Decimal | BadCell
"""A `Decimal` was a number in its workbook, so there is no doubt about its separators."""


class Row(NamedTuple):
    """`cells` has those that are not blank, by column from 0. `width` counts the blank ones too."""

    number: int
    cells: dict[int, Cell]
    width: int


class Grid(NamedTuple):
    rows: Sequence[Row]
    sheet: str = ""
    hidden: bool = False
    delimiter: str | None = None


def filled(source: str, table: Iterable[Sequence[Cell]]) -> list[Row]:
    """The rows that hold anything, numbered as a spreadsheet shows them."""
    rows = []
    for number, row in enumerate(table, 1):
        if len(row) > MAX_CELLS // _HEADROOM:
            raise too_wide(source)
        tidied = ((column, _tidy(cell)) for column, cell in enumerate(row) if cell != "")
        if cells := {column: cell for column, cell in tidied if cell != ""}:
            rows.append(Row(number, cells, len(row)))
            if len(rows) > MAX_OBJECTS + _HEADROOM:
                raise too_many(source)
    return rows


def _tidy(cell: Cell) -> Cell:
    return cell.translate(_INVISIBLE).strip() if isinstance(cell, str) else cell


def too_wide(source: str, reach: str = "") -> Refusal:
    return Refusal(
        f"{source} has a sheet that is too large to read{reach}.",
        f"clear any stray cells far from the list; a sheet may span {MAX_CELLS:,}.",
    )


def letters(column: int) -> str:
    """A column as spreadsheets name it: 0 is A, and 26 is AA."""
    return (letters(column // 26 - 1) if column > 25 else "") + chr(ord("A") + column % 26)
