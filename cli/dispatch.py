"""Words in, a reply out: the one parser behind the shell, `run`, `play` and `demo`."""

import os
from collections.abc import Callable, Sequence
from importlib import import_module

import click
from attrs import evolve

from cli import recording
from cli.parsing import Strict
from cli.sitting import Reply, Sitting, refused
from tracker import BadUsage, Game, Refusal

# Where each command that does not write is defined. A module is loaded when its command is used.
ASKING = (
    "status",
    "passages",
    "log",
    "explain",
    "diff",
    "repairs",
    "odds",
    "disputes",
    "rules",
    "roll",
)
_HOMES = {
    **{name: f"cli.asking:{name}" for name in ASKING},
    "play": "cli.play:play",
    "run": "cli.scripts:run",
    "demo": "cli.scripts:demo",
    "export": "cli.exporting:export",
    "import": "cli.importing:import_",
    "verify": "cli.upkeep:verify",
    "rebuild": "cli.upkeep:rebuild",
    "completion": "cli.completion:completion",
}


def names(sitting: Sitting) -> list[str]:
    """Every command that this campaign takes."""
    game = sitting.game_if_any()
    return [*(game.commands if game else Game.common_commands()), *_HOMES]


def find(sitting: Sitting, name: str, args: Sequence[str], *, for_help: bool = False) -> Strict:
    if name in _HOMES:
        module, _, attribute = _HOMES[name].partition(":")
        found = getattr(import_module(module), attribute)
        if name == "odds":
            found = found(sitting.game_if_any() if for_help else sitting.game())
        command: Strict = found
        return command
    if name in Game.common_commands() or any(name in game.commands for game in _games(sitting)):
        return recording.find(sitting, name, args, for_help=for_help)
    from difflib import get_close_matches

    guess = get_close_matches(name.lower(), names(sitting), n=1)
    raise BadUsage(
        f'There is no command "{name[:60]}".',
        f"did you mean {guess[0]}?" if guess else "`wreck --help` lists them.",
    )


def _games(sitting: Sitting) -> "map[Game]":
    """The campaign's game first, so that the others are loaded only to explain a mistake."""
    own = sitting.game_if_any()
    return map(Game.named, [*([own.name] if own else []), *Game.names()])


def help_of(command: click.Command) -> str:
    context = click.Context(command, info_name=f"wreck {command.name}".strip(), terminal_width=80)
    return command.get_help(context)


def _options(words: Sequence[str]) -> Sequence[str]:
    return words[: words.index("--")] if "--" in words else words


def execute(
    sitting: Sitting, words: Sequence[str] | Callable[[], Sequence[str]], where: str = ""
) -> Reply:
    """Carry out one command, given its words or a way to get them.

    Whatever goes wrong is a reply too, its error led by `where`.
    """
    outer = sitting.mode, sitting.as_json
    try:
        answer = _guarded(sitting, words, where)
        return evolve(answer, as_json=sitting.as_json)
    finally:
        sitting.mode, sitting.as_json = outer


def _guarded(
    sitting: Sitting, words: Sequence[str] | Callable[[], Sequence[str]], where: str
) -> Reply:
    try:
        given = words() if callable(words) else words
        sitting.as_json |= "--json" in _options(given)
        return _carry_out(sitting, given[1:] if given[0] == "wreck" and given[1:] else given)
    except Refusal as refusal:
        return refused(refusal, where)
    except click.UsageError as error:
        name = error.ctx.command.name if error.ctx else "COMMAND"
        return refused(BadUsage(error.format_message(), f"see `wreck {name} --help`."), where)
    except BrokenPipeError:
        raise
    except Exception as error:
        if os.environ.get("WRECK_DEBUG"):
            raise
        cause = f"Wreckage failed, which is a bug: {type(error).__name__}: {error}"
        hint = "please report it, with what the command prints under WRECK_DEBUG=1."
        return refused(Refusal(cause, hint), where)


def _carry_out(sitting: Sitting, words: Sequence[str]) -> Reply:
    name, *args = words
    if name in {"help", "--help", "-h"}:
        topic = [word for word in args if not word.startswith("-")]
        if not topic:
            from cli.overview import overview

            return _help(overview(sitting))
        name, *args = *topic, "--help"
    if {"--help", "-h"} & {*_options(args)}:
        return _help(help_of(find(sitting, name, args, for_help=True)))
    command = find(sitting, name, args)
    with command.make_context(name, args, obj=sitting) as context:
        answer: Reply = command.invoke(context)
        return answer


def _help(text: str) -> Reply:
    return Reply({"help": text}, lambda _: [text])
