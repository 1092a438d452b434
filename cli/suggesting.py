"""What could be typed next. The prompt and the shells' completion both ask here."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import click

from cli import dispatch
from cli.parsing import Strict
from cli.sitting import Sitting
from tracker import Refusal


class Suggestion(NamedTuple):
    text: str
    about: str = ""


FILES = Suggestion("")
"""Stands for the names of files, which the shell or the prompt knows best."""


def suggest(sitting: Sitting, words: Sequence[str], partial: str) -> list[Suggestion]:
    """The ways to finish `partial`, after the whole `words` of a command."""
    try:
        found = list(_candidates(sitting, words, partial))
    except Refusal:
        return []
    typed = partial.casefold()
    starts = [each for each in found if each is FILES or each.text.casefold().startswith(typed)]
    within = re.compile(rf"(?<!\w){re.escape(typed)}")
    return starts or [each for each in found if within.search(each.text.casefold())]


def _candidates(sitting: Sitting, words: Sequence[str], partial: str) -> Iterable[Suggestion]:
    if not words or list(words) == ["help"]:
        return map(Suggestion, dispatch.names(sitting))
    command = dispatch.find(sitting, words[0], words[1:], for_help=True)
    waiting, position = None, 0
    for word in words[1:]:
        if waiting:
            waiting = None
        elif option := command.switches.get(word):
            waiting = None if option.is_flag else option
        elif not word.startswith("--"):
            position += 1
    if waiting:
        return _values(sitting, command, waiting)
    if not partial.startswith("-") and position < len(command.arguments):
        return _values(sitting, command, command.arguments[position])
    return (
        Suggestion(
            flag, "" if flag in option.secondary_opts else (option.help or "").partition(". ")[0]
        )
        for flag, option in command.switches.items()
        if flag.startswith("--") and (option.multiple or flag not in words)
    )


def _values(sitting: Sitting, command: Strict, wanted: click.Parameter) -> Iterable[Suggestion]:
    if wanted.name == "unset" and command.described:
        flags = (each.spelling for each in command.described.options if not each.argument)
        return (Suggestion(flag[2:]) for flag in flags)
    match getattr(wanted, "refers", None):
        case "file":
            return [FILES]
        case "topic":
            return (Suggestion(each.name, each.title) for each in sitting.game().rules())
        case "object":
            return (Suggestion(o.name, o.status) for o in sitting.campaign.view().objects())
        case "holder" | "ship" as label:
            objects = sitting.campaign.view().objects()
            labels = (each.holder if label == "holder" else each.part_of for each in objects)
            return (Suggestion(each) for each in dict.fromkeys(labels) if each)
        case _:
            return map(Suggestion, getattr(wanted, "choices", ()))
