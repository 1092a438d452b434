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
_SPACE_GROUPED = re.compile(r"[0-9]{1,3}([ '’][0-9]{3})+([.,][0-9]+)?")
_EXPONENT = re.compile(r"[0-9]+([.,][0-9]+)?[eE][-+]?[0-9]{1,2}")
_PATTERN_BY_SEPARATOR = {
    separator: re.compile(
        rf"[-+−]?([0-9]*|[1-9][0-9]{{0,2}}([{group}][0-9]{{2,3}})*[{group}][0-9]{{3}})"
        rf"([{separator}][0-9]+)?"
    )
    for separator, group in (".,", ",.")
}


class Amount(NamedTuple):
    number: str
    unit: str


def split_unit(text: str) -> Amount:
    """The number in a cell, and the unit before or after it. Other text is all `number`."""
    if len(text) > 80 or not (found := _AMOUNT.fullmatch(text.removeprefix("'"))):
        return Amount(text, "")
    number = found["number"]
    if _SPACE_GROUPED.fullmatch(number):
        number = re.sub("[ '’]", "", number)
    elif _EXPONENT.fullmatch(number):
        number = f"{Decimal(number.replace(',', '.')):f}"
    return Amount(number, " ".join(f"{found['before']} {found['after']}".split()))


def interpretations(number: str) -> dict[str, str]:
    """The normalized number, for each decimal separator that it could be using."""
    return {
        separator: number.replace("," if separator == "." else ".", "").replace(separator, ".")
        for separator, pattern in _PATTERN_BY_SEPARATOR.items()
        if pattern.fullmatch(number)
    }


def decimal_separators(numbers: Iterable[str]) -> set[str]:
    """The decimal separators of those numbers that allow only one, as `0,5` and `1.250,00` do."""
    readings = (interpretations(each) for each in numbers if len(each) <= 80)
    return {next(iter(found)) for found in readings if len(found) == 1}


def normalize(number: str, separators: set[str], *, integer: bool, prefer_point: bool) -> str:
    """The number with a decimal point and no thousands separators.

    An ambiguous number uses the decimal separator of the numbers around it, `separators`.
    Failing that, `1.250` is 1.25 if `prefer_point`, and `1,250` is 1250 if it must be an `integer`.
    Otherwise it is refused.
    """
    candidates = interpretations(number)
    if len(set(candidates.values())) < 2:
        return next(iter(candidates.values()), number)
    if len(separators) == 1:
        return candidates[next(iter(separators))]
    if prefer_point and not separators and "." in number:
        return candidates["."]
    small, large = sorted(candidates.values(), key=len, reverse=True)
    if integer and "," in number and not small.endswith("000"):
        return large
    small = small.rstrip("0").rstrip(".")
    raise BadFile(
        f"{quoted(number)} could be {small} or {large}.",
        "write it with no thousands separator, and with other than three decimals.",
        "ambiguous",
    )
