"""Reads delimited text: CSV, TSV, and files separated by semicolons or pipes."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from events.errors import BadFile
from tracker.importers.grid import CellCounter, GridRow, nonblank_rows
from tracker.importers.headers import HeaderMatch, Headers
from tracker.importers.spreadsheet.sheets import Worksheet

_DELIMITERS = ",;\t|"


class Layout(NamedTuple):
    """The top rows of a text, as one delimiter splits them, and their best header."""

    delimiter: str
    rows: list[GridRow]
    header: HeaderMatch

    @property
    def regular_rows(self) -> int:
        """How many rows have the commonest width of two or more."""
        return max(Counter(row.width for row in self.rows if row.width > 1).values(), default=0)


def find_layout(source: str, text: str, headers: Headers) -> Layout:
    """The delimiter that gives the header the most known columns, or else the most regular rows."""

    def layout(delimiter: str) -> Layout:
        top = csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter, skipinitialspace=True)
        rows = nonblank_rows(islice(top, 1000), CellCounter(source))
        return Layout(delimiter, rows, headers.find_header(rows))

    layouts = map(layout, _DELIMITERS)
    return max(layouts, key=lambda each: (each.header.option_count, each.regular_rows))


def read_delimited(source: str, text: str, delimiter: str) -> Worksheet:
    unpadded = re.sub(rf'" +(?=[{delimiter}\n]|$)', '"', text)
    rows = nonblank_rows(records(source, unpadded, delimiter), CellCounter(source))
    return Worksheet(rows, delimiter=delimiter)


def records(source: str, text: str, delimiter: str) -> Iterator[list[str]]:
    """Parse strictly: otherwise a stray quotation mark joins the following rows into one cell."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for record in reader:
            yield record
            line = reader.line_num + 1
    except csv.Error:
        raise BadFile(
            f"{source}, line {line}: A quotation mark is out of place, or a cell does not end.",
            'put quotes round the whole cell and double those inside it: "The ""Sting"" dagger".',
        ) from None
