"""What could be typed next in a terminal: the library's suggestions, and its own commands'."""

from collections.abc import Sequence

import click

from cli.terminal.state import CliState
from tracker import Refusal, Suggestion

FILES = Suggestion("")


def suggest(state: CliState, words: Sequence[str]) -> list[Suggestion]:
    """The words that could take the place of the last, which is still being typed."""
    *done, partial = words
    if done and done[0] in state.commands:
        return _of_own_command(state.command(done[0]), done[1:], partial)
    try:
        found = state.campaign.complete(words)
    except Refusal:
        found = []
    own = state.commands if done in ([], ["help"]) else ()
    return [*found, *(Suggestion(name) for name in own if name.startswith(partial))]


def _of_own_command(command: click.Command, done: Sequence[str], partial: str) -> list[Suggestion]:
    ctx = click.Context(command)
    if partial.startswith("-"):
        items = command.shell_complete(ctx, partial)
    else:
        arguments = [each for each in command.params if isinstance(each, click.Argument)]
        options = [each for each in command.params if done and done[-1] in each.opts]
        next_parameter = options or arguments[sum(not word.startswith("-") for word in done) :]
        items = next_parameter[0].shell_complete(ctx, partial) if next_parameter else []
    return [
        FILES if each.type == "file" else Suggestion(each.value)
        for each in items
        if each.value.startswith(partial)
    ]
