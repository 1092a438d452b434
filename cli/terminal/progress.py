"""The progress bar of a long job."""

import sys
from typing import TYPE_CHECKING

from cli.output.screen import Screen

if TYPE_CHECKING:
    from rich.progress import Progress


class ProgressBar:
    """Shown on a terminal for a job of 3,000 steps or more, and erased when it ends."""

    def __init__(self) -> None:
        self._bar: Progress | None = None

    def __call__(self, done: int, total: int) -> None:
        if done >= total:  # gone before the job prints anything
            self.finish()
            return
        if self._bar is None:
            if total < 3000 or not Screen.of(sys.stderr).styled:
                return
            from rich.console import Console
            from rich.progress import Progress

            self._bar = Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._bar.add_task("Working", total=total)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=done, total=total)

    def finish(self) -> None:
        if self._bar is not None:
            self._bar.stop()
            self._bar = None
