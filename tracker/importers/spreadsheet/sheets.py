"""A spreadsheet's rows as objects to add."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from events.errors import Refusal
from tracker.commands.catalog import Command
from tracker.importers.plan import ImportPlan, ImportRow, RowRef
from tracker.importers.spreadsheet import cells, columns, currencies
from tracker.importers.spreadsheet.cells import Reader, text_of
from tracker.importers.spreadsheet.columns import Column
from tracker.importers.spreadsheet.grid import Grid, Row, letters
from tracker.inputs import options, values

# "Total weight:" and "Totals (12 items)", but not "Total Recall Helmet".
_TOTALS = re.compile(
    r"((grand|sub|party)[ -]?)?(totals?|sum|summe|gesamt)"
    r"( (weight|value|cost|price|items|carried|load))?\s*([:(=].*)?",
    re.IGNORECASE,
)
_SUBTOTAL = re.compile(r"\b(sub)?totals?\b", re.IGNORECASE)


def read(source: str, grids: Sequence[Grid], add: Command) -> ImportPlan:
    plan = ImportPlan(source, "spreadsheet")
    grid = _choose(plan, grids, add)
    top = columns.best_header(grid.rows, add)[1]
    header, found = grid.rows[top], columns.of_row(grid.rows[top], add)
    for row in grid.rows[:top]:
        plan.skip(_spot(row), f"{_gist(row)} is above the header")
    name = next(index for index, each in found.items() if each.option.name == "name")
    body, reasons = grid.rows[top + 1 :], {}
    for row in body:
        if reason := _not_an_object(row, header, name, found):
            reasons[row.number] = reason
    if body and (with_units := columns.with_units(found, body[0])):
        found, reasons[body[0].number] = with_units, "it gives the units of the columns"
    rows = [row for row in body if row.number not in reasons]
    used = {index for row in rows for index in row.cells if index < header.width}
    for index in sorted((header.cells.keys() | used) - found.keys()):
        plan.ignored.append(text_of(header.cells.get(index, f"column {letters(index)}")))
    readers = _readers(plan, header, found, rows, points=grid.delimiter == ",")
    narrowest = min((row.width for row in rows), default=0)
    for row in body:
        if row.number in reasons:
            plan.skip(_spot(row), reasons[row.number])
        elif grid.delimiter and _overflows(row, header.width, narrowest):
            overflow = Refusal(
                f"It has {row.width} cells, and the header has {header.width}.",
                f'put quotes round a cell that holds a "{grid.delimiter}", or add the header.',
            )
            plan.fault(_spot(row), overflow)
        elif (given := _given(plan, row, readers)) is not None:
            _take(plan, _spot(row), given, add, found[name])
    return plan


def _spot(row: Row) -> RowRef:
    return RowRef(row.number, f"Row {row.number}")


def _gist(row: Row) -> str:
    return values.quoted(text_of(next(iter(row.cells.values()))))


def _choose(plan: ImportPlan, grids: Sequence[Grid], add: Command) -> Grid:
    """The first sheet in view that has a header. A lone "Name", as on a cover, counts for less."""
    merits = [
        0 if each.hidden else min(columns.best_header(each.rows, add)[0], 2) for each in grids
    ]
    if not any(merits):
        first = next((each.rows[0] for each in grids if each.rows), None)
        raise Refusal(
            f"{plan.source} has no header with a column for the objects' names"
            + (f": it begins with {_gist(first)}." if first else ": it is empty."),
            'head that column "Name" or "Item", and the others with options of `wreck add --help`.',
        )
    chosen = grids[merits.index(max(merits))]
    for each in grids:
        if each.rows and each is not chosen:
            only = f"only the sheet {values.quoted(chosen.sheet)} was read"
            plan.skipped.append(f"Sheet {values.quoted(each.sheet)}: {only}")
    return chosen


def _not_an_object(row: Row, header: Row, name: int, found: Mapping[int, Column]) -> str | None:
    texts = {index: text_of(cell) for index, cell in row.cells.items()}
    first = next(iter(texts.values()))
    if row.cells == header.cells:
        return "it repeats the header"
    if len(texts) == 1 and re.match(r"#( |$)|//", first):
        return f"{_gist(row)} is a comment"
    if name in texts:
        return f"{_gist(row)} is a totals row" if _TOTALS.fullmatch(texts[name]) else None
    if any(_SUBTOTAL.search(text) or _TOTALS.fullmatch(text) for text in texts.values()):
        return f"{_gist(row)} is a totals row"
    if all(cells.is_unticked(cell) for index, cell in row.cells.items() if index in found):
        return f"{_gist(row)} names no object"
    return None


def _overflows(row: Row, width: int, narrowest: int) -> bool:
    """Whether a delimiter may have split a cell, as in an unquoted 1,250, and shifted the rest."""
    if max(row.cells) >= width:
        return True
    joined = "\t".join(text_of(row.cells.get(index, "")) for index in range(width))
    return row.width > max(width, narrowest) and bool(re.search(r"[0-9]\t[0-9]", joined))


def _readers(
    plan: ImportPlan, header: Row, found: Mapping[int, Column], rows: Sequence[Row], *, points: bool
) -> dict[int, Reader]:
    under = {index: [row.cells[index] for row in rows if index in row.cells] for index in found}
    marks = set[str]().union(*(cells.proven_marks(found[index], under[index]) for index in found))
    readers, seen = {}, dict[str, int]()
    for index, each in found.items():
        first = seen.setdefault(each.option.name, index)
        if first != index and not each.option.many:
            cause = (
                f"It gives the {each.option.name.replace('_', ' ')}, and so does"
                f" {values.quoted(found[first].header)} in column {letters(first)}."
            )
            plan.fault(_spot(header), Refusal(cause, "rename or delete one of them."), each.header)
        try:
            readers[index] = Reader(each, under[index], marks, points=points)
        except Refusal as refusal:
            plan.fault(_spot(header), refusal, each.header)
    if plan.faults:
        raise plan.refusal()
    for reader in readers.values():
        for coin in reader.coins & currencies.CHANGE:
            plan.warnings.append(f"The prices are in {coin}, and were kept as they are written.")
    return readers


def _given(plan: ImportPlan, row: Row, readers: Mapping[int, Reader]) -> dict[str, Any] | None:
    """A row's options, or `None` if any of its cells is bad."""
    given: dict[str, Any] = {}
    before = len(plan.faults)
    for index, reader in readers.items():
        header, option, _ = reader.column
        try:
            if (value := reader.read(row.cells.get(index))) is not None:
                given[option.name] = given.get(option.name, []) + value if option.many else value
        except Refusal as refusal:
            plan.fault(_spot(row), refusal, header)
    return given if len(plan.faults) == before else None


def _take(
    plan: ImportPlan, spot: RowRef, given: dict[str, Any], add: Command, name: Column
) -> None:
    if "name" not in given and _adds_up(given, plan.lots, add):
        plan.skip(spot, "it has no name, and totals the rows above it")
    elif "name" not in given:
        hint = 'give each object a name, and call a totals row "Total".'
        plan.fault(spot, Refusal("The name is missing.", hint), name.header)
    elif given.get("count") == "0":
        plan.skip(spot, f"the quantity of {values.quoted(given['name'])} is 0")
    else:
        plan.lots.append(ImportRow(spot, given))


def _adds_up(given: Mapping[str, Any], above: Sequence[ImportRow], add: Command) -> bool:
    """Whether a row has only numbers, one of which is the sum of two or more in its column."""

    def number(row: Mapping[str, Any], key: str) -> Any:
        return options.read(add.option(key), row.get(key, 1))

    if any(columns.sort_of(add.option(key)) == "other" for key in given):
        return False
    for key in given.keys() - {"count"}:
        terms = [(number(row, key), number(row, "count")) for _, row in above if key in row]
        sums = sum(each for each, _ in terms), sum(each * count for each, count in terms)
        if terms[1:] and any(abs(number(given, key) - each) < 1e-4 for each in sums):
            return True
    return False
