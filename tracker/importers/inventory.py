"""Reads the CSV of `export inventory`.

Its cells are taken as `add` would take them, with none of the guesses that a person's own sheet
needs: an object may well be called "Coins", "Total" or "3 Keys".
"""

from collections.abc import Mapping

from events.errors import BadFile, Refusal
from tracker.commands import catalog
from tracker.games.kit import AnyGame
from tracker.importers.plan import (
    MAX_OBJECTS,
    ImportPlan,
    ImportRow,
    RawValue,
    RowRef,
    too_many_objects,
)
from tracker.importers.spreadsheet.delimited import records
from tracker.inputs import inventory, values
from tracker.inputs.options import OptionSpec

_START = ",".join(inventory.BEFORE_STATS) + ","
_END = "," + ",".join(inventory.AFTER_STATS)
_OPTIONS = ("name", "holder", "part_of", "value", "unrated", "hidden", "secret_stats", "appears_as")
_FLAGS = {"yes": True, "true": True, "x": True, "no": False, "false": False}


def is_inventory(text: str) -> bool:
    return text.startswith(_START) and text.partition("\n")[0].rstrip().endswith(_END)


def read_inventory(source: str, text: str, game: AnyGame) -> ImportPlan:
    plan, add = ImportPlan(source, "spreadsheet"), catalog.COMMON["add"]
    options = {name: add.option(name) for name in _OPTIONS} | {"tags": add.option("tag")}
    options |= inventory.stat_columns(game.stats)
    rows = (each for each in enumerate(records(source, text, ","), 1) if any(each[1]))
    _, header = next(rows)
    plan.ignored = [each for each in header if each not in {*options, "quantity", "container"}]
    for number, record in rows:
        ref = RowRef(number, f"Row {number}")
        if any(record[len(header) :]):
            cause = f"It has {len(record)} cells, and the header has {len(header)}."
            plan.add_error(ref, BadFile(cause, 'put quotes round a cell that holds a ",".'))
        else:
            texts = (inventory.unescape_formulas(cell).strip() for cell in record)
            _read_row(plan, ref, dict(zip(header, texts, strict=False)), options)
        if len(plan.rows) + len(plan.errors) + len(plan.skipped) > MAX_OBJECTS:
            raise too_many_objects(source)
    return plan


def _read_row(
    plan: ImportPlan, ref: RowRef, cells: Mapping[str, str], options: Mapping[str, OptionSpec]
) -> None:
    given: dict[str, RawValue] = {}
    quantity = None
    for column, text in cells.items():
        try:
            if text and column == "quantity":
                quantity = values.whole(text)
            elif text and column in options:
                given[options[column].name] = _value(text, options[column])
        except Refusal as refusal:
            plan.add_error(ref, refusal, column)
    if quantity == 0:
        plan.skip(ref, f"the quantity of {values.quoted(cells['name'])} is 0")
    else:
        plan.rows.append(ImportRow(ref, given, quantity, cells.get("container") or None))


def _value(text: str, option: OptionSpec) -> RawValue:
    if not option.flag:
        return inventory.split_list(text) if option.many else text
    if text.lower() not in _FLAGS:
        raise BadFile(f"{values.quoted(text)} is neither yes nor no.", "write yes or no.")
    return _FLAGS[text.lower()]
