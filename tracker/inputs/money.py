"""Reading MONEY, whether typed or imported: `12.50`, `5 sp`, `1gp 5sp`, `2 gold and 3 silver`."""

import re
import unicodedata
from decimal import Decimal

from events.errors import Refusal
from projections.coins import Coins
from tracker.inputs import values

_METALS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
_CREDITS = {"credit", "credits", "cr"}
"""What a game that names no unit may call it."""
_THOUSANDS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}(,[0-9]{3})+(?![0-9,])")
_BETWEEN_COINS = re.compile(r"(?<=[^\W\d_])\.?(?:,? and |, ?| ?\+ ?| ?)(?=[0-9])", re.IGNORECASE)


def read(text: str, coins: Coins) -> Decimal:
    """An exact amount in the game's unit. A currency sign is dropped: a campaign has one."""
    signs = "".join(c for c in text if unicodedata.category(c) == "Sc")
    if signs and re.search(rf"[\d.¼-¾⅐-⅞].*[{re.escape(signs)}].*[\d¼-¾⅐-⅞]", text[:80], re.DOTALL):
        raise Refusal(
            f"{values.quoted(text)} has a currency sign inside the number.",
            "use a point for decimals, as in 12.50.",
        )
    bare = "".join(c for c in text if c not in signs)
    bare = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), bare)
    parts = [values.quantity(each, "12.50") for each in _BETWEEN_COINS.split(bare, maxsplit=10)]
    named = [_coin(word, text, coins, is_alone=len(parts) == 1) for _, word in parts]
    if len(set(named)) < len(named):
        raise Refusal(f"{values.quoted(text)} names a coin twice.", "give each coin once.")
    amounts = (values.exact(text, number) for number, _ in parts)
    total = sum(each * coins.worth.get(coin, 1) for each, coin in zip(amounts, named, strict=True))
    return values.exact(text, total)


def _coin(word: str, text: str, coins: Coins, *, is_alone: bool) -> str:
    """The game's name for the coin that a word means; nothing for the unit itself."""
    by_key = {name.casefold(): name for name in coins.worth}
    short = re.sub(r" (pieces?|coins?)$", "", word)
    for key in (word, short, short.removesuffix("s"), f"{short}s", _METALS.get(short)):
        if key in by_key:
            return by_key[key]
    units = {coins.unit.casefold()} if coins.unit else _CREDITS
    if word in units or (is_alone and not word):
        return ""
    fault = f"has {values.quoted(word)}, which is no coin" if word else "ends without a coin"
    hint = f"give a number alone, or with {values.listed(coins.worth, 'or')}."
    raise Refusal(f"{values.quoted(text)} {fault}.", hint)
