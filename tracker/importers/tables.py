"""Makes the rows of a plan from a table, whether it is a spreadsheet's or a note's."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tracker.answers.imports import ImportQuestion
from tracker.importers import names
from tracker.importers.cells import BLANK, YES, Column, fit_columns
from tracker.importers.grid import BadCell, GridRow, RawCell, cell_text, column_letters, too_much
from tracker.importers.headers import GONE, Headers, accepts_unit, name_index
from tracker.importers.headings import holder_key
from tracker.importers.plan import Plan, Row, all_quoted
from tracker.inputs.words import quote

_MAX_SIDE_BY_SIDE = 20
_MAY_BE_QUANTITY = re.compile(r"#|no\.?|num(ber)?|total", re.IGNORECASE)
_MAY_REPEAT = {GONE, "gm_note"}
_NOT_A_ROW = re.compile(r"#+( |$)|//|[-*•] |```")
_DOUBTFUL_BLANK: RawCell = BadCell("", "A blank could mean no, or the default, which is yes.")


class ImportTable(NamedTuple):
    """`delimiter` is `None` in a workbook. A row's id has its number between the affixes."""

    header: GridRow
    body: Sequence[GridRow]
    delimiter: str | None = None
    headings: tuple[str, ...] = ()
    prefix: str = ""
    suffix: str = ""

    def row_id(self, row: GridRow) -> str:
        return f"{self.prefix}{row.number}{self.suffix}"


def read_table(plan: Plan, headers: Headers, table: ImportTable) -> bool:
    """Add the table's rows to the plan. False if it has neither names nor coins."""
    columns = headers.columns(table.header)
    if name_index(columns) is None:
        return _read_purses(plan, headers, table)
    for each in _side_by_side(plan, table, columns):
        _read_rows(plan, each, _settled_columns(plan, headers, each))
    return True


def ask_for_column(plan: Plan, option: str, headers: Sequence[str], remark: str = "") -> None:
    text = f"Which column is the {option.replace('_', ' ')}: {all_quoted(headers, 'or')}?{remark}"
    _ask(plan, text, [f"{header}={option}" for header in dict.fromkeys(headers)])


def _ask(plan: Plan, text: str, answers: Sequence[str]) -> None:
    hint = f"say so, as in `--column {quote(answers[0][:100])}`."
    question = ImportQuestion(option="column", text=text, hint=hint, choices=answers)
    if question not in plan.questions:
        plan.questions.append(question)


def _side_by_side(
    plan: Plan, table: ImportTable, columns: dict[int, Column]
) -> Iterator[ImportTable]:
    """The table itself or, if its name's header comes again further right, each of its parts."""
    first = name_index(columns) or 0
    repeats = [index for index, each in columns.items() if each.header == columns[first].header]
    if len(repeats) < 2:
        yield table
        return
    if len(repeats) > _MAX_SIDE_BY_SIDE:
        raise too_much(plan.source, f"{_MAX_SIDE_BY_SIDE} tables side by side")
    starts = [index - first + min(columns) for index in repeats]
    for number, (start, end) in enumerate(pairwise([*starts, table.header.width]), 1):
        header, *body = (
            row._replace(cells={n: row.cells[n] for n in range(start, end) if n in row.cells})
            for row in (table.header, *table.body)
        )
        body = [row for row in body if row.cells]
        yield table._replace(header=header, body=body, suffix=f".{number}")


def _settled_columns(plan: Plan, headers: Headers, table: ImportTable) -> dict[int, Column]:
    """The columns by index, with one at most for an option that does not repeat."""
    columns, rivals = headers.columns(table.header), defaultdict[str, list[Column]](list)
    for column in columns.values():
        if column.option and not column.option.many:
            rivals[column.option.name].append(column)
    for name, own in rivals.items():
        chosen = [each for each in own if headers.is_chosen(each)]
        best = chosen or [each for each in own if each.basis != "total"] or own
        if len({each.header for each in best}) > 1 and name not in _MAY_REPEAT:
            ask_for_column(plan, name, [each.header for each in best])
        for each in own:
            if each is not best[0] and name not in _MAY_REPEAT:
                each.option = None
    for index, column in columns.items():
        if column.option or headers.is_chosen(column):
            continue
        keys = [holder_key(str(row.cells[index])) for row in table.body if index in row.cells]
        if "holder" not in rivals and sum(key in plan.known for key in keys) > len(keys) / 2:
            column.option, rivals["holder"] = headers.options["holder"], [column]
        elif "value" not in rivals and names.money(plan, f"1 {column.header}"):
            column.option, column.unit = headers.options["value"], column.header
        elif "qty" not in rivals and _MAY_BE_QUANTITY.fullmatch(column.header):
            answers = [f"{column.header}={each}" for each in ("qty", "value", "gm-note")]
            _ask(plan, f'What does the column "{column.header}" give?', answers)
    return columns


def _read_rows(plan: Plan, table: ImportTable, columns: dict[int, Column]) -> None:
    body, name_at = list(table.body), name_index(columns) or 0
    if body and _take_units(columns, body[0]):
        units = body.pop(0)
        plan.skip("of units", table.row_id(units), units.first)
    for index in {index for row in body for index in row.cells} - columns.keys():
        columns[index] = Column(f"Column {column_letters(index)}")
    cells = {c: [row.cells[n] for row in body if n in row.cells] for n, c in columns.items()}
    fit_columns(cells, table.delimiter)
    plan.columns |= {column.header: column.name for _, column in sorted(columns.items())}
    ignored = {header.casefold() for header, name in plan.options.column if name == "ignore"}
    kept = {n: c for n, c in sorted(columns.items()) if c.header.casefold() not in ignored}
    blanks = {n: _DOUBTFUL_BLANK for n, c in kept.items() if _has_doubtful_blanks(c, cells[c])}
    implied = {"qty", "in"} & {column.name for column in columns.values()}
    narrowest = min(row.width for row in body) if len(body) > 1 else 0
    headings, rows = table.headings, list[Row]()
    plan.tables.append(rows)
    for line in body:
        row_id, own = table.row_id(line), blanks | line.cells
        if line.cells == table.header.cells:
            plan.skip("repeating the header", row_id, line.first)
            continue
        if len(line.cells) == 1 and _NOT_A_ROW.match(str(line.first)):
            plan.skip("outside the table", row_id, line.first)
            continue
        if line.style == "struck":
            plan.skip("struck through", row_id, line.cells.get(name_at, ""))
            continue
        if _has_split_cell(table, line, narrowest):
            why = f"The row has {line.width} cells, and the header has {table.header.width}."
            own = {n: each if n <= name_at else BadCell(str(each), why) for n, each in own.items()}
        own_cells = [(kept[n], own[n]) for n in sorted(own) if n in kept]
        row = Row(row_id, own_cells, headings, implied=implied)
        if _heads_section(plan, line, name_at):
            headings = (*table.headings, cell_text(line.cells.get(name_at, line.first)))
            row.role = "section"
        rows.append(plan.append(row))


def _heads_section(plan: Plan, line: GridRow, name_at: int) -> bool:
    """Whether a row is styled as a heading, or has only a holder or words beside the names."""
    if line.style == "section" or len(line.cells) > 1:
        return line.style == "section"
    text = cell_text(line.first)
    return holder_key(text) in plan.known or (min(line.cells) < name_at and text[0].isalpha())


def _take_units(columns: dict[int, Column], row: GridRow) -> bool:
    """Give the columns the units in `row`, if it has nothing else."""
    texts = ((columns.get(index), str(cell).strip("()[]")) for index, cell in row.cells.items())
    units = {c: unit for c, unit in texts if c and c.option and not BLANK.fullmatch(unit)}
    if not units or not all(c.option and accepts_unit(c.option, u) for c, u in units.items()):
        return False
    for column, unit in units.items():
        column.unit = unit
    return True


def _has_doubtful_blanks(column: Column, cells: Sequence[RawCell]) -> bool:
    is_on_by_default = column.option and column.option.flag and column.option.default
    return bool(is_on_by_default and cells and {str(each).lower() for each in cells} <= YES)


def _has_split_cell(table: ImportTable, row: GridRow, narrowest: int) -> bool:
    """Whether a delimiter may have split a cell, as in an unquoted 1,250, and moved the rest."""
    if table.delimiter is None or row.width <= max(table.header.width, narrowest):
        return False
    texts = {index: str(cell) for index, cell in row.cells.items()}
    return max(row.cells) >= table.header.width or any(
        text[-1].isdigit() and texts.get(index + 1, " ")[0].isdigit()
        for index, text in texts.items()
    )


def _read_purses(plan: Plan, headers: Headers, table: ImportTable) -> bool:
    """Read a table whose headers are coins, such as GP and SP, with a row for each purse."""
    if not (coins := headers.coin_columns(table.header)):
        return False
    cells = {c: [row.cells[n] for row in table.body if n in row.cells] for n, c in coins.items()}
    fit_columns(cells, table.delimiter)
    name, holder = (Column(each, headers.options[each]) for each in ("name", "holder"))
    for line in table.body:
        whose = [(holder, cell) for n, cell in line.cells.items() if n not in coins]
        if names.TOTALS_LABEL.fullmatch(cell_text(line.first)):
            plan.skip("of totals", table.row_id(line), line.first)
            continue
        for n, coin in coins.items():
            if not BLANK.fullmatch(cell_text(line.cells.get(n, "")).strip("0")):
                own = [(name, coin.header), (coin, line.cells[n]), *whose]
                plan.append(Row(table.row_id(line), own, table.headings))
    return True
