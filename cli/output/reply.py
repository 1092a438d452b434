"""What a command returns, and how that is printed."""

import json
import re
import sys
from collections.abc import Callable, Iterable
from typing import IO, TypeAlias, TypeVar

from attrs import evolve, frozen

from cli.output.screen import Screen
from tracker import BadUsage, FaultyFile, Refusal, to_json

T = TypeVar("T")
Renderer: TypeAlias = Callable[[Screen], Iterable[str]]

_PASSWORD = re.compile(
    r"""(:/+[^:/@\s]*:(?![0-9]+[/?,])|password\s*=\s*)('[^"]*|[^@\s"]+)""", re.IGNORECASE
)


@frozen
class Reply:
    """A command's answer, not yet printed: `data` with --json, else the lines of `stdout`."""

    data: object = None
    stdout: Renderer | None = None
    stderr: Renderer | None = None
    exit_code: int = 0
    as_json: bool = False
    refusal: Refusal | None = None

    @property
    def text(self) -> str:
        """All that a pipe would get without --json: warnings or a refusal first."""
        renderers = filter(None, (self.stderr, self.stdout))
        return "\n".join(line for render in renderers for line in render(Screen()))


def reply(answer: T, render: Callable[[T, Screen], Iterable[str]]) -> Reply:
    return Reply(answer, lambda screen: render(answer, screen))


def error_reply(refusal: Refusal, prefix: str = "") -> Reply:
    error = prefix + _PASSWORD.sub(r"\1***", refusal.error)  # it may quote a URL that was misplaced

    def stderr(screen: Screen) -> Iterable[str]:
        if not screen.terminal:  # one line each, for whatever reads them
            screen = evolve(screen, width=sys.maxsize)
        if isinstance(refusal, FaultyFile):
            yield from _faults(error.partition("\n")[0], refusal, screen)
        else:
            yield from screen.wrap(error, "error", prefix="Error: ")
        yield from screen.wrap(refusal.hint, prefix="Hint: ")

    data: dict[str, object] = {
        "error": error,
        "hint": refusal.hint,
        "code": refusal.code,
        "field": refusal.field,
        "candidates": refusal.candidates,
    }
    if isinstance(refusal, FaultyFile):
        data["faults"] = [each._asdict() for each in refusal.faults]
    exit_code = 2 if isinstance(refusal, BadUsage) else 1
    return Reply(data, stderr=stderr, exit_code=exit_code, refusal=refusal)


def _faults(heading: str, refusal: FaultyFile, screen: Screen) -> Iterable[str]:
    """Each fault's place on a line of its own, with its message below."""
    yield from screen.wrap(heading, "error", prefix="Error: ")
    for fault in refusal.faults:
        if fault.place:
            yield from screen.wrap(fault.place, "bold", prefix="  ")
        yield from screen.wrap(fault.message, prefix="    ")


def print_reply(answer: Reply) -> None:
    if answer.stderr:
        print_lines(sys.stderr, answer.stderr(Screen.of(sys.stderr)))
    if answer.as_json:
        if answer.data is not None:
            print_lines(sys.stdout, [json.dumps(to_json(answer.data))])
    elif answer.stdout:
        print_lines(sys.stdout, answer.stdout(Screen.of(sys.stdout)))


def print_lines(stream: IO[str] | None, lines: Iterable[str]) -> None:
    if stream is not None:
        stream.write("".join(f"{line}\n" for line in lines))
        stream.flush()
