"""The sessions and entries of a `Chronicle`, as every format gets them."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from decimal import Decimal

from attrs import frozen

from projections.places import Place
from tracker.answers.written import Entry, Object


@frozen(kw_only=True)
class ObjectChange:
    """What an entry did to one object. `before` is `None` if it was added, `after` if removed.

    `label` is as in `Labelled`, after the entry.
    """

    id: int
    name: str
    label: str
    before: Object | None
    after: Object | None
    summary: str


@frozen(kw_only=True)
class ChronicleEntry:
    """An entry, with the details that the formats print beside it.

    `marks` are labels such as "amended" and "secret". For a dispute, `dispute_lines` has the
    disputed result and the decision. `batch` is the first entry of the command that wrote it.
    `amount` is the money that `payer` spent in it, and is negative for a sale. `about` is the
    entry that it disputes, amends or cancels, or the dispute that it decides.
    """

    entry: Entry
    kind: str
    place: Place
    about: int | None
    batch: int
    amount: Decimal | None
    payer: str | None
    by: str | None
    weapon: str | None
    changes: Sequence[ObjectChange]
    marks: Sequence[str]
    dispute_lines: Sequence[str]

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.entry.time).astimezone()

    @property
    def states(self) -> list[Object]:
        """Its objects, each before it and after it."""
        return [obj for each in self.changes for obj in (each.before, each.after) if obj]

    @property
    def state_changes(self) -> list[ObjectChange]:
        """The changes that altered an existing object. The summary covers adding and removing."""
        return [
            change
            for change in self.changes
            if change.before and change.after and change.before != change.after
        ]


@frozen
class ChronicleSession:
    """A game session. `entries` can be iterated once, and only before the next session is read."""

    number: int
    title: str | None
    began: datetime
    entries: Iterator[ChronicleEntry]

    @property
    def label(self) -> str:
        return f"Session {self.number}" if self.number else "Prologue"

    @property
    def heading(self) -> str:
        return f"{self.label}: {self.title}" if self.title else self.label

    @property
    def date(self) -> str:
        return f"{self.began:%A} {self.began.day} {self.began:%B %Y}"
