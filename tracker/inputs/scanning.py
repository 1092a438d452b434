"""Giving each option on a line its value. The words that are left over make the arguments."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple, cast

from events.errors import BadUsage, Refusal
from tracker.inputs.options import OptionSpec

JSON_FLAG = "--json"
"""It is for the front end, but may stand wherever an option may."""

MAX_WORDS = 60
"""The most words in a value that is not free text."""

_OPTION = re.compile(r"(--[^\W\d][^\s=]*|-(?!d[\d%])[a-z][^\s=]*)(=.*)?", re.DOTALL | re.IGNORECASE)
_LONG_DASH = re.compile(r"^[–—]")
"""What a word processor makes of the two dashes of an option."""


class Scanned(NamedTuple):
    values: dict[str, object]
    runs: list[list[str]]
    """The other words. Each run stands between two options."""
    long_values: dict[str, list[str]]
    """The words of each value that ran over several."""


def scan(
    by_flag: Mapping[str, OptionSpec], typed: Sequence[str], unknown: Callable[[str], Refusal]
) -> Scanned:
    """Find a command's options among some words. `unknown` makes the refusal of any other flag."""
    found, at = Scanned({}, [[]], {}), 0
    arguments = {each.name for each in by_flag.values() if each.argument}
    words = [
        dashed if (dashed := _LONG_DASH.sub("--", word)).partition("=")[0] in by_flag else word
        for word in typed
    ]

    def is_separator(word: str) -> bool:
        """Once every argument has begun, `--` is a dash in a text."""
        return word == "--" and sum(map(len, found.runs)) < len(arguments)

    def is_plain(word: str) -> bool:
        return not (_OPTION.fullmatch(word) or is_separator(word))

    def option_of(flag: str) -> OptionSpec:
        if flag in by_flag:
            return by_flag[flag]
        if (negated := by_flag.get(f"--{flag.removeprefix('--no-')}")) and negated.flag:
            return negated
        raise unknown(flag)

    while at < len(words):
        word, at = words[at], at + 1
        if is_plain(word):
            found.runs[-1].append(word)
        elif is_separator(word):
            found.runs.append(list(typed[at:]))
            break
        else:
            if word != JSON_FLAG:
                following = list(takewhile(is_plain, words[at:]))
                option = option_of(word.partition("=")[0])
                at += _take(option, word, following, words[at : at + 1], found)
            found.runs.append([])
    return found._replace(runs=[run for run in found.runs if run])


def _take(
    option: OptionSpec, word: str, following: list[str], rest: list[str], found: Scanned
) -> int:
    """Record one option, and say how many of the following words went into its value."""
    flag, equals, attached = word.partition("=")
    if option.name in found.values and not option.many:
        raise given_twice(option)
    if option.flag:
        if equals:
            raise BadUsage(f"{flag} takes no value.", "write it alone.", field=option.name)
        found.values[option.name] = flag in option.flags
        return 0
    if not (words := [attached, *following] if equals else following):
        cause, hint = f"{flag} needs a value.", "give it one."
        if rest:
            cause = f"{flag} needs a value, but {rest[0]} comes next."
            hint = f"give it one; if you do mean those words, write {option.flags[0]}={rest[0]}."
        raise BadUsage(cause, hint, "missing", field=option.name)
    words = words[: _length(option, words, is_closed=bool(equals) or " " in words[0])]
    if option.many:
        cast("list[str]", found.values.setdefault(option.name, [])).append(" ".join(words))
    else:
        found.values[option.name] = " ".join(words)
        found.long_values[option.name] = words
    return len(words) - 1 if equals else len(words)


def _length(option: OptionSpec, words: Sequence[str], *, is_closed: bool) -> int:
    """How many words make a value: as many as can.

    So a name or a note runs to the next option, unless quotes or an equals sign have closed it.
    """
    if len(words) == 1 or option.refers == "file":
        return 1
    if option.value_type.is_text:
        return 1 if is_closed else len(words)
    sizes = range(min(len(words), MAX_WORDS), 1, -1)
    return next((size for size in sizes if is_readable(option, " ".join(words[:size]))), 1)


def is_readable(option: OptionSpec, text: str) -> bool:
    try:
        option.read(text)
    except Refusal:
        return False
    return True


def given_twice(option: OptionSpec) -> BadUsage:
    return BadUsage(f"{option.spelling} is given twice.", "give it once.", field=option.name)
