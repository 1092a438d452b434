"""Converts a column's cells to values for its option."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from events.errors import BadFile, Refusal
from tracker.importers.plan import RawValue
from tracker.importers.tables import currencies, numbers
from tracker.importers.tables.columns import QUANTITY, SUMMED, Basis, KnownColumn, number_type
from tracker.importers.tables.grid import BadCell, NumberCell, RawCell, cell_text
from tracker.inputs import values
from tracker.inputs.value_types import MONEY

_YES = {"yes", "y", "x", "true", "t", "1", "on", "✓", "✔", "☑", "✅", "ja", "wahr", "oui", "vrai"}
_NO = {"no", "n", "false", "f", "0", "off", "☐", "nein", "falsch", "non", "faux"}
_BLANK = re.compile(r"[-–—−?…]*|\.\.\.|n/a|null", re.IGNORECASE)
_NUMERIC_BLANKS = {"none", "na", "nan", "unknown", "tbd"}
_COUNT_UNIT = re.compile(r"[x×]|(pc|piece|day|dose|sheet|vial|flask|bottle)s?\.?", re.IGNORECASE)
_FORMULA_ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)")
_BASIS = re.compile(
    r"(?: | ?[/(])(?:(?P<total>(?:in )?total)|each|ea\.?|apiece|per (?:item|piece|unit))\)?$",
    re.IGNORECASE,
)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(ord("！"), ord("～") + 1)}
_MAX_VALUES = 30
"""In one cell of a repeatable option."""


class Parsed(NamedTuple):
    """A cell's value as `add` takes it, its basis if that is stated, and a price's currency."""

    value: RawValue
    basis: Basis | None = None
    currency: str = ""


def is_blank(text: str) -> bool:
    """Whether a cell's text says only that nothing is given."""
    return bool(_BLANK.fullmatch(text))


def split_basis(text: str) -> tuple[str, Basis | None]:
    """An amount without its closing "each" or "total", and which of them it had."""
    if found := _BASIS.search(text):
        return text[: found.start()], "total" if found["total"] else "each"
    return text, None


def decimal_separators(column: KnownColumn, cells: Iterable[RawCell]) -> set[str]:
    """The decimal separators that a numeric column's text cells unambiguously use."""
    if number_type(column.option) is None:
        return set()
    texts = {cell_text(cell) for cell in cells if isinstance(cell, str)}
    return numbers.decimal_separators(numbers.split_unit(text).number for text in texts)


class CellParser:
    """Parses one column's cells, using the whole column to resolve an ambiguous one.

    `table_separators` are the decimal separators of the whole table, used if the column shows
    none of its own. Failing both, `delimiter` is a clue: it is `None` in a workbook.
    """

    def __init__(
        self,
        column: KnownColumn,
        cells: Sequence[RawCell],
        table_separators: set[str],
        delimiter: str | None,
    ) -> None:
        self.column = column
        self._number_type = number_type(column.option)
        self._separators = decimal_separators(column, cells) or table_separators
        self._delimiter = delimiter
        self._parsed: dict[RawCell | None, Parsed | None] = {}
        """A column repeats itself, so this saves a sixth of a large import's time."""
        answers = {cell_text(cell).lower() for cell in cells} if column.option.flag else set()
        self._has_only_yes = bool(answers & _YES) and not answers & _NO
        if self._number_type == "money":
            currencies.canonical(column.unit)  # refuses an unknown unit in the header
        elif column.unit:
            self._validated(f"1 {column.unit}")  # likewise

    def parse(self, cell: RawCell | None) -> Parsed | None:
        """The cell's value, or `None` if it gives none."""
        if cell not in self._parsed:
            self._parsed[cell] = self._parse(cell)
        return self._parsed[cell]

    def _parse(self, cell: RawCell | None) -> Parsed | None:
        option = self.column.option
        if isinstance(cell, BadCell):
            raise BadFile(cell.error, cell.hint)
        text = "" if cell is None else cell_text(cell)
        if _FORMULA_ERROR.fullmatch(text):
            raise BadFile(f"Its formula fails with {text}.", "mend it, or type the value.")
        if is_blank(text) or self._is_numeric_blank(text):
            text = ""
        if option.flag:
            flag = self._parse_flag(text)
            return None if flag is None else Parsed(flag)
        if not text:
            return None
        if option.many:
            return Parsed(self._parse_many(str(cell)))
        if self._number_type and cell:
            return self._parse_number(cell, text.translate(_FULL_WIDTH))
        return Parsed(self._validated(text))

    def _is_numeric_blank(self, text: str) -> bool:
        """Whether a word such as "none" stands in for a number, and is no value of the option."""
        if not self._number_type or text.lower() not in _NUMERIC_BLANKS:
            return False
        with suppress(Refusal):
            return not self._validated(text)
        return True

    def _validated(self, text: str) -> str:
        """The text unchanged, or a refusal if the option cannot parse it."""
        self.column.option.value_type.read(text)
        return text

    def _parse_flag(self, text: str) -> bool | None:
        """The flag's value, or `None` if the cell is blank or gives the default."""
        default = bool(self.column.option.default)
        if not text:
            if default and self._has_only_yes:
                raise BadFile(
                    "A blank here could mean no, or the default, which is yes.",
                    "write yes or no.",
                    "ambiguous",
                )
            return None
        if text.lower().rstrip("\ufe0f") not in _YES | _NO:
            raise BadFile(f"{values.quoted(text)} is neither yes nor no.", "write yes or no.")
        value = text.lower() not in _NO
        return None if value == default else value

    def _parse_many(self, text: str) -> list[str]:
        parts = [part.strip() for part in re.split(r"[,;/|\n]", text) if part.strip()]
        if len(parts) > _MAX_VALUES:
            raise BadFile(f"It has {len(parts):,} values.", f"give at most {_MAX_VALUES}.", "limit")
        return list(map(self._validated, parts))

    def _parse_number(self, cell: RawCell, text: str) -> Parsed:
        """The number with a decimal point, followed by its unit if the option takes one."""
        option, basis = self.column.option, self.column.basis
        if isinstance(cell, NumberCell) and self._number_type != "integer":
            text = f"{text} {cell.unit}".strip()
        if option.name in SUMMED:
            text, stated = split_basis(text)
            basis = stated or basis
        if len(text) > 80 or not re.search(r"[0-9¼-¾⅐-⅞]", text):
            return Parsed(self._validated(text))
        if self._number_type == "money":
            return self._parse_price(cell, text)._replace(basis=basis)
        number, unit = self._split(cell, text)
        if option.name == QUANTITY and _COUNT_UNIT.fullmatch(unit):
            unit = ""
        text = f"{number} {unit or self.column.unit}".strip()
        is_none_left = option.name == QUANTITY and text == "0"
        return Parsed(text if is_none_left else self._validated(text), basis)

    def _parse_price(self, cell: RawCell, text: str) -> Parsed:
        """A price, in gp if it is in coins. Only coins may be several to a price."""
        gold = Decimal(0)
        for amount in currencies.split_coins(text):
            number, unit = self._split(cell, amount)
            currency = currencies.canonical(unit or self.column.unit)
            if currency not in currencies.GOLD_PER_COIN:
                return Parsed(self._validated(number), currency=currency)
            gold += MONEY.read(number) * currencies.GOLD_PER_COIN[currency]
        return Parsed(self._validated(f"{gold.normalize():f}"), currency="gp")

    def _split(self, cell: RawCell, text: str) -> numbers.Amount:
        """An amount's unit, and its number with a decimal point and no thousands separators."""
        number, unit = numbers.split_unit(text)
        if isinstance(cell, NumberCell):
            return numbers.Amount(number, unit)
        # Nobody pays a thousandth of a coin, but semicolons are a sign of decimal commas.
        is_coin = currencies.BY_SPELLING.get(unit.lower()) in currencies.GOLD_PER_COIN
        in_coins = is_coin and self._number_type == "money" and self._delimiter != ";"
        separators = self._separators or ({"."} if in_coins and "," in number else set())
        number = numbers.normalize(
            number,
            separators,
            integer=self._number_type == "integer",
            prefer_point=self._delimiter == ",",
        )
        return numbers.Amount(number, unit)
