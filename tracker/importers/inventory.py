"""Reads the CSV of `export inventory`, in which an object may be called "Total" or "3 Keys"."""

from tracker.importers.cells import Column
from tracker.importers.grid import BadCell, CellCounter, RawCell, nonblank_rows
from tracker.importers.headers import Headers
from tracker.importers.plan import FURTHER_WORDS, Plan, Row
from tracker.importers.spreadsheet.delimited import records
from tracker.inputs import inventory

_START = ",".join(inventory.BEFORE_STATS) + ","
_END = "," + ",".join(inventory.ONLY_TO_READ)
_OPTIONS = {"quantity": "qty", "container": "in", "tags": "tag"}


def is_inventory(text: str) -> bool:
    return text.startswith(_START) and text.partition("\n")[0].rstrip().endswith(_END)


def read_inventory(plan: Plan, headers: Headers, text: str) -> None:
    header, *body = nonblank_rows(records(plan.source, text, ","), CellCounter(plan.source))
    stats, columns = inventory.stat_columns(plan.game.stats), {}
    for index, cell in header.cells.items():
        if (title := str(cell)) not in inventory.ONLY_TO_READ:
            option = stats.get(title) or headers.options.get(_OPTIONS.get(title, title))
            columns[index] = Column(title, option, is_literal=True)
    plan.columns = {column.header: column.name for column in columns.values()}
    for line in body:
        why = f"The row has {line.width} cells, and the header has {header.width}."
        is_shifted = max(line.cells) >= header.width
        cells: list[tuple[Column, RawCell]] = [
            (columns.get(n, FURTHER_WORDS), BadCell(own, why) if n and is_shifted else own)
            for n, cell in line.cells.items()
            if (n in columns or is_shifted) and (own := inventory.unescape_formulas(str(cell)))
        ]
        plan.append(Row(str(line.number), cells, implied=("qty", "in"), is_literal=True))
