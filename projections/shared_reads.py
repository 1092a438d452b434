"""Lets the snapshots of one state of a campaign share what they read.

After a change, the GM's page and the players' ask the database much the same. A log's last hash
decides every answer, so only the first to ask need do so.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Protocol, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

_MOST_ANSWERS = 100
"""A board needs a third of these. The limit is for a snapshot that reads the whole log."""


class SharedReads(dict[Hashable, Any]):
    """Answers, by the method and the arguments that gave them. Threads may share it."""


by_state = WeakValueDictionary[tuple[str, str], SharedReads]()
"""By place and last hash. Each is kept by the stores whose last snapshot used it."""


class _Reader(Protocol):
    shared_reads: SharedReads | None


ReaderT = TypeVar("ReaderT", bound=_Reader)
Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")


def shared(read: Callable[[ReaderT, *Arguments], T]) -> Callable[[ReaderT, *Arguments], T]:
    """Mark a method of `EntryReader`. Its arguments must be hashable, and its answer left alone."""

    @wraps(read)
    def read_once(tx: ReaderT, *arguments: *Arguments) -> T:
        answers, key = tx.shared_reads, (read, arguments)
        if answers is None or (key not in answers and len(answers) >= _MOST_ANSWERS):
            return read(tx, *arguments)
        if key not in answers:
            answers[key] = read(tx, *arguments)
        answer: T = answers[key]
        return answer

    return read_once
