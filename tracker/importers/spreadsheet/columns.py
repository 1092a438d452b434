"""Which option of `add` a column gives, from the header that someone wrote over it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache
from typing import Literal, NamedTuple

from events.errors import Refusal
from tracker.commands.catalog import Command
from tracker.importers.spreadsheet import currencies
from tracker.importers.spreadsheet.grid import Row
from tracker.inputs import options, values
from tracker.inputs.options import Option

HEADER_ROWS = 50
"""How many rows that hold anything are searched for the header."""

_OF_THE_WHOLE_FILE = {"after", "dry_run", "expect"}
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
_PER_OBJECT = re.compile(r"\b(per (item|unit|piece)|each|ea|apiece|pcs|optional|required)\b")
_BRACKETS = re.compile(r"[(\[](.*?)[)\]]")


class Column(NamedTuple):
    """`unit` is what the header says that a bare number is in."""

    header: str
    option: Option
    unit: str = ""


@cache
def sort_of(option: Option) -> Literal["money", "measure", "whole", "other"]:
    """What sort of number an option takes, found by asking it to read one."""
    if options.kind_of(option) is options.MONEY:
        return "money"
    with suppress(Refusal):
        if isinstance(one := options.read(option, "1"), Decimal | int):
            return "whole" if isinstance(one, int) else "measure"
    return "other"


def knows_unit(option: Option, unit: str) -> bool:
    if sort_of(option) == "money":
        return unit in currencies.KNOWN
    with suppress(Refusal):
        options.read(option, f"1 {unit}")
        return sort_of(option) == "measure"
    return False


@cache
def _spellings(add: Command) -> dict[str, Option]:
    """Headers, with the spaces taken out. An option's own name beats another's synonym."""
    known = [each for each in add.options if each.name not in _OF_THE_WHOLE_FILE]
    found = {word: each for each in known for word in _SYNONYMS.get(each.name, ())}
    found |= {word: each for each in known for word in (each.name, *each.aliases)}
    # A "Notes" column is the GM's own, and an entry's note would show it to the players.
    plurals = {f"{word}s": each for word, each in found.items() if word != "note"}
    return {re.sub("[ _]", "", word): each for word, each in (plurals | found).items()}


def _words(text: str) -> list[str]:
    spaced = values.slug(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text)).replace("-", " ")
    return re.findall(r"[^\W_]+|[$¢-¥₠-⃀#%\"']", _PER_OBJECT.sub(" ", spaced))


def column(header: str, add: Command) -> Column | None:
    """`Weight (lb)`, `weight_lb`, `State weight in lbs.` and `WeightLb` are all the same."""
    if len(header) > 80:
        return None
    words, remark = _words(_BRACKETS.sub(" ", header)), _words(" ".join(_BRACKETS.findall(header)))
    if words[1:] and words[0] in {"item", "object", "unit", "is"}:
        words = words[1:]
    for end in range(len(words), 0, -1):
        if option := _spellings(add).get("".join(words[:end])):
            unit = " ".join([*words[end:], *remark]).removeprefix("in ")
            found = Column(" ".join(header.split()), option, unit)
            return _qualified(found, bracketed=not words[end:])
    return None


def _qualified(found: Column, *, bracketed: bool) -> Column | None:
    """What else a header says may be a unit or an aside, or may make it another column."""
    _, option, unit = found
    if not unit or knows_unit(option, unit):
        return found
    if option.many and unit.isdigit():  # Type 1, Type 2
        return found._replace(unit="")
    if bracketed and "total" not in unit:
        if sort_of(option) in {"money", "measure"}:
            return found  # a unit that is not known must be refused, not passed over
        if option.flag or option.choices or option.refers or option.argument:
            return found._replace(unit="")
    return found._replace(unit="") if option.refers and unit == "name" else None


def of_row(row: Row, add: Command) -> dict[int, Column]:
    """The columns that a row would give as the header: none, unless one of them is the name."""
    headers = {index: cell for index, cell in row.cells.items() if isinstance(cell, str)}
    found = {index: each for index, text in headers.items() if (each := column(text, add))}
    if any(each.option.name == "name" for each in found.values()):
        return found
    for index, text in headers.items():
        if _words(text) in (["description"], ["item", "description"]):
            return found | {index: Column(text, add.option("name"))}
    return {}


def with_units(found: dict[int, Column], row: Row) -> dict[int, Column] | None:
    """The columns with the units that the row under the header gives, if it gives nothing else."""
    said = {index: " ".join(_words(str(row.cells[index]))) for index in found.keys() & row.cells}
    units = {index: unit for index, unit in said.items() if unit}
    if not units or not all(
        knows_unit(found[index].option, unit) and found[index].unit in {"", unit}
        for index, unit in units.items()
    ):
        return None
    return found | {index: found[index]._replace(unit=unit) for index, unit in units.items()}


def best_header(rows: Sequence[Row], add: Command) -> tuple[int, int]:
    """The most columns that any of the top rows gives, and the position of the first that does."""
    merits = [len(of_row(row, add)) for row in rows[:HEADER_ROWS]] or [0]
    return max(merits), merits.index(max(merits))
