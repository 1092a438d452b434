"""`export` to standard output and `import` from standard input, which only a terminal has."""

import io
import os
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from typing import cast

import click
from attrs import evolve

from cli.output.answers import reply_to
from cli.output.reply import Reply
from cli.output.screen import Screen
from cli.terminal.histories import may_be_history
from cli.terminal.state import CliState
from tracker import BadUsage, Exported, Refusal, Request

_STDOUT = {"-", "/dev/stdout", "/dev/fd/1"}


def _path(request: Request, option: str) -> str:
    return os.fspath(cast("os.PathLike[str] | str", request.values.get(option, "-")))


def _with(request: Request, **values: object) -> Request:
    return evolve(request, values={**request.values, **values})


def export(state: CliState, request: Request) -> Reply:
    if _path(request, "output") not in _STDOUT:
        return reply_to(state.campaign, request)
    if sys.stdout is None:
        raise Refusal(
            "Standard output is closed.", "name a file, with -o.", "missing", field="output"
        )
    is_held = state.as_json or state.mode == "script"  # which prints nothing before its commit
    answer = reply_to(state.campaign, _with(request, output=None if is_held else sys.stdout.buffer))

    def print_bytes(_: Screen) -> Iterable[str]:
        """Its encoding and its line ends are the format's own."""
        sys.stdout.buffer.write((cast("Exported", answer.data).text or "").encode())
        return ()

    return evolve(answer, stdout=print_bytes)


def import_(state: CliState, request: Request) -> Reply:
    if "file" not in request.values:
        return reply_to(state.campaign, request)
    path, is_pasted = _path(request, "file"), False
    if path == "-":
        if state.mode != "shell" or sys.stdin is None:
            raise BadUsage(
                "Standard input is not free to be imported here.", "name a file.", field="file"
            )
        is_pasted = sys.stdin.isatty()
        request = _with(request, file=_pasted() if is_pasted else sys.stdin.buffer)
    starts_campaign = state.mode != "script" and not is_pasted and may_be_history(path)
    with state.without_nearby() if starts_campaign else nullcontext():
        return reply_to(state.campaign, request)


def _pasted() -> io.BytesIO:
    """What is pasted into the terminal. It is read at once, as each read needs its own Ctrl-D."""
    keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
    click.echo(f"Paste the note, then press {keys} on an empty line.", err=True)
    return io.BytesIO(sys.stdin.buffer.read())
