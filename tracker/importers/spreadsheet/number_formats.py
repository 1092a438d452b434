"""Finds the unit that a workbook shows beside a number, as the format `0.0 "kg"` does."""

import operator
import re
from collections.abc import Callable
from typing import NamedTuple

from tracker.importers.tables.grid import BadCell
from tracker.importers.tables.numbers import split_unit
from tracker.inputs.values import quoted

BUILT_IN = {"9": "0%", "10": "0.00%"}
"""The format codes that an xlsx file uses by number, and that show more than the number."""

_MAX_CODE = 255
_TOKEN = re.compile(
    r"""
      "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | \[\$(?P<currency>[^]-]*)[^]]*\]
    | \[(?P<test><=|>=|<>|[<>=])(?P<bound>-?[0-9]+\.?[0-9]*)\]
    | \[[^]]*\] | [_*]. | @                        # a color, padding, or the place of a text
    | (?P<digits>General|[.,]?[0#?](?:[0#?.,/]|E[-+]|/[0-9]+)*)
    | (?P<end>;) | (?P<plain>.)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_TESTS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_PUNCTUATION = " \xa0()+-–.,:'"
_MAGNITUDES = {"k", "m"}


class _FormatSection(NamedTuple):
    """A part of a format code. `unit` is `None` if it shows more than a number and a unit."""

    condition: tuple[str, float] | None
    unit: str | None

    def applies_to(self, number: float) -> bool:
        return not self.condition or _TESTS[self.condition[0]](number, self.condition[1])


class NumberFormat:
    """An xlsx format code."""

    def __init__(self, code: str) -> None:
        self._code = code
        sections: list[list[re.Match[str]]] = [[]]
        for token in _TOKEN.finditer(code[:_MAX_CODE]):
            if token["end"]:
                sections.append([])
            else:
                sections[-1].append(token)
        self._sections = [_section(tokens) for tokens in sections[:3]]

    def unit(self, value: str) -> str | BadCell:
        """The unit that is shown with a number, or a bad cell if that is in doubt."""
        number = float(value)
        unit = next((each.unit for each in self._sections if each.applies_to(number)), "")
        if unit is not None:
            return unit
        return BadCell(
            value,
            f"It holds {number:g}, which its format {quoted(self._code)} shows as something else.",
            "type the value with its unit, or give the cell a plain number format.",
        )


def unit_shown(text: str) -> str:
    """The unit in a number as an ods file shows it."""
    unit = split_unit(" ".join(text.split())).unit.strip(_PUNCTUATION)
    return "" if unit.lower() == "k" else unit


def _section(tokens: list[re.Match[str]]) -> _FormatSection:
    condition = next(
        ((each["test"], float(each["bound"])) for each in tokens if each["test"]), None
    )
    pieces = [""]  # the text before, between and after the runs of digits
    for token in tokens:
        if token["digits"]:
            pieces.append("")
        pieces[-1] += (
            token["quoted"] or token["escaped"] or token["currency"] or token["plain"] or ""
        )
    texts = [each.strip(_PUNCTUATION) for each in pieces]
    unit = " ".join(filter(None, texts))
    is_scaled = any((each["digits"] or "").endswith(",") for each in tokens)
    if len(texts) == 1 or (is_scaled and unit.lower() in _MAGNITUDES):
        return _FormatSection(condition, "")
    return _FormatSection(condition, None if any(texts[1:-1]) or (is_scaled and unit) else unit)
