"""Finds a sheet's header row, and matches each header to an option of `add`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache
from typing import Literal, NamedTuple

from events.errors import Refusal
from tracker.commands.spec import CommandSpec
from tracker.importers.spreadsheet import currencies
from tracker.importers.spreadsheet.grid import Row
from tracker.inputs import value_types, values
from tracker.inputs.options import OptionSpec

HEADER_ROWS = 50
"""How many non-blank rows are searched for the header."""

_NOT_COLUMNS = {"after", "dry_run", "expect", "qty", "in", "tag", "paid", "paid_by"}
"""A "Qty" column is `count`, and a sheet's "Tags" or "Paid" may mean anything."""
_SYNONYMS = {
    "name": ("item", "object", "gear", "equipment", "thing", "title"),
    "holder": ("owner", "owned by", "held by", "carried by", "carrier", "bearer", "character"),
    "value": ("cost", "price", "worth"),
    "count": ("qty", "quantity"),
    "weight": ("wt", "mass"),
    "armor": ("armour", "armor range", "armour range"),
    "critical": ("crit", "critical damage"),
    "hp": ("hit points",),
    "dr": ("damage reduction",),
    "dt": ("damage threshold",),
    "rating": ("destruction rating",),
    "tl": ("tech level",),
}
_FILLER = re.compile(r"\b(per (item|unit|piece)|each|ea|apiece|pcs|optional|required)\b")
_BRACKETS = re.compile(r"[(\[](.*?)[)\]]")


class Column(NamedTuple):
    """A column that matches an option. `unit` is the header's, for cells that name none."""

    header: str
    option: OptionSpec
    unit: str = ""


class HeaderMatch(NamedTuple):
    """A header's position among the rows, and how many of its columns match an option."""

    row_index: int
    column_count: int


@cache
def number_type(option: OptionSpec) -> Literal["money", "measure", "integer"] | None:
    """The type of number that an option takes, if any, found by having it parse "1"."""
    if option.value_type is value_types.MONEY:
        return "money"
    with suppress(Refusal):
        if isinstance(one := option.read("1"), Decimal | int):
            return "integer" if isinstance(one, int) else "measure"
    return None


def _accepts_unit(option: OptionSpec, unit: str) -> bool:
    if number_type(option) == "money":
        return unit in currencies.BY_SPELLING
    with suppress(Refusal):
        option.read(f"1 {unit}")
        return number_type(option) == "measure"
    return False


@cache
def _options_by_header(add: CommandSpec) -> dict[str, OptionSpec]:
    """The options by header, without its spaces. An option's name overrides another's synonym."""
    known = [each for each in add.options if each.name not in _NOT_COLUMNS]
    by_word = {word: each for each in known for word in _SYNONYMS.get(each.name, ())}
    by_word |= {word: each for each in known for word in (each.name, *each.aliases)}
    # A "Notes" column is the GM's own, and an entry's note would show it to the players.
    plurals = {f"{word}s": each for word, each in by_word.items() if word != "note"}
    return {re.sub("[ _]", "", word): each for word, each in (plurals | by_word).items()}


def _words(text: str) -> list[str]:
    """A header's words and unit symbols in lower case, without filler such as "each"."""
    spaced = values.slug(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text)).replace("-", " ")
    return re.findall(r"[^\W_]+|[$¢-¥₠-⃀#%\"']", _FILLER.sub(" ", spaced))


def _match_header(header: str, add: CommandSpec) -> Column | None:
    """Match one header. `Weight (lb)`, `weight_lb` and `WeightLb` all give the same column."""
    if len(header) > 80:
        return None
    words = _words(_BRACKETS.sub(" ", header))
    bracketed_words = _words(" ".join(_BRACKETS.findall(header)))
    if words[1:] and words[0] in {"item", "object", "unit", "is"}:
        words = words[1:]
    for end in range(len(words), 0, -1):
        if option := _options_by_header(add).get("".join(words[:end])):
            unit = " ".join([*words[end:], *bracketed_words]).removeprefix("in ")
            column = Column(" ".join(header.split()), option, unit)
            return _check_suffix(column, bracketed=not words[end:])
    return None


def _check_suffix(column: Column, *, bracketed: bool) -> Column | None:
    """Decide what the words after the option's name, so far held in `column.unit`, mean.

    A unit is kept, and a remark is dropped. Anything else, as in "Weight total", is no match.
    """
    _, option, unit = column
    if not unit or _accepts_unit(option, unit):
        return column
    if option.many and unit.isdigit():  # Type 1, Type 2
        return column._replace(unit="")
    if bracketed and "total" not in unit:
        if number_type(option) in {"money", "measure"}:
            return column  # an unknown unit is kept, so that `CellParser` refuses it
        if option.flag or option.choices or option.refers or option.argument:
            return column._replace(unit="")
    return column._replace(unit="") if option.refers and unit == "name" else None


def match_row(row: Row, add: CommandSpec) -> dict[int, Column]:
    """The columns, by index, if this row were the header. Empty unless one of them is the name."""
    headers = {index: cell for index, cell in row.cells.items() if isinstance(cell, str)}
    matched = {index: each for index, text in headers.items() if (each := _match_header(text, add))}
    if any(each.option.name == "name" for each in matched.values()):
        return matched
    for index, text in headers.items():
        if _words(text) in (["description"], ["item", "description"]):
            return matched | {index: Column(text, add.option("name"))}
    return {}


def apply_units_row(matched: dict[int, Column], row: Row) -> dict[int, Column] | None:
    """The columns with their units taken from `row`, or `None` if it is not a row of units."""
    texts = {index: " ".join(_words(str(row.cells[index]))) for index in matched.keys() & row.cells}
    units = {index: unit for index, unit in texts.items() if unit}
    if not units or not all(
        _accepts_unit(matched[index].option, unit) and matched[index].unit in {"", unit}
        for index, unit in units.items()
    ):
        return None
    return matched | {index: matched[index]._replace(unit=unit) for index, unit in units.items()}


def find_header(rows: Sequence[Row], add: CommandSpec) -> HeaderMatch:
    """The first of the top rows that matches the most columns."""
    counts = [len(match_row(row, add)) for row in rows[:HEADER_ROWS]] or [0]
    return HeaderMatch(counts.index(max(counts)), max(counts))
