"""Commands from a file: `run`, and `demo`, whose file comes with each game."""

import io
import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import closing, nullcontext, suppress
from itertools import count
from pathlib import Path

import click
from attrs import evolve

from cli.commands.serve import DEFAULT_PORT, lan_option, port_option, serve_campaign
from cli.histories import may_be_history
from cli.output.reply import Reply, print_lines
from cli.output.screen import Screen
from cli.parameters import Completable
from cli.parsing import command
from cli.reading.words import split_script_line, straightened
from cli.running import group_of, run_line
from cli.state import CliState
from tracker import BadUsage, Game, Refusal, decode_text

MAX_SCRIPT_BYTES = 32_000_000

_INIT_OR_IMPORT = re.compile(r"(wreck\s+)?(init|import)\b")
_ROLLED_BACK = "Nothing in the script was logged. With --keep-going, the other lines would be."


class _RollBack(Exception):
    """Raised to roll back a script's transaction."""


def _read_script(path: str) -> str:
    try:
        with click.open_file(path, "rb") as file:
            data: bytes = file.read(MAX_SCRIPT_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise Refusal(f"Cannot read {path}: {cause}.", "check its name and permissions.") from None
    if len(data) > MAX_SCRIPT_BYTES:
        raise Refusal(
            f"The script is over {MAX_SCRIPT_BYTES // 10**6} MB.", "split it into several."
        )
    return decode_text(data, path)


def _command_lines(script: str) -> Iterator[tuple[int, str]]:
    """The lines that hold a command, with their numbers."""
    lines = map(str.strip, io.StringIO(script, newline=None))
    return ((number, line) for number, line in enumerate(lines, 1) if line and line[0] != "#")


def _starts_campaign(script: str) -> bool:
    """Whether a script has an `init`, or imports a history."""
    for _, line in _command_lines(script):
        if found := _INIT_OR_IMPORT.match(line):
            if found[2] == "init":
                return True
            with suppress(Refusal):
                words = split_script_line(straightened(line[found.end() :]))
                paths = map(os.path.expanduser, words)
                if any(os.path.isfile(path) and may_be_history(path) for path in paths):  # noqa: PTH113 - never raises
                    return True
    return False


def _run_script_line(root: click.Context, number: int, line: str) -> Reply:
    """Run a line as it is typed or, if that is refused, as if from a word processor."""
    prefix, straight = f"Line {number}: ", straightened(line)
    answer = run_line(root, line, split_script_line, prefix)
    if straight == line:
        return answer
    if answer.exit_code:
        return run_line(root, straight, split_script_line, prefix)
    return _with_notice(
        answer,
        f"Warning: Line {number} works as it is, so its curly quotes, no-break spaces or long"
        " dashes were kept as text. To quote words, use straight quotes.",
    )


@command("run night-3.txt")
@click.argument("path", metavar="FILE", type=Completable("file"))
@click.option("--keep-going", is_flag=True, help="Pass over the lines that are refused.")
def run(state: CliState, path: str, *, keep_going: bool) -> Reply:
    """Carry out a file of commands, all of them or none.

    One command a line, quoted as in a POSIX shell, without `wreck`. Lines that start with # are
    comments, and the first command may be `init`. A FILE of - is standard input.
    """
    state.require_mode("run", "shell", "prompt")
    root = click.get_current_context().find_root()
    script, answers = _read_script(path), list[Reply]()
    state.mode, total = "script", script.count("\n") + 1
    folder = state.without_nearby() if _starts_campaign(script) else nullcontext()
    with folder, suppress(_RollBack), state.campaign.transaction():
        for number, line in _command_lines(script):
            answer = _run_script_line(root, number, line)
            if answer.exit_code and not keep_going:
                answers = [_with_notice(answer, _ROLLED_BACK)]
                state.forget_game()
                raise _RollBack
            answers.append(answer)
            state.progress(number, total)
    if not answers:
        return _with_notice(Reply(), "Warning: The script has no commands.")
    for answer in answers:
        state.show(answer)
    return Reply(exit_code=max((answer.exit_code for answer in answers), default=0))


def _with_notice(answer: Reply, notice: str) -> Reply:
    def stderr(screen: Screen) -> Iterator[str]:
        yield from answer.stderr(screen) if answer.stderr else ()
        yield notice

    return evolve(answer, stderr=stderr)


def _unused_file_name(game: str) -> str:
    names = (f"demo-{game}{f'-{n}' if n > 1 else ''}.wreck" for n in count(1))
    return next(name for name in names if not Path(name).exists())


def _echo_demo_line(number: int, line: str, screen: Screen) -> Iterator[str]:
    if number > 1:
        yield ""
    if line.startswith("#"):
        yield from screen.wrap(line[2:], "warning")
    else:
        yield screen.apply_style(f"$ wreck {line}", "dim")


@command("demo")
@click.argument("game", required=False, type=Completable(choices=Game.names()))
@click.option("--serve", is_flag=True, help="Then show it in a browser, as `wreck serve` does.")
@port_option
@lan_option
def demo(state: CliState, game: str | None, port: int, *, serve: bool, lan: bool) -> Reply:
    """Play a short adventure into a new campaign, with its commands and answers on screen.

    It makes demo-GAME.wreck in this folder, unless -c names a place that is still free.
    """
    state.require_mode("demo", "shell")
    if not serve and (lan or port != DEFAULT_PORT):
        raise BadUsage("--port and --lan are for serving the demo.", "add --serve.")
    chosen = Game.named(game or Game.names()[0])
    location = state.location
    if location is None or state.game_if_any():
        location = _unused_file_name(chosen.name)
    as_json, screen = state.as_json, Screen.of(sys.stdout)
    demo_state = CliState(location, mode="script", seed="demo")
    root = click.Context(group_of(click.get_current_context()), info_name="wreck", obj=demo_state)
    results = []
    with closing(demo_state):
        for number, line in enumerate(chosen.demo().splitlines(), 1):
            if not as_json:
                print_lines(sys.stdout, _echo_demo_line(number, line, screen))
            if not line.startswith("#"):
                if (answer := _run_script_line(root, number, line)).exit_code:
                    return answer
                results.append({"command": line, "answer": answer.data})
                if not as_json:
                    demo_state.show(answer)
    place = demo_state.campaign.location
    ending = ["", "The campaign is yours to go on with:", f"  wreck -c {shlex.quote(place)} play"]
    if not serve:
        return Reply({"campaign": place, "commands": results}, lambda _: ending)
    state.show(Reply(None, lambda _: [*ending, ""], as_json=as_json))
    with closing(CliState(location, as_json=as_json)) as served:
        return serve_campaign(served, port, lan=lan, campaign=place, commands=results)
