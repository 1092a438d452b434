"""Does long jobs in worker processes, where they hold nothing up and can be stopped."""

import traceback
from collections.abc import Callable
from typing import TypeVar

import anyio
from anyio import to_process

from cli.limits.refusals import TooManyRequests, Unavailable
from tracker import Campaign, Refusal

T = TypeVar("T")

GM_WORKERS, GM_SECONDS = 2, 300
PLAYERS_WORKERS, PLAYERS_SECONDS = 1, 10


class Workers:
    """A share of anyio's processes, which start when they are first needed.

    A job may wait for `seconds`, and then run for as long. Its process is killed after that.
    """

    def __init__(self, count: int, seconds: float) -> None:
        self._free = anyio.Semaphore(count)
        self.seconds = seconds

    async def run(self, open_campaign: Callable[[], Campaign], job: Callable[[Campaign], T]) -> T:
        """The job and its result must be such that `pickle` can send them."""
        with anyio.move_on_after(self.seconds) as waiting:
            await self._free.acquire()
        if waiting.cancelled_caught:
            raise TooManyRequests("Other questions are still being answered.", "try again soon.")
        try:
            with anyio.fail_after(self.seconds):
                unshared = anyio.CapacityLimiter(1)  # anyio's default is shared by all
                return await to_process.run_sync(
                    _work, open_campaign, job, cancellable=True, limiter=unshared
                )
        except TimeoutError:
            cause = f"That takes over {self.seconds:g} seconds, so it was stopped."
            raise Unavailable(cause, "ask for less, or ask in a terminal.") from None
        except (anyio.BrokenWorkerProcess, KeyboardInterrupt):  # Ctrl-C reaches the workers too
            cause = "The process that worked on that was stopped, or ran out of memory."
            raise Unavailable(cause, "try again, or ask for less.") from None
        finally:
            self._free.release()


def _work(open_campaign: Callable[[], Campaign], job: Callable[[Campaign], T]) -> T:
    """The part that runs in the worker."""
    try:
        with open_campaign() as campaign:
            result = job(campaign)
            _ = campaign.id  # refuses another campaign, of which a history would be rescued
            return result
    except Refusal as refusal:  # not every subclass can be unpickled
        details = refusal.error, refusal.hint, refusal.code
        raise Refusal(*details, field=refusal.field, candidates=refusal.candidates) from None
    except Exception as error:
        error.add_note(traceback.format_exc())  # pickle leaves the traceback out
        raise
