"""The refusal of a game file. It is apart from `games/from_file`, which is slow to import."""

from collections.abc import Sequence
from typing import NamedTuple

from events.errors import BadFile, Code

MAX_BYTES = 100_000


class Fault(NamedTuple):
    """One fault. It has a `line` if the text is not TOML, and otherwise a `key`.

    The message says what is wrong, and then how to mend it.
    """

    line: int | None
    key: str | None
    message: str

    @property
    def place(self) -> str | None:
        return f"line {self.line}" if self.line else self.key

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class FaultyFile(BadFile):
    """A game file that cannot be used. `faults` has all that is wrong with it."""

    def __init__(self, faults: Sequence[Fault], code: Code | None = None) -> None:
        count = "a fault" if len(faults) == 1 else f"{len(faults)} faults"
        super().__init__(
            "\n  ".join([f"The game file has {count}:", *map(str, faults)]),
            "mend the file, and try it with `game check`.",
            code,
        )
        self.faults = tuple(faults)


def too_large() -> FaultyFile:
    message = f"The file is larger than {MAX_BYTES // 1000} kB. Shorten it."
    return FaultyFile([Fault(1, None, message)], "limit")
