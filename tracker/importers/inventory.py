"""Reads the CSV of `export inventory`.

Its cells are taken as `add` would take them, with none of the guesses that a person's own sheet
needs: an object may well be called "Coins", "Total" or "3 Keys".
"""

import csv
import io
from collections.abc import Iterator, Mapping

from events.errors import Refusal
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
    records = _records(source, text)
    _, header = next(records)
    plan.ignored = [each for each in header if each not in {*options, "quantity", "container"}]
    for ref, record in records:
        if any(record[len(header) :]):
            cause = f"It has {len(record)} cells, and the header has {len(header)}."
            plan.add_error(ref, Refusal(cause, 'put quotes round a cell that holds a ",".'))
        else:
            texts = (inventory.unescape_formulas(cell).strip() for cell in record)
            _read_row(plan, ref, dict(zip(header, texts, strict=False)), options)
        if len(plan.rows) + len(plan.errors) + len(plan.skipped) > MAX_OBJECTS:
            raise too_many_objects(source)
    return plan


def _records(source: str, text: str) -> Iterator[tuple[RowRef, list[str]]]:
    reader = csv.reader(io.StringIO(text), strict=True)
    try:
        for number, record in enumerate(reader, 1):
            if any(record):
                yield RowRef(number, f"Row {number}"), record
    except csv.Error:
        raise Refusal(
            f"{source}, line {reader.line_num}: A quotation mark is out of place.",
            "mend it in a spreadsheet program, or export the inventory again.",
        ) from None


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
        raise Refusal(f"{values.quoted(text)} is neither yes nor no.", "write yes or no.")
    return _FLAGS[text.lower()]
