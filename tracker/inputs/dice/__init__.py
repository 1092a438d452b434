"""Dice: reading their notation, rolling them, and counting their outcomes.

`parser` and `notation` read text into an `expression` of `pools`, which `rolling` rolls.
`distributions` gives the exact odds, and is imported only by those who need them.
"""

from tracker.inputs.dice.expression import Dice
from tracker.inputs.dice.notation import MAX_DICE
from tracker.inputs.dice.parser import parse, read
from tracker.inputs.dice.rolling import generator

__all__ = ["MAX_DICE", "Dice", "generator", "parse", "read"]
