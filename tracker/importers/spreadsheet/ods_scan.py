"""Scans an ods workbook for its size, its merged cells, and the units of its numbers."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from tracker.importers.spreadsheet.archive import (
    Archive,
    SheetScan,
    attributes,
    local_name,
    text_length,
)
from tracker.importers.spreadsheet.number_formats import unit_shown

_NUMBER_TYPES = {"float", "currency", "percentage"}


class _CellRun(NamedTuple):
    """Equal cells side by side, which one element stands for. `length` is that of each's text."""

    columns: range
    length: int
    shown: str
    """The text of a number, or "" for any other value."""
    rows_spanned: int
    """How many rows it is merged down, or 1 if it is also merged across."""


def scan_ods(archive: Archive) -> None:
    """Add each sheet to the archive's `sheets`."""
    sheet, row = SheetScan(), 0
    for tag, element in archive.elements("content.xml", "table", "table-row"):
        given = attributes(element)
        if tag == "table":
            archive.add_sheet(given.get("name", ""), sheet)
            sheet, row = SheetScan(), 0
            continue
        rows = range(row, row := row + _count(given, "number-rows-repeated"))
        for run in _runs(element):
            sheet.rows, sheet.columns = rows.stop, max(sheet.columns, run.columns.stop)
            count = len(rows) * len(run.columns)
            archive.counter.add(count, count * run.length)
            if run.rows_spanned > 1:
                sheet.merged_down[rows.start, run.columns.start] = rows.start + run.rows_spanned - 1
            if unit := unit_shown(run.shown):
                sheet.units |= {(each, column): unit for each in rows for column in run.columns}


def _runs(row: Element) -> Iterator[_CellRun]:
    """A row's cells that are not blank."""
    column = 0
    for cell in row:
        given = attributes(cell)
        columns = range(column, column := column + _count(given, "number-columns-repeated"))
        if len(cell) or given.keys() & {"value-type", "formula", "value", "string-value"}:
            spaces = sum(_count(attributes(each), "c") for each in cell.iterfind(".//{*}s"))
            length = text_length(cell) + spaces + len(given.get("string-value", ""))
            lines = (each for each in cell if local_name(each.tag) == "p")
            is_number = given.get("value-type") in _NUMBER_TYPES
            shown = "".join(text for each in lines for text in each.itertext()) if is_number else ""
            is_wide = _count(given, "number-columns-spanned") > 1
            rows_spanned = 1 if is_wide else _count(given, "number-rows-spanned")
            yield _CellRun(columns, length + len(given.get("formula", "")), shown, rows_spanned)


def _count(given: dict[str, str], name: str) -> int:
    if not 0 <= (count := int(given.get(name, 1))) < 2**31:
        raise ValueError(f"its {name} is out of range")
    return count
