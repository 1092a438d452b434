"""Scans an ods workbook for its size, its merged cells, and the units of its numbers."""

from xml.etree.ElementTree import Element

from tracker.importers.numbers import split_unit
from tracker.importers.spreadsheet.archive import Archive, SheetScan, attributes, text_length
from tracker.importers.spreadsheet.number_formats import PUNCTUATION

_NUMBER_TYPES = {"float", "currency", "percentage"}


def scan_ods(archive: Archive) -> None:
    """Add each sheet to the archive's `sheets`."""
    sheet, row = SheetScan(), 0
    for tag, element in archive.elements("content.xml", "table", "table-row"):
        given = attributes(element)
        if tag == "table":
            archive.add_sheet(given.get("name", ""), sheet)
            sheet, row = SheetScan(), 0
            continue
        rows = range(row, row + _count(given, "number-rows-repeated"))
        _scan_row(archive, sheet, element, rows)
        row = rows.stop


def _scan_row(archive: Archive, sheet: SheetScan, element: Element, rows: range) -> None:
    """One element may stand for several equal rows, or for equal cells side by side."""
    column = 0
    for cell in element:
        given = attributes(cell)
        columns = range(column, column + _count(given, "number-columns-repeated"))
        column = columns.stop
        if not (len(cell) or given.keys() & {"value-type", "formula", "value", "string-value"}):
            continue
        sheet.rows, sheet.columns = rows.stop, max(sheet.columns, column)
        spaces = sum(_count(attributes(each), "c") for each in cell.iterfind(".//{*}s"))
        unshown = given.get("string-value", "") + given.get("formula", "")
        count = len(rows) * len(columns)
        archive.counter.add(count, count * (text_length(cell) + spaces + len(unshown)))
        height = _count(given, "number-rows-spanned")
        if height > 1 and _count(given, "number-columns-spanned") <= 1:
            sheet.merged_down[rows.start, columns.start] = rows.start + height - 1
        shown = "".join(text for each in cell.iterfind("{*}p") for text in each.itertext())
        unit = split_unit(" ".join(shown.split()))[1].strip(PUNCTUATION)
        if unit and given.get("value-type") in _NUMBER_TYPES:
            sheet.units |= {(row, each): unit for row in rows for each in columns}


def _count(given: dict[str, str], name: str) -> int:
    if not 0 <= (count := int(given.get(name, 1))) < 2**31:
        raise ValueError(f"its {name} is out of range")
    return count
