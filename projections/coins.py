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
    """An amount as it is, unless it has more than the nine places that can be typed.

    The value of one piece may: it is a stack's total over its pieces, to full precision. All the
    pieces then come to just that total, and fewer of them to the nearest hundredth.
    """
    if int(amount.as_tuple().exponent) >= -9:
        return amount
    is_even = abs(round(amount, 9) - amount) < Decimal("1e-15")
    return round(amount, 9 if is_even else 2).normalize() + 0
