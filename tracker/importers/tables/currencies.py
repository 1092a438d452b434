"""Recognizes the currencies of prices. Coins are kept in gp, and no other rate is known."""

import re
from decimal import Decimal

from events.errors import BadFile
from tracker.importers.tables.numbers import split_unit
from tracker.inputs.values import quoted

_SPELLINGS = {
    "gp": ("g", "gold", "gold piece", "gold pieces", "gps"),
    "sp": ("silver", "silver piece", "silver pieces"),
    "cp": ("copper", "copper piece", "copper pieces"),
    "ep": ("electrum", "electrum piece", "electrum pieces"),
    "pp": ("platinum", "platinum piece", "platinum pieces"),
    "credits": ("cr", "credit", "creds"),
    "coins": ("coin",),
    "$": ("usd", "us$", "dollar", "dollars"),
    "€": ("eur", "euro", "euros"),
    "£": ("gbp",),
    "¥": ("jpy", "yen"),
    "₽": (),
}
BY_SPELLING = {word: coin for coin, words in _SPELLINGS.items() for word in (coin, *words)}
GOLD_PER_COIN = {
    "pp": Decimal(10),
    "gp": Decimal(1),
    "ep": Decimal("0.5"),
    "sp": Decimal("0.1"),
    "cp": Decimal("0.01"),
}

_MAGNITUDES = {"k", "m", "mn", "b", "bn", "hundred", "thousand", "million", "billion"}
_BETWEEN_AMOUNTS = re.compile(r"(?<=[a-z])\.?(?:,? and |, ?| ?\+ ?| ?)(?=[0-9])", re.IGNORECASE)


def canonical(unit: str) -> str:
    """A currency's standard spelling. An unknown word is accepted as the setting's own currency."""
    unit = unit.lower().rstrip(".")
    if unit in BY_SPELLING or not unit:
        return BY_SPELLING.get(unit, "")
    if unit.rstrip("s") in _MAGNITUDES or not (unit.isalpha() or len(unit) == 1) or unit in "%+-?":
        raise BadFile(
            f"{quoted(unit)} is not a currency.", "write each price in full, as in 1500 or 1500 gp."
        )
    return unit


def split_coins(price: str) -> list[str]:
    """The amounts of a price such as "2 gp 5 sp". Any other text is one amount."""
    amounts = _BETWEEN_AMOUNTS.split(price)
    units = (split_unit(each).unit.lower().rstrip(".") for each in amounts)
    are_coins = all(BY_SPELLING.get(unit) in GOLD_PER_COIN for unit in units)
    return amounts if are_coins and len(amounts) <= len(GOLD_PER_COIN) else [price]
