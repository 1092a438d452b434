"""The events, and the entry that carries one into the log.

These classes are the stored format: a field's name and default never change once released. They
check nothing across fields, because an amendment may combine fields in any way and replay must
still read the result. What belongs to one game sits under `game`, unopened.
"""

from decimal import Decimal
from typing import Any, ClassVar, Literal, TypeAlias

from attrs import field, frozen

FORMAT = 1

Fields: TypeAlias = dict[str, Any]
"""Named values in their stored (JSON) form."""


@frozen
class Roll:
    """A number that came from dice. Without `dice`, the table rolled real ones."""

    total: int
    dice: str | None = None
    faces: tuple[int, ...] = ()

    def __str__(self) -> str:
        if self.dice is None:
            return str(self.total)
        shown = ", ".join(map(str, self.faces))
        return f"{self.dice} [{shown}] = {self.total}" if shown else f"{self.dice} = {self.total}"


@frozen(kw_only=True)
class Event:
    type: ClassVar[str]
    kind: ClassVar[Literal["opening", "story", "correction", "remark"]]

    @property
    def command(self) -> str:
        """The command that records this event."""
        return getattr(self, "verb", None) or self.type


@frozen(kw_only=True)
class Init(Event):
    type = "init"
    kind = "opening"
    format: int
    id: str
    name: str
    game: str


@frozen(kw_only=True)
class Story(Event):
    """Something that happened in the game. The state is the replay of these alone."""

    kind = "story"


@frozen(kw_only=True)
class Add(Story):
    """A new object, whose id is the entry's number. `verb` is a game's test that comes first."""

    type = "add"
    name: str
    holder: str | None = None
    value: Decimal | None = None
    part_of: str | None = None
    hidden: bool = False
    verb: str | None = None
    game: Fields = field(factory=dict)


@frozen(kw_only=True)
class ObjectEvent(Story):
    """A story event that names one existing object."""

    object: int


@frozen(kw_only=True)
class Set(ObjectEvent):
    """Changes the fields that it gives, and puts those in `unset` back to their defaults."""

    type = "set"
    name: str | None = None
    holder: str | None = None
    value: Decimal | None = None
    part_of: str | None = None
    hidden: bool | None = None
    unset: tuple[str, ...] = ()
    verb: str | None = None
    game: Fields = field(factory=dict)


@frozen(kw_only=True)
class Give(Set):
    """A `set` of the holder."""

    type = "give"


@frozen(kw_only=True)
class Remove(ObjectEvent):
    type = "remove"


@frozen(kw_only=True)
class Attack(ObjectEvent):
    type = "attack"
    damage: Roll | None = None
    by: str | None = None
    with_: str | None = None
    miss: bool = False
    game: Fields = field(factory=dict)

    @property
    def amount(self) -> int:
        return self.damage.total if self.damage else 0


@frozen(kw_only=True)
class Repair(ObjectEvent):
    type = "repair"
    by: str | None = None
    cost: Decimal | None = None
    game: Fields = field(factory=dict)


@frozen(kw_only=True)
class Act(ObjectEvent):
    """One of a game's own verbs."""

    type = "act"
    verb: str
    by: str | None = None
    game: Fields = field(factory=dict)


@frozen(kw_only=True)
class Override(ObjectEvent):
    type = "override"
    damage: int | None = None
    status: Literal["intact", "disabled", "destroyed"] | None = None


@frozen(kw_only=True)
class Rest(Story):
    type = "rest"
    hours: Decimal = Decimal(4)
    holder: tuple[str, ...] = ()
    game: Fields = field(factory=dict)


@frozen(kw_only=True)
class ShipRepair(Story):
    type = "ship-repair"
    ship: str
    cost: Decimal | None = None
    game: Fields = field(factory=dict)


@frozen(kw_only=True)
class HouseRule(Story):
    type = "house-rule"
    name: str
    value: str


@frozen(kw_only=True)
class Session(Story):
    type = "session"
    number: int
    title: str | None = None


@frozen(kw_only=True)
class Amend(Event):
    """Gives story entry `target` new `fields`, and clears those in `unset`."""

    type = "amend"
    kind = "correction"
    target: int
    fields: Fields = field(factory=dict)
    unset: tuple[str, ...] = ()


@frozen(kw_only=True)
class Cancel(Event):
    """While this stands, its targets do not."""

    kind = "correction"
    targets: tuple[int, ...]


@frozen(kw_only=True)
class Void(Cancel):
    type = "void"


@frozen(kw_only=True)
class Undo(Cancel):
    type = "undo"


@frozen(kw_only=True)
class Redo(Cancel):
    type = "redo"


@frozen(kw_only=True)
class Rewind(Cancel):
    type = "rewind"
    to: int


@frozen(kw_only=True)
class Remark(Event):
    kind = "remark"
    text: str


@frozen(kw_only=True)
class Note(Remark):
    type = "note"


@frozen(kw_only=True)
class Dispute(Remark):
    type = "dispute"
    target: int
    by: str | None = None


@frozen(kw_only=True)
class Resolve(Remark):
    """Decides the dispute that its entry `settles`."""

    type = "resolve"


@frozen(kw_only=True)
class Entry:
    """An event with the circumstances of its recording.

    `batch` is the first entry of the command that wrote it. `result` is what the table was told:
    a record for later disputes, which replay never reads.
    """

    number: int
    time: str
    author: str
    batch: int
    event: Event
    after: int | None = None
    settles: int | None = None
    note: str | None = None
    secret: bool = False
    result: Fields = field(factory=dict)
