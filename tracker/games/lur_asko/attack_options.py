"""The options of `attack`."""

from attrs import frozen

from events.model import Roll
from tracker.inputs.options import option
from tracker.inputs.value_types import DAMAGE, WHOLE, die, whole


@frozen(kw_only=True)
class AttackOptions:
    """DAMAGE is the normal part of the hit. Objects take no critical hits."""

    energy: Roll | None = option("Energy damage, on top of DAMAGE.", DAMAGE, prominent=True)
    shielded: int = option("The energy that shielding stops.", WHOLE, 0)
    drive: int | None = option(
        "The drive of the normal damage; enough, unless given.", WHOLE, prominent=True
    )
    heat: bool = option("It includes heat damage, which sets off gunpowder.", default=False)
    ranged: bool = option("It is a ranged attack.", default=False, prominent=True)
    bearer_area: int = option("The blast or overeffect that reaches the bearer.", WHOLE, 0)
    hole_roll: Roll = option("The 2d6 for a hole, if you rolled them.", die("2d6"), required=True)
    enlarge: bool = option("Enlarge the barrier's newest passage.", default=False, prominent=True)
    passage: int | None = option("Enlarge the passage with this id.", whole(1), ref=True)
    force: bool = option("Allow a hit on worn gear or a barrier over 15 feet.", default=False)
