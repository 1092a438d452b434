"""Finds the header of each of a spreadsheet's sheets, and reads the rows below it."""

from collections.abc import Sequence
from typing import NamedTuple

from events.errors import BadFile
from tracker.importers.grid import GridRow, cell_text
from tracker.importers.headers import HEADER_ROWS, Headers
from tracker.importers.headings import heading_name
from tracker.importers.plan import Plan
from tracker.importers.tables import ImportTable, ask_for_column, read_table
from tracker.inputs.values import quoted

_FENCE = "```"


class Worksheet(NamedTuple):
    """One sheet's non-blank rows. `delimiter` is `None` in a workbook."""

    rows: Sequence[GridRow]
    name: str = ""
    hidden: bool = False
    delimiter: str | None = None


def read_sheets(plan: Plan, headers: Headers, sheets: Sequence[Worksheet]) -> None:
    """Read the visible sheets whose header has two or more known columns or, failing that, one.

    A lone "Name" ranks lower because a cover sheet often has one.
    """
    visible = [(s, headers.find_header(s.rows)) for s in sheets if s.rows and not s.hidden]
    if not visible:
        raise BadFile(f"{plan.source} is empty.", "check that it was saved in full.")
    if not (best := min(2, max(match.option_count for _, match in visible))):
        widest = max(visible[0][0].rows[:HEADER_ROWS], key=lambda row: len(row.cells))
        plan.columns = {each.header: each.name for each in headers.columns(widest).values()}
        remark = f" Row {widest.number} is taken for the header, and gives no object."
        ask_for_column(plan, "name", list(map(cell_text, widest.cells.values())), remark)
        return
    chosen = {s.name: match.row_index for s, match in visible if match.option_count >= best}
    plan.sheets = list(map(heading_name, chosen)) if len(chosen) > 1 else ()
    for sheet in sheets:
        if sheet.name in chosen:
            _read_sheet(plan, headers, sheet, chosen[sheet.name])
        elif sheet.rows:
            why = "is hidden" if sheet.hidden else "has no usual header"
            plan.summed_up.append(f"The sheet {quoted(sheet.name)}, which {why}")


def _read_sheet(plan: Plan, headers: Headers, sheet: Worksheet, index: int) -> None:
    above, header, below = sheet.rows[:index], sheet.rows[index], sheet.rows[index + 1 :]
    # Text that was copied from a chat may be inside a code fence.
    end = next((n for n, row in enumerate(below) if row.cells == {0: _FENCE}), len(below))
    table = ImportTable(header, below[:end], sheet.delimiter)
    if plan.sheets:
        table = table._replace(headings=(sheet.name,), prefix=f"{sheet.name}!")
    for row in (*above, *below[end + 1 :]):
        plan.skip("outside the table", table.row_id(row), row.first)
    read_table(plan, headers, table)
