"""The coins that a column of prices names. A campaign has one currency, so they must agree."""

from collections.abc import Collection

from events.errors import Refusal
from tracker.inputs.values import listed, quoted

_SPELLINGS = {
    "gp": ("g", "gold", "gold pieces", "gps"),
    "sp": ("silver", "silver pieces"),
    "cp": ("copper", "copper pieces"),
    "ep": ("electrum",),
    "pp": ("platinum",),
    "credits": ("cr", "credit", "creds"),
    "coins": ("coin",),
    "$": ("usd", "us$", "dollar", "dollars"),
    "€": ("eur", "euro", "euros"),
    "£": ("gbp",),
    "¥": ("jpy", "yen"),
    "₽": (),
}
KNOWN = {word: coin for coin, words in _SPELLINGS.items() for word in (coin, *words)}
CHANGE = frozenset({"sp", "cp", "ep", "pp"})
"""Coins of a system whose prices are in gold unless they say otherwise."""

_MAGNITUDES = {"k", "m", "mn", "b", "bn", "hundred", "thousand", "million", "billion"}


def coin(unit: str) -> str:
    """One spelling for each currency. A setting may have its own, so any one word will do."""
    unit = unit.lower().rstrip(".")
    if unit in KNOWN or not unit:
        return KNOWN.get(unit, "")
    if unit.rstrip("s") in _MAGNITUDES or not (unit.isalpha() or len(unit) == 1) or unit in "%+-?":
        raise Refusal(
            f"{quoted(unit)} is not a currency.", "write each price in full, as in 1500 or 1500 gp."
        )
    return unit


def check(own: str, used: Collection[str]) -> None:
    """Refuse a price in `own`, given all that its column uses. A bare number's coin is ""."""
    if own and (others := sorted({*used} - {own, ""})):
        raise Refusal(
            f"This price is in {own}, and others are in {listed(others)}.",
            "give every price in one currency: Wreckage does not know your rates.",
        )
    if own in CHANGE and "" in used:
        raise Refusal(
            f"This price is in {own}, and others name no coin.",
            "give every price in one currency: Wreckage does not know your rates.",
        )
