"""CSV and its relatives as a grid."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from events.errors import Refusal
from tracker.commands.catalog import Command
from tracker.importers.spreadsheet import columns
from tracker.importers.spreadsheet.grid import Grid, filled

_DELIMITERS = ",;\t|"


def grid(source: str, text: str, add: Command) -> Grid:
    """The delimiter is the one that brings out the best header, which titles cannot mislead."""

    def merit(delimiter: str) -> int:
        top = csv.reader(_lines(text[:100_000]), delimiter=delimiter, skipinitialspace=True)
        return columns.best_header(filled(source, islice(top, 1000)), add)[0]

    delimiter = max(_DELIMITERS, key=merit)
    return Grid(filled(source, _records(source, text, delimiter)), delimiter=delimiter)


def _lines(text: str) -> io.StringIO:
    return io.StringIO(text.replace("\r\r\n", "\n"), newline=None)


def _records(source: str, text: str, delimiter: str) -> Iterator[list[str]]:
    """Strictly, since a stray quotation mark would otherwise swallow the rows that follow it."""
    unpadded = re.sub(rf'" +(?=[{delimiter}\r\n]|$)', '"', text)
    reader = csv.reader(_lines(unpadded), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for record in reader:
            yield record
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(
            f"{source}, line {line}: A quotation mark is out of place, or a cell does not end.",
            'put quotes round the whole cell and double those inside it: "The ""Sting"" dagger".',
        ) from None
