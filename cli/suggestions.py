"""What could be typed next, for Tab completion at the prompt and in the shells."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import click

from cli.parsing import Completable, StrictCommand
from cli.running import group_of
from cli.state import CliState
from tracker import Refusal


class Suggestion(NamedTuple):
    text: str
    description: str = ""


FILES = Suggestion("")
"""Tells the shell or the prompt to complete a file's name by itself."""


def suggest(root: click.Context, words: Sequence[str], partial: str) -> list[Suggestion]:
    """The ways to finish the word `partial`, after `words`. `root` is the group's context."""
    try:
        found = list(_candidates(root, words, partial))
    except Refusal:
        return []
    typed = partial.casefold()
    starts = [each for each in found if each is FILES or each.text.casefold().startswith(typed)]
    within = re.compile(rf"(?<!\w){re.escape(typed)}")
    return starts or [each for each in found if within.search(each.text.casefold())]


def _candidates(root: click.Context, words: Sequence[str], partial: str) -> Iterable[Suggestion]:
    group = group_of(root)
    if not words or list(words) == ["help"]:
        return map(Suggestion, group.list_commands(root))
    name, *args = words
    command = group.get_command(root, name)
    if command:  # the context of `amend 41` has another command, with the options of #41
        command = command.make_context(name, [*args], root, resilient_parsing=True).command
    if not isinstance(command, StrictCommand):
        return []
    *typed, cursor = command.tokenize([*args, ""])
    if cursor.role == "value":
        return _values(root.obj, command, command.options[cursor.flag])
    missing = [*command.arguments.values()][sum(each.role == "argument" for each in typed) :]
    if missing and not partial.startswith("-"):
        return _values(root.obj, command, missing[0])
    return (
        Suggestion(
            flag, "" if flag in option.secondary_opts else (option.help or "").partition(". ")[0]
        )
        for flag, option in command.options.items()
        if flag.startswith("--") and (option.multiple or flag not in words)
    )


def _values(
    state: CliState, command: StrictCommand, param: click.Parameter
) -> Iterable[Suggestion]:
    if param.name == "unset" and command.description:
        flags = (each.spelling for each in command.description.options if not each.argument)
        return (Suggestion(flag[2:]) for flag in flags)
    if not isinstance(param.type, Completable):
        return []
    match param.type.refers:
        case "file":
            return [FILES]
        case "topic":
            return (Suggestion(each.name, each.title) for each in state.game().rules())
        case "object":
            return (Suggestion(o.name, o.status) for o in state.campaign.view().objects())
        case "holder" | "ship" as label:
            objects = state.campaign.view().objects()
            labels = (each.holder if label == "holder" else each.part_of for each in objects)
            return (Suggestion(each) for each in dict.fromkeys(labels) if each)
        case _:
            return map(Suggestion, param.type.choices)
