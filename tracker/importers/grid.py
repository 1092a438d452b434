"""Rows and cells, in a form that is the same for every file format, and the limits on them."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

from attrs import define, frozen

from events.errors import BadFile

MAX_OBJECTS = 10_000
MAX_CELLS = 250_000
"""The most non-blank cells in one file."""
MAX_TEXT = 5_000_000
"""The most characters in all those cells."""
MAX_COLUMNS = 20_000
MAX_ROWS = MAX_OBJECTS + 1000
"""The most non-blank rows in one table. Some are titles, headers and totals."""

INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))


@frozen
class BadCell:
    """A cell that holds no usable value, and why."""

    text: str
    error: str

    def __str__(self) -> str:
        return self.text


@frozen
class NumberCell:
    """A workbook's number, whose separators are not in doubt. `unit` is its number format's."""

    number: Decimal
    unit: str = ""

    def __str__(self) -> str:
        return f"{self.number:f}"


RawCell: TypeAlias = str | NumberCell | BadCell


class GridRow(NamedTuple):
    """`cells` has the non-blank cells, by column from 0. `width` counts the blank ones too."""

    number: int
    cells: dict[int, RawCell]
    width: int
    style: Literal["struck", "section"] | None = None

    @property
    def first(self) -> RawCell:
        return next(iter(self.cells.values()), "")


def cell_text(cell: RawCell) -> str:
    """A cell's text, on one line."""
    return " ".join(str(cell).split())


@define
class CellCounter:
    """Counts the non-blank cells of one file and their text, and refuses too much of either."""

    source: str
    cells: int = 0
    characters: int = 0

    def add(self, cells: int, characters: int) -> None:
        self.cells += cells
        self.characters += characters
        if self.cells > MAX_CELLS:
            raise too_much(self.source, f"{MAX_CELLS:,} cells")
        if self.characters > MAX_TEXT:
            raise too_much(self.source, f"{MAX_TEXT:,} characters in its cells")


def nonblank_rows(table: Iterable[Sequence[RawCell]], counter: CellCounter) -> list[GridRow]:
    """The non-blank rows with their cells stripped, numbered as a spreadsheet shows them."""
    rows = []
    for number, row in enumerate(table, 1):
        if len(row) > MAX_COLUMNS:
            raise too_much(counter.source, f"{MAX_COLUMNS:,} columns")
        if not any(row):
            continue
        filled = {column: cell for column, cell in enumerate(row) if cell}
        counter.add(len(filled), sum(len(each) for each in row if isinstance(each, str)))
        if cells := {column: each for column, cell in filled.items() if (each := _strip(cell))}:
            rows.append(GridRow(number, cells, len(row)))
            if len(rows) > MAX_ROWS:
                raise too_many_objects(counter.source)
    return rows


def _strip(cell: RawCell) -> RawCell:
    return cell.translate(INVISIBLE).strip() if isinstance(cell, str) else cell


def too_much(source: str, limit: str) -> BadFile:
    return BadFile(
        f"{source} is too large to read: it has over {limit}.",
        "save the list of objects alone, or split it into several files.",
        "limit",
    )


def too_many_objects(source: str) -> BadFile:
    cause = f"{source} has over {MAX_OBJECTS:,} rows or objects, the most that one import takes."
    return BadFile(cause, "split it into several files.", "limit")


def column_letters(column: int) -> str:
    """A column as spreadsheets name it: 0 is A, and 26 is AA."""
    return (column_letters(column // 26 - 1) if column > 25 else "") + chr(ord("A") + column % 26)
