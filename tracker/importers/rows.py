"""Reads each row's cells into the options of an `add`, and finds the rows that are no objects."""

import re
from decimal import Decimal

from events.errors import BadFile, Refusal, in_field
from projections.names import name_key
from projections.payments import payer_key
from tracker.importers import amounts, eclipse_phase, headings, names, secrets
from tracker.importers.cells import BLANK, Column, Reading
from tracker.importers.grid import MAX_OBJECTS, RawCell, cell_text, too_many_objects
from tracker.importers.headers import GONE, Headers
from tracker.importers.plan import FURTHER_WORDS, SECRETS, CoinRow, Plan, Row, Unread
from tracker.inputs import values
from tracker.inputs.names import check_name

IS_GONE = re.compile(r"(sold|gone|lost|used up|consumed|given away)[.!]?", re.IGNORECASE)
TAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]{0,99})(?!\S)")


def read_rows(plan: Plan, headers: Headers) -> None:
    """Do all that is the same for every format, once its reader has found the rows."""
    headers.check_chosen()
    _correct(plan, headers)
    for row in plan.rows:
        for column, cell in row.cells:
            _read_cell(row, column, secrets.without_asides(row, column, cell))
        _classify(plan, row)
    if len(plan.objects) > MAX_OBJECTS:
        raise too_many_objects(plan.source)
    headings.settle(plan)
    headings.spell_holders(plan)
    amounts.make_per_piece(plan)
    holders = {name_key(row.name): row.text("holder") for row in plan.objects}
    for row in plan.rows:
        if row.role == "object" and not row.is_literal:
            eclipse_phase.complete(plan, row)
        elif row.role == "coins":
            outer = holders.get(name_key(row.text("in") or ""))
            _add_coins(plan, row, _holder_of(row) or outer or plan.options.holder)
    filled = {column.header for row in plan.objects for column, _ in row.cells if not column.option}
    if noted := [header for header in plan.columns if header in filled]:
        plan.notices.append(f"Columns kept in the GM's note: {values.listed(noted, most=40)}.")


def _holder_of(row: Row) -> str | None:
    outer = row.container
    return row.text("holder") or (_holder_of(outer) if isinstance(outer, Row) else None)


@in_field("cell")
def _correct(plan: Plan, headers: Headers) -> None:
    """Put the values of `--cell` in place of the file's."""
    by_id = {row.id: row for row in plan.rows}
    for row_id, name, text in plan.options.cell:
        if (row := by_id.get(row_id)) is None:
            cause = f"{plan.source} has nothing in {plan.noun} {values.quoted(row_id)}."
            raise BadFile(cause, "`import --plan` shows each row's number.", "not-found")
        option = headers.option(name)
        row.cells = [each for each in row.cells if each[0].name != option.name]
        row.cells.append((Column(option.name, option, basis="each", is_literal=True), text))
        if option.name == "in":
            row.container = None


def _read_cell(row: Row, column: Column, cell: RawCell) -> None:
    option, text = column.name, cell_text(cell)
    if option != "name" and not row.is_literal and IS_GONE.fullmatch(text):
        row.options[GONE] = True
    elif option == "gm_note" and not row.is_literal and not BLANK.fullmatch(text):
        row.remark("", text)
    elif option:
        try:
            if reading := column.read(cell):
                _store(row, option, reading)
                if reading.has_remark:
                    row.remark(column.header, text)
        except Refusal as refusal:
            is_word = refusal.error.startswith("Cannot roll") and not re.search("[0-9]", text)
            why = f"{values.quoted(text)} is not a number." if is_word else refusal.error
            row.leave_unread(Unread(column.header, option, text, why))
    elif not BLANK.fullmatch(text):
        row.remark(column.header, text)


def _store(row: Row, option: str, reading: Reading) -> None:
    value, earlier = reading.value, row.options.get(option)
    if isinstance(earlier, tuple) and isinstance(value, tuple):
        value = earlier + value
    elif earlier not in {None, value}:
        raise BadFile(f"The row also gives {earlier} for this.", "give only one.")
    row.options[option] = value
    if reading.basis:
        row.bases[option] = reading.basis


def _classify(plan: Plan, row: Row) -> None:
    """Take a quantity and tags out of the row's name, and skip the row if it is no object."""
    texts = () if row.name else (cell_text(cell) for _, cell in row.cells)
    is_total = names.TOTALS_LABEL.fullmatch(row.name) or any(map(names.TOTAL_WORD.search, texts))
    if is_total and not row.is_literal:
        plan.skip_row(row, "of totals", "total")
    elif row.options.pop(GONE, False):
        plan.skip_row(row, "sold or gone")
    elif row.name and not row.is_literal and _take_apart(plan, row):
        row.role = "coins"
    elif row.role == "section":
        plan.skip_row(row, "heading a section", "section")
    elif not row.name:
        plan.skip_row(row, "with no name that can be read", "total")
    elif row.pieces == 0:
        plan.skip_row(row, "with a quantity of 0")
    elif row.role == "object":
        try:
            check_name(row.name)
        except Refusal:
            plan.skip_row(row, "with only a number for a name")


def _take_apart(plan: Plan, row: Row) -> bool:
    """Read what a name says besides the name. True if the row is coins."""
    if (tags := TAG.findall(row.name)) and (rest := " ".join(TAG.sub("", row.name).split())):
        row.options |= {"name": rest, "tag": (*row.tags, *tags)}
    if names.money(plan, row.name) is None and (counted := names.split_quantity(row.name)):
        if row.options.get("qty", counted.quantity) == counted.quantity:
            row.options |= {"name": counted.name, "qty": counted.quantity}
        elif counted.has_times_sign:
            plan.warn("The quantity is the column's, and not the one in the name", row.name)
    secrets.hide_if_marked(plan, row)
    outer = row.container.options if isinstance(row.container, Row) else {}
    if (amount := _coins_in(plan, row)) and {*row.options, *outer} & {"room", *SECRETS}:
        row.options["value"], row.bases["value"] = amount, "total"  # it is yet to be found
        return False
    return amount is not None


def _coins_in(plan: Plan, row: Row) -> Decimal | None:
    """The amount of a row that is money: "35 sp", "Gold" with a quantity, "Coins" with a value."""
    if (amount := names.money(plan, row.name)) is not None:
        return amount * row.pieces
    coin, value = names.money(plan, f"1 {row.name}"), row.amount("value")
    if not (coin or names.MONEY_WORD.fullmatch(row.name)):
        return None
    if coin and "qty" in row.options and (row.pieces != 1 or value is None):
        return coin * row.pieces if value in {None, coin, coin * row.pieces} else None
    if value is not None:
        return value if row.bases.get("value") == "total" else value * row.pieces
    texts = [cell_text(cell) for column, cell in row.cells if column.name != "name"]
    texts += [f"{cell} {row.name}" for column, cell in row.cells if column is FURTHER_WORDS]
    return next(filter(None, (names.money(plan, text) for text in texts)), Decimal(0))


def _add_coins(plan: Plan, row: Row, holder: str | None) -> None:
    if why := next((each.why for each in row.unread if each.option in {"qty", "value"}), None):
        plan.skip_row(row, f"of money that cannot be read ({why.rstrip('.')})", "coins")
    elif amount := _coins_in(plan, row):
        is_partys = not payer_key(holder) or names.PARTYS.fullmatch(holder or "")
        plan.coins.append(CoinRow(row.id, None if is_partys else holder, amount))
        if isinstance(row.container, Row):
            plan.warn("Coins under an item are money (a price is `Value: 5`)", row.container.name)
    else:
        plan.skip_row(row, "of money with no amount", "coins")
