"""The limit on the players' disputes, which all of their phones share."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil

from cli.web.refusals import TooManyRequests

DISPUTES_A_MINUTE = 10


class RateLimit:
    """It is for one thread at a time."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._times: deque[float] = deque(maxlen=DISPUTES_A_MINUTE)

    @contextmanager
    def counting(self) -> Iterator[None]:
        """The block to write a dispute in. One that is refused does not count."""
        times = self._times
        if len(times) == DISPUTES_A_MINUTE and (wait := times[0] + 60 - self._clock()) > 0:
            raise TooManyRequests(
                f"The players have raised {DISPUTES_A_MINUTE} disputes in the last minute.",
                f"try again in {ceil(wait)} s.",
            )
        yield
        times.append(self._clock())
