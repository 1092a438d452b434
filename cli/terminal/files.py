"""`export` to standard output and `import` from standard input, which only a terminal has."""

import io
import os
import re
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import cast

import click
from attrs import evolve

from cli.output.answers import reply_to
from cli.output.imported import plan_rows
from cli.output.reply import Reply, print_lines
from cli.output.screen import Screen
from cli.terminal.histories import may_be_history
from cli.terminal.state import CliState
from tracker import BadUsage, Exported, ImportPlan, ImportQuestion, Refusal, Request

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
        can_ask = state.mode != "script" and not state.as_json and _is_at_terminal()
        if can_ask and (is_pasted or Path(path).is_file()):
            return _answering(state, request)
        return reply_to(state.campaign, request)


def _is_at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and Screen.of(sys.stdout).terminal


def _answering(state: CliState, request: Request) -> Reply:
    """Import a file. While that is refused for a question, show any new rows and ask it."""
    screen, file = Screen.of(sys.stdout), request.values["file"]

    def afresh(request: Request) -> Request:
        if isinstance(file, io.BytesIO):
            file.seek(0)
        return request

    asked, shown = request, set[str]()
    while True:
        try:
            return reply_to(state.campaign, afresh(request))
        except Refusal as refusal:
            if refusal.code != "ambiguous":
                if request is asked or refusal.field in {None, "file"}:
                    raise
                print_lines(sys.stdout, screen.wrap(refusal.error, "error"))
                request = asked  # the answer will not do, so its question comes again
        plan: ImportPlan = state.campaign.answer(afresh(_with(request, plan=True)))
        if new := [row for row in plan.rows if row.id not in shown]:
            print_lines(sys.stdout, plan_rows(evolve(plan, rows=new), screen))
            shown |= {row.id for row in new}
        question = next(each for each in plan.questions if each.answer is None)
        asked, request = request, _with_answer(request, question, screen)


def _with_answer(request: Request, question: ImportQuestion, screen: Screen) -> Request:
    choices = {str(number): text for number, text in enumerate(question.choices, 1)}
    prompt = "Numbers or names, or none" if question.many else "Its number or name"
    if question.rows:  # a number is a line's
        choices, prompt = {}, " or ".join(question.choices).capitalize()
        if question.many:
            prompt = "Headings or lines, or none"
        elif question.option == "commas":
            prompt += ", or the lines to split"
    listed = (line for n, text in choices.items() for line in screen.wrap(text, prefix=f"{n:>3}  "))
    print_lines(sys.stdout, ["", *screen.wrap(question.text, "bold"), *listed])
    try:
        typed: str = click.prompt(prompt)
    except click.Abort:
        click.echo()
        raise Refusal("Nothing was imported.", question.hint, "missing") from None
    # A choice such as "Who=name" may be typed as either half.
    halves = {half.casefold(): text for text in choices.values() for half in text.rsplit("=", 1)}
    known = {text.casefold(): text for text in question.choices} | choices
    if question.option == "column":
        known |= halves
    words = [
        word.strip()
        for part in ([typed] if typed.strip().casefold() in known else typed.split(","))
        for word in ([part] if part.strip().casefold() in known else re.split(r"\band\b|&", part))
    ]
    answer: object = ",".join(known.get(word.casefold(), word) for word in words)
    if question.option == "column":
        answer = [*cast("list[str]", request.values.get("column", ())), answer]
    return _with(request, **{question.option: answer})


def _pasted() -> io.BytesIO:
    """What is pasted into the terminal. It is read at once, as each read needs its own Ctrl-D."""
    keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
    click.echo(f"Paste the note, then press {keys} on an empty line.", err=True)
    return io.BytesIO(sys.stdin.buffer.read())
