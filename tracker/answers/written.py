"""The answer to a writing command, and the objects and entries in it."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, Literal

from attrs import field, frozen

from projections.ruleset import Status


@frozen(kw_only=True)
class Passage:
    """A way through `object`. `size` is `None` if it is unrestricted or the game gives none."""

    id: int
    object: str
    size: int | Decimal | None
    count: int
    unrestricted: bool
    summary: str


@frozen(kw_only=True)
class Threshold:
    """At this `damage` an object `becomes` broken, say. `at` is where that is on its bar."""

    damage: int
    becomes: str
    at: float


@frozen(kw_only=True)
class Bar:
    """`fill`, from 0 to 1, is what is left if the game `counts_down`, and else the harm."""

    fill: float
    counts_down: bool = False
    thresholds: Sequence[Threshold] = ()

    @property
    def marks(self) -> list[float]:
        """Where the thresholds are that lie between its ends."""
        return [each.at for each in self.thresholds if 0 < each.at < 1]


@frozen(kw_only=True)
class Object:
    """`limit` is the damage that disables, breaches or destroys it; `summary` the game's words.

    `wear` is damage over limit, which may pass 1, or where there is no running damage, a share that
    follows the status. `shown` has the numbers that are needed before a roll, and `shortcuts` the
    game's shortcuts that suit it. `inside` is its container's name. In a stack, `value` and
    `weight` (in pounds) are those of one piece.

    With `secret_stats`, players get `None` for each of its numbers, and no `details`.
    """

    id: int
    name: str
    status: Status
    damage: int | None
    limit: int | None
    wear: float | None
    bar: Bar | None
    shown: Sequence[str]
    shortcuts: Sequence[str]
    holder: str | None
    part_of: str | None
    value: Decimal | None
    hidden: bool
    summary: str
    conditions: Sequence[str]
    passages: Sequence[Passage]
    details: Mapping[str, Any]
    quantity: int
    inside: str | None
    tags: Sequence[str]
    weight: Decimal | None
    secret_stats: bool
    appears_as: str | None
    vital: bool
    room: str | None
    concealed: bool
    gm_note: str | None


@frozen(kw_only=True)
class Ship:
    """`cost` and `days` are what a full repair would take, if the game says and it can be done."""

    name: str
    status: Status
    parts: Sequence[Object]
    cost: Decimal | None
    days: Decimal | None
    unit: str


@frozen(kw_only=True)
class ShipChange:
    name: str
    before: Status
    after: Status


@frozen(kw_only=True)
class Change:
    before: Object | None
    after: Object | None
    summary: str


@frozen(kw_only=True)
class Step:
    """One use of a rule: `text` has its numbers, and `gist` is the rule itself.

    One that is not `told` changed nothing, or only repeats the entry's sentence.
    """

    rule: str
    text: str
    gist: str
    source: Literal["book", "reading", "house-rule", "reminder", "table", "file"]
    told: bool = True


@frozen(kw_only=True)
class Entry:
    """`effective` is false if the entry is cancelled or without effect. `object` is an id."""

    entry: int
    type: str
    time: str
    author: str
    session: int
    summary: str
    standing: bool
    effective: bool
    amended: bool
    object: int | None
    after: int | None
    settles: int | None
    note: str | None
    secret: bool
    dice: Sequence[str]
    steps: Sequence[Step]
    result: Mapping[str, Any]
    by_player: bool


@frozen(kw_only=True)
class Affected:
    """A later entry that comes out differently: `summary` now, `was` before."""

    entry: int
    effective: bool
    summary: str
    was: str


@frozen(kw_only=True)
class PassedOver:
    """A member of a group that a command left out, and why."""

    id: int
    name: str
    reason: str


@frozen(kw_only=True)
class Member:
    """An object in an `Outcome`. `owner` is its holder or ship, if another object has its name."""

    id: int
    name: str
    owner: str | None
    quantity: int
    hidden: bool


@frozen(kw_only=True)
class Outcome:
    """What is true alike of its `members`, in a `summary` that does not name them.

    `kind` says what it sums up: some of a batch's `entries` (or those that it amends), later
    entries that are affected (which `was` otherwise), members passed over, or warnings.
    """

    kind: Literal["entry", "affected", "passed-over", "warning"]
    summary: str
    members: Sequence[Member] = ()
    entries: Sequence[int] = ()
    steps: Sequence[Step] = ()
    was: str | None = None


@frozen(kw_only=True)
class Written:
    """The answer to a writing command.

    `entries` has its batch's numbers, and `told` those entries. `entry`, `object`, `result` and
    `steps` are those of the first or, for an amendment, of the entry that is `amended`. After a dry
    run, `entry` is `None` and `entries` is empty. `notices` are sentences on what else follows,
    such as a refund. `reminded` has the reminder rules that this game session has met before.
    `outcomes` says the same more briefly, for a command on many objects.
    """

    entry: int | None
    entries: Sequence[int]
    summary: str
    object: Object | None = None
    result: Mapping[str, Any] = field(factory=dict)
    steps: Sequence[Step] = field(factory=list)
    told: Sequence[Entry] = field(factory=list)
    amended: Entry | None = None
    changes: Sequence[Change] = field(factory=list)
    affected: Sequence[Affected] = field(factory=list)
    warnings: Sequence[str] = field(factory=list)
    passed_over: Sequence[PassedOver] = field(factory=list)
    notices: Sequence[str] = field(factory=list)
    reminded: Sequence[str] = field(factory=list)
    outcomes: Sequence[Outcome] = field(factory=list)
    ships: Sequence[ShipChange] = field(factory=list)
    proposal: bool = False
