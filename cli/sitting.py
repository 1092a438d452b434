"""What commands share within one process: the campaign, and the way that answers get out."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable
from typing import IO, TYPE_CHECKING, Any, Literal, TypeVar

from attrs import define, evolve, field, frozen

from cli.screen import Screen
from tracker import BadUsage, Campaign, Game, Refusal, to_json

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")

_PASSWORD = re.compile(r'(:/+[^:/@\s]*:(?![0-9]+[/?])|password=)[^@\s"]+')


@frozen
class Reply:
    """A command's answer, not yet printed. `trouble` is text for stderr."""

    data: Any
    text: Callable[[Screen], Iterable[str]]
    code: int = 0
    trouble: Callable[[Screen], Iterable[str]] | None = None
    as_json: bool = False


def reply(answer: T, render: Callable[[T, Screen], Iterable[str]]) -> Reply:
    return Reply(answer, lambda screen: render(answer, screen))


SILENCE = Reply(None, lambda _: ())
"""From a command that has printed for itself."""


def refused(refusal: Refusal, where: str = "") -> Reply:
    error = where + _PASSWORD.sub(r"\1***", refusal.error)  # it may quote a URL that was misplaced

    def trouble(screen: Screen) -> Iterable[str]:
        if not screen.terminal:  # one line each, for whatever reads them
            screen = evolve(screen, width=sys.maxsize)
        yield from screen.say(error, "error", lead="Error: ")
        yield from screen.say(refusal.hint, lead="Hint: ")

    data = {"error": error, "hint": refusal.hint}
    return Reply(data, lambda _: (), 2 if isinstance(refusal, BadUsage) else 1, trouble)


def write(stream: IO[str] | None, lines: Iterable[str]) -> None:
    if stream is not None:
        stream.write("".join(f"{line}\n" for line in lines))
        stream.flush()


class ProgressBar:
    """Appears on a terminal once a job proves long, and leaves no trace."""

    def __init__(self) -> None:
        self._bar: Progress | None = None

    def __call__(self, done: int, total: int) -> None:
        if done >= total:  # gone before the job prints anything
            self.finish()
            return
        if self._bar is None:
            if total < 3000 or not Screen.of(sys.stderr).styled:
                return
            from rich.console import Console
            from rich.progress import Progress

            self._bar = Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._bar.add_task("Working", total=total)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=done, total=total)

    def finish(self) -> None:
        if self._bar is not None:
            self._bar.stop()
            self._bar = None


@define
class Sitting:
    """`mode` says where the commands come from, and `as_json` that they answer in JSON.

    A command may change either for those that it runs; `execute` puts both back afterwards.
    """

    location: str
    named: bool = False
    """Whether the user chose the location."""
    mode: Literal["shell", "script", "prompt"] = "shell"
    as_json: bool = False
    seed: str | None = field(factory=lambda: os.environ.get("WRECK_SEED") or None)
    progress: ProgressBar = field(factory=ProgressBar)
    _campaign: Campaign | None = None
    _game: Game | None = None

    @classmethod
    def at(cls, location: str | None) -> "Sitting":
        chosen = os.environ.get("WRECK_CAMPAIGN") or None if location is None else location
        return cls("campaign.wreck" if chosen is None else chosen, named=chosen is not None)

    @property
    def campaign(self) -> Campaign:
        if self._campaign is None:
            author = os.environ.get("WRECK_AUTHOR")
            self._campaign = Campaign(
                self.location, author=author, seed=self.seed, progress=self.progress
            )
        return self._campaign

    def game(self) -> Game:
        if self._game is None:
            self._game = self.campaign.game()
        return self._game

    def game_if_any(self) -> Game | None:
        try:
            return self.game()
        except Refusal:
            return None

    def forget_game(self) -> None:
        """For when the script that began the campaign is rolled back."""
        self._game = None

    def close(self) -> None:
        if self._campaign is not None:
            self._campaign.close()

    def show(self, answer: Reply) -> None:
        self.progress.finish()
        if answer.trouble:
            write(sys.stderr, answer.trouble(Screen.of(sys.stderr)))
        if not answer.as_json:
            write(sys.stdout, answer.text(Screen.of(sys.stdout)))
        elif answer.data is not None:
            write(sys.stdout, [json.dumps(to_json(answer.data))])
