"""Scans an xlsx workbook for its size, number formats, merged cells, and formulas with no value.

Calamine gives no number formats, and returns such a formula as a blank.
"""

import re
from collections.abc import Mapping, Sequence
from functools import reduce
from posixpath import join, normpath

from tracker.importers.grid import BadCell, too_much
from tracker.importers.spreadsheet.archive import (
    Archive,
    SheetScan,
    attributes,
    local_name,
    text_length,
)
from tracker.importers.spreadsheet.number_formats import BUILT_IN, unit_of_format

MAX_FORMATS = 2000

_CELL_ADDRESS = re.compile(r"([A-Z]+)([0-9]+)")


def scan_xlsx(archive: Archive) -> None:
    """Add each sheet to the archive's `sheets`."""
    lengths = []
    if part := _find_part(archive, "xl/sharedStrings.xml"):
        lengths = [text_length(each) for _, each in archive.elements(part, "si")]
    formats = _formats_by_style(archive)
    targets = {
        each.get("Id"): normpath(join("/xl", each.get("Target", ""))).lstrip("/")
        for _, each in archive.elements("xl/_rels/workbook.xml.rels", "Relationship")
    }
    for _, sheet in archive.elements("xl/workbook.xml", "sheet"):
        part = targets[attributes(sheet)["id"]]
        archive.add_sheet(sheet.get("name", ""), _scan_sheet(archive, part, lengths, formats))


def _find_part(archive: Archive, name: str) -> str | None:
    return next((each for each in archive.parts if each.lower() == name.lower()), None)


def _formats_by_style(archive: Archive) -> dict[str, str | None]:
    """The unit of each number format, by the number that a cell gives as its style."""
    if not (part := _find_part(archive, "xl/styles.xml")):
        return {}
    codes, ids = dict(BUILT_IN), []
    for tag, element in archive.elements(part, "numFmts", "cellXfs"):
        if tag == "numFmts":
            codes |= {each.get("numFmtId", ""): each.get("formatCode", "") for each in element}
        else:
            ids = [each.get("numFmtId", "") for each in element]
    if len(codes) > MAX_FORMATS:
        raise too_much(archive.source, f"{MAX_FORMATS:,} number formats")
    formats = {key: unit_of_format(codes[key]) for key in codes.keys() & ids}
    return {str(style): formats[key] for style, key in enumerate(ids) if key in formats}


def _scan_sheet(
    archive: Archive, part: str, lengths: Sequence[int], formats: Mapping[str, str | None]
) -> SheetScan:
    """`lengths` has the length of each shared text."""
    sheet, row, column = SheetScan(), 1, 0
    for tag, element in archive.elements(part, "c", "row", "mergeCell"):
        if tag == "mergeCell":
            first, _, last = element.get("ref", "").partition(":")
            (top, left), (bottom, right) = _position(first), _position(last or first)
            if left == right:
                sheet.merged_down[top - 1, left - 1] = bottom - 1
            continue
        if tag == "row":
            row, column = int(element.get("r", row)) + 1, 0
            continue
        column += 1
        if address := element.get("r"):
            row, column = _position(address)
        if not len(element):
            continue
        sheet.rows, sheet.columns = max(sheet.rows, row), max(sheet.columns, column)
        children = {local_name(each.tag): each.text for each in element}
        kind, value = element.get("t", "n"), children.get("v")
        shared = lengths[int(value)] if kind == "s" and value else 0
        archive.counter.add(1, shared or text_length(element))
        unit = formats.get(element.get("s", "0"), "") if kind == "n" and value else ""
        if bad := _fault(kind, children, has_unit=unit is not None):
            sheet.bad_cells[row - 1, column - 1] = bad
        elif unit:
            sheet.units[row - 1, column - 1] = unit
    return sheet


def _position(address: str) -> tuple[int, int]:
    """The row and the column of an address such as B7, from 1."""
    if len(address) > 12 or not (found := _CELL_ADDRESS.fullmatch(address.upper())):
        raise ValueError("a cell has no valid address")
    return int(found[2]), reduce(lambda n, letter: 26 * n + ord(letter) - 64, found[1], 0)


def _fault(kind: str, children: Mapping[str, str | None], *, has_unit: bool) -> BadCell | None:
    if not has_unit:
        return BadCell(children["v"] or "", "Its number format shows it as something else.")
    if kind == "e":
        error = children.get("v") or "#N/A"
        return BadCell(error, f"Its formula fails with {error}.")
    if "f" in children and not children.get("v") and kind not in {"str", "inlineStr"}:
        return BadCell(f"={children['f'] or ''}", "Its formula was never worked out.")
    return None
