"""What replay needs from a game, and the state that the game's rules act on.

A game has three attrs classes of its own, which are the type parameters here:

- `S`, its stats: the options of `add`, as they were given;
- `H`, its harm: what has happened to an object, with every field defaulting to unharmed;
- `R`, its house rules.

A rule is a pure function. It returns the new harm and records its steps on a `Trace`, or it raises
`Refusal`.
"""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any, Generic, Literal, Protocol, TypeAlias, TypeVar

from attrs import define, evolve, field, frozen

from events.errors import Code, Refusal
from events.model import Add, Fields, Override, Set, Story
from projections.coins import Coins, rounded
from projections.places import Place

S = TypeVar("S")
H = TypeVar("H")
R = TypeVar("R")
EventT = TypeVar("EventT", bound=Story)
OptionsT = TypeVar("OptionsT")

Status: TypeAlias = Literal["intact", "damaged", "breached", "disabled", "destroyed"]
Source: TypeAlias = Literal["book", "reading", "reminder", "table", "file"]
"""The game's text; our interpretation; text that changes no state; dice or a GM's ruling; a game
file's bookkeeping, which is no rule of any book."""


class MissingStats(Refusal):
    """An object lacks a stat that its game needs. `options` would give it: "--weight POUNDS"."""

    def __init__(
        self, error: str, hint: str, options: str = "", *, field: str | None = None
    ) -> None:
        super().__init__(error, hint, "missing", field=field)
        self.options = options


@frozen(kw_only=True)
class Description:
    """What players know of an object only if they are told. The fields are `ObjectState`'s."""

    name: str
    holder: str | None = None
    value: Decimal | None = None
    part_of: str | None = None
    room: str | None = None
    container: int | None = None
    put_in_at: Place | None = None
    parts: tuple[str, ...] = ()
    """The names of its parts, in a game that has `NamedParts`."""


@frozen(kw_only=True)
class ObjectState(Generic[S, H]):
    """An object's whole state at one place in the story."""

    id: int
    name: str
    stats: S
    harm: H
    status: Status
    holder: str | None = None
    value: Decimal | None = None
    part_of: str | None = None
    hidden: bool = False
    removed: bool = False
    quantity: int = 1
    """The pieces in a stack. Stats, harm and value are those of one piece."""
    container: int | None = None
    """The id of the object that it was put in."""
    put_in_at: Place | None = None
    """Where in the story it was last moved in or out of a container, after its `add`."""
    tags: tuple[str, ...] = ()
    secret_stats: bool = False
    appears_as: str | None = None
    history_reveals: int = 0
    """How many times `reveal --history` has shown players its past."""
    known: Description | None = None
    """What players have been told, if secret entries make that differ from the truth."""
    unrated: bool = False
    """It lacks a stat that its game needs: see `projections.unrated`."""
    vital: bool = False
    room: str | None = None
    concealed: bool = False
    """It is hidden, and a group's `reveal` passes it over."""
    gm_note: str | None = None
    opened_by: int | None = None
    """The entry that opened it, while it is open."""

    @property
    def known_name(self) -> str:
        """The name that players know it by, or will when it is no longer hidden."""
        return self.appears_as or (self.known or self).name

    @property
    def has_numbers(self) -> bool:
        """False for the players' copy of an object with secret stats.

        That copy has `None` for its stats, and a `Condition` without numbers for its harm.
        """
        return self.stats is not None

    @property
    def total_value(self) -> Decimal | None:
        """The value of all its pieces."""
        return None if self.value is None else rounded(self.value * self.quantity)


@frozen
class PassageState:
    """A way through a barrier. Its id is the number of the entry that made it."""

    id: int
    size: int | Decimal | None = None
    count: int = 1
    unrestricted: bool = False


@frozen(kw_only=True)
class Condition:
    """How harmed an object is, in a form common to all games. `words` is in the game's terms."""

    damage: int | None
    limit: int | None
    words: str
    conditions: tuple[str, ...] = ()
    passages: tuple[PassageState, ...] = ()
    details: Mapping[str, object] = field(factory=dict)


@frozen
class Rule:
    """A rule's description: `gist` paraphrases it, and `template` formats one step."""

    id: str
    source: Source
    gist: str
    template: str
    house_rule: str | None = None
    """The field of the game's house rules that can change this rule."""
    told: bool = True

    @property
    def untold(self) -> "Rule":
        """The rule for a step that is not read aloud. `explain` still has it."""
        return evolve(self, told=False)

    def told_if(self, matters: object) -> "Rule":
        return self if matters else self.untold


@define
class Trace(Generic[R]):
    """What the rules did with one entry on one object: each step, and the result.

    `result` holds numbers, flags, choices and ids, never a user's text. A repair's `cost` counts
    as money spent unless `paid_in` is `materials`, and its `scrap` as materials. Templates are
    filled in only when shown.
    """

    entry: int
    house: R
    result: Fields = field(factory=dict)
    steps: list[tuple[Rule, Mapping[str, object]]] = field(factory=list)
    warnings: tuple[str, ...] = ()
    sentence: tuple[str, Mapping[str, object]] | None = None
    mistake: Refusal | None = None

    def step(self, rule: Rule, /, **numbers: object) -> None:
        """Record one use of a rule, with the values for its template."""
        self.steps.append((rule, numbers))

    def warn(self, text: str) -> None:
        self.warnings += (text,)

    def refuse_if_new(
        self, cause: str, hint: str, code: Code = "rule", *, field: str | None = None
    ) -> None:
        """Refuse a likely mistake as it is logged. An entry in the log keeps its effect."""
        self.mistake = Refusal(cause, hint, code, field=field)
        self.warn(cause)

    def say(self, template: str, /, **numbers: object) -> None:
        """Set the sentence to read aloud.

        It may also use `{name}`, `{who}` if the event names an actor, and the weapon as `{using}`
        (" with the axe") or `{source}` (" from the axe").
        """
        self.sentence = (template, numbers)


@frozen
class Verb(Generic[S, H, R]):
    """A command's event, options and rule in one game. Make it with `verb`, which checks types."""

    event: type[Story]
    options: type
    rule: Callable[..., H]
    overall: Callable[..., None] | None


def verb(
    event: type[EventT],
    options: type[OptionsT],
    rule: Callable[[ObjectState[S, H], EventT, OptionsT, Trace[R]], H],
    overall: Callable[[EventT, OptionsT, Trace[R]], None] | None = None,
) -> Verb[S, H, R]:
    """Pair a rule with the event and the options class that it takes.

    For a rest or a ship repair, `rule` runs on each harmed object that the entry covers, and a
    refusal skips that object. Its warnings become the entry's, even if it changes nothing.
    `overall` then records the steps of the entry as a whole.
    """
    return Verb(event, options, rule, overall)


@frozen
class Attempt(Generic[R]):
    """An `add` or a `set` that takes effect only if a test succeeds. Make it with `attempt`."""

    event: type[Add | Set]
    options: type
    succeeds: Callable[..., bool]


def attempt(
    event: type[Add | Set], options: type[OptionsT], succeeds: Callable[[OptionsT, Trace[R]], bool]
) -> Attempt[R]:
    """Pair a test, such as a crafting roll, with the options class that it takes."""
    return Attempt(event, options, succeeds)


@frozen
class NamedParts(Generic[H]):
    """Parts of an object that the GM names in an option, and that its harm keeps by name.

    A game must declare any text of a user's that gets into its harm, since it may be a secret.
    """

    option: str
    names: Callable[[H], Sequence[str]]
    renamed: Callable[[H, Sequence[str]], H]
    """The same harm with other names, given in the order of `names`."""


class Ruleset(Protocol[S, H, R]):
    """A game's classes and rules."""

    @property
    def name(self) -> str: ...
    @property
    def stats(self) -> type[S]: ...
    @property
    def harm(self) -> type[H]: ...
    @property
    def house(self) -> type[R]: ...

    @property
    def verbs(self) -> Mapping[str, Verb[S, H, R]]:
        """By command: `attack`, `repair`, `rest`, `ship-repair`, and any of the game's own."""

    @property
    def attempts(self) -> Mapping[str, Attempt[R]]:
        """By command: the game's own ways to add or change an object."""

    @property
    def parts(self) -> NamedParts[H] | None: ...
    @property
    def coins(self) -> Coins: ...

    def upcast_stats(self, stored: Fields, /) -> Fields:
        """The stats that an `add` or a `set` gives, after its amendments, in today's shape."""

    def status(self, stats: S, harm: H, /) -> Status:
        """The status that follows from stats and harm."""

    def condition(self, obj: ObjectState[S, H], /) -> Condition:
        """The object's damage, limit and passages."""

    def is_barrier(self, obj: ObjectState[S, H], /) -> bool:
        """Whether the rules can leave a passage in the object."""

    def validate(
        self,
        old: ObjectState[S, H] | None,
        new: ObjectState[S, H],
        named: frozenset[str],
        trace: Trace[R],
        /,
    ) -> ObjectState[S, H]:
        """Check and adjust the result of an `add` or a `set`, which gave the options `named`.

        For a stat that is lacking it raises `MissingStats`, before it records any step.
        """

    def override(self, obj: ObjectState[S, H], event: Override, trace: Trace[R], /) -> H:
        """The harm after an override of the damage, or to `disabled` or `destroyed`."""


# Outside a game's folder and `replay.py`, code works with whichever game the campaign has.
AnyObjectState: TypeAlias = ObjectState[Any, Any]
AnyRuleset: TypeAlias = Ruleset[Any, Any, Any]
