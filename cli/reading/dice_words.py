"""Tells the words of a dice expression from those of a name. The library checks the dice."""

import re
from collections.abc import Sequence

_DICE_WORD = re.compile(r"[-+*/x×÷−–—()\[\]\s\d.dkhl%]+", re.IGNORECASE)
_NUMBER = re.compile(r"[\d%]")
_OPERATORS = "+-*/xX×÷−–—"
_NEEDS_NEXT_WORD = {*_OPERATORS, *"(["}
_NEEDS_PREVIOUS_WORD = {*_OPERATORS, *")[]"}


def looks_like_dice(text: str) -> bool:
    return bool(_DICE_WORD.fullmatch(text) and _NUMBER.search(text))


def dice_start(words: Sequence[str]) -> int:
    """Where the expression that ends the words begins: their number, if they end in none."""
    start = len(words) - 1
    while (
        start > 0
        and _DICE_WORD.fullmatch(before := words[start - 1])
        and (before[-1] in _NEEDS_NEXT_WORD or words[start][:1] in _NEEDS_PREVIOUS_WORD)
    ):
        start -= 1
    return start if looks_like_dice(" ".join(words[start:])) else len(words)
