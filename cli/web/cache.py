"""Keeps what pages are made of, such as each card on a board, for as long as it stays the same."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Cache:
    """The last value of each of some things, by name. It is for one thread at a time."""

    def __init__(self) -> None:
        self._last: dict[Hashable, tuple[object, Any]] = {}

    def get(self, name: Hashable, inputs: object, make: Callable[[], T]) -> T:
        """What `make` gives. It is called only if the `inputs` differ from this name's last."""
        last = self._last.get(name)
        if last is None or last[0] != inputs:
            last = self._last[name] = inputs, make()
        value: T = last[1]
        return value

    def call(self, name: Hashable, macro: Callable[..., T], *arguments: object) -> T:
        """For a template: a macro's text, which must depend on its arguments alone."""
        return self.get(name, arguments, lambda: macro(*arguments))

    def clear(self) -> None:
        self._last.clear()
