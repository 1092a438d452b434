"""`wreck --help`, which also has the terminal's own commands and options."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import click

from cli.output import usage
from cli.output.answers import reply_to
from cli.output.reply import Reply
from cli.output.screen import Screen
from cli.terminal.state import CliState
from tracker import Campaign, Refusal, Request

_OPTIONS = {
    "-c, --campaign PATH_OR_URL": "The campaign. Default: WRECK_CAMPAIGN, else campaign.wreck in"
    " this folder, else its only *.wreck, else the nearest campaign.wreck above it.",
    "--json": "Answer in JSON. It can also follow the command.",
    "--version": "Show the version.",
}


def help_reply(state: CliState, words: Sequence[str]) -> Reply:
    """The help of the command that some words name, or else of `wreck`."""
    if not (words := [word for word in words if word not in {"--help", "-h"}]):
        return usage.as_reply(_overview(state))
    if words[0] in state.commands:
        command = state.command(words[0])
        return usage.as_reply([click.Context(command, info_name=f"wreck {words[0]}").get_help()])
    return reply_to(_any_campaign(state), Request("help", {"line": words}))


def _any_campaign(state: CliState) -> Campaign:
    """Help needs no campaign, so a folder with several does not stop it."""
    try:
        return state.campaign
    except Refusal:
        with state.without_nearby():
            return state.campaign


def _overview(state: CliState) -> Iterator[str]:
    yield "Usage: wreck [OPTIONS] COMMAND [ARGUMENTS]..."
    yield ""
    yield "  Keep a tabletop campaign's record of what got broken."
    own = {name: state.command(name).get_short_help_str(200) for name in state.commands}
    yield from usage.commands(_any_campaign(state).commands(), own)
    yield from usage.section("Options", _OPTIONS.items())
    yield ""
    with suppress(Refusal):
        yield from Screen().wrap(f"This campaign follows {_any_campaign(state).game().title}.")
    yield "`wreck COMMAND --help` shows a command's options, and an example."
