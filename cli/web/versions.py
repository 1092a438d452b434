"""Notices changes to the campaign, and tells the open streams of them."""

import asyncio
import logging
import secrets
import threading
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from tracker import OtherCampaign, Refusal, Watcher

POLL_SECONDS = 0.1

logger = logging.getLogger(__name__)


class Versions:
    """Numbers the states of what one link may see. Threads may share it.

    A version counts only the changes that the link may see. Its random first part keeps it from
    being mistaken for one from before a restart.
    """

    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        self._prefix, self._count = secrets.token_hex(4), 0
        self._checking = threading.Lock()
        self._listeners: set[Callable[[], object]] = set()
        self._has_ended = False

    @property
    def latest(self) -> str:
        """The version at the last check."""
        return f"{self._prefix}-{self._count}"

    def check(self) -> str:
        """The version now. While the database cannot be read, it stays as it was.

        While another campaign is in its place, it raises `OtherCampaign` and ends every `follow`.
        """
        with self._checking:
            try:
                has_changed = self._watcher.changed()
            except OtherCampaign:
                self._end_current()
                raise
            except Refusal:
                has_changed = False
            if has_changed:
                self._count += 1
                self._notify()
        return self.latest

    async def follow(self) -> AsyncIterator[str]:
        """The latest version, and then each new one. A slow reader skips to the newest."""
        woken, sent = asyncio.Event(), None
        listener = partial(asyncio.get_running_loop().call_soon_threadsafe, woken.set)
        self._listeners.add(listener)
        try:
            while listener in self._listeners and not self._has_ended:
                woken.clear()
                if sent != self.latest:
                    yield (sent := self.latest)
                await woken.wait()
        finally:
            self._listeners.discard(listener)

    def end(self) -> None:
        """Make every `follow` finish, and any that comes later."""
        self._has_ended = True
        self._end_current()

    def _end_current(self) -> None:
        ending, self._listeners = self._listeners, set()
        for listener in ending:
            listener()

    def _notify(self) -> None:
        for listener in self._listeners.copy():
            listener()


class Poller:
    """Checks for changes ten times a second, whoever wrote them, and at once when it is woken."""

    def __init__(self) -> None:
        self._woken = threading.Event()
        self._stopped = threading.Event()

    def wake(self) -> None:
        self._woken.set()

    @contextmanager
    def running(self, versions: Sequence[Versions]) -> Iterator[None]:
        """Poll in a thread for the length of the block."""
        thread = threading.Thread(target=self._poll, args=[versions], daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopped.set()
            self.wake()
            thread.join(POLL_SECONDS)  # no longer, as it may be waiting for another program's lock

    def _poll(self, versions: Sequence[Versions]) -> None:
        while not self._stopped.is_set():
            for each in versions:
                try:
                    with suppress(OtherCampaign):
                        each.check()
                except Exception:
                    logger.exception("Looking for changes failed, which is a bug.")
            self._woken.wait(POLL_SECONDS)
            self._woken.clear()
