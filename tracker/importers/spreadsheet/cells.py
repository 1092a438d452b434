"""Converts a column's cells to values for its option."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal

from events.errors import Refusal
from tracker.importers.plan import RawValue
from tracker.importers.spreadsheet import currencies, numbers
from tracker.importers.spreadsheet.columns import Column, number_type
from tracker.importers.spreadsheet.grid import BadCell, Cell
from tracker.importers.spreadsheet.numbers import Amount
from tracker.inputs import values

_YES = {"yes", "y", "x", "true", "t", "1", "on", "✓", "✔", "☑", "✅", "ja", "wahr", "oui", "vrai"}
_NO = {"no", "n", "false", "f", "0", "off", "☐", "nein", "falsch", "non", "faux"}
_BLANKS = {"-", "--", "–", "—", "n/a", "null"}
_NUMERIC_BLANKS = _BLANKS | {"none", "na", "nan"}
_COUNT_UNITS = {"x", "×", "pc", "pcs", "pcs."}
_FORMULA_ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)")


def cell_text(cell: Cell) -> str:
    """A cell's text, on one line."""
    if isinstance(cell, Decimal):
        return f"{cell:f}"
    return " ".join(str(cell).split())


def is_placeholder(cell: Cell) -> bool:
    """Whether a cell is what a checkbox or a formula leaves in a row that nobody has filled in."""
    text = cell_text(cell)
    is_error = isinstance(cell, BadCell) or _FORMULA_ERROR.fullmatch(text)
    return bool(is_error) or text.lower() in _NO | _BLANKS


def decimal_separators(column: Column, cells: Iterable[Cell]) -> set[str]:
    """The decimal separators that a numeric column's text cells unambiguously use."""
    if number_type(column.option) is None:
        return set()
    texts = (cell_text(cell) for cell in cells if isinstance(cell, str))
    return numbers.decimal_separators(numbers.split_unit(text).number for text in texts)


class CellParser:
    """Parses one column's cells, using the whole column to resolve an ambiguous one.

    `sheet_separators` are the decimal separators of the whole sheet, used if the column shows
    none of its own. `prefer_point` is passed to `numbers.normalize`.
    """

    def __init__(
        self,
        column: Column,
        cells: Sequence[Cell],
        sheet_separators: set[str],
        *,
        prefer_point: bool,
    ) -> None:
        self.column = column
        self._number_type = number_type(column.option)
        self._separators = decimal_separators(column, cells) or sheet_separators
        self._prefer_point = prefer_point
        texts = {cell_text(cell).lower() for cell in cells}
        self._has_only_yes = bool(texts & _YES) and not texts & _NO
        self.currencies_used: set[str] = set()
        if self._number_type == "money":
            if column.unit:
                self.currencies_used.add(currencies.canonical(column.unit))
            for text in texts - _NUMERIC_BLANKS - {"0"}:
                with suppress(Refusal):
                    self.currencies_used.add(self._currency(numbers.split_unit(text)))
        elif column.unit:
            self._validated(f"1 {column.unit}")  # refuses an unknown unit in the header

    def parse(self, cell: Cell | None) -> RawValue | None:
        """The value as `add` takes it, or `None` if the cell gives none."""
        option = self.column.option
        if isinstance(cell, BadCell):
            raise Refusal(cell.error, cell.hint)
        text = "" if cell is None else cell_text(cell)
        if _FORMULA_ERROR.fullmatch(text):
            raise Refusal(f"Its formula fails with {text}.", "mend it, or type the value.")
        blanks = _NUMERIC_BLANKS if self._number_type else _BLANKS
        if text.lower() in blanks and not option.argument and not self._accepts_word(text):
            text = ""
        if option.flag:
            return self._parse_flag(text)
        if not text:
            return None
        if option.many:
            parts = [part.strip() for part in re.split(r"[,;/|\n]", str(cell)) if part.strip()]
            return list(map(self._validated, parts))
        if self._number_type:
            text = self._normalize_number(text, is_numeric_cell=isinstance(cell, Decimal))
        return text if option.name == "count" and text == "0" else self._validated(text)

    def _accepts_word(self, word: str) -> bool:
        """Whether the option is numeric and also takes this word, such as "none", as a value."""
        with suppress(Refusal):
            return self._number_type is not None and bool(self._validated(word))
        return False

    def _validated(self, text: str) -> str:
        """The text unchanged, or a refusal if the option cannot parse it."""
        self.column.option.value_type.read(text)
        return text

    def _parse_flag(self, text: str) -> bool | None:
        """The flag's value, or `None` if the cell is blank or gives the default."""
        default = bool(self.column.option.default)
        if not text:
            if default and self._has_only_yes:
                raise Refusal(
                    "A blank here could mean no, or the default, which is yes.", "write yes or no."
                )
            return None
        if text.lower().rstrip("\ufe0f") not in _YES | _NO:
            raise Refusal(f"{values.quoted(text)} is neither yes nor no.", "write yes or no.")
        value = text.lower() not in _NO
        return None if value == default else value

    def _normalize_number(self, text: str, *, is_numeric_cell: bool) -> str:
        """The number with a decimal point, followed by its unit if the option takes one."""
        amount = numbers.split_unit(text)
        number, unit = amount
        if not re.search(r"[0-9¼-¾⅐-⅞]", number):
            return text
        if not is_numeric_cell:
            number = numbers.normalize(
                number,
                self._separators,
                integer=self._number_type == "integer",
                prefer_point=self._prefer_point,
            )
        if self._number_type == "money":
            currencies.refuse_mixed(self._currency(amount), self.currencies_used)
            return number
        if self.column.option.name == "count" and unit.lower() in _COUNT_UNITS:
            return number
        return f"{number} {unit or self.column.unit}".strip()

    def _currency(self, amount: Amount) -> str:
        return currencies.canonical(amount.unit or self.column.unit)
