"""Runs the jobs that wait for a database in threads, only a few at a time."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter, to_thread
from anyio.lowlevel import RunVar

T = TypeVar("T")

AT_ONCE = 3
"""With no limit, a busy server spends a third of its time switching between them."""
TURN_SECONDS = 0.05
"""A job that takes longer goes on, and no longer counts. So none can hold the others up."""

_turns = RunVar[asyncio.Semaphore]("turns")


async def in_thread(limiter: CapacityLimiter, job: Callable[[], T]) -> T:
    """The server can stop without it, since it may be waiting for another program's lock."""
    _turns.set(turns := _turns.get(None) or asyncio.Semaphore(AT_ONCE))
    async with limiter:
        async with turns:
            unshared = CapacityLimiter(1)  # anyio's default is shared by all
            running = asyncio.create_task(
                to_thread.run_sync(job, abandon_on_cancel=True, limiter=unshared)
            )
            await asyncio.wait([running], timeout=TURN_SECONDS)
        return await running
