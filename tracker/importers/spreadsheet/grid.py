"""`Grid`, a sheet's cells in a form that is the same for every file format."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from attrs import frozen

from events.errors import Refusal
from tracker.importers.plan import MAX_OBJECTS, too_many_objects

MAX_CELLS = 2_000_000
"""The most cells in one sheet, from A1 to the last non-blank row and column."""
MAX_COLUMNS = 20_000

_EXTRA_ROWS = 100
"""Rows allowed beyond `MAX_OBJECTS`, for titles, headers and totals."""
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))


@frozen
class BadCell:
    """A workbook's cell that holds no usable value. It is refused only if its column is read."""

    text: str
    error: str
    hint: str

    def __str__(self) -> str:
        return self.text


Cell: TypeAlias = str | Decimal | BadCell
"""A `Decimal` was a number in its workbook, so there is no doubt about its separators."""


class Row(NamedTuple):
    """`cells` has the non-blank cells, by column from 0. `width` counts the blank ones too."""

    number: int
    cells: dict[int, Cell]
    width: int


class Grid(NamedTuple):
    """One sheet's non-blank rows. `delimiter` is `None` for a sheet of a workbook."""

    rows: Sequence[Row]
    sheet_name: str = ""
    hidden: bool = False
    delimiter: str | None = None


def nonblank_rows(source: str, table: Iterable[Sequence[Cell]]) -> list[Row]:
    """The non-blank rows with their cells stripped, numbered as a spreadsheet shows them."""
    rows = []
    for number, row in enumerate(table, 1):
        if len(row) > MAX_COLUMNS:
            raise sheet_too_large(source)
        stripped = ((column, _strip(cell)) for column, cell in enumerate(row) if cell != "")
        if cells := {column: cell for column, cell in stripped if cell != ""}:
            rows.append(Row(number, cells, len(row)))
            if len(rows) > MAX_OBJECTS + _EXTRA_ROWS:
                raise too_many_objects(source)
    return rows


def _strip(cell: Cell) -> Cell:
    return cell.translate(_INVISIBLE).strip() if isinstance(cell, str) else cell


def sheet_too_large(source: str, detail: str = "") -> Refusal:
    return Refusal(
        f"{source} has a sheet that is too large to read{detail}.",
        f"clear any stray cells far from the list; a sheet may span {MAX_CELLS:,}.",
    )


def column_letters(column: int) -> str:
    """A column as spreadsheets name it: 0 is A, and 26 is AA."""
    return (column_letters(column // 26 - 1) if column > 25 else "") + chr(ord("A") + column % 26)
