"""The protocol that a game implements, and the state that its rules act on.

A game has three attrs classes of its own: its stats (the options of `add`, as they were given), its
harm (all fields default to unharmed) and its house rules. Its rules are pure functions that write
their steps on a `Work` and raise `Refusal` to say no.
"""

import unicodedata
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from attrs import field, frozen

from events.model import Override
from projections.work import Work

Stats = TypeVar("Stats")
Harm = TypeVar("Harm")
Status: TypeAlias = Literal["intact", "damaged", "breached", "disabled", "destroyed"]


@lru_cache(maxsize=4096)
def fold(label: str) -> str:
    """The form in which names, holders and ships are compared."""
    return unicodedata.normalize("NFC", " ".join(label.split()).casefold())


@frozen
class Thing(Generic[Stats, Harm]):
    """An object's whole state at one place in the story."""

    id: int
    name: str
    stats: Stats
    harm: Harm
    status: Status = "intact"
    holder: str | None = None
    value: Decimal | None = None
    part_of: str | None = None
    hidden: bool = False
    removed: bool = False

    def harmed(self, harm: Harm, status: Status) -> "Thing[Stats, Harm]":
        """`evolve` for the two fields that most entries change, at a third of its cost."""
        labels = self.holder, self.value, self.part_of, self.hidden, self.removed
        return Thing(self.id, self.name, self.stats, harm, status, *labels)


AnyThing: TypeAlias = Thing[Any, Any]


@frozen
class Opening:
    """A way through a barrier. Its id is the entry that made it."""

    id: int
    size: int | Decimal | None = None
    count: int = 1
    unrestricted: bool = False


@frozen(kw_only=True)
class Look:
    """An object as people see it. `words` is its condition in the game's own terms."""

    damage: int | None
    limit: int | None
    words: str
    conditions: tuple[str, ...] = ()
    passages: tuple[Opening, ...] = ()
    details: Mapping[str, Any] = field(factory=dict)


@frozen
class Verb:
    """A command's options in this game, and `rule(thing, event, options, work) -> harm`.

    For a rest or a ship repair, `rule` runs on each harmed object in reach (a refusal passes over
    that object), and `overall(event, options, work)` gives the steps of the entry as a whole.
    """

    options: type[Any]
    rule: Callable[[AnyThing, Any, Any, Work[Any]], Any]
    overall: Callable[[Any, Any, Work[Any]], None] | None = None


@frozen
class Attempt:
    """A verb that is an `add` or a `set`, provided that `succeeds(options, work)`."""

    base: Literal["add", "set"]
    options: type[Any]
    succeeds: Callable[[Any, Work[Any]], bool]


@frozen(kw_only=True, eq=False)
class Game:
    name: str
    stats: type[Any]
    harm: type[Any]
    house: type[Any]
    status: Callable[[Any, Any], Status]
    """The status that follows from stats and harm."""
    look: Callable[[AnyThing], Look]
    admit: Callable[[AnyThing | None, AnyThing, frozenset[str], Work[Any]], AnyThing]
    """Check and adjust an `add` or `set`, given the object before, after, and the options named."""
    override: Callable[[AnyThing, Override, Work[Any]], Any]
    """The harm after an override of the damage, or to `disabled` or `destroyed`."""
    verbs: Mapping[str, Verb]
    """`attack`, `repair`, `rest`, `ship-repair`, and any of the game's own."""
    attempts: Mapping[str, Attempt] = field(factory=dict)
