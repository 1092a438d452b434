"""Numbers as spreadsheets write them, in any country, turned into plain ones."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from events.errors import Refusal
from tracker.inputs.values import quoted

_AMOUNT = re.compile(
    r"(?P<before>[^0-9.,¼-¾⅐-⅞+−-]*(?:\. )?)(?P<number>[-+−]?[.,]?[0-9¼-¾⅐-⅞](?:.*[0-9¼-¾⅐-⅞])?)"
    r"(?:[.,]-)?(?P<after>[^0-9]*)"
)
_SPACED = re.compile(r"[0-9]{1,3}([ '’][0-9]{3})+([.,][0-9]+)?")
_EXPONENT = re.compile(r"[0-9]+([.,][0-9]+)?[eE][-+]?[0-9]{1,2}")
_NOTATIONS = {
    mark: re.compile(
        rf"[-+−]?([0-9]*|[1-9][0-9]{{0,2}}([{group}][0-9]{{2,3}})*[{group}][0-9]{{3}})"
        rf"([{mark}][0-9]+)?"
    )
    for mark, group in (".,", ",.")
}


class Amount(NamedTuple):
    number: str
    unit: str


def split(text: str) -> Amount:
    """The number in a cell, and the unit before or after it. Other text is all `number`."""
    if len(text) > 80 or not (found := _AMOUNT.fullmatch(text.removeprefix("'"))):
        return Amount(text, "")
    number = found["number"]
    if _SPACED.fullmatch(number):
        number = re.sub("[ '’]", "", number)
    elif _EXPONENT.fullmatch(number):
        number = f"{Decimal(number.replace(',', '.')):f}"
    return Amount(number, " ".join(f"{found['before']} {found['after']}".split()))


def _readings(number: str) -> dict[str, str]:
    """What a number comes to under each decimal mark that it could be using."""
    return {
        mark: number.replace("," if mark == "." else ".", "").replace(mark, ".")
        for mark, notation in _NOTATIONS.items()
        if notation.fullmatch(number)
    }


def marks(numbers: Iterable[str]) -> set[str]:
    """The decimal marks that these numbers prove to be in use, as `0,5` and `1.250,00` do."""
    return {next(iter(found)) for found in map(_readings, numbers) if len(found) == 1}


def plain(number: str, proven: set[str], *, whole: bool, points: bool) -> str:
    """A number with a decimal point and no separators, given the marks `proven` around it.

    With nothing to go by, `1.250` is read with a decimal point only where `points` is the custom,
    and `1,250` only as a `whole` number, which 1.25 is not.
    """
    readings = _readings(number)
    if len(set(readings.values())) < 2:
        return next(iter(readings.values()), number)
    if len(proven) == 1:
        return readings[next(iter(proven))]
    if points and not proven and "." in number:
        return readings["."]
    small, large = sorted(readings.values(), key=len, reverse=True)
    if whole and "," in number and not small.endswith("000"):
        return large
    small = small.rstrip("0").rstrip(".")
    raise Refusal(
        f"{quoted(number)} could be {small} or {large}.",
        "write it with no thousands separator, and with other than three decimals.",
    )
