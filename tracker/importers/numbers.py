"""Normalizes numbers written with any locale's decimal and thousands separators."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from events.errors import BadFile
from tracker.inputs.values import quoted

_AMOUNT = re.compile(
    r"(?P<before>[^0-9.,¼-¾⅐-⅞+−-]*(?:\. )?)(?P<number>[-+−]?[.,]?[0-9¼-¾⅐-⅞](?:.*[0-9¼-¾⅐-⅞])?)"
    r"(?:[.,]-)?(?P<after>[^0-9]*)"
)
_NUMBER = re.compile(
    r"(?P<exponent>[0-9]+(?:[.,][0-9]+)?[eE][-+]?[0-9]{1,2})"
    r"|(?:^[.,])?(?:[0-9]{1,3}(?:[ '’][0-9]{3})+(?![0-9/])|[0-9]+)(?:[.,][0-9]+)*"
)
_PATTERN_BY_SEPARATOR = {
    separator: re.compile(
        rf"([0-9]*|[1-9][0-9]{{0,2}}([{group}][0-9]{{2,3}})*[{group}][0-9]{{3}})"
        rf"([{separator}][0-9]+)?"
    )
    for separator, group in (".,", ",.")
}


def split_unit(text: str) -> tuple[str, str]:
    """The number in a cell, and the unit before or after it. Other text counts as the number."""
    if len(text) > 80 or not (found := _AMOUNT.fullmatch(text.removeprefix("'"))):
        return text, ""
    return found["number"], " ".join(f"{found['before']} {found['after']}".split())


def _readings(found: re.Match[str]) -> dict[str, str]:
    """The normalized number, for each decimal separator that it could be using."""
    number = re.sub("[ '’]", "", found[0])
    return {
        separator: number.replace("," if separator == "." else ".", "").replace(separator, ".")
        for separator, pattern in _PATTERN_BY_SEPARATOR.items()
        if pattern.fullmatch(number)
    }


def decimal_separators(texts: Iterable[str]) -> set[str]:
    """The decimal separators of those numbers that allow only one, as `0,5` and `1.250,00` do."""
    readings = (_readings(each) for text in texts for each in _NUMBER.finditer(text[:80]))
    return {next(iter(found)) for found in readings if len(found) == 1}


class Notation(NamedTuple):
    """The decimal `separators` that a column or its file shows, and the file's `delimiter`."""

    separators: frozenset[str] = frozenset()
    delimiter: str | None = None

    def normalize(self, text: str, *, has_thousandths: bool) -> str:
        """A text whose numbers have a decimal point and no thousands separators."""
        return _NUMBER.sub(lambda found: self._number(found, has_thousandths=has_thousandths), text)

    def _number(self, found: re.Match[str], *, has_thousandths: bool) -> str:
        """Where nothing shows the decimal mark, `1,250` is read only if it cannot be 1.25."""
        if found["exponent"]:
            return f"{Decimal(found[0].replace(',', '.')):f}"
        readings = _readings(found)
        if len(set(readings.values())) < 2:
            return next(iter(readings.values()), found[0])
        if len(self.separators) == 1:
            return readings[next(iter(self.separators))]
        if "." in found[0] and self.delimiter == "," and not self.separators:
            return readings["."]
        if "," in found[0] and self.delimiter != ";" and not has_thousandths:
            return readings["."]
        large, small = sorted(readings.values(), key=len)
        cause = f"{quoted(found[0])} could be {small.rstrip('0').rstrip('.')} or {large}."
        raise BadFile(cause, "write it with no thousands separator.")
