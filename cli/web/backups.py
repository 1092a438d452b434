"""The backups that a shelf keeps of one campaign: a daily one, and those that the GM asks for."""

import logging
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from tracker import Backup, Campaign, Refusal

DAILY_KEPT = 10

_NAME = re.compile(
    r"([\d-]{10})(?:\.daily|_(\d\d)\.(\d\d)\.\d\d\.to-(\d+)(\.before-restore)?)\.bak"
)

logger = logging.getLogger(__name__)


def title(name: str) -> str:
    """What the name of a backup's file says, in words."""
    if not (found := _NAME.fullmatch(name)):
        return name
    day, hour, minute, entry, before_restore = found.groups()
    if not entry:
        return f"{day}, before the day's first entry"
    return f"{day} at {hour}:{minute}, up to #{entry}" + ", before a restore" * bool(before_restore)


class Backups:
    """`failure` is why the last daily backup was not made, if it was not."""

    def __init__(
        self,
        open_campaign: Callable[[], Campaign],
        folder: Path,
        clock: Callable[[], datetime] = datetime.now,
    ) -> None:
        self._open, self.folder, self._clock = open_campaign, folder, clock
        self._lock, self._last_tried = threading.Lock(), Path()
        self.failure: Refusal | None = None

    def files(self) -> dict[str, Path]:
        """By name, the newest first."""
        return {each.name: each for each in sorted(self.folder.glob("*.bak"), reverse=True)}

    def make(self, path: Path | None = None, *, before_restore: bool = False) -> Backup:
        with suppress(OSError):  # `backup` then refuses, with the cause
            self.folder.mkdir(parents=True, exist_ok=True)
        with self._open() as campaign:
            name = f"{self._clock():%Y-%m-%d_%H.%M.%S}.to-{campaign.view().overview().entries}"
            name += ".before-restore" * before_restore
            return campaign.backup(path or self.folder / f"{name}.bak")

    def before_write(self) -> None:
        """Make today's backup if there is none, and delete the oldest. Play goes on if it fails."""
        with self._lock:
            today = self.folder / f"{self._clock():%Y-%m-%d}.daily.bak"
            if today == self._last_tried or today.exists():
                return
            self._last_tried, self.failure = today, None
            earlier = sorted(self.folder.glob("????-??-??.daily.bak"), reverse=True)
            try:
                self.make(today)
            except Refusal as refusal:
                self.failure = refusal
                logger.warning("Today's backup was not made. %s", refusal.error)
                return
            for each in earlier[DAILY_KEPT - 1 :]:
                with suppress(OSError):  # on Windows, while another program has it open
                    each.unlink()
