"""The limit on what a link may write, which all the phones that have it share."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil

from cli.web.refusals import TooManyRequests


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
                f"This link has written {len(times)} times in the last minute.",
                f"try again in {ceil(wait)} s.",
            )
        yield
        times.append(self._clock())
