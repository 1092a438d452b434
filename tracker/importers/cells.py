"""`Column`, which reads cells as the values of one option of `add`."""

import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from decimal import Decimal
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from attrs import Factory, define

from events.errors import BadFile, Refusal
from tracker.importers import numbers
from tracker.importers.grid import BadCell, NumberCell, RawCell, cell_text
from tracker.inputs import inventory, value_types, values
from tracker.inputs.options import OptionSpec, Value

Basis: TypeAlias = Literal["each", "total"]
"""Whether a number is for one piece or for the whole stack."""
SUMMED = ("weight", "value")
"""The options that a table may give for a whole stack, and add up in a totals row."""

YES = {"yes", "y", "x", "true", "t", "1", "on", "✓", "✔", "☑", "✅", "ja", "wahr", "oui", "vrai"}
_NO = {"no", "n", "false", "f", "0", "off", "☐", "❌", "✗", "nein", "falsch", "non", "faux"}
BLANK = re.compile(r"[-–—−?…]*|\.\.\.|n/a|null|nan", re.IGNORECASE)
CURRENCY = re.compile(r"(us)?[$¢-¥₠-⃀]|coins?|usd|eur|gbp|jpy", re.IGNORECASE)
"""A currency that has no coins. It is the campaign's own, if most of a column is in it."""
_PIECES = re.compile(r"[x×]|(pc|piece|day|dose|sheet|vial|flask|bottle)s?\.?", re.IGNORECASE)
_FORMULA_ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)")
_BASIS = re.compile(
    r"(?: | ?[/(])(?:(?P<total>(?:in )?total)|each|ea\.?|apiece|per (?:item|piece|unit))\)?$",
    re.IGNORECASE,
)
_REMARK = re.compile(r"^(worth |valued at )?(about |~ ?)?| ?([(\[;*]|(/|, | [-–—] | per )(?=\D)).*")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(ord("！"), ord("～") + 1)}
_MAX_VALUES = 30
"""In one cell of a repeatable option."""


class Reading(NamedTuple):
    """A cell's value, its basis if that is stated, and whether the cell says more than these."""

    value: Value
    basis: Basis | None = None
    has_remark: bool = False


@cache
def number_type(option: OptionSpec | None) -> Literal["money", "measure", "integer"] | None:
    """The type of number that an option takes, if any, found by having it parse "1"."""
    if option and option.metavar == value_types.MONEY.metavar:
        return "money"
    with suppress(Refusal):
        if option and isinstance(one := option.read("1"), Decimal | int):
            return "integer" if isinstance(one, int) else "measure"
    return None


@define(eq=False)
class Column:
    """A header and its option, if it has one. `unit` and `basis` are for cells that state none.

    The cells of a column that `is_literal` were written by a program, and are read as `add` would.
    """

    header: str
    option: OptionSpec | None = None
    unit: str = ""
    basis: Basis | None = None
    is_literal: bool = False
    _notation: numbers.Notation = Factory(numbers.Notation)
    _currency: str = ""
    _readings: dict[RawCell, Reading | None] = Factory(dict)
    """A column repeats itself, so this saves a sixth of a large import's time."""

    @property
    def name(self) -> str | None:
        return self.option.name if self.option else None

    def fit(self, cells: Collection[RawCell], notation: numbers.Notation) -> None:
        """Learn from the column's cells how it writes numbers. Failing that, `notation` says."""
        own = numbers.decimal_separators({cell for cell in cells if isinstance(cell, str)})
        self._notation = notation._replace(separators=frozenset(own) or notation.separators)
        if number_type(self.option) == "money":
            units = Counter(numbers.split_unit(_typed(each))[1] or self.unit for each in cells)
            usual = next((unit for unit, _ in units.most_common() if unit), "")
            self._currency = usual.lower() if CURRENCY.fullmatch(usual) else ""

    def read(self, cell: RawCell) -> Reading | None:
        """The cell's value, or `None` if it is blank. Raises `Refusal` if it cannot be read."""
        if cell not in self._readings:
            self._readings[cell] = self._read(cell, self.option) if self.option else None
        return self._readings[cell]

    def _read(self, cell: RawCell, option: OptionSpec) -> Reading | None:
        text = cell_text(cell)
        if isinstance(cell, BadCell):
            raise BadFile(cell.error, "type the value again.")
        if not text or (not self.is_literal and BLANK.fullmatch(text)):
            return None
        if not self.is_literal and _FORMULA_ERROR.fullmatch(text):
            raise BadFile(f"Its formula fails with {text}.", "mend it, or type the value.")
        if option.flag:
            if (word := text.lower().rstrip("\ufe0f")) not in YES | _NO:
                raise BadFile(f"{values.quoted(text)} is neither yes nor no.", "write yes or no.")
            is_told = self.is_literal or (word in YES) != bool(option.default)
            return Reading(word in YES) if is_told else None
        if option.many:
            return Reading(self._several(str(cell), option))
        if number_type(option):
            return self._number(cell, option)
        is_prose = option.value_type is value_types.TEXT
        return Reading(option.value_type.read(str(cell) if is_prose else text))

    def _several(self, text: str, option: OptionSpec) -> Value:
        parts = inventory.split_list(text) if self.is_literal else re.split(r"[,;/|\n]", text)
        if len(parts) > _MAX_VALUES and not self.is_literal:
            raise BadFile(f"It has {len(parts):,} values.", f"give at most {_MAX_VALUES}.")
        return tuple(option.value_type.read(part.strip()) for part in parts if part.strip())

    def _number(self, cell: RawCell, option: OptionSpec) -> Reading:
        """A remark may follow it, as in "5 sp (50 ft.)", and so may "each" or "total"."""
        text, last_basis = _split_basis(_typed(cell).translate(_FULL_WIDTH), option)
        bare = _REMARK.sub("", text)
        if len(bare) > 80 or not re.search(r"[0-9¼-¾⅐-⅞]", bare):
            return Reading(option.value_type.read(text))
        figure, basis = _split_basis(bare, option)
        number, unit = numbers.split_unit(figure)
        if not (self.is_literal or isinstance(cell, NumberCell)):
            is_measure = number_type(option) == "measure"
            number = self._notation.normalize(number, has_thousandths=is_measure)
        unit = self._unit((unit or self.unit).lower(), option)
        value = option.value_type.read(f"{number} {unit}".strip())
        return Reading(value, basis or last_basis or self.basis, has_remark=bare != text)

    def _unit(self, unit: str, option: OptionSpec) -> str:
        """A cell's unit, or nothing if the option has no need of it."""
        if unit == self._currency or (option.name == "qty" and _PIECES.fullmatch(unit)):
            return ""
        if unit and number_type(option) == "money" and (self._currency or CURRENCY.fullmatch(unit)):
            raise BadFile("Most other prices are in another currency.", "give them all in one.")
        return unit


def _split_basis(text: str, option: OptionSpec) -> tuple[str, Basis | None]:
    """A weight or a value without its closing "each" or "total", and which of them it had."""
    if option.name in SUMMED and (found := _BASIS.search(text)):
        return text[: found.start()], "total" if found["total"] else "each"
    return text, None


def _typed(cell: RawCell) -> str:
    """A cell's text, with the unit that a workbook shows beside it."""
    return f"{cell} {cell.unit}".strip() if isinstance(cell, NumberCell) else cell_text(cell)


def fit_columns(cells: dict[Column, list[RawCell]], delimiter: str | None) -> None:
    """Tell the numeric columns of one table how its numbers are written."""
    numeric = {column: own for column, own in cells.items() if number_type(column.option)}
    texts = {cell for own in numeric.values() for cell in own if isinstance(cell, str)}
    notation = numbers.Notation(frozenset(numbers.decimal_separators(texts)), delimiter)
    for column, own in numeric.items():
        column.fit(own, notation)
