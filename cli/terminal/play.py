"""`wreck play`: every command at a prompt, in one process."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from cli.output.reply import Reply, print_lines
from cli.output.screen import Screen
from cli.terminal.running import command, run_line
from cli.terminal.state import CliState, settings_path
from cli.terminal.suggestions import FILES, suggest
from tracker import Refusal, escape_controls, last_word, quote

_QUIT_WORDS = {"quit", "exit"}
_WELCOME = "Type commands without `wreck`. Tab completes, `help` lists them, `quit` leaves."


class _CommandCompleter(Completer):
    def __init__(self, state: CliState) -> None:
        self._state = state

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        words, typed = last_word(document.text_before_cursor)
        for each in suggest(self._state, words):
            if each == FILES:
                path = Document(words[-1].rpartition("=")[2])
                yield from PathCompleter(expanduser=True).get_completions(path, event)
            else:
                text = escape_controls(each.text)
                yield Completion(f"{quote(text)} ", -len(typed), text, each.description)


class _BestEffortHistory(FileHistory):
    """Ignores a failure to save a line, so that the command still runs."""

    def store_string(self, string: str) -> None:
        with suppress(OSError):
            super().store_string(string)


def _history() -> History:
    path = settings_path("history")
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


def _prompt_lines(state: CliState) -> Iterator[str]:
    """The lines that the GM types. No lock is held while we wait for one."""
    prompt: PromptSession[str] = PromptSession(
        "wreck> ",
        auto_suggest=AutoSuggestFromHistory(),
        history=_history(),
        completer=_CommandCompleter(state),
        complete_while_typing=False,
    )
    print_lines(sys.stdout, [_WELCOME])
    while True:
        try:
            toolbar = _toolbar(state)[: prompt.output.get_size().columns - 1]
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
    state.mode = "prompt"
    at_a_terminal = sys.stdin.isatty() and Screen.of(sys.stdout).terminal
    for pasted in _prompt_lines(state) if at_a_terminal else sys.stdin:
        try:
            for line in map(str.strip, pasted.split("\n")):
                if line.lower() in _QUIT_WORDS:
                    return Reply()
                if line and not line.startswith("#"):
                    state.show(run_line(state, line))
        except KeyboardInterrupt:
            state.progress.finish()
            print_lines(sys.stderr, ["Interrupted. `log` shows what was written."])
    return Reply()
