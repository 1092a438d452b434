"""Looks for changes to a campaign while it is in use."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import ClassVar

from anyio import move_on_after

from tracker import OtherCampaign

POLL_SECONDS = 0.1
SECONDS_FOR_EACH_OTHER = 0.3
IDLE_SECONDS = 10

logger = logging.getLogger(__name__)


class Poller:
    """Calls `look` while a campaign is in use, and `close` when it no longer is.

    It looks at once when it is woken. Otherwise one alone looks ten times a second, and many
    together only three or four times.
    """

    running: ClassVar[set[asyncio.Task[None]]] = set()

    def __init__(
        self, look: Callable[[], Awaitable[None]], close: Callable[[], Awaitable[None]]
    ) -> None:
        self._look, self._close, self._woken = look, close, asyncio.Event()
        self._is_polling, self._users, self._idle_at = False, 0, 0.0

    def wake(self) -> None:
        self._woken.set()

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Poll for the length of the block, and for `IDLE_SECONDS` more."""
        if not self._is_polling:
            self.running.add(task := asyncio.create_task(self._poll()))
            task.add_done_callback(self.running.discard)
        self._is_polling = True
        self._users += 1
        try:
            yield
        finally:
            self._users, self._idle_at = self._users - 1, time.monotonic() + IDLE_SECONDS

    async def _poll(self) -> None:
        while self._users or time.monotonic() < self._idle_at:
            with move_on_after(POLL_SECONDS + SECONDS_FOR_EACH_OTHER * (len(self.running) - 1)):
                await self._woken.wait()
            self._woken.clear()
            try:
                with suppress(OtherCampaign):
                    await self._look()
            except Exception:
                logger.exception("Looking for changes failed, which is a bug.")
        self._is_polling = False
        await self._close()
