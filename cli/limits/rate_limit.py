"""The limit on what may be written through one link, or by one user of the bot."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil

from cli.limits.refusals import TooManyRequests

PLAYERS_DISPUTES_A_MINUTE = 10
SEATS_WRITES_A_MINUTE = 60


class RateLimit:
    """It is for one thread at a time."""

    def __init__(self, a_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._times: deque[float] = deque(maxlen=a_minute)

    @contextmanager
    def counting(self) -> Iterator[None]:
        """The block to write in. What is refused does not count."""
        times = self._times
        if len(times) == times.maxlen and (wait := times[0] + 60 - self._clock()) > 0:
            raise TooManyRequests(
                f"That would be over {len(times)} commands in the last minute.",
                f"try again in {ceil(wait)} s.",
            )
        yield
        times.append(self._clock())
