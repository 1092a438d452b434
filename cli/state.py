"""What commands share within one process. It is the `obj` of click's context."""

import os
from typing import Literal, TypeAlias

from attrs import define, field

from cli.output.progress import ProgressBar
from cli.output.reply import Reply, print_reply
from tracker import BadUsage, Campaign, Game, Refusal

Mode: TypeAlias = Literal["shell", "script", "prompt"]

DEFAULT_LOCATION = "campaign.wreck"


@define
class CliState:
    """`mode` says where the commands come from, and `as_json` that they answer in JSON.

    A command may change either for the lines that it runs; `reply_from` restores both afterwards.
    """

    location: str | None = field(factory=lambda: os.environ.get("WRECK_CAMPAIGN") or None)
    """The campaign that the user named, if any."""
    mode: Mode = "shell"
    as_json: bool = False
    seed: str | None = field(factory=lambda: os.environ.get("WRECK_SEED") or None)
    progress: ProgressBar = field(factory=ProgressBar)
    _campaign: Campaign | None = None
    _game: Game | None = None

    @property
    def campaign(self) -> Campaign:
        if self._campaign is None:
            self._campaign = Campaign(
                DEFAULT_LOCATION if self.location is None else self.location,
                author=os.environ.get("WRECK_AUTHOR"),
                seed=self.seed,
                progress=self.progress,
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
        """Drop the cached game, since a rollback may have undone the campaign's `init`."""
        self._game = None

    def require_mode(self, command: str, *allowed: Mode) -> None:
        if self.mode not in allowed:
            raise BadUsage(
                f"`{command}` cannot be used inside a {self.mode}.", "run it from the shell."
            )

    def close(self) -> None:
        if self._campaign is not None:
            self._campaign.close()

    def show(self, answer: Reply) -> None:
        self.progress.finish()
        print_reply(answer)
