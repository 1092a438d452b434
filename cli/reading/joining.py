"""Joins the words that make one value although they were typed without quotes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile

import click

from cli.reading.dice_words import dice_start
from cli.reading.tokens import Token

_DICE_ARGUMENTS = {"damage", "dice"}
_DICE_METAVARS = {"DAMAGE", "DICE"}
_NAME_ARGUMENTS = {"name", "object", "ship", "title", "what"}
_TEXT_ARGUMENTS = {"text", "title"}

_SUBTRACTED_TERM = re.compile(r"-([0-9(]|[dD][0-9%])")
_END_OF_TEXT = re.compile(r"--[a-z]|-c$")
_END_OF_VALUE = re.compile(r"-.")


def join_words(
    tokens: Iterable[Token], arguments: Sequence[str], options: Mapping[str, click.Option]
) -> list[str]:
    """The words for click to parse, given the command's arguments' names and options by flag."""
    return _join_last_argument(_join_subtracted_terms(tokens, arguments, options), arguments)


def _join_subtracted_terms(
    tokens: Iterable[Token], arguments: Sequence[str], options: Mapping[str, click.Option]
) -> list[str]:
    """Turn `2d6 -1` into `2d6-1` wherever dice are expected, or click would take -1 for a flag."""
    words: list[str] = []
    position, after_dice = 0, False
    for word, role, flag in tokens:
        if after_dice and role == "option" and _SUBTRACTED_TERM.match(word):
            words[-1] += word
            continue
        words.append(word)
        if role == "argument" and arguments:
            after_dice = arguments[min(position, len(arguments) - 1)] in _DICE_ARGUMENTS
            position += 1
        else:
            has_value = role == "value" or "=" in word
            after_dice = has_value and flag in options and options[flag].metavar in _DICE_METAVARS
    return words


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
        joins = dice_start(words) == 0
    else:
        joins = name == "text" or (last == 0 and name in _NAME_ARGUMENTS)
    return [*args[:last], " ".join(words), *args[last + len(words) :]] if joins else args
