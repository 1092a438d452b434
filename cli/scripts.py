"""Commands from a file: `run`, and `demo`, whose file comes with each game."""

import json
import shlex
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path

import click
from attrs import evolve

from cli.dispatch import execute
from cli.parsing import argument, command, switch
from cli.screen import Screen
from cli.sitting import SILENCE, Reply, Sitting, write
from tracker import BadUsage, Game, Refusal

MAX_SCRIPT = 32_000_000
MAX_LINE = 100_000


class _Abandoned(Exception):
    """Leaves the script's transaction by the door that rolls it back."""


def outermost(sitting: Sitting, name: str, *allowed: str) -> None:
    if sitting.mode not in {"shell", *allowed}:
        raise BadUsage(
            f"`{name}` cannot be used inside a {sitting.mode}.", "run it from the shell."
        )


def _read(path: str) -> str:
    try:
        with click.open_file(path, "rb") as file:
            data: bytes = file.read(MAX_SCRIPT + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise Refusal(f"Cannot read {path}: {cause}.", "check its name and permissions.") from None
    if len(data) > MAX_SCRIPT:
        raise Refusal(f"The script is over {MAX_SCRIPT // 10**6} MB.", "split it into several.")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {line} of {path} is not UTF-8.", "save the file as UTF-8.") from None


def lines(script: str) -> Iterator[tuple[int, str]]:
    """The lines that hold a command, with their numbers."""
    numbered = enumerate(script.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1)
    return ((n, line.strip()) for n, line in numbered if line.strip() and line.strip()[0] != "#")


def _split(line: str) -> list[str]:
    if len(line) > MAX_LINE:
        raise Refusal(f"It has {len(line):,} characters.", f"keep a line to {MAX_LINE:,}.")
    try:
        return shlex.split(line)
    except ValueError as error:
        raise BadUsage(f"{error}.", "put a name with an apostrophe in double quotes.") from None


def _perform(sitting: Sitting, number: int, line: str) -> Reply:
    return execute(sitting, partial(_split, line), f"Line {number}: ")


@command("run night-3.txt")
@argument("path", metavar="FILE", refers="file")
@switch("--keep-going", is_flag=True, help="Pass over the lines that are refused.")
def run(sitting: Sitting, path: str, *, keep_going: bool) -> Reply:
    """Carry out a file of commands, all of them or none.

    One command a line, quoted as in a POSIX shell, without `wreck`. Lines that start with # are
    comments, and the first command may be `init`. A FILE of - is standard input.
    """
    outermost(sitting, "run", "prompt")
    script, answers = _read(path), list[Reply]()
    sitting.mode, total = "script", script.count("\n") + 1
    with suppress(_Abandoned), sitting.campaign.transaction():
        for number, line in lines(script):
            answer = _perform(sitting, number, line)
            if answer.code and not keep_going:
                answers = [_abandoning(answer)]
                sitting.forget_game()
                raise _Abandoned
            answers.append(answer)
            sitting.progress(number, total)
    for answer in answers:
        sitting.show(answer)
    return evolve(SILENCE, code=max((answer.code for answer in answers), default=0))


def _abandoning(answer: Reply) -> Reply:
    def trouble(screen: Screen) -> Iterator[str]:
        yield from answer.trouble(screen) if answer.trouble else ()
        yield "Nothing in the script was logged. With --keep-going, the other lines would be."

    return evolve(answer, trouble=trouble)


def _unused(game: str) -> str:
    names = (f"demo-{game}{f'-{n}' if n > 1 else ''}.wreck" for n in count(1))
    return next(name for name in names if not Path(name).exists())


@command("demo")
@argument("game", required=False, choices=Game.names())
def demo(sitting: Sitting, game: str | None) -> Reply:
    """Play a short adventure into a new campaign, with its commands and answers on screen.

    It makes demo-GAME.wreck in this folder, unless -c names a place that is still free.
    """
    outermost(sitting, "demo")
    chosen = Game.named(game or Game.names()[0])
    free = sitting.named and not sitting.game_if_any()
    as_json, screen = sitting.as_json, Screen.of(sys.stdout)
    stage = Sitting(sitting.location if free else _unused(chosen.name), mode="script", seed="demo")
    played = []
    with closing(stage):
        for number, line in enumerate(chosen.demo().splitlines(), 1):
            if not as_json:
                comment = line.startswith("#")
                shown = (
                    ["", *screen.say(line[2:], "warning")]
                    if comment
                    else ["", screen.paint(f"$ wreck {line}", "dim")]
                )
                write(sys.stdout, shown[number == 1 :])
            if not line.startswith("#"):
                if (answer := _perform(stage, number, line)).code:
                    return answer
                played.append({"command": line, "answer": answer.data})
                if not as_json:
                    stage.show(answer)
    place = stage.campaign.location
    ending = ["", "The campaign is yours to go on with:", f"  wreck -c {shlex.quote(place)} play"]
    return Reply({"campaign": place, "commands": played}, lambda _: ending)
