"""Turns a spreadsheet's rows into an `ImportPlan`, skipping those that are not objects."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal

from events.errors import Refusal
from tracker.commands.spec import CommandSpec
from tracker.importers.plan import ImportPlan, ImportRow, RawValue, RowRef
from tracker.importers.spreadsheet import cells, columns, currencies
from tracker.importers.spreadsheet.cells import CellParser, cell_text
from tracker.importers.spreadsheet.columns import Column
from tracker.importers.spreadsheet.grid import Grid, Row, column_letters
from tracker.inputs import values

# "Total weight:" and "Totals (12 items)", but not "Total Recall Helmet".
_TOTALS_LABEL = re.compile(
    r"((grand|sub|party)[ -]?)?(totals?|sum|summe|gesamt)"
    r"( (weight|value|cost|price|items|carried|load))?\s*([:(=].*)?",
    re.IGNORECASE,
)
_TOTAL_WORD = re.compile(r"\b(sub)?totals?\b", re.IGNORECASE)


def plan_from_grids(source: str, grids: Sequence[Grid], add: CommandSpec) -> ImportPlan:
    """Choose a sheet, find its header, and read the rows below it as options of `add`."""
    plan = ImportPlan(source, "spreadsheet")
    grid = _choose_sheet(plan, grids, add)
    header_index = columns.find_header(grid.rows, add).row_index
    header, body = grid.rows[header_index], grid.rows[header_index + 1 :]
    for row in grid.rows[:header_index]:
        plan.skip(_ref(row), f"{_quote_first_cell(row)} is above the header")

    matched = columns.match_row(header, add)
    name_index = next(index for index, column in matched.items() if column.option.name == "name")
    skip_reasons = {
        row.number: reason
        for row in body
        if (reason := _skip_reason(row, header, name_index, matched))
    }
    if body and (with_units := columns.apply_units_row(matched, body[0])):
        matched = with_units
        skip_reasons[body[0].number] = "it gives the units of the columns"
    data_rows = [row for row in body if row.number not in skip_reasons]
    plan.ignored = _ignored_columns(header, matched, data_rows)

    parsers = _cell_parsers(plan, header, matched, data_rows, prefer_point=grid.delimiter == ",")
    min_width = min((row.width for row in data_rows), default=0)
    for row in body:
        if row.number in skip_reasons:
            plan.skip(_ref(row), skip_reasons[row.number])
        elif grid.delimiter and _has_extra_cells(row, header.width, min_width):
            refusal = Refusal(
                f"It has {row.width} cells, and the header has {header.width}.",
                f'put quotes round a cell that holds a "{grid.delimiter}", or add the header.',
            )
            plan.add_error(_ref(row), refusal)
        elif (import_row := _parse_row(plan, row, parsers)) is not None:
            _add_row(plan, import_row, add, matched[name_index])
    return plan


def _ref(row: Row) -> RowRef:
    return RowRef(row.number, f"Row {row.number}")


def _quote_first_cell(row: Row) -> str:
    return values.quoted(cell_text(next(iter(row.cells.values()))))


def _choose_sheet(plan: ImportPlan, grids: Sequence[Grid], add: CommandSpec) -> Grid:
    """The first visible sheet whose header has two or more known columns, or failing that, one.

    A lone "Name" ranks lower because a cover sheet often has one.
    """
    scores = [
        0 if grid.hidden else min(columns.find_header(grid.rows, add).column_count, 2)
        for grid in grids
    ]
    if not any(scores):
        first = next((grid.rows[0] for grid in grids if grid.rows), None)
        raise Refusal(
            f"{plan.source} has no header with a column for the objects' names"
            + (f": it begins with {_quote_first_cell(first)}." if first else ": it is empty."),
            'head that column "Name" or "Item", and the others with options of `wreck add --help`.',
        )
    chosen = grids[scores.index(max(scores))]
    for grid in grids:
        if grid.rows and grid is not chosen:
            reason = f"only the sheet {values.quoted(chosen.sheet_name)} was read"
            plan.skipped.append(f"Sheet {values.quoted(grid.sheet_name)}: {reason}")
    return chosen


def _skip_reason(
    row: Row, header: Row, name_index: int, matched: Mapping[int, Column]
) -> str | None:
    """Why a row is not an object, or `None` if it may be one."""
    texts = {index: cell_text(cell) for index, cell in row.cells.items()}
    if row.cells == header.cells:
        return "it repeats the header"
    if len(texts) == 1 and re.match(r"#( |$)|//", next(iter(texts.values()))):
        return f"{_quote_first_cell(row)} is a comment"
    if name_index in texts:
        is_totals = _TOTALS_LABEL.fullmatch(texts[name_index])
        return f"{_quote_first_cell(row)} is a totals row" if is_totals else None
    if any(_TOTAL_WORD.search(text) or _TOTALS_LABEL.fullmatch(text) for text in texts.values()):
        return f"{_quote_first_cell(row)} is a totals row"
    if all(cells.is_placeholder(cell) for index, cell in row.cells.items() if index in matched):
        return f"{_quote_first_cell(row)} names no object"
    return None


def _ignored_columns(header: Row, matched: Mapping[int, Column], rows: Sequence[Row]) -> list[str]:
    """The names of the columns that have a header or data, but match no option."""
    with_data = {index for row in rows for index in row.cells if index < header.width}
    return [
        cell_text(header.cells.get(index, f"column {column_letters(index)}"))
        for index in sorted((header.cells.keys() | with_data) - matched.keys())
    ]


def _has_extra_cells(row: Row, header_width: int, min_width: int) -> bool:
    """Whether a delimiter may have split a cell, as in an unquoted 1,250, and shifted the rest."""
    if max(row.cells) >= header_width:
        return True
    joined = "\t".join(cell_text(row.cells.get(index, "")) for index in range(header_width))
    return row.width > max(header_width, min_width) and bool(re.search(r"[0-9]\t[0-9]", joined))


def _cell_parsers(
    plan: ImportPlan,
    header: Row,
    matched: Mapping[int, Column],
    rows: Sequence[Row],
    *,
    prefer_point: bool,
) -> dict[int, CellParser]:
    """A parser for each matched column, by index. An error in the header is refused at once."""
    column_cells = {
        index: [row.cells[index] for row in rows if index in row.cells] for index in matched
    }
    sheet_separators = set[str]().union(
        *(cells.decimal_separators(matched[index], column_cells[index]) for index in matched)
    )
    parsers: dict[int, CellParser] = {}
    first_indexes: dict[str, int] = {}
    for index, column in matched.items():
        first = first_indexes.setdefault(column.option.name, index)
        if first != index and not column.option.many:
            cause = (
                f"It gives the {column.option.name.replace('_', ' ')}, and so does"
                f" {values.quoted(matched[first].header)} in column {column_letters(first)}."
            )
            hint = "rename or delete one of them."
            plan.add_error(_ref(header), Refusal(cause, hint), column.header)
        try:
            parsers[index] = CellParser(
                column, column_cells[index], sheet_separators, prefer_point=prefer_point
            )
        except Refusal as refusal:
            plan.add_error(_ref(header), refusal, column.header)
    plan.raise_errors()
    for parser in parsers.values():
        for coin in parser.currencies_used & currencies.NON_GOLD_COINS:
            plan.warnings.append(f"The prices are in {coin}, and were kept as they are written.")
    return parsers


def _parse_row(plan: ImportPlan, row: Row, parsers: Mapping[int, CellParser]) -> ImportRow | None:
    """The row's options, or `None` if any cell is bad. Each bad one is an error in the plan."""
    parsed: dict[str, RawValue] = {}
    errors_before = len(plan.errors)
    for index, parser in parsers.items():
        name = parser.column.option.name
        try:
            value = parser.parse(row.cells.get(index))
        except Refusal as refusal:
            plan.add_error(_ref(row), refusal, parser.column.header)
            continue
        if isinstance(value, list) and isinstance(earlier := parsed.get(name), list):
            earlier.extend(value)  # a repeatable option may have several columns
        elif value is not None:
            parsed[name] = value
    return ImportRow(_ref(row), parsed) if len(plan.errors) == errors_before else None


def _add_row(plan: ImportPlan, row: ImportRow, add: CommandSpec, name_column: Column) -> None:
    """Add a parsed row to the plan's rows, its skipped rows or its errors."""
    name = row.options.get("name")
    if name is None and _is_sum_of(row, plan.rows, add):
        plan.skip(row.ref, "it has no name, and totals the rows above it")
    elif name is None:
        hint = 'give each object a name, and call a totals row "Total".'
        plan.add_error(row.ref, Refusal("The name is missing.", hint), name_column.header)
    elif row.options.get("count") == "0":
        plan.skip(row.ref, f"the quantity of {values.quoted(str(name))} is 0")
    else:
        plan.rows.append(row)


def _is_sum_of(row: ImportRow, above: Sequence[ImportRow], add: CommandSpec) -> bool:
    """Whether a row has only numbers, one of which is the sum of two or more in its column."""

    def number(of: ImportRow, name: str) -> Decimal:
        return Decimal(str(add.option(name).read(of.options.get(name, 1))))

    if any(columns.number_type(add.option(name)) is None for name in row.options):
        return False
    for name in row.options.keys() - {"count"}:
        terms = [
            (number(each, name), number(each, "count")) for each in above if name in each.options
        ]
        sums = sum(value for value, _ in terms), sum(value * count for value, count in terms)
        if len(terms) > 1 and any(abs(number(row, name) - total) < 1e-4 for total in sums):
            return True
    return False
