"""`wreck play`: every command at a prompt, in one process."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from cli.output.reply import Reply, print_lines
from cli.output.screen import Screen
from cli.parsing import command
from cli.reading import words
from cli.running import run_line
from cli.state import CliState
from cli.suggestions import FILES, attached_flag, suggest
from tracker import Refusal, escape_controls

_QUIT_WORDS = {"quit", "exit"}
_WELCOME = "Type commands without `wreck`. Tab completes, `help` lists them, `quit` leaves."


class _CommandCompleter(Completer):
    def __init__(self, root: click.Context) -> None:
        self._root = root

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        scanned = words.scan_prompt_line(line)
        typing = scanned and scanned[-1].end == len(line)
        last = scanned.pop() if typing else words.Word("", len(line), len(line))
        flag = attached_flag(last.text)
        for each in suggest(self._root, [word.text for word in scanned], last.text.lstrip("'")):
            if each is FILES:
                path = Document(last.text.removeprefix(flag))
                yield from PathCompleter(expanduser=True).get_completions(path, event)
            else:
                text = escape_controls(each.text)
                yield Completion(
                    f"{flag}{words.quote_for_prompt(text)} ",
                    last.start - len(line),
                    text,
                    each.description,
                )


class _BestEffortHistory(FileHistory):
    """Ignores a failure to save a line, so that the command still runs."""

    def store_string(self, string: str) -> None:
        with suppress(OSError):
            super().store_string(string)


def _history() -> History:
    """The prompt's history. Its file is with the user's settings, as a campaign may be shared."""
    path = Path(click.get_app_dir("wreckage"), "history")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
    except OSError:
        return InMemoryHistory()
    return _BestEffortHistory(path)


def _toolbar(state: CliState) -> str:
    try:
        view = state.campaign.view()
        now, last = view.overview(), view.log(last=1)[0]
    except Refusal as refusal:
        return escape_controls(refusal.error)
    except KeyboardInterrupt:  # while it waited for a lock
        return "Another program is using the campaign."
    session = f"session {now.session}" + (f": {now.session_title}" if now.session_title else "")
    return escape_controls(
        f"{now.name} | {session} | #{last.entry} {' '.join(last.summary.split())}"
    )


def _prompt_lines(root: click.Context) -> Iterator[str]:
    """The lines that the GM types. No lock is held while we wait for one."""
    prompt: PromptSession[str] = PromptSession(
        "wreck> ",
        auto_suggest=AutoSuggestFromHistory(),
        history=_history(),
        completer=_CommandCompleter(root),
        complete_while_typing=False,
    )
    print_lines(sys.stdout, [_WELCOME])
    while True:
        try:
            toolbar = _toolbar(root.obj)[: prompt.output.get_size().columns - 1]
            yield prompt.prompt(bottom_toolbar=toolbar)
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


@command("play")
def play(state: CliState) -> Reply:
    """Take commands at a prompt, with completion and history.

    Each command answers at once, and names and notes need no quotes.
    A mistake or Ctrl-C never ends it; `quit` or Ctrl-D does.
    """
    state.require_mode("play", "shell")
    root = click.get_current_context().find_root()
    state.mode = "prompt"
    at_a_terminal = sys.stdin.isatty() and Screen.of(sys.stdout).terminal
    for pasted in _prompt_lines(root) if at_a_terminal else sys.stdin:
        try:
            for line in map(str.strip, pasted.split("\n")):
                if line.lower() in _QUIT_WORDS:
                    return Reply()
                if line and not line.startswith("#"):
                    state.show(run_line(root, line, words.split_prompt_line))
        except KeyboardInterrupt:
            state.progress.finish()
            print_lines(sys.stderr, ["Interrupted. `log` shows what was written."])
    return Reply()
