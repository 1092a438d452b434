"""The sessions and entries of a `Chronicle`, as every format gets them."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from projections.replay import AnyApplied
from tracker.answers.written import Entry, Object
from tracker.exporters.objects import ObjectUpdates


class ObjectChange(NamedTuple):
    """What an entry did to one object. `before` is `None` if it was added, `after` if removed.

    `label` is as in `Labelled`, after the entry.
    """

    id: int
    name: str
    label: str
    before: Object | None
    after: Object | None
    summary: str


class ChronicleEntry(NamedTuple):
    """An entry, with the details that the formats print beside it.

    `applied` is what it was made from, as its readers may know it; text from there is not escaped.
    `marks` are labels such as "amended" and "secret". For a dispute, `dispute_lines` has the
    disputed result and the decision. `updates` bring the objects up to date since the entry before,
    with what happened unseen.
    """

    entry: Entry
    applied: AnyApplied
    changes: Sequence[ObjectChange]
    marks: Sequence[str]
    dispute_lines: Sequence[str]
    updates: ObjectUpdates

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.entry.time).astimezone()

    @property
    def byline(self) -> list[str]:
        return [f"logged by {self.entry.author}", *self.marks]

    @property
    def state_changes(self) -> list[ObjectChange]:
        """The changes that altered an existing object. The summary covers adding and removing."""
        return [e for e in self.changes if e.before and e.after and e.before != e.after]

    @property
    def change_lines(self) -> list[str]:
        return [f"{each.label}: {each.summary}" for each in self.state_changes]


class ChronicleSession(NamedTuple):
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
