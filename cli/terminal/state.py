"""What commands share within one process. It is the `obj` of click's context."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Literal, TypeAlias

import click
from attrs import define, field

from cli.output.reply import Reply, print_lines, print_reply
from cli.terminal.nearby import DEFAULT_LOCATION, find_nearby
from cli.terminal.progress import ProgressBar
from tracker import BadUsage, Campaign, escape_controls

Mode: TypeAlias = Literal["shell", "script", "prompt"]


def settings_path(name: str) -> Path:
    """A file or a folder in the user's settings. No campaign holds these, as it may be shared."""
    return Path(click.get_app_dir("wreckage"), name)


def _say_waiting(location: str) -> None:
    notice = f"Waiting for another program that is using {location}. Ctrl-C gives up."
    print_lines(sys.stderr, [escape_controls(notice)])


@define
class CliState:
    """`mode` says where the commands come from, and `as_json` that they answer in JSON.

    A command may change either for the lines that it runs; `reply_from` restores both afterwards.
    """

    commands: Mapping[str, str]
    """The terminal's own commands, each with the name of the module that has it."""
    location: str | None = field(factory=lambda: os.environ.get("WRECK_CAMPAIGN") or None)
    """The campaign that the user named, if any."""
    mode: Mode = "shell"
    as_json: bool = False
    author: str | None = field(factory=lambda: os.environ.get("WRECK_AUTHOR"))
    seed: str | None = field(factory=lambda: os.environ.get("WRECK_SEED") or None)
    progress: ProgressBar = field(factory=ProgressBar)
    _campaign: Campaign | None = None
    _nearby: Campaign | None = None
    _looks_nearby: bool = True

    @property
    def campaign(self) -> Campaign:
        """The campaign that was named, else `campaign.wreck` here, else one nearby."""
        if self.location is None and self._looks_nearby and not os.path.lexists(DEFAULT_LOCATION):
            if self._nearby is None and (found := find_nearby()):
                self._nearby = self._open(found)
                print_lines(sys.stderr, [escape_controls(f"Using the campaign {found}.")])
            if self._nearby is not None:
                return self._nearby
        if self._campaign is None:
            self._campaign = self._open(
                DEFAULT_LOCATION if self.location is None else self.location
            )
        return self._campaign

    def opener(self) -> partial[Campaign]:
        """Gives a server its handles on this campaign and no other, in any process."""
        location = self.location or self.campaign.location  # the second lacks a URL's password
        return partial(
            Campaign, location, author=self.author, seed=self.seed, expected_id=self.campaign.id
        )

    def _open(self, location: str) -> Campaign:
        return Campaign(
            location,
            author=self.author,
            seed=self.seed,
            progress=self.progress,
            waiting=_say_waiting,
        )

    @contextmanager
    def without_nearby(self) -> Iterator[None]:
        """Ignore nearby campaigns in a `with` block, so that a new one starts in this folder."""
        before, self._looks_nearby = self._looks_nearby, False
        try:
            yield
        finally:
            self._looks_nearby = before

    def command(self, name: str) -> click.Command:
        found: click.Command = getattr(import_module(self.commands[name]), name)
        return found

    def require_mode(self, command: str, *allowed: Mode) -> None:
        if self.mode not in allowed:
            raise BadUsage(
                f"`{command}` cannot be used inside a {self.mode}.", "run it from the shell."
            )

    def close(self) -> None:
        for campaign in (self._campaign, self._nearby):
            if campaign is not None:
                campaign.close()

    def show(self, answer: Reply) -> None:
        self.progress.finish()
        print_reply(answer)
