"""Scans a workbook's XML for what the calamine library mishandles, before calamine loads it.

Calamine allocates every cell between a sheet's corners, so one stray cell far away would exhaust
the memory. It also returns a formula that failed, or was never calculated, as a blank.
"""

import re
from collections.abc import Iterator
from functools import reduce
from posixpath import join, normpath
from typing import TypeAlias
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from events.errors import Refusal
from tracker.importers.spreadsheet.grid import MAX_CELLS, BadCell, column_letters, sheet_too_large

MAX_UNPACKED = 100_000_000

BadCells: TypeAlias = dict[tuple[int, int], BadCell]
"""By row and column, from 0."""

_CELL_ADDRESS = re.compile(r"([A-Z]{1,3})([0-9]+)")


def scan(source: str, archive: ZipFile) -> dict[str, BadCells]:
    """Refuse a workbook that is too large, and return each xlsx sheet's bad cells by its name."""
    if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED:
        raise Refusal(
            f"{source} unpacks to over {MAX_UNPACKED // 10**6} MB, the most that an import reads.",
            "save the sheet of objects alone, as CSV.",
        )
    if "xl/workbook.xml" in archive.namelist():
        return {
            name: _scan_xlsx_sheet(source, archive, part) for name, part in _xlsx_parts(archive)
        }
    if "content.xml" in archive.namelist():
        _check_ods_sizes(source, archive)
        return {}
    raise Refusal(
        f"{source} is an archive, but not an xlsx or ods workbook.",
        "unpack it, or save the sheet as xlsx, ods or CSV.",
    )


def _elements(archive: ZipFile, part: str, *tags: str) -> Iterator[tuple[str, Element]]:
    """Elements by local name, each as it ends. It is cleared afterwards, to save memory."""
    with archive.open(part) as xml:
        for _, element in iterparse(xml):  # noqa: S314 - expat limits entities and fetches nothing
            if (tag := element.tag.rpartition("}")[2]) in tags:
                yield tag, element
                element.clear()


def _attribute(element: Element, name: str, default: str = "") -> str:
    found = (value for key, value in element.items() if key.rpartition("}")[2] == name)
    return next(found, default)


def _check_size(source: str, rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise sheet_too_large(
            source, f": it reaches row {rows:,} and column {column_letters(columns - 1)}"
        )


def _xlsx_parts(archive: ZipFile) -> list[tuple[str, str]]:
    """Each sheet's name, and the part of the archive that holds it."""
    targets = {
        each.get("Id"): normpath(join("/xl", each.get("Target", ""))).lstrip("/")
        for _, each in _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    }
    sheets = _elements(archive, "xl/workbook.xml", "sheet")
    return [(each.get("name", ""), targets[_attribute(each, "id")]) for _, each in sheets]


def _scan_xlsx_sheet(source: str, archive: ZipFile, part: str) -> BadCells:
    """Check a sheet's size, and return its bad cells."""
    bad_cells: BadCells = {}
    row, column, rows, columns = 1, 0, 0, 0
    for tag, element in _elements(archive, part, "c", "row"):
        if tag == "row":
            row, column = int(element.get("r", row)) + 1, 0
            continue
        column += 1
        if found := _CELL_ADDRESS.fullmatch(element.get("r", "").upper()):
            row, column = int(found[2]), reduce(lambda n, c: 26 * n + ord(c) - 64, found[1], 0)
        if len(element):
            rows, columns = max(rows, row), max(columns, column)
            _check_size(source, rows, columns)
            if bad_cell := _formula_error(element):
                bad_cells[row - 1, column - 1] = bad_cell
    return bad_cells


def _formula_error(cell: Element) -> BadCell | None:
    parts = {each.tag.rpartition("}")[2]: each.text for each in cell}
    if cell.get("t") == "e":
        error = parts.get("v") or "#N/A"
        return BadCell(error, f"Its formula fails with {error}.", "mend it, or type the value.")
    if "f" in parts and not parts.get("v") and cell.get("t") not in {"str", "inlineStr"}:
        return BadCell(
            f"={parts['f'] or ''}",
            "Its formula was never worked out.",
            "open the workbook in a spreadsheet program, and save it again.",
        )
    return None


def _check_ods_sizes(source: str, archive: ZipFile) -> None:
    """Check each sheet's size. One element may represent many repeated rows or columns."""
    row = column = rows = columns = 0
    row_has_data = False
    tags = "table", "table-row", "table-cell", "covered-table-cell"
    for tag, element in _elements(archive, "content.xml", *tags):
        if tag == "table":
            row = rows = columns = 0
        elif tag == "table-row":
            row += int(_attribute(element, "number-rows-repeated", "1"))
            rows, column, row_has_data = row if row_has_data else rows, 0, False
            _check_size(source, rows, columns)
        else:
            column += int(_attribute(element, "number-columns-repeated", "1"))
            if len(element) or _attribute(element, "value-type") or _attribute(element, "formula"):
                columns, row_has_data = max(columns, column), True
