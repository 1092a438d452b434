"""What a row's name says besides the name: a quantity, or that the row is coins or a total."""

import re
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from events.errors import Refusal
from projections.coins import GOLD_PER_COIN, Coins
from tracker.importers.numbers import Notation
from tracker.importers.plan import Plan
from tracker.inputs import money as typed_money
from tracker.inputs import values

_COUNT = r"(?P<count>0|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2}|[1-9][0-9]{0,8})"
_REMARK = r"(?P<remark> \([^()]*\))?"
_DIMENSION = r"[0-9]+(?:['\"]| ?(?:ft|feet|m|cm|in)\b)?"
_DIMENSIONS = re.compile(rf"(?<![^ (]){_DIMENSION} [x×] [0-9]+(?![0-9-])")
"""The "10 x 10" of a tarp."""
_WITH_TIMES_SIGN = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<name>.+?),?(?: x ?| X| ?× ?){_COUNT}{_REMARK}",
        rf"(?P<name>.+?) ?\([xX×] ?{_COUNT}\){_REMARK}",
        rf"(?P<name>.+?) ?\({_COUNT} ?[xX×]\){_REMARK}",
        rf"{_COUNT}(?: ?x |X | ?× ?(?![0-9])| ?× )(?P<name>.+)",
    )
]
_BRACKETED = re.compile(rf"(?P<name>.+?) ?\({_COUNT}\){_REMARK}")
_LEADING = re.compile(rf"{_COUNT} (?P<name>(?:\+[0-9]+ |[0-9]+-)?[\"'“‘]?(?P<word>[^\W\d_]+).*)")
_UNITS = {
    *values.POUNDS,
    *values.METRES,
    *values.HOURS,
    *GOLD_PER_COIN,
    *("yard", "yards", "mile", "miles", "sq", "square", "cubic"),
    *("week", "weeks", "month", "months"),
    *("l", "ml", "liter", "liters", "litre", "litres", "pint", "pints", "quart", "quarts"),
    *("gal", "gallon", "gallons", "gauge", "cal", "caliber", "handed", "person", "man", "of"),
}
"""A number before one of these, as in "40 feet of Line", is a measure and not a quantity."""

MONEY_WORD = re.compile(
    r"(party )?(coins?|coinage|money|cash|currency|funds|wealth)", re.IGNORECASE
)
PARTYS = re.compile(
    r"(the )?(party|group)(['’]s)? (stash|loot|funds?|purse|treasur[ey]|gold|money|inventory)",
    re.IGNORECASE,
)
"""Such a holder is the party."""
_FIRST_WORDS = re.compile(r"[^\W\d]+(?: (?!and )[^\W\d]+)*")
_COIN_FIRST = re.compile(r"(\D+?):? ([0-9][0-9.,]*)")
_BRACKETS = re.compile(r" ?\(\D*\)")

# "Total weight:" and "Totals (12 items)", but not "Total Recall Helmet".
TOTALS_LABEL = re.compile(
    r"((grand|sub|party)[ -]?)?(totals?|sum|summe|gesamt)"
    r"( (weight|value|cost|price|items|carried|load))*\s*([:(=].*)?",
    re.IGNORECASE,
)
TOTAL_WORD = re.compile(rf"\b(sub)?totals?\b|^{TOTALS_LABEL.pattern}$", re.IGNORECASE)
"""Makes a totals row of one that has no name, as "Zoë's total" does."""


class Counted(NamedTuple):
    """A name without its quantity. A number with no times sign may also be part of a name."""

    name: str
    quantity: int
    has_times_sign: bool


def split_quantity(text: str) -> Counted | None:
    """The quantity in "Torch x3", "3x Torch", "3 Torches" or "Torch (3)", if there is one."""
    if not re.search("[0-9]", text) or _DIMENSIONS.search(text):
        return None
    for pattern in (*_WITH_TIMES_SIGN, _BRACKETED, _LEADING):
        if found := pattern.fullmatch(text):
            word = found.groupdict().get("word", "")
            if word.lower() in _UNITS and found["name"].startswith(word):
                return None
            name = found["name"] + (found.groupdict().get("remark") or "")
            return Counted(name, int(found["count"].replace(",", "")), pattern in _WITH_TIMES_SIGN)
    return None


@lru_cache(maxsize=1000)
def is_coin(words: str, coins: Coins) -> bool:
    """Whether words name a coin. Asking this first saves a sixth of a long list's time."""
    with suppress(Refusal):
        return bool(words and typed_money.read(f"1 {words}", coins))
    return False


def money(plan: Plan, text: str) -> Decimal | None:
    """The amount of a text that is only coins, as "35 sp" and "Gold: 12" are, and "12" is not."""
    text = _BRACKETS.sub("", text[:81]).replace(" | ", ", ").rstrip(",")
    words = _FIRST_WORDS.search(text)
    if not (words and re.search(r"[0-9]", text) and is_coin(words[0], plan.game.coins)):
        return None
    if found := _COIN_FIRST.fullmatch(text):
        text = f"{found[2]} {found[1]}"
    with suppress(Refusal):
        return typed_money.read(Notation().normalize(text, has_thousandths=False), plan.game.coins)
    return None
