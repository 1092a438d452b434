"""`wreck play`: every command at a prompt, in one process."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from cli import words
from cli.dispatch import execute
from cli.parsing import command
from cli.screen import harmless
from cli.scripts import outermost
from cli.sitting import SILENCE, Reply, Sitting, write
from cli.suggesting import FILES, suggest
from tracker import Refusal

_LEAVING = {"quit", "exit"}
_WELCOME = "Type commands without `wreck`. Tab completes, `help` lists them, `quit` leaves."


class _Names(Completer):
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        scanned = words.scan(line)
        typing = scanned and scanned[-1].end == len(line)
        last = scanned.pop() if typing else words.Word("", len(line), len(line))
        for each in suggest(self._sitting, [word.text for word in scanned], last.text.lstrip("'")):
            if each is FILES:
                yield from PathCompleter().get_completions(Document(last.text), event)
            else:
                text = harmless(each.text)
                yield Completion(f"{words.quote(text)} ", last.start - len(line), text, each.about)


class _PrivateHistory(FileHistory):
    """A full disk may cost the history a line, but must not cost the table its command."""

    def store_string(self, string: str) -> None:
        with suppress(OSError):
            super().store_string(string)


def _history() -> History:
    """Kept with the user's settings, not beside a campaign that may be shared with players."""
    path = Path(click.get_app_dir("wreckage"), "history")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
    except OSError:
        return InMemoryHistory()
    return _PrivateHistory(path)


def _toolbar(sitting: Sitting) -> str:
    try:
        view = sitting.campaign.view()
        now, last = view.overview(), view.log(last=1)[0]
    except Refusal as refusal:
        return harmless(refusal.error)
    session = f"session {now.session}" + (f": {now.session_title}" if now.session_title else "")
    return harmless(f"{now.name} | {session} | #{last.entry} {' '.join(last.summary.split())}")


def _typed(sitting: Sitting) -> Iterator[str]:
    """The lines that the GM types. No lock is held while we wait for one."""
    prompt: PromptSession[str] = PromptSession(
        "wreck> ",
        auto_suggest=AutoSuggestFromHistory(),
        history=_history(),
        completer=_Names(sitting),
        complete_while_typing=False,
    )
    write(sys.stdout, [_WELCOME])
    while True:
        try:
            toolbar = _toolbar(sitting)[: prompt.output.get_size().columns - 1]
            yield prompt.prompt(bottom_toolbar=toolbar)
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


@command("play")
def play(sitting: Sitting) -> Reply:
    """Take commands at a prompt, with completion and history.

    Each command answers at once, and nothing needs quoting but words with spaces between them.
    A mistake or Ctrl-C never ends it; `quit` or Ctrl-D does.
    """
    outermost(sitting, "play")
    sitting.mode = "prompt"
    at_a_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    for pasted in _typed(sitting) if at_a_terminal else click.open_file("-", errors="replace"):
        try:
            for line in map(str.strip, pasted.split("\n")):
                if line.lower() in _LEAVING:
                    return SILENCE
                if line and not line.startswith("#"):
                    sitting.show(execute(sitting, partial(words.split, line)))
        except KeyboardInterrupt:
            sitting.progress.finish()
            write(sys.stderr, ["Interrupted. `log` shows what was written."])
    return SILENCE
