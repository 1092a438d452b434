"""Keeps the parts of a link's pages that seldom change, such as each card on a board."""

from collections.abc import Callable, Hashable


class Fragments:
    """It is for one thread at a time."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[tuple[object, ...], str]] = {}

    def get(self, name: Hashable, macro: Callable[..., str], *arguments: object) -> str:
        """Call a macro, unless it was last called under this name with equal arguments."""
        kept = self._kept.get(name)
        if kept is None or kept[0] != arguments:
            kept = self._kept[name] = arguments, macro(*arguments)
        return kept[1]
