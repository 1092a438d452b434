"""A column's cells as values for its option. Each is read in the light of the others."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

from events.errors import Refusal
from tracker.importers.spreadsheet import currencies, numerals
from tracker.importers.spreadsheet.columns import Column, sort_of
from tracker.importers.spreadsheet.grid import BadCell, Cell
from tracker.importers.spreadsheet.numerals import Amount
from tracker.inputs import options, values

_YES = {"yes", "y", "x", "true", "t", "1", "on", "✓", "✔", "☑", "✅", "ja", "wahr", "oui", "vrai"}
_NO = {"no", "n", "false", "f", "0", "off", "☐", "nein", "falsch", "non", "faux"}
_NOTHING = {"-", "--", "–", "—", "n/a", "null"}
_NO_NUMBER = _NOTHING | {"none", "na", "nan"}
_PIECES = {"x", "×", "pc", "pcs", "pcs."}
_FORMULA_ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)")


def text_of(cell: Cell) -> str:
    """A cell on one line."""
    if isinstance(cell, Decimal):
        return f"{cell:f}"
    return " ".join(str(cell).split())


def is_unticked(cell: Cell) -> bool:
    """Whether it is what a checkbox or a formula leaves in a row that nobody has filled in."""
    text = text_of(cell)
    failed = isinstance(cell, BadCell) or _FORMULA_ERROR.fullmatch(text)
    return bool(failed) or text.lower() in _NO | _NOTHING


def proven_marks(column: Column, cells: Iterable[Cell]) -> set[str]:
    if sort_of(column.option) == "other":
        return set()
    typed = (text_of(cell) for cell in cells if isinstance(cell, str))
    return numerals.marks(numerals.split(text).number for text in typed)


class Reader:
    """`marks` are the decimal marks in use in the whole sheet. The column's own come first."""

    def __init__(
        self, column: Column, cells: Sequence[Cell], marks: set[str], *, points: bool
    ) -> None:
        self.column, self._sort = column, sort_of(column.option)
        self._marks, self._points = proven_marks(column, cells) or marks, points
        said = {text_of(cell).lower() for cell in cells}
        self._only_ticks = bool(said & _YES) and not said & _NO
        self.coins: set[str] = set()
        if self._sort == "money":
            if column.unit:
                self.coins.add(currencies.coin(column.unit))
            for text in said - _NO_NUMBER - {"0"}:
                with suppress(Refusal):
                    self.coins.add(self._coin(numerals.split(text)))
        elif column.unit:
            options.kind_of(column.option).read(f"1 {column.unit}")

    def read(self, cell: Cell | None) -> Any:
        """The value as `add` takes it, or `None` if the cell gives none."""
        option = self.column.option
        if isinstance(cell, BadCell):
            raise Refusal(cell.error, cell.hint)
        text = "" if cell is None else text_of(cell)
        if _FORMULA_ERROR.fullmatch(text):
            raise Refusal(f"Its formula fails with {text}.", "mend it, or type the value.")
        blanks = _NOTHING if self._sort == "other" else _NO_NUMBER
        if text.lower() in blanks and not option.argument and not self._is_a_setting(text):
            text = ""
        if option.flag:
            return self._flag(text)
        if not text:
            return None
        if option.many:
            parts = [part.strip() for part in re.split(r"[,;/|\n]", str(cell)) if part.strip()]
            return list(map(self._checked, parts))
        if self._sort != "other":
            text = self._number(text, exact=isinstance(cell, Decimal))
        return text if option.name == "count" and text == "0" else self._checked(text)

    def _is_a_setting(self, word: str) -> bool:
        """Whether a word such as "none" is one that this number's option gives a meaning."""
        with suppress(Refusal):
            return self._sort != "other" and bool(self._checked(word))
        return False

    def _checked(self, text: str) -> str:
        options.kind_of(self.column.option).read(text)
        return text

    def _flag(self, text: str) -> bool | None:
        default = bool(self.column.option.default)
        if not text:
            if default and self._only_ticks:
                raise Refusal(
                    "A blank here could mean no, or the default, which is yes.", "write yes or no."
                )
            return None
        if text.lower().rstrip("\ufe0f") not in _YES | _NO:
            raise Refusal(f"{values.quoted(text)} is neither yes nor no.", "write yes or no.")
        ticked = text.lower() not in _NO
        return None if ticked == default else ticked

    def _number(self, text: str, *, exact: bool) -> str:
        amount = numerals.split(text)
        number, unit = amount
        if not re.search(r"[0-9¼-¾⅐-⅞]", number):
            return text
        if not exact:
            whole = self._sort == "whole"
            number = numerals.plain(number, self._marks, whole=whole, points=self._points)
        if self._sort == "money":
            currencies.check(self._coin(amount), self.coins)
            return number
        if self.column.option.name == "count" and unit.lower() in _PIECES:
            return number
        return f"{number} {unit or self.column.unit}".strip()

    def _coin(self, amount: Amount) -> str:
        return currencies.coin(amount.unit or self.column.unit)
