"""Recognizes the currencies of prices, and refuses a mix, since a campaign has only one."""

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
BY_SPELLING = {word: coin for coin, words in _SPELLINGS.items() for word in (coin, *words)}
NON_GOLD_COINS = frozenset({"sp", "cp", "ep", "pp"})
"""Coins of games in which a price without a coin is in gold."""

_MAGNITUDES = {"k", "m", "mn", "b", "bn", "hundred", "thousand", "million", "billion"}


def canonical(unit: str) -> str:
    """A currency's standard spelling. An unknown word is accepted as the setting's own currency."""
    unit = unit.lower().rstrip(".")
    if unit in BY_SPELLING or not unit:
        return BY_SPELLING.get(unit, "")
    if unit.rstrip("s") in _MAGNITUDES or not (unit.isalpha() or len(unit) == 1) or unit in "%+-?":
        raise Refusal(
            f"{quoted(unit)} is not a currency.", "write each price in full, as in 1500 or 1500 gp."
        )
    return unit


def refuse_mixed(currency: str, used: Collection[str]) -> None:
    """Refuse a price whose currency conflicts with those `used` in its column. "" is none."""
    if currency and (others := sorted({*used} - {currency, ""})):
        raise Refusal(
            f"This price is in {currency}, and others are in {listed(others)}.",
            "give every price in one currency: Wreckage does not know your rates.",
        )
    if currency in NON_GOLD_COINS and "" in used:
        raise Refusal(
            f"This price is in {currency}, and others name no coin.",
            "give every price in one currency: Wreckage does not know your rates.",
        )
