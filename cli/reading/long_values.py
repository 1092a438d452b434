"""Lets an option's value run to the next option, at the prompt and in scripts."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

import click

from cli.reading.dice_words import looks_like_dice
from cli.reading.tokens import Token

_LONG_VALUES = {
    *("by", "with", "holder", "note", "paid_by", "paid_to", "to", "in"),
    *("part_of", "name", "like", "also", "who", "object"),
}
_NO_ARGUMENT_AFTER_VALUE = {"again", "gain", "party", "settle", "status", "use"}
"""In other commands, a word after a value is an argument if the line can be read that way."""


def join_long_values(
    command: str,
    tokens: Sequence[Token],
    arguments: Sequence[click.Argument],
    options: Mapping[str, click.Option],
) -> list[Token]:
    """The tokens, with the words that follow a name or a note made part of it."""
    tokens = _join_choices(tokens, options)
    words = [each.word for each in tokens if each.role == "argument"]
    if command not in _NO_ARGUMENT_AFTER_VALUE and _fit(words, arguments):
        return [*tokens]
    runs: list[list[Token]] = []
    for token in tokens:
        if token.role == "argument" and runs and _is_long_value(runs[-1][0], options):
            runs[-1].append(token)
        else:
            runs.append([token])
    needs_argument = bool(arguments) and not (arguments[0].metavar or "").startswith("[")
    lacks_argument = needs_argument and all(run[0].role != "argument" for run in runs)
    joined: list[Token] = []
    for run in runs:
        if lacks_argument and run[1:]:  # as in `attack --by Ranger door 12 --note off hand`
            joined += run
            lacks_argument = False
        else:
            joined.append(run[0]._replace(word=" ".join(each.word for each in run)))
    return joined


def _join_choices(tokens: Sequence[Token], options: Mapping[str, click.Option]) -> list[Token]:
    """Turn `--carried two hands` into `--carried two-hands`, if `two` alone is not a choice."""
    joined, rest = [], [*tokens]
    while rest:
        token = rest.pop(0)
        option = options.get(token.flag)
        choices = getattr(option.type, "choices", ()) if option else ()
        prefix = f"{token.flag}=" if token.role == "option" else ""
        if choices and token.word.startswith(prefix):
            by_words = {_plain(each): each for each in choices}
            following = takewhile(lambda each: each.role == "argument", rest)
            words = [token.word.removeprefix(prefix), *(each.word for each in following)]
            for size in range(1, len(words) + 1):
                if choice := by_words.get(_plain(" ".join(words[:size]))):
                    token = token._replace(word=prefix + choice) if size > 1 else token
                    del rest[: size - 1]
                    break
        joined.append(token)
    return joined


def _plain(choice: str) -> str:
    return choice.casefold().replace("-", " ").replace("_", " ")


def _fit(words: Sequence[str], arguments: Sequence[click.Argument]) -> bool:
    """Whether each word can be one argument."""
    pairs = zip(words, arguments, strict=False)
    damages = (word for word, argument in pairs if argument.name == "damage")
    return len(words) <= len(arguments) and all(map(looks_like_dice, damages))


def _is_long_value(token: Token, options: Mapping[str, click.Option]) -> bool:
    option = options.get(token.flag)
    # A word that is only a flag has no value in it yet, and `--by -w` has lost its value.
    return option is not None and option.name in _LONG_VALUES and token.word not in options
