"""Reads xlsx and ods workbooks."""

import io
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from decimal import Decimal
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from events.errors import BadFile
from tracker.importers.grid import BadCell, CellCounter, GridRow, NumberCell, RawCell, nonblank_rows
from tracker.importers.spreadsheet.archive import Archive, SheetScan
from tracker.importers.spreadsheet.ods_scan import scan_ods
from tracker.importers.spreadsheet.sheets import Worksheet
from tracker.importers.spreadsheet.xlsx_scan import scan_xlsx

# What a damaged archive raises: its directory, its compression, or the XML inside it.
_CORRUPTION_ERRORS = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError, OSError),
    *(SyntaxError, LookupError, ValueError, CalamineError),
)


def read_workbook(source: str, data: bytes) -> list[Worksheet]:
    try:
        scans, counter, sheets = _scan(source, data), CellCounter(source), []
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for index, about in enumerate(book.sheets_metadata):
                sheet = book.get_sheet_by_index(index, load_merged_cells=False)
                rows = nonblank_rows(_cells(sheet, scans[about.name]), counter)
                _fill_merged(scans[about.name], rows, counter)
                is_hidden = about.visible != SheetVisibleEnum.Visible
                sheets.append(Worksheet(rows, about.name, is_hidden))
    except _CORRUPTION_ERRORS as error:
        raise BadFile(
            f"{source} is damaged or cut short, and cannot be read as a workbook ({error}).",
            "open it in a spreadsheet program and save it again, as xlsx, ods or CSV.",
        ) from None
    return sheets


def _scan(source: str, data: bytes) -> dict[str, SheetScan]:
    with ZipFile(io.BytesIO(data)) as zip_file:
        archive = Archive(source, zip_file)
        if "xl/workbook.xml" in archive.parts:
            scan_xlsx(archive)
        elif "content.xml" in archive.parts:
            scan_ods(archive)
        else:
            raise BadFile(
                f"{source} is an archive, but not an xlsx or ods workbook.",
                "unpack it, or save the sheet as xlsx, ods or CSV.",
            )
    return archive.sheets


def _cells(sheet: CalamineSheet, scan: SheetScan) -> Iterator[list[RawCell]]:
    """The sheet's rows, with what the scan found in them."""
    bad_rows = {row for row, _ in scan.bad_cells}
    table = sheet.to_python(skip_empty_area=False)
    table += [[]] * (max(bad_rows, default=-1) + 1 - len(table))
    for row, values in enumerate(table):
        if row not in bad_rows and values.count("") == len(values):
            yield []
            continue
        padded = [*values, *[""] * (scan.columns - len(values))]
        yield [
            scan.bad_cells.get((row, column)) or _convert(value, scan.units.get((row, column), ""))
            for column, value in enumerate(padded)
        ]


def _fill_merged(scan: SheetScan, rows: Sequence[GridRow], counter: CellCounter) -> None:
    """Give each row the value of the cells that are merged down a column through it."""
    indexes = [row.number - 1 for row in rows]
    for (top, column), bottom in scan.merged_down.items():
        first = bisect_left(indexes, top)
        if top in indexes[first : first + 1] and column in rows[first].cells:
            cell = rows[first].cells[column]
            for row in rows[first + 1 : bisect_right(indexes, bottom)]:
                counter.add(1, len(str(cell)))
                row.cells[column] = cell


def _convert(value: object, unit: str) -> RawCell:
    match value:
        case str():
            return value
        case bool():
            return str(value).upper()
        case int() | float():
            return NumberCell(Decimal(f"{value:.15g}"), unit)  # the digits that a sheet keeps
        case _:
            return BadCell(str(value), "The spreadsheet has made a date or a time of it.")
