"""Objects without their stats and harm: enough to find them by name, owner, tag or container."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, Self

from projections.ruleset import AnyObjectState, Status


class Listing(NamedTuple):
    id: int
    name: str
    removed: bool
    status: Status
    holder: str | None
    part_of: str | None
    container: int | None
    tags: tuple[str, ...]

    @classmethod
    def of(cls, obj: AnyObjectState) -> Self:
        return cls._make(getattr(obj, name) for name in cls._fields)


def can_contain(obj: Listing | AnyObjectState) -> bool:
    """Whether what was put in an object is still in it. If not, its contents have spilled."""
    return not obj.removed and obj.status != "destroyed"


def qualified_name(obj: Listing | AnyObjectState) -> str:
    """An object's name with its holder or ship, if it has one: "Kara's Rifle"."""
    owner = obj.holder or obj.part_of
    return f"{owner}'s {obj.name}" if owner else obj.name


class Contents:
    """Which of some objects are inside which."""

    def __init__(self, objects: Iterable[Listing]) -> None:
        self._by_id = {obj.id: obj for obj in objects if not obj.removed}
        self._directly_in: dict[int, list[int]] = defaultdict(list)
        for obj in self._by_id.values():
            if (container := self._by_id.get(obj.container or 0)) and can_contain(container):
                self._directly_in[container.id].append(obj.id)

    def of(self, container: int) -> list[int]:
        """All that is in a container, all the way down, each object before its own contents."""
        found, seen = [container], {container}  # a correction can make a circle
        for outer in found:
            inner = [each for each in self._directly_in.get(outer, ()) if each not in seen]
            seen.update(inner)
            found += inner
        return found[1:]
