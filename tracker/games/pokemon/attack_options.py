"""The options of `attack`."""

from decimal import Decimal
from typing import Literal

from attrs import frozen

from tracker.games.pokemon.catalogue import Substance
from tracker.games.pokemon.chart import AttackType, Class
from tracker.games.pokemon.stats import LENGTH
from tracker.inputs.options import option
from tracker.inputs.value_types import LABEL


@frozen(kw_only=True)
class AttackOptions:
    """An object's Evasion is 0, but it still takes an Accuracy Check, and never a critical hit. A
    section is at most the attacker's size. Only Small or larger objects have weak spots, and only
    Massive or Gigantic ones critical spots: no size is kept, so the GM says where a spot is.
    """  # noqa: D205

    type_: AttackType = option("The attack's type.", required=True)
    class_: Class = option("The attack's class.", default="physical", prominent=True)
    ranged: bool = option("It is a ranged attack.", default=False, prominent=True)
    area: bool = option("It is an area attack, not a Called one.", default=False)
    spot: Literal["weak", "critical"] | None = option("The spot that it strikes.")
    section: str | None = option(
        "Hit only this section, under any name you like.", LABEL, prominent=True
    )
    thickness: Decimal | None = option("A new section's thickness; 1 m unless given.", LENGTH)
    substance: Substance | None = option(
        "Make a new section a panel of this, such as a window; not energy."
    )
