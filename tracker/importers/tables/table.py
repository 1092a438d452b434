"""`ImportTable`: a header and the rows below it, and which of those rows are not objects."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from events.errors import BadFile
from tracker.importers.tables import names
from tracker.importers.tables.cells import is_blank
from tracker.importers.tables.columns import (
    KnownColumn,
    apply_units_row,
    list_headers,
    name_index,
    number_type,
)
from tracker.importers.tables.grid import BadCell, Row, cell_text, column_letters
from tracker.importers.tables.stacks import Role
from tracker.inputs import values

_SKIPPED_STYLES = {
    "struck": "is struck through",
    "gone": "is gone",
    "remark": "is a remark",
    "unlisted": "is in no table or list",
}


class Skip(NamedTuple):
    """Why a row is no object, and its part in the table's totals, if it has one."""

    reason: str
    role: Role | None = None


class ImportTable(NamedTuple):
    """`columns` has the header's known columns, by index. `delimiter` is `None` in a workbook."""

    header: Row
    columns: dict[int, KnownColumn]
    body: Sequence[Row]
    delimiter: str | None = None

    def sort_rows(self) -> tuple["ImportTable", dict[int, Skip]]:
        """The table with the units that its first row gives, and the rows to skip, by index."""
        skips = {index: skip for index, row in enumerate(self.body) if (skip := self._skip(row))}
        if self.body and (columns := apply_units_row(self.columns, self.body[0])):
            skips[0] = Skip("it gives the units of the columns")
            return self._replace(columns=columns), skips
        return self, skips

    def has_column(self, option: str) -> bool:
        return any(column.option.name == option for column in self.columns.values())

    def ignored_columns(self, rows: Sequence[Row]) -> list[str]:
        """The names of the columns that have a header or data, but match no option."""
        with_data = {index for row in rows for index in row.cells if index < self.header.width}
        return [
            cell_text(self.header.cells.get(index, f"column {column_letters(index)}"))
            for index in sorted((self.header.cells.keys() | with_data) - self.columns.keys())
        ]

    def check_unique(self, index: int) -> None:
        """Refuse a column if one before it gives the same option, and that does not repeat."""
        option = self.columns[index].option
        first = next(i for i, column in self.columns.items() if column.option.name == option.name)
        if first != index and not option.many:
            raise BadFile(
                f"It gives the {option.name.replace('_', ' ')}, and so does"
                f" {values.quoted(self.columns[first].header)} in column {column_letters(first)}.",
                f'rename one of them, or choose one with `--column "HEADER={option.name}"`.',
                "ambiguous",
            )

    def check_width(self, row: Row, min_width: int) -> BadFile | None:
        """A refusal if a delimiter may have split a cell, as in an unquoted 1,250."""
        width = self.header.width
        if self.delimiter is None or row.width <= width:
            return None
        texts = {index: str(cell) for index, cell in row.cells.items()}
        splits_number = row.width > min_width and any(
            text[-1].isdigit() and texts.get(index + 1, " ")[0].isdigit()
            for index, text in texts.items()
        )
        if max(row.cells) < width and not splits_number:
            return None
        mend = f'put quotes round a cell that holds a "{self.delimiter}"'
        if self.delimiter == "|":
            mend += r" (in a note, write \|)"
        return BadFile(
            f"It has {row.width} cells, and the header has {width}.", f"{mend}, or add the header."
        )

    def _skip(self, row: Row) -> Skip | None:
        """Why a row is not an object, or `None` if it may be one."""
        name_cell = row.cells.get(name_index(self.columns) or 0, "")
        name = cell_text(name_cell)
        shown = values.quoted(name)
        if row.style and (reason := _SKIPPED_STYLES.get(row.style)):
            return Skip(f"{shown} {reason}")
        if row.width == 1 < self.header.width and re.match(
            "#{2,6} |[-*•] ", cell_text(row.cells[0])
        ):
            return Skip(f"{row.quote()} is Markdown, and no row of the table")
        if row.cells == self.header.cells:
            return Skip("it repeats the header")
        if len(row.cells) == 1 and re.match(r"#( |$)|//", str(*row.cells.values())):
            return Skip(f"{row.quote()} is a comment")
        if is_blank(name) and not isinstance(name_cell, BadCell):
            return self._skip_nameless(row)
        if names.is_total(name):
            return Skip(f"{shown} is a totals row", "total")
        if names.is_coins(name):
            return Skip(f"{shown} is money", "coins")
        return Skip(f"{shown} heads a section", "section") if row.style == "section" else None

    def _skip_nameless(self, row: Row) -> Skip:
        if any(names.mentions_total(cell_text(cell)) for cell in row.cells.values()):
            return Skip(f"{row.quote()} is a totals row", "total")
        read = (self.columns[index].option for index in row.cells.keys() & self.columns)
        may_be_total = all(number_type(option) for option in read)
        return Skip(f"{row.quote()} names no object", "total" if may_be_total else None)


def no_name_column(source: str, header_rows: Sequence[Row]) -> BadFile:
    found = list_headers(cell_text(cell) for row in header_rows for cell in row.cells.values())
    return BadFile(
        f"{source} has no header with a column for the objects' names. Its headers are {found}.",
        'head that column "Name" or "Item", or point to it with `--column "HEADER=name"`.',
    )
