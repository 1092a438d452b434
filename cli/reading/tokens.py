"""Labels each word of a command as an argument, an option or an option's value."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

LONG_OPTION = re.compile(r"--[a-z][a-z-]*")


class Token(NamedTuple):
    """`flag` is the option, as typed, that the word names or is the value of."""

    word: str
    role: Literal["argument", "option", "value", "separator"]
    flag: str = ""


def tokenize(args: Iterable[str], takes_value: Callable[[str], bool]) -> Iterator[Token]:
    """One token for each word, read as click will read it. The separator is `--`."""
    words, pending_flag = iter(args), ""
    for word in words:
        if pending_flag:
            yield Token(word, "value", pending_flag)
            # `--by --note X` will be refused, but X is still no argument.
            pending_flag = word if LONG_OPTION.fullmatch(word) and takes_value(word) else ""
        elif word == "--":
            yield Token(word, "separator")
            yield from (Token(each, "argument") for each in words)
        elif word.startswith("-") and word != "-":
            flag = word.partition("=")[0] if word.startswith("--") else word[:2]
            yield Token(word, "option", flag)
            pending_flag = flag if word == flag and takes_value(flag) else ""
        else:
            yield Token(word, "argument")
