"""xlsx and ods workbooks as grids."""

import io
import zlib
from collections.abc import Iterator
from decimal import Decimal
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from events.errors import Refusal
from tracker.importers.spreadsheet import precheck
from tracker.importers.spreadsheet.grid import BadCell, Cell, Grid, filled
from tracker.inputs.files import File

# What a damaged archive raises: its directory, its compression, or the XML inside it.
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError, OSError),
    *(SyntaxError, LookupError, ValueError, CalamineError),
)


def grids(file: File) -> list[Grid]:
    data = file.content()
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            spoiled = precheck.survey(file.name, archive)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return [
                Grid(
                    filled(
                        file.name, _cells(book.get_sheet_by_index(n), spoiled.get(each.name, {}))
                    ),
                    sheet=each.name,
                    hidden=each.visible != SheetVisibleEnum.Visible,
                )
                for n, each in enumerate(book.sheets_metadata)
            ]
    except _DAMAGE as error:
        raise Refusal(
            f"{file.name} is damaged or cut short, and cannot be read as a workbook ({error}).",
            "open it in a spreadsheet program and save it again, as xlsx, ods or CSV.",
        ) from None


def _cells(sheet: CalamineSheet, spoiled: precheck.Marks) -> Iterator[list[Cell]]:
    """Cells that are merged down a column each get the value, as a holder beside their gear."""
    table = [list(map(_cell, row)) for row in sheet.to_python(skip_empty_area=False)]
    for (row, column), cell in spoiled.items():
        table += [[] for _ in range(len(table), row + 1)]
        table[row] += [""] * (column + 1 - len(table[row]))
        table[row][column] = cell
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if left == right and top < len(table) and left < len(table[top]):
            for cells in table[top + 1 : bottom + 1]:
                if any(cells):
                    cells[left : left + 1] = [table[top][left]]
    return iter(table)


def _cell(value: object) -> Cell:
    match value:
        case str():
            return value
        case bool():
            return str(value).upper()
        case int() | float():
            return Decimal(f"{value:.15g}")  # the digits that a spreadsheet keeps and shows
        case _:
            return BadCell(
                str(value),
                f"The spreadsheet has made a date or a time of this cell ({value}).",
                "format the column as text, and type the value again.",
            )
