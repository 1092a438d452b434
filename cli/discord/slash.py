"""Slash commands, made from the campaign's catalog and kept within Discord's limits."""

import re
import textwrap
from collections.abc import Callable, Coroutine, Iterable
from inspect import Parameter, Signature
from typing import TYPE_CHECKING, Any, TypeAlias

import discord
from discord import app_commands

from tracker import Campaign, Command, Option, Request, Suggestion, last_word, quote

if TYPE_CHECKING:
    from cli.discord.bot import Bot

Interaction: TypeAlias = "discord.Interaction[Bot]"
Choices: TypeAlias = list[app_commands.Choice[str]]

MAX_COMMANDS, MAX_OPTIONS, MAX_CHOICES, MAX_TEXT = 100, 25, 25, 100
_NAME = re.compile(r"[a-z0-9_-]{1,32}")

_WRITING = {"hit": "attack"} | {n: n for n in ("use", "repair", "give", "pay", "dispute", "undo")}
_QUESTIONS = ("status", "ships", "passages", "ruling", "recap")
_OWN = {"wreck", "table"}
_LEFT_TO_WRECK = {"aloud", "seat", "after", "expect", "dispute"}
"""Everyone gets the same list of options, so these common ones are not in it."""
_FOR_THE_GM = {"secret", "unseen", "force"}
_SHOW = "Show the players' answer to the whole channel."


def catalog(players: Campaign) -> dict[str, Command]:
    """By their names in Discord, the commands that get one. Everyone can read their options.

    So they are those of the game as players know it. `/wreck` reaches whatever does not fit.
    """
    writing = players.game().commands
    found = {name: writing[command] for name, command in _WRITING.items() if command in writing}
    found |= {name: players.command(name) for name in _QUESTIONS}
    for name, each in writing.items():
        if each.stands_for and _NAME.fullmatch(name) and name not in _OWN:
            found.setdefault(name, each)
    return dict(list(found.items())[: MAX_COMMANDS - len(_OWN)])


def slash_command(name: str, command: Command) -> app_commands.Command[Any, ..., None]:
    """discord.py reads a command's options from its function's signature, so it is given one."""
    is_question = command.kind == "question"
    options = {f"option{n}": each for n, each in enumerate(_options(command))}

    async def run(interaction: Interaction, *, show: bool = False, **given: object) -> None:
        values = {options[key].name: value for key, value in given.items() if value is not None}
        await interaction.client.carry_out(interaction, Request(command.name, values), show=show)

    parameters = [Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)]
    for key, each in options.items():
        default, kind = Parameter.empty if each.required else None, bool if each.flag else str
        parameters.append(Parameter(key, Parameter.KEYWORD_ONLY, default=default, annotation=kind))
        app_commands.rename(**{key: each.name.replace("_", "-")})(run)
        help_ = "GM only. " * (each.name in _FOR_THE_GM) + (each.help or each.name)
        app_commands.describe(**{key: _shortened(help_)})(run)
        if each.refers or each.choices:
            app_commands.autocomplete(**{key: _completer(command.name, each.name)})(run)
    if is_question:
        parameters.append(Parameter("show", Parameter.KEYWORD_ONLY, default=False, annotation=bool))
        app_commands.describe(show=_SHOW)(run)
    run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    description = _shortened(command.help.partition("\n")[0] or name)
    return app_commands.Command(name=name, description=description, callback=run)


def _options(command: Command) -> list[Option]:
    """Those that fit, in their order. The GM can keep a secret however many a game adds."""

    def rank(each: Option) -> tuple[bool, ...]:
        return each.required, each.argument, each.name in {"secret", "note"}, each.prominent

    named = [
        each
        for each in command.options
        if _NAME.fullmatch(each.name) and (command.name, each.name) != ("dispute", "by")
        if not (each.shared and each.name in _LEFT_TO_WRECK)
    ]
    kept = sorted(named, key=rank, reverse=True)[:MAX_OPTIONS]
    return [each for each in named if each in kept]


def _shortened(text: str) -> str:
    return textwrap.shorten(text, MAX_TEXT, placeholder="…") or "…"


def _completer(command: str, option: str) -> Callable[[Any, str], Coroutine[Any, Any, Choices]]:
    async def complete(interaction: Interaction, typed: str) -> Choices:
        found = await interaction.client.suggest(
            interaction, lambda campaign: campaign.suggest(command, option, typed)
        )
        return choices(found)

    return complete


def choices(found: Iterable[Suggestion]) -> Choices:
    """A value that is too long is not offered, since a part of it could name something else."""
    fitting = [each.text for each in found if 0 < len(each.text) <= MAX_TEXT]
    return [app_commands.Choice(name=text, value=text) for text in fitting[:MAX_CHOICES]]


@app_commands.command()
@app_commands.describe(line="As in a terminal, without `wreck`. Try `help`.", show=_SHOW)
async def wreck(interaction: discord.Interaction[Any], line: str, *, show: bool = False) -> None:
    """Any command or question, as a typed line."""
    await interaction.client.carry_out(interaction, line, show=show)


@wreck.autocomplete("line")
async def _complete_line(interaction: Interaction, line: str) -> Choices:
    """A choice takes the place of the whole line."""

    def lines(campaign: Campaign) -> list[Suggestion]:
        words, typed = last_word(line)
        found = (each.text for each in campaign.complete(words) if each.text)
        return [Suggestion(line.removesuffix(typed) + quote(text)) for text in found]

    return choices(await interaction.client.suggest(interaction, lines))
