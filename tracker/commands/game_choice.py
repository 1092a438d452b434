"""The value of `--game`: a game that comes with Wreckage, or a game file."""

import os
from collections.abc import Mapping, Sequence
from typing import BinaryIO, NamedTuple

from events.errors import BadFile, BadUsage, in_field
from tracker.answers.asked import Checked
from tracker.commands.actions import AttackCommand, RepairCommand
from tracker.commands.catalog import COMMON
from tracker.commands.changing import SetCommand
from tracker.commands.objects import AddCommand
from tracker.games import registry
from tracker.games.kit import OWN_FILE
from tracker.inputs import values
from tracker.inputs.options import describe
from tracker.inputs.value_types import ValueType

_OWN_FILE_HINT = (
    "For rules of your own, write a game file: `game new` starts one,"
    " and `--game ours.toml` uses it."
)
THE_FILES_FIRST = {"aloud", "vital", "room", "concealed", "gm_note", "restore", "seat", "weight"}
"""Ours only where a file has no option of that name, since files have been free to use them."""
_OF_AMEND = ("entry", "all", "unset")
_OF_ODDS = ("fits", "at", "corrected", "players")
_OF_THE_COMMAND_LINE = ("json", "help")
_OTHER_COMMANDS = (
    "status ships passages log explain diff repairs ledger purses recap odds disputes ruling"
    " rules roll export import backup restore merge verify rebuild demo play serve run"
    " proposals game completion help hit quit exit shelf discord"
)


class ChosenGame(NamedTuple):
    """A game as the log holds it: its id, and its text unless it is coded."""

    id: str
    file: str | None


def game_or_path(names: Sequence[str]) -> ValueType[str]:
    """The value type of an option for `choose`, which offers these games."""
    return ValueType("GAME", str, tuple(names), refers="file")


def choose(given: str | BinaryIO) -> ChosenGame:
    """The game of this id, or else that of this path or stream. A faulty file is refused."""
    if isinstance(given, str) and (name := values.slug(given)) in registry.NAMES:
        return ChosenGame(name, registry.load(name).file)
    with in_field("game"):
        check(file := _read(given))
    return ChosenGame(OWN_FILE, file)


def file_of(text: str) -> str:
    """The file of the game of this id, or else the file at this path. It is not checked."""
    if (name := values.slug(text)) not in registry.NAMES:
        return _read(text)
    if (file := registry.load(name).file) is None:
        raise not_a_file(name)
    return file


def check(file: str) -> Checked:
    """Validate a game file's text and run its examples. Raises `FaultyFile`."""
    from tracker.games.from_file import checking

    return checking.check(file, taken_names())


def taken_names() -> Mapping[str, set[str]]:
    """By command, the names that a new file's options cannot have; and its shortcuts."""

    def names(*classes: type) -> set[str]:
        options = (each for cls in classes for each in describe(cls))
        own = {name for each in options for name in (each.name, *each.aliases)}
        return {*own, *_OF_AMEND, *_OF_THE_COMMAND_LINE} - THE_FILES_FIRST

    return {
        "add": names(AddCommand, SetCommand),
        "attack": {*names(AttackCommand), *_OF_ODDS},
        "repair": names(RepairCommand),
        "shortcut": {*COMMON, *_OTHER_COMMANDS.split()},
    }


def _read(path: str | BinaryIO) -> str:
    from tracker.inputs.files import read_game_file

    if isinstance(path, str) and not os.path.lexists(path):
        guess = values.closest(path[: values.NAME_LENGTH], registry.NAMES)
        offer = f"choose {values.listed(registry.NAMES, 'or')}, or give a game file's path."
        raise BadFile(
            f"There is no game or file {values.quoted(path)}.",
            f"did you mean {guess}? If not, {offer}" if guess else offer,
            "not-found",
            candidates=[guess] if guess else [],
        )
    return read_game_file(path)


def not_a_file(name: str) -> BadFile:
    """The refusal of a coded game, where only a game file will do."""
    return BadFile(
        f"{registry.load(name).title} is built into Wreckage, and has no game file.",
        f"name {', '.join(registry.FILES)} or a file of your own.",
        field="game",
    )


def none_chosen() -> BadUsage:
    """The refusal of an `init` without a game, which lists the games."""
    names = (*registry.FILES, *registry.FOLDERS)
    games = (f"  {name:<15}{registry.load(name).title}" for name in names)
    return BadUsage(
        "\n".join(["`init` needs --game, to say whose rules the campaign follows:", *games]),
        f'write it as in `init "My Campaign" --game 5e`.\n{_OWN_FILE_HINT}',
        "missing",
        field="game",
    )
