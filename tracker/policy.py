"""Who may ask for what. Every request passes `check`, whichever front end it came through."""

import io
import os
from collections.abc import Mapping

from attrs import evolve

from events.errors import Refusal
from tracker.commands.spec import Command, Spec
from tracker.inputs import values
from tracker.request import Actor, LocalPath

PLAYERS_TEXT_LENGTH = 1_000

_PLAYERS_COMMANDS = {"dispute": {"entry", "text", "by"}}
"""What players may ask for besides questions, with the options that they may give."""


def may_use(actor: Actor, command: Command) -> bool:
    return actor.is_gm or command.kind == "question" or command.name in _PLAYERS_COMMANDS


def offered(actor: Actor, spec: Spec) -> Spec:
    """A command with only the options that an actor may give, for help and for forms."""
    if actor.is_gm or spec.name not in _PLAYERS_COMMANDS:
        return spec
    allowed = _PLAYERS_COMMANDS[spec.name]
    return evolve(spec, options=tuple(each for each in spec.options if each.name in allowed))


def check(actor: Actor, spec: Spec, given: Mapping[str, object]) -> None:
    """Refuse a request that an actor may not make. `given` has its values by option name."""
    if not may_use(actor, spec):
        raise only_for_the_gm(f"`{spec.name}`")
    allowed = offered(actor, spec).by_flag
    for name, value in given.items():
        option = spec.option(name)
        if option.flags[0] not in allowed:
            raise only_for_the_gm(option.spelling, name)
        if (
            option.refers == "file"
            and not _is_file(value)
            and values.slug(str(value)) not in option.choices
        ):
            cause = f"{option.spelling} cannot name a file from here."
            hint = "do that in a terminal, on the computer that has the campaign."
            raise Refusal(cause, hint, "forbidden", field=name)
        if not actor.is_gm and len(str(value)) > PLAYERS_TEXT_LENGTH:
            cause = f"{option.spelling} has {len(str(value)):,} characters."
            raise Refusal(cause, f"keep it to {PLAYERS_TEXT_LENGTH:,}.", "limit", field=name)


def _is_file(value: object) -> bool:
    """Text is not: it may have come from anyone, so it is never taken for a path."""
    return isinstance(value, os.PathLike | io.IOBase)


def with_paths(spec: Spec, given: Mapping[str, object]) -> dict[str, object]:
    """Values from someone at this computer, for whom a file's name is a path."""
    return {
        name: LocalPath(value)
        if spec.option(name).refers == "file" and isinstance(value, str)
        else value
        for name, value in given.items()
    }


def only_for_the_gm(what: str, field: str | None = None) -> Refusal:
    hint = "players may ask questions, and `dispute` an entry."
    return Refusal(f"Only the GM can use {what}.", hint, "forbidden", field=field)
