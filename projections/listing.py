"""Objects without their stats and harm: enough to find them by name, owner, tag or container."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Protocol, Self, TypeVar

from events.model import Rest
from projections.names import name_key
from projections.places import Place
from projections.ruleset import AnyObjectState, Status


class Listing(NamedTuple):
    id: int
    name: str
    removed: bool
    status: Status
    holder: str | None
    part_of: str | None
    vital: bool
    room: str | None
    container: int | None
    put_in_at: Place | None
    tags: tuple[str, ...]

    @classmethod
    def of(cls, obj: AnyObjectState) -> Self:
        return cls._make(getattr(obj, name) for name in cls._fields)


ObjectT = TypeVar("ObjectT", Listing, AnyObjectState)


def can_contain(obj: Listing | AnyObjectState) -> bool:
    """Whether what was put in an object is still in it. If not, its contents have spilled."""
    return not obj.removed and obj.status != "destroyed"


def containers_around(obj: ObjectT, find: Callable[[int], ObjectT | None]) -> Iterator[ObjectT]:
    """What an object was put in, what that was put in, and so on. `find` gives an object by id."""
    seen = {obj.id}
    while obj.container and obj.container not in seen:
        if not ((outer := find(obj.container)) and can_contain(outer)):
            return
        seen.add(outer.id)
        yield (obj := outer)


def closes_circle(obj: ObjectT, find: Callable[[int], ObjectT | None]) -> bool:
    """Whether an object was put in something that was inside it already.

    No command does that, but a correction or a merge can make it so.
    """
    if obj.put_in_at is None or not can_contain(obj):
        return False
    for outer in containers_around(obj, find):
        if (outer.put_in_at or "") > obj.put_in_at:
            return False
        if outer.container == obj.id:
            return True
    return False


def container_of(obj: ObjectT, find: Callable[[int], ObjectT | None]) -> ObjectT | None:
    """What an object is in: what it was put in, unless it has spilled or that closed a circle."""
    return None if closes_circle(obj, find) else next(containers_around(obj, find), None)


class Owned(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def holder(self) -> str | None: ...
    @property
    def part_of(self) -> str | None: ...
    @property
    def room(self) -> str | None: ...


def owner_of(obj: Owned) -> str | None:
    """What tells an object from its namesakes: its holder, else its ship, else its room."""
    return obj.holder or obj.part_of or obj.room


def rests(obj: Owned, rest: Rest) -> bool:
    """Whether an object belongs to one of the holders or ships that a rest names."""
    is_held = name_key(obj.holder or "") in map(name_key, rest.holder)
    return is_held or name_key(obj.part_of or obj.name) in map(name_key, rest.ship)


def as_container(obj: AnyObjectState | None) -> tuple[str, int | None] | None:
    """All of an object that bears on where others are shown to be: its name and its container."""
    return (obj.name, obj.container) if obj and can_contain(obj) else None


def qualified_name(obj: Owned) -> str:
    """An object's name with its owner, if it has one: "Kara's Rifle"."""
    owner = owner_of(obj)
    return f"{owner}'s {obj.name}" if owner else obj.name


class Contents:
    """Which of some objects are inside which."""

    def __init__(self, objects: Iterable[Listing]) -> None:
        self._by_id = {obj.id: obj for obj in objects if not obj.removed}
        self._directly_in: dict[int, list[int]] = defaultdict(list)
        for obj in self._by_id.values():
            if container := container_of(obj, self._by_id.get):
                self._directly_in[container.id].append(obj.id)

    def of(self, container: int) -> list[int]:
        """All that is in a container, all the way down, each object before its own contents."""
        found, seen = [container], {container}  # an edited history could hold a circle
        for outer in found:
            inner = [each for each in self._directly_in.get(outer, ()) if each not in seen]
            seen.update(inner)
            found += inner
        return found[1:]
