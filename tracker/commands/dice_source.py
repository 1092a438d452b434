"""Where a command's rolls come from."""

from collections.abc import Callable
from typing import TypeAlias

from attrs import define, field

from events.model import Roll
from tracker.inputs.dice import Dice, generator

Roller: TypeAlias = Callable[[Dice], Roll]


@define
class DiceSource:
    """It uses the `earlier` rolls of a proposal first, and keeps each new one in `rolled`.

    If it `rolls_nothing`, as in a player's preview, dice come to their least, which is never shown.
    """

    seed: str | None = None
    rolls_nothing: bool = False
    earlier: list[Roll] = field(factory=list)
    rolled: list[Roll] = field(factory=list)

    def roller(self, entry: int) -> Roller:
        """With a seed, what it rolls depends only on that and on the entry's number."""
        random = generator(self.seed, entry)

        def roll(dice: Dice) -> Roll:
            if earlier := next((e for e in self.earlier if e.dice == dice.unlabelled), None):
                self.earlier.remove(earlier)
                return earlier
            if self.rolls_nothing:
                return dice.with_total(dice.bounds()[0])
            self.rolled.append(dice.roll(random))
            return self.rolled[-1]

        return roll
