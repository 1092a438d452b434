"""The server's jobs take turns in threads."""

import asyncio
import threading

from anyio import CapacityLimiter

from cli.web.threads import AT_ONCE, in_thread


def test_jobs_that_are_stuck_hold_up_no_other():
    released = threading.Event()

    async def run():
        stuck = [
            in_thread(CapacityLimiter(1), lambda: released.wait(30)) for _ in range(2 * AT_ONCE)
        ]
        return await asyncio.gather(*stuck, in_thread(CapacityLimiter(1), released.set))

    assert all(asyncio.run(run())[:-1])
