"""Ships as wholes. They are worked out from their parts when they are shown: no rule reads them."""

from collections.abc import Iterable, Sequence, Sized
from typing import Generic, NamedTuple, Protocol, TypeVar

from projections.names import name_key
from projections.ruleset import Status


class Part(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def holder(self) -> str | None: ...
    @property
    def part_of(self) -> str | None: ...
    @property
    def vital(self) -> bool: ...
    @property
    def status(self) -> Status: ...


PartT = TypeVar("PartT", bound=Part)

_OUT_OF_USE: Sequence[Status] = ("destroyed", "disabled")


class Whole(NamedTuple, Generic[PartT]):
    """A ship, and its parts in the order in which they were given."""

    name: str
    parts: list[PartT]

    def is_vital(self, part: PartT) -> bool:
        """An object that has the ship's own name is a vital part of it."""
        return part.vital or name_key(part.name) == name_key(self.name)

    def status(self, passages: Iterable[Sized]) -> Status:
        """`passages` has those of each part. A door that is merely open is no breach."""
        vital = {part.status for part in self.parts if self.is_vital(part)}
        statuses = {part.status for part in self.parts}
        for count, status in enumerate(_OUT_OF_USE, 1):
            if status in vital or (not vital and statuses.issubset(_OUT_OF_USE[:count])):
                return status
        pairs = zip(self.parts, passages, strict=True)
        if any(ways and part.status not in {"intact", "damaged"} for part, ways in pairs):
            return "breached"
        return "intact" if statuses == {"intact"} else "damaged"


def ships(objects: Iterable[PartT]) -> dict[str, Whole[PartT]]:
    """By `name_key`, the ships that some objects are parts of. None of them may be removed."""
    objects, found = list(objects), dict[str, Whole[PartT]]()
    for name in dict.fromkeys(obj.part_of for obj in objects if obj.part_of):
        found.setdefault(name_key(name), Whole(name, []))
    for obj in objects if found else ():
        if ship := found.get(name_key(obj.part_of or obj.name)):
            ship.parts.append(obj)
    return found


def vessels(objects: Iterable[Part]) -> dict[str, str]:
    """By `name_key`, the names that would mean a ship if they were a member of the party's.

    An object that nobody holds can be a ship in one piece, unless a holder has its name.
    """
    objects = list(objects)
    holders = {name_key(obj.holder) for obj in objects if obj.holder}
    whole = {name_key(obj.name): obj.name for obj in objects if not (obj.holder or obj.part_of)}
    in_parts = {name_key(obj.part_of): obj.part_of for obj in objects if obj.part_of}
    return {key: name for key, name in whole.items() if key not in holders} | in_parts


def crew(party: Iterable[str], objects: Iterable[Part]) -> list[str]:
    """The members of a party who are no ship."""
    others = vessels(objects).keys() | {"party"}
    return [who for who in party if name_key(who) not in others]
