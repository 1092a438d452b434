"""Chooses a spreadsheet's sheet, finds its header, and reads the rows below that."""

from collections.abc import Sequence
from typing import NamedTuple

from events.errors import BadFile
from tracker.games.kit import AnyGame
from tracker.importers.plan import ImportOptions, ImportPlan
from tracker.importers.tables.columns import HEADER_ROWS, HeaderMatcher
from tracker.importers.tables.grid import Row
from tracker.importers.tables.rows import TableReader
from tracker.importers.tables.table import ImportTable, no_name_column
from tracker.inputs.values import quoted

_FENCE = "```"


class Worksheet(NamedTuple):
    """One sheet's non-blank rows. `delimiter` is `None` in a workbook."""

    rows: Sequence[Row]
    name: str = ""
    hidden: bool = False
    delimiter: str | None = None


def read_sheets(
    source: str, sheets: Sequence[Worksheet], game: AnyGame, options: ImportOptions
) -> ImportPlan:
    plan = ImportPlan(source, "spreadsheet")
    reader = TableReader(plan, game, keep_names=not options.stacks)
    headers = HeaderMatcher(game, options.columns)
    sheet, index = _choose_sheet(source, sheets, headers)
    above, header, below = sheet.rows[:index], sheet.rows[index], sheet.rows[index + 1 :]
    headers.check_chosen(source, [header])
    for other in sheets:
        if other.rows and other is not sheet:
            reason = f"only the sheet {quoted(sheet.name)} was read"
            plan.skipped.append(f"Sheet {quoted(other.name)}: {reason}")
    for row in above:
        plan.skip(reader.ref(row), f"{row.quote()} is above the header")
    # Text that was copied from a chat may be inside a code fence.
    end = next((n for n, row in enumerate(below) if row.cells == {0: _FENCE}), len(below))
    reader.read(ImportTable(header, headers.match_row(header), below[:end], sheet.delimiter))
    for row in below[end + 1 :]:
        plan.skip(reader.ref(row), f"{row.quote()} is below the table")
    reader.finish()
    return plan


def _choose_sheet(
    source: str, sheets: Sequence[Worksheet], headers: HeaderMatcher
) -> tuple[Worksheet, int]:
    """The first visible sheet whose header has two or more known columns, or failing that, one.

    A lone "Name" ranks lower because a cover sheet often has one. The number is the header's index.
    """
    visible = [sheet for sheet in sheets if sheet.rows and not sheet.hidden]
    if not visible:
        raise BadFile(f"{source} has no header: it is empty.", "check that it was saved in full.")
    matches = [(sheet, headers.find_header(sheet.rows)) for sheet in visible]
    sheet, match = max(matches, key=lambda each: min(each[1].option_count, 2))
    if not match.option_count:
        widest = max(sheet.rows[:HEADER_ROWS], key=lambda row: len(row.cells))
        headers.check_chosen(source, [widest])
        raise no_name_column(source, [widest])
    return sheet, match.row_index
