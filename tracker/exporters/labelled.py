"""`Labelled`: an object, with the words that every format uses to name it and say where it is."""

from collections.abc import Mapping
from typing import TypeAlias

from attrs import frozen

from tracker.answers.written import Object
from tracker.inputs import values


@frozen
class Labelled:
    """`label` is the object's name, with its holder or ship if another object has that name too.

    `container` is the id of what it was put in, even while it has spilled.
    """

    object: Object
    label: str
    container: int | None = None

    @property
    def counted(self) -> str:
        """The label, with the number of pieces if it is a stack: "Arrow x20"."""
        return values.counted(self.label, self.object.quantity)

    @property
    def title(self) -> str:
        """The counted label, with what the GM keeps from players."""
        alias = self.object.appears_as
        notes = ["hidden"] * self.object.hidden + [f"appears as {alias}"] * bool(alias)
        return f"{self.counted} ({', '.join(notes)})" if notes else self.counted

    @property
    def whereabouts(self) -> str:
        """Its container and tags: "in Quiver; tagged ammo, cave". Empty if it has neither."""
        inside, tags = self.object.inside, ", ".join(self.object.tags)
        return "; ".join(filter(None, (inside and f"in {inside}", tags and f"tagged {tags}")))


ObjectUpdates: TypeAlias = Mapping[int, Labelled | None]
"""Objects' new states, by id. `None` means that the object is no longer there."""
