"""The answer to `roll`, which logs nothing and needs no campaign."""

from tracker.answers.asked import Throw
from tracker.inputs.dice import Dice, generator
from tracker.inputs.dice.distributions import summary


def throw(dice: Dice, seed: str | None) -> Throw:
    rolled = dice.roll(generator(seed, 0))
    (low, high), average = summary(dice)
    return Throw(
        dice=dice.text,
        total=rolled.total,
        faces=rolled.faces,
        min=low,
        max=high,
        mean=None if average is None else float(average),
        text=str(rolled) if dice.count else f"{dice.text} = {rolled.total}",
    )
