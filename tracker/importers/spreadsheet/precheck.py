"""A look inside a workbook before calamine loads it.

Calamine makes room for every cell between a sheet's corners, so one stray cell far away would
exhaust the memory. It also gives a formula that failed, or was never worked out, as a blank.
"""

import re
from collections.abc import Iterator
from functools import reduce
from posixpath import join, normpath
from typing import TypeAlias
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from events.errors import Refusal
from tracker.importers.spreadsheet.grid import MAX_CELLS, BadCell, letters, too_wide

MAX_UNPACKED = 100_000_000

Marks: TypeAlias = dict[tuple[int, int], BadCell]
"""By row and column, from 0."""

_REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]+)")


def survey(source: str, archive: ZipFile) -> dict[str, Marks]:
    """Refuse a workbook that is too large, and find the spoiled cells of each sheet."""
    if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED:
        raise Refusal(
            f"{source} unpacks to over {MAX_UNPACKED // 10**6} MB, the most that an import reads.",
            "save the sheet of objects alone, as CSV.",
        )
    if "xl/workbook.xml" in archive.namelist():
        return {name: _xlsx_sheet(source, archive, part) for name, part in _xlsx_parts(archive)}
    if "content.xml" in archive.namelist():
        _ods_sheets(source, archive)
        return {}
    raise Refusal(
        f"{source} is an archive, but not an xlsx or ods workbook.",
        "unpack it, or save the sheet as xlsx, ods or CSV.",
    )


def _elements(archive: ZipFile, part: str, *tags: str) -> Iterator[tuple[str, Element]]:
    """Elements by local name, each as it ends. It is emptied afterwards, to keep memory flat."""
    with archive.open(part) as xml:
        for _, element in iterparse(xml):  # noqa: S314 - expat limits entities and fetches nothing
            if (tag := element.tag.rpartition("}")[2]) in tags:
                yield tag, element
                element.clear()


def _attribute(element: Element, name: str, default: str = "") -> str:
    found = (value for key, value in element.items() if key.rpartition("}")[2] == name)
    return next(found, default)


def _check_extent(source: str, rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise too_wide(source, f": it reaches row {rows:,} and column {letters(columns - 1)}")


def _xlsx_parts(archive: ZipFile) -> list[tuple[str, str]]:
    """Each sheet's name, and the part of the archive that holds it."""
    targets = {
        each.get("Id"): normpath(join("/xl", each.get("Target", ""))).lstrip("/")
        for _, each in _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    }
    sheets = _elements(archive, "xl/workbook.xml", "sheet")
    return [(each.get("name", ""), targets[_attribute(each, "id")]) for _, each in sheets]


def _xlsx_sheet(source: str, archive: ZipFile, part: str) -> Marks:
    marks: Marks = {}
    row, column, rows, columns = 1, 0, 0, 0
    for tag, element in _elements(archive, part, "c", "row"):
        if tag == "row":
            row, column = int(element.get("r", row)) + 1, 0
            continue
        column += 1
        if found := _REFERENCE.fullmatch(element.get("r", "").upper()):
            row, column = int(found[2]), reduce(lambda n, c: 26 * n + ord(c) - 64, found[1], 0)
        if len(element):
            rows, columns = max(rows, row), max(columns, column)
            _check_extent(source, rows, columns)
            if spoiled := _spoiled(element):
                marks[row - 1, column - 1] = spoiled
    return marks


def _spoiled(cell: Element) -> BadCell | None:
    parts = {each.tag.rpartition("}")[2]: each.text for each in cell}
    if cell.get("t") == "e":
        shown = parts.get("v") or "#N/A"
        return BadCell(shown, f"Its formula fails with {shown}.", "mend it, or type the value.")
    if "f" in parts and not parts.get("v") and cell.get("t") not in {"str", "inlineStr"}:
        return BadCell(
            f"={parts['f'] or ''}",
            "Its formula was never worked out.",
            "open the workbook in a spreadsheet program, and save it again.",
        )
    return None


def _ods_sheets(source: str, archive: ZipFile) -> None:
    """One element may stand for many rows or columns, so they are counted as they pass."""
    row = column = rows = columns = 0
    used = False
    tags = "table", "table-row", "table-cell", "covered-table-cell"
    for tag, element in _elements(archive, "content.xml", *tags):
        if tag == "table":
            row = rows = columns = 0
        elif tag == "table-row":
            row += int(_attribute(element, "number-rows-repeated", "1"))
            rows, column, used = row if used else rows, 0, False
            _check_extent(source, rows, columns)
        else:
            column += int(_attribute(element, "number-columns-repeated", "1"))
            if len(element) or _attribute(element, "value-type") or _attribute(element, "formula"):
                columns, used = max(columns, column), True
