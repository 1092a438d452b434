"""The answers to questions and to upkeep."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, Literal

from attrs import frozen

from projections.ruleset import Status
from tracker.answers.written import (
    Affected,
    Change,
    Entry,
    Object,
    Outcome,
    Passage,
    ShipChange,
    Step,
    Written,
)

EXPORT_FORMATS = ("jsonl", "markdown", "html", "csv", "obsidian", "discord", "foundry", "inventory")


@frozen(kw_only=True)
class Mark:
    """An object's state after an entry that changed it."""

    entry: int
    status: Status
    damage: int | None
    wear: float | None


@frozen(kw_only=True)
class Sheet(Object):
    """One object in full. `margin` says how far it is from its next threshold.

    `known` tells the GM what players were last told, of each thing that was changed in secret.
    """

    stats: Mapping[str, str]
    facts: Sequence[str]
    margin: str | None
    history: Sequence[Mark]
    known: Mapping[str, str]


@frozen(kw_only=True)
class Dispute:
    """`about` is the entry that is challenged. It said `announced` then, and says `ruling` now.

    `cancelled` says that it no longer stands, and `upheld` that a `resolve` let it stand. For
    players, `decision` is `None` if they may not see it, and `announced` if they did not know the
    object that the entry was then about.
    """

    entry: int
    about: int
    about_type: str
    ruling: str
    text: str
    by: str | None
    open: bool
    decision: str | None
    settled_by: int | None
    announced: str | None
    cancelled: bool
    upheld: bool


@frozen(kw_only=True)
class Origin:
    """The copy of the campaign from which an entry was first merged, and its number there."""

    copy: str
    entry: int


@frozen(kw_only=True)
class Explanation(Entry):
    """`changes` has each object that the entry touched, before and after, changed or not."""

    changes: Sequence[Change]
    original_result: Mapping[str, Any]
    original_summary: str | None
    amendments: Sequence[Entry]
    disputes: Sequence[Dispute]
    cancelled_by: Sequence[int]
    origin: Origin | None
    withheld: bool


@frozen(kw_only=True)
class Cause(Entry):
    """An entry, with the change that it made to one object."""

    change: Change


@frozen(kw_only=True)
class Biography:
    """Why an object is as it is. `object` is `None` if it was removed or never came to be."""

    name: str
    object: Object | None
    entries: Sequence[Cause]


@frozen(kw_only=True)
class Telling:
    """What an entry said at one time, with its arithmetic."""

    summary: str
    result: Mapping[str, Any]
    steps: Sequence[Step]


@frozen(kw_only=True)
class Correction:
    """An entry that corrected another or settled a dispute on it, with what it changed then.

    `notices` are sentences on what it did to money. `reversed` says that it was later cancelled.
    """

    entry: int
    type: str
    summary: str
    note: str | None
    secret: bool
    reversed: bool
    changes: Sequence[Change]
    affected: Sequence[Affected]
    notices: Sequence[str]


@frozen(kw_only=True)
class Ruling:
    """The whole case of one entry. `now` is `None` if the entry is cancelled.

    For players, `announced` is `None` if it was about an object that they do not know. `stands`
    says that the entry is as it was announced, and that no decision has gone against it.
    """

    entry: int
    announced: Telling | None
    now: Telling | None
    stands: bool
    disputes: Sequence[Dispute]
    corrections: Sequence[Correction]


@frozen(kw_only=True)
class MergedEntry:
    """An entry's number in the other copy, and in this one."""

    was: int
    entry: int


@frozen(kw_only=True)
class Merged(Written):
    """A merge. `entry` is `None` if nothing was new, and `affected` has the clashes."""

    merged: Sequence[MergedEntry]


@frozen(kw_only=True)
class Repair:
    """`cost` is `None` if it depends on a value that was never given, or nothing can mend it."""

    id: int
    name: str
    holder: str | None
    part_of: str | None
    room: str | None
    status: Status
    cost: Decimal | None
    hours: Decimal | None
    by_rest: bool
    how: str


@frozen(kw_only=True)
class Bill:
    """`total` sums the known costs of what is `needed`; `spent` counts money, not materials.

    `spent_materials` is the worth of the materials used. `beyond` lists what cannot be repaired.
    `party_total` is the part of `total` that is for the party and its ships, if there is a party.
    """

    needed: Sequence[Repair]
    beyond: Sequence[Repair]
    total: Decimal
    party_total: Decimal | None
    spent: Decimal
    spent_materials: Decimal
    unit: str


@frozen(kw_only=True)
class LedgerLine:
    """Money that `who` (`None`: the party's purse) paid in an entry; negative if it was earned.

    `amount` is what today's story says, and `charged` what was said at the end of that game
    session. `materials` is the worth of what was used in place of money.
    """

    entry: int
    who: str | None
    amount: Decimal
    charged: Decimal
    materials: Decimal
    summary: str


@frozen(kw_only=True)
class Balance:
    """`refund` is what `who` is still owed after corrections; negative if they owe it.

    `purse` is what they have, if they have a purse. `partial` is as in `Purse`.
    """

    who: str | None
    spent: Decimal
    earned: Decimal
    refund: Decimal
    purse: Decimal | None
    partial: bool


@frozen(kw_only=True)
class Purse:
    """What `who` (`None`: the party) has, in the game's `unit`, which may have no name.

    For players it is `partial` if it leaves out a price that is a secret stat.
    """

    who: str | None
    amount: Decimal
    partial: bool
    unit: str


@frozen(kw_only=True)
class Ledger:
    """`in_materials` has the repairs that took materials, which may not be among the `lines`.

    For players, `unpriced` has the entries whose price is a secret stat.
    """

    lines: Sequence[LedgerLine]
    balances: Sequence[Balance]
    in_materials: Sequence[LedgerLine]
    unpriced: Sequence[int]
    unit: str


@frozen(kw_only=True)
class Recap:
    """One game session: its net changes, the disputes raised or settled in it, and its money.

    `passages` are the new ones that are still open at its end. `balances` counts its entries
    alone, but has each purse at its end and, for the latest session, each payer's whole `refund`.
    `spent` and `earned` leave out what went from purse to purse. `settlements` are its `settle`s.
    """

    session: int
    title: str | None
    changes: Sequence[Change]
    ships: Sequence[ShipChange]
    passages: Sequence[Passage]
    rulings: Sequence[Dispute]
    spent: Decimal
    earned: Decimal
    balances: Sequence[Balance]
    settlements: Sequence[Entry]
    unit: str


@frozen(kw_only=True)
class Proposal:
    """A player's command that waits for the GM. `preview` says what approving it would do."""

    entry: int
    by: str
    summary: str
    preview: str


@frozen(kw_only=True)
class Offer:
    """The commands that are `usual` on an object as it is, and some that would be `refused`."""

    usual: Sequence[str]
    refused: Sequence[str]


@frozen(kw_only=True)
class News:
    """Something that a player should be told, about an entry."""

    entry: int
    text: str


@frozen(kw_only=True)
class Batch:
    """What one command's standing entries say today. `entry` is the first that it wrote.

    `outcomes`, `reminded` and `ships` are as in `Written`. `open` says that it is a proposal which
    waits for the GM, and `decision` is "approved" or "declined" once it no longer does.
    """

    entry: int
    told: Sequence[Entry]
    summary: str
    outcomes: Sequence[Outcome]
    reminded: Sequence[str]
    ships: Sequence[ShipChange]
    open: bool
    decision: str | None


@frozen(kw_only=True)
class Odds:
    """Chances from 0 to 1. `dealt` is the expected damage, in a game that counts it.

    `fits` is the chance that the given size can pass. `left` is the object's summary afterwards, if
    that is certain.
    """

    object: str
    status: Mapping[Status, float]
    dealt: float | None
    fits: float | None
    left: str | None


@frozen(kw_only=True)
class Throw:
    """A roll that is not logged. `mean` is `None` if it would take long to find exactly.

    `faces` has every face thrown, and `text` says which were rerolled, dropped or exploded.
    """

    dice: str
    total: int
    faces: Sequence[int]
    min: int
    max: int
    mean: float | None
    text: str


@frozen(kw_only=True)
class Overview:
    """Where a campaign has got to: its last entry, that entry's hash, and the game session.

    `stamp` names this moment, for `Request.based_on`.
    """

    name: str
    game: str
    entries: int
    head: str
    stamp: str
    session: int
    session_title: str | None


@frozen(kw_only=True)
class Checked:
    """A game file without faults: its game's title, and how many of its examples were run."""

    ok: bool
    name: str
    examples: int


@frozen(kw_only=True)
class Verdict:
    """`entry` is the first bad entry, if the fault lies in the log."""

    ok: bool
    entries: int
    head: str
    entry: int | None
    faults: Sequence[str]
    hint: str | None


@frozen(kw_only=True)
class Topic:
    """A page of a game's reference, as a table."""

    name: str
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


@frozen(kw_only=True)
class Exported:
    """`entries` counts those that went into the export; `path` is `None` for a stream.

    `left_out` says that the players' edition lacks something which the GM's has.
    """

    format: str
    edition: Literal["players", "gm"]
    left_out: bool
    path: str | None
    entries: int
    head: str
    warnings: Sequence[str]
    rescued: bool
    """Whether this is what could be saved of a campaign that is not sound."""
    text: str | None
    """The export itself, if a request gave it nowhere to go."""


@frozen(kw_only=True)
class Backup:
    """A verified copy of the campaign, at `path`."""

    path: str
    entries: int
    head: str


@frozen(kw_only=True)
class Restored:
    """The campaign after a restore. `set_aside` is the new path of the file that was there."""

    entries: int
    head: str
    set_aside: str | None
    warnings: Sequence[str]


@frozen
class Suggestion:
    """A way to finish a value. An empty `text` stands for any file's name."""

    text: str
    description: str = ""
