"""Joins the words that make one value although they were typed without quotes."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile

from cli.tokens import Token

_NAME_ARGUMENTS = {"name", "object", "ship", "title", "what"}
_TEXT_ARGUMENTS = {"text", "title"}

_DICE_SIGNS = {*"+-*/x×÷−(["}
_END_OF_TEXT = re.compile(r"--[a-z]|-c$")
_END_OF_VALUE = re.compile(r"-.")


def join_words(tokens: Iterable[Token], arguments: Sequence[str]) -> list[str]:
    """The words for click to parse, given the command's arguments' names."""
    return _join_last_argument([each.word for each in tokens], arguments)


def _join_last_argument(args: list[str], arguments: Sequence[str]) -> list[str]:
    """Let the last argument run over several words, where that can mean only one thing.

    It must come before any option, and be free text, dice or the only argument.
    """
    last = len(arguments) - 1
    if not arguments or len(args) <= len(arguments):
        return args
    if any(word.startswith("-") for word in args[: last + 1]):
        return args
    name = arguments[last]
    end = _END_OF_TEXT if name in _TEXT_ARGUMENTS else _END_OF_VALUE
    words = [*takewhile(lambda word: not end.match(word), args[last:])]
    if words[-1] == "-h" and "--" not in words:  # within a text it is a word; after it, the option
        words.pop()
    if name == "damage":
        joins = all(a[-1:] in _DICE_SIGNS or b[:1] in _DICE_SIGNS for a, b in pairwise(words))
    else:
        joins = name == "text" or (last == 0 and name in _NAME_ARGUMENTS)
    return [*args[:last], " ".join(words), *args[last + len(words) :]] if joins else args
