"""Works out which objects and holders each entry is about, for the HTML page's filters."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tracker.answers.written import Object
from tracker.exporters.final_state import owner_text
from tracker.exporters.items import ChronicleEntry
from tracker.exporters.labelled import ObjectUpdates


class Subjects(NamedTuple):
    """What an entry is about: objects by id, and holders by index in `Owners.holders`."""

    objects: set[int]
    holders: set[int]

    def plus(self, other: "Subjects") -> "Subjects":
        return Subjects(self.objects | other.objects, self.holders | other.holders)


class Owners:
    """The holders on a page. A ship counts as its parts' holder."""

    def __init__(self) -> None:
        self.holders: list[str] = []
        self.holders_ever: dict[int, set[int]] = {}
        """All who held an object at some time, by the object's id, as indexes in `holders`."""
        self.holders_by_owner_text: dict[str, list[str]] = {}
        """The separate names in a card's `owner`, such as "Kara, Meridian"."""
        self._index_by_name: dict[str, int] = {}

    def noting(
        self, updates: Iterable[tuple[int, ObjectUpdates]]
    ) -> Iterator[tuple[int, ObjectUpdates]]:
        """The same updates, with each object's holders noted on the way."""
        for position, objects in updates:
            for labelled in filter(None, objects.values()):
                self.note(labelled.object)
            yield position, objects

    def note(self, obj: Object) -> set[int]:
        """Note who holds an object, and return them."""
        indexes = [self._index(name) for name in (obj.holder, obj.part_of) if name]
        self.holders_by_owner_text[owner_text(obj)] = [self.holders[index] for index in indexes]
        self.holders_ever.setdefault(obj.id, set()).update(indexes)
        return set(indexes)

    def subjects(self, item: ChronicleEntry) -> Subjects:
        """An entry's objects, and whoever held one of them just before it or just after it."""
        objects = {change.id for change in item.changes} | set(filter(None, [item.entry.object]))
        return Subjects(objects, set[int]().union(*map(self.note, item.states)))

    def _index(self, name: str) -> int:
        """Names that differ only in case are one holder, spelled as it first was."""
        index = self._index_by_name.setdefault(name.casefold(), len(self.holders))
        if index == len(self.holders):
            self.holders.append(name)
        return index
