"""A game's money: the unit in which amounts are kept, and the coins that can be typed."""

from collections.abc import Mapping
from decimal import Decimal

from attrs import field, frozen

GOLD_PER_COIN = {
    "pp": Decimal(10),
    "gp": Decimal(1),
    "ep": Decimal("0.5"),
    "sp": Decimal("0.1"),
    "cp": Decimal("0.01"),
}
_NINE_PLACES = Decimal("1e-9")


@frozen
class Coins:
    """`worth` has each coin in the `unit`, which is shown after an amount if it has a name.

    The defaults are those of a game that names none. Its sentences then have bare numbers.
    """

    unit: str = ""
    worth: Mapping[str, Decimal] = field(default=GOLD_PER_COIN, hash=False)

    @property
    def smallest(self) -> Decimal:
        return min(self.worth.values())

    def show(self, amount: Decimal | int | None) -> str:
        return format_money(amount, self.unit)


def format_money(amount: Decimal | int | None, unit: str = "") -> str:
    """An amount as it is read aloud: "1,250.5 gp", or "?" if it is unknown."""
    return "?" if amount is None else f"{rounded(Decimal(amount)).normalize():,f} {unit}".rstrip()


def rounded(amount: Decimal) -> Decimal:
    """An amount to the nine places that can be typed.

    Only the value of one piece has more: it is a stack's total over its pieces, to full precision,
    so that all the pieces come to just that total.
    """
    has_more = int(amount.as_tuple().exponent) < int(_NINE_PLACES.as_tuple().exponent)
    return amount.quantize(_NINE_PLACES).normalize() + 0 if has_more else amount
