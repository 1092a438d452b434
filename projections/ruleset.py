"""The protocol that a game implements, and the state that its rules act on.

A game has three attrs classes of its own: its stats (the options of `add`, as they were given), its
harm (all fields default to unharmed) and its house rules. Its rules are pure functions that write
their steps on a `Trace` and raise `Refusal` to say no.
"""

import unicodedata
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from attrs import field, frozen

from events.model import Override
from projections.work import Trace

Stats = TypeVar("Stats")
Harm = TypeVar("Harm")
Status: TypeAlias = Literal["intact", "damaged", "breached", "disabled", "destroyed"]


@lru_cache(maxsize=4096)
def name_key(label: str) -> str:
    """The form in which names, holders and ships are compared."""
    return unicodedata.normalize("NFC", " ".join(label.split()).casefold())


@frozen
class ObjectState(Generic[Stats, Harm]):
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

    def harmed(self, harm: Harm, status: Status) -> "ObjectState[Stats, Harm]":
        """`evolve` for the two fields that most entries change, at a third of its cost."""
        labels = self.holder, self.value, self.part_of, self.hidden, self.removed
        return ObjectState(self.id, self.name, self.stats, harm, status, *labels)


AnyObjectState: TypeAlias = ObjectState[Any, Any]


@frozen
class PassageState:
    """A way through a barrier. Its id is the entry that made it."""

    id: int
    size: int | Decimal | None = None
    count: int = 1
    unrestricted: bool = False


@frozen(kw_only=True)
class Condition:
    """An object as people see it. `words` is its condition in the game's own terms."""

    damage: int | None
    limit: int | None
    words: str
    conditions: tuple[str, ...] = ()
    passages: tuple[PassageState, ...] = ()
    details: Mapping[str, Any] = field(factory=dict)


@frozen
class Verb:
    """A command's options in this game, and `rule(obj, event, options, trace) -> harm`.

    For a rest or a ship repair, `rule` runs on each harmed object in reach (a refusal passes over
    that object), and `overall(event, options, trace)` gives the steps of the entry as a whole.
    """

    options: type[Any]
    rule: Callable[[AnyObjectState, Any, Any, Trace[Any]], Any]
    overall: Callable[[Any, Any, Trace[Any]], None] | None = None


@frozen
class Attempt:
    """A verb that is an `add` or a `set`, provided that `succeeds(options, trace)`."""

    base: Literal["add", "set"]
    options: type[Any]
    succeeds: Callable[[Any, Trace[Any]], bool]


@frozen(kw_only=True, eq=False)
class Ruleset:
    name: str
    stats: type[Any]
    harm: type[Any]
    house: type[Any]
    status: Callable[[Any, Any], Status]
    """The status that follows from stats and harm."""
    look: Callable[[AnyObjectState], Condition]
    validate: Callable[
        [AnyObjectState | None, AnyObjectState, frozenset[str], Trace[Any]], AnyObjectState
    ]
    """Check and adjust an `add` or `set`, given the object before, after, and the options named."""
    override: Callable[[AnyObjectState, Override, Trace[Any]], Any]
    """The harm after an override of the damage, or to `disabled` or `destroyed`."""
    verbs: Mapping[str, Verb]
    """`attack`, `repair`, `rest`, `ship-repair`, and any of the game's own."""
    attempts: Mapping[str, Attempt] = field(factory=dict)
