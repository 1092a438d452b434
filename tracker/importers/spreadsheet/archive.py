"""A workbook's zip archive, and the limits that are checked before calamine loads it.

Calamine allocates every cell between a sheet's corners, and a copy of a shared text for each cell
that shows it. So a file of a few kilobytes could exhaust the memory.
"""

import io
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from attrs import define, field

from events.errors import BadFile
from tracker.importers.grid import BadCell, CellCounter, column_letters, too_much

MAX_UNPACKED = 40_000_000
MAX_MARKUP = 1_500_000
"""The most XML tags and attributes. A cell takes about seven."""
MAX_SHEETS = 60
MAX_AREA = 2_000_000
"""The most cells, blank or not, from A1 to the furthest cell of each sheet, in all the sheets."""


@define
class SheetScan:
    """What calamine does not tell of a sheet. A cell's key is its row and its column, from 0.

    `units` has the text that a number is shown with. `rows` and `columns` reach its furthest cell.
    `merged_down` has the last row of each cell that is merged down its column, which calamine tells
    only of xlsx.
    """

    bad_cells: dict[tuple[int, int], BadCell] = field(factory=dict)
    units: dict[tuple[int, int], str] = field(factory=dict)
    merged_down: dict[tuple[int, int], int] = field(factory=dict)
    rows: int = 0
    columns: int = 0


class Archive:
    """Reads a workbook's XML, and refuses it as soon as it is past a limit."""

    def __init__(self, source: str, zip_file: ZipFile) -> None:
        self.parts = set(zip_file.namelist())
        self.counter = CellCounter(source)
        self.sheets: dict[str, SheetScan] = {}
        self.source = source
        self._zip_file = zip_file
        self._bytes_read = self._markup = self._area = self._sheet_count = 0
        self._check_unpacked(sum(each.file_size for each in zip_file.infolist()))

    def elements(self, part: str, *tags: str) -> Iterator[tuple[str, Element]]:
        """Elements by local name, each as it ends. It is cleared afterwards, to save memory."""
        xml = self._zip_file.read(part)
        self._bytes_read += len(xml)  # several sheets may name one part
        self._check_unpacked(self._bytes_read)
        self._markup += xml.count(b"<") + xml.count(b"=")
        if self._markup > MAX_MARKUP:
            raise too_much(self.source, f"{MAX_MARKUP:,} XML tags and attributes")
        if b"<!ENTITY" in xml.replace(b"\0", b""):
            raise ValueError("it declares XML entities")
        for _, element in iterparse(io.BytesIO(xml)):  # noqa: S314 - it has no entities
            if (tag := local_name(element.tag)) in tags:
                yield tag, element
                element.clear()

    def add_sheet(self, name: str, sheet: SheetScan) -> None:
        self.sheets[name] = sheet
        self._sheet_count += 1
        self._area += sheet.rows * sheet.columns
        if self._sheet_count > MAX_SHEETS:
            raise too_much(self.source, f"{MAX_SHEETS} sheets")
        if self._area > MAX_AREA:
            raise BadFile(
                f"{self.source} is too large to read: its sheets span over {MAX_AREA:,} cells."
                f" One reaches row {sheet.rows:,} and column {column_letters(sheet.columns - 1)}.",
                "delete any stray cell far from the others, or save the list of objects alone.",
                "limit",
            )

    def _check_unpacked(self, size: int) -> None:
        if size > MAX_UNPACKED:
            raise too_much(self.source, f"{MAX_UNPACKED // 10**6} MB when it is unpacked")


def local_name(name: str) -> str:
    """A tag's or an attribute's name without its namespace."""
    return name.rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    return {local_name(name): value for name, value in element.items()}


def text_length(element: Element) -> int:
    return sum(map(len, element.itertext()))
