"""Tells the open streams of changes, and polls for them while a campaign is in use."""

import asyncio
import logging
import secrets
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import ClassVar

from tracker import OtherCampaign

POLL_SECONDS = 0.1
IDLE_SECONDS = 10

logger = logging.getLogger(__name__)


class Versions:
    """Numbers the states of what the GM may see, or the players. Threads may share it.

    A version counts only the changes that they may see. Its random first part keeps it from
    being mistaken for one from before a restart. `look` calls `advance` if it finds a change.
    """

    def __init__(self, look: Callable[[], None]) -> None:
        self._look = look
        self._prefix, self._count = secrets.token_hex(4), 0
        self._listeners: set[Callable[[], object]] = set()

    @property
    def latest(self) -> str:
        """The version at the last check."""
        return f"{self._prefix}-{self._count}"

    def check(self) -> str:
        """The version now. While another campaign is in its place, it raises `OtherCampaign`."""
        self._look()
        return self.latest

    def advance(self) -> None:
        self._count += 1
        self.wake()

    async def follow(self, is_open: Callable[[], bool]) -> AsyncIterator[str]:
        """The latest version, and then each new one. A slow reader skips to the newest."""
        woken, sent = asyncio.Event(), None
        listener = partial(asyncio.get_running_loop().call_soon_threadsafe, woken.set)
        self._listeners.add(listener)
        try:
            while is_open():
                woken.clear()
                if sent != self.latest:
                    yield (sent := self.latest)
                await woken.wait()
        finally:
            self._listeners.discard(listener)

    def wake(self) -> None:
        """Have every `follow` ask whether it is still open."""
        for listener in self._listeners.copy():
            listener()


class Poller:
    """Calls `look` from a thread while a campaign is in use, and `close` when it no longer is.

    All pollers together look ten times a second, and each at once when it is woken.
    """

    _running: ClassVar[set[threading.Thread]] = set()

    def __init__(self, look: Callable[[], None], close: Callable[[], None]) -> None:
        self._look, self._close = look, close
        self._woken, self._lock = threading.Event(), threading.Lock()
        self._thread: threading.Thread | None = None
        self._users, self._idle_at = 0, 0.0

    def wake(self) -> None:
        self._woken.set()

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Poll for the length of the block, and for `IDLE_SECONDS` more."""
        with self._lock:
            self._users += 1
            if self._thread is None:
                self._thread = threading.Thread(target=self._poll, name="poller", daemon=True)
                self._running.add(self._thread)
                self._thread.start()
        try:
            yield
        finally:
            with self._lock:
                self._users, self._idle_at = self._users - 1, time.monotonic() + IDLE_SECONDS

    def stop(self) -> None:
        """End the thread without waiting to be idle."""
        self._idle_at, thread = 0, self._thread
        self.wake()
        if thread:
            thread.join()

    def _poll(self) -> None:
        while self._waits_for_next_turn():
            try:
                with suppress(OtherCampaign):
                    self._look()
            except Exception:
                logger.exception("Looking for changes failed, which is a bug.")
        self._running.discard(threading.current_thread())
        self._close()

    def _waits_for_next_turn(self) -> bool:
        """False, once it is idle."""
        self._woken.wait(POLL_SECONDS * len(self._running))
        self._woken.clear()
        with self._lock:
            if not self._users and time.monotonic() > self._idle_at:
                self._thread = None
            return self._thread is not None
