"""The writing commands, made from the library's descriptions of them."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import click
from attrs import evolve

from cli import tables, telling
from cli.parsing import Strict, parameter
from cli.sitting import Reply, Sitting, reply
from tracker import BadUsage, Command, Game, Refusal


def build(described: Command) -> Strict:
    @click.pass_obj
    def record(sitting: Sitting, /, **given: Any) -> Reply:
        if described.name == "house-rule" and given["name"] is None:
            return reply(sitting.campaign.view().house_rules(), tables.house_rules)
        return reply(sitting.campaign.record(described.name, **given), telling.written)

    edits = any(each.name == "unset" for each in described.options)
    steering = {"secret", "dry_run"}
    params = [
        parameter(each, negatable=edits and each.name not in steering) for each in described.options
    ]
    return Strict(
        described.name,
        example=described.example,
        described=described,
        params=params,
        help=described.help,
        callback=record,
    )


@cache
def _built(game: Game | None, name: str) -> Strict:
    return build(game.command(name) if game else Game.common_commands()[name])


def find(sitting: Sitting, name: str, args: Sequence[str], *, for_help: bool) -> Strict:
    """The command as this campaign's game has it. Help is given even without a campaign."""
    if name == "init":
        return _built(None, name)
    game = sitting.game_if_any() if for_help else sitting.game()
    if game is None and name not in Game.common_commands():
        game = next(each for each in map(Game.named, Game.names()) if name in each.commands)
    if game and name == "amend" and (entry := _entry_in(args)):
        return build(sitting.campaign.amendment(entry))
    if name == "amend" and not for_help:
        raise BadUsage("`amend` needs an entry.", "give its number first, as in `amend 41 --miss`.")
    found = _built(game, name)
    if game is None and found.described:
        games = "In a campaign, this help also shows its game's own options."
        return build(evolve(found.described, help=f"{found.described.help}\n\n{games}"))
    return found


def _entry_in(args: Sequence[str]) -> int | None:
    """The entry that `amend` names, which decides the options that it takes."""
    for before, word in zip(["", *args], args, strict=False):
        is_value = before.startswith("--") and "=" not in before
        if not word.startswith("-") and (
            not is_value or before in {"--json", "--dry-run", "--secret"}
        ):
            if not re.fullmatch(r"#?[0-9]{1,12}", word):
                raise Refusal(
                    f'"{word[:60]}" is not an entry\'s number.', "`wreck log` lists them."
                )
            return int(word.removeprefix("#"))
    return None
