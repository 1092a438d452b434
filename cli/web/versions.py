"""Tells the open streams of changes."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from functools import partial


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
