"""`wreck run`: commands from a file."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import nullcontext, suppress

import click
from attrs import evolve

from cli.output.reply import Reply
from cli.output.screen import Screen
from cli.terminal.histories import may_be_history
from cli.terminal.running import command, run_line
from cli.terminal.state import CliState
from tracker import Refusal, decode_text, split_line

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
        raise Refusal(
            f"Cannot read {path}: {cause}.", "check its name and permissions.", "not-found"
        ) from None
    if len(data) > MAX_SCRIPT_BYTES:
        raise Refusal(
            f"The script is over {MAX_SCRIPT_BYTES // 10**6} MB.", "split it into several.", "limit"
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
                words = split_line(line[found.end() :])
                paths = map(os.path.expanduser, words)
                if any(os.path.isfile(path) and may_be_history(path) for path in paths):  # noqa: PTH113 - never raises
                    return True
    return False


@command("run night-3.txt")
@click.argument("path", metavar="FILE", type=click.Path(allow_dash=True, readable=False))
@click.option("--keep-going", is_flag=True, help="Pass over the lines that are refused.")
def run(state: CliState, path: str, *, keep_going: bool) -> Reply:
    """Carry out a file of commands, all of them or none.

    One command a line, as at the prompt. Lines that start with # are comments, and the first
    command may be `init`. A FILE of - is standard input.
    """
    state.require_mode("run", "shell", "prompt")
    script, answers = _read_script(os.path.expanduser(path)), list[Reply]()  # noqa: PTH111 - it may be -
    state.mode, total = "script", script.count("\n") + 1
    folder = state.without_nearby() if _starts_campaign(script) else nullcontext()
    with folder, suppress(_RollBack), state.campaign.transaction():
        for number, line in _command_lines(script):
            answer = run_line(state, line, f"Line {number}: ")
            if answer.exit_code and not keep_going:
                answers = [_with_notice(answer, _ROLLED_BACK)]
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
