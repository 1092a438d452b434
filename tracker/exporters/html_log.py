"""The log on the HTML page. It is kept on disk until the parts above it have been worked out."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import IO, NamedTuple

from attrs import evolve

from projections.places import Place
from tracker.answers.written import Entry, Object
from tracker.exporters.chronicle import Chronicle
from tracker.exporters.html_filters import Owners, Subjects
from tracker.exporters.items import ChronicleEntry, ChronicleSession
from tracker.exporters.spool import Spool


class ShownChange(NamedTuple):
    """An `ObjectChange`, with only the object's new status in place of its states."""

    id: int
    label: str
    status: str
    summary: str


class LogEntry(NamedTuple):
    """What the page needs of a `ChronicleEntry`. `label` is that of the first object it touched."""

    entry: Entry
    kind: str
    about: int | None
    batch: int
    time: datetime
    label: str | None
    state_changes: Sequence[ShownChange]
    marks: Sequence[str]
    dispute_lines: Sequence[str]
    subjects: Subjects


class Log:
    """A chronicle's entries, read once. `story` has them by number, in the story's order."""

    def __init__(self, chronicle: Chronicle, file: IO[bytes]) -> None:
        self.owners = Owners()
        self.story = Spool[LogEntry](file)
        self.places: list[Place] = []
        """The place of each entry of the `story`."""
        self.backdated: dict[int, int] = {}
        """For an entry that was logged with `--after`, the entry that it follows."""
        self.sessions: list[ChronicleSession] = []
        self.names: set[str] = set()
        """The names of the objects, people, ships, weapons and tags on the page."""
        self._spans: dict[int, range] = {}

        for session in chronicle.sessions():
            start = len(self.story)
            for item in session.entries:
                self._add(item)
            self._spans[session.number] = range(start, len(self.story))
            self.sessions.append(evolve(session, entries=iter(())))
        self._numbers = list(self.story)
        for each in chronicle.final_state.objects:
            self._note_names(each.object)

    def first_position(self, session: int) -> int:
        """The slider's position at a session's first entry."""
        return self._spans[session].start + 1

    def entries(self, session: int) -> Iterator[LogEntry]:
        return (self.story[self._numbers[index]] for index in self._spans[session])

    def log_entry(self, item: ChronicleEntry) -> LogEntry:
        """An entry for the page. The holders that it names join the `owners`."""
        return LogEntry(
            entry=item.entry,
            kind=item.kind,
            about=item.about,
            batch=item.batch,
            time=item.time,
            label=item.changes[0].label if item.changes else None,
            state_changes=[
                ShownChange(each.id, each.label, each.after.status, each.summary)
                for each in item.state_changes
                if each.after
            ],
            marks=item.marks,
            dispute_lines=item.dispute_lines,
            subjects=self.owners.subjects(item),
        )

    def _add(self, item: ChronicleEntry) -> None:
        self.story[item.entry.entry] = self.log_entry(item)
        self.places.append(item.place)
        if item.entry.after:
            self.backdated[item.entry.entry] = item.entry.after
        self.names.update(filter(None, (item.by, item.weapon, item.payer)))
        for obj in item.states:
            self._note_names(obj)

    def _note_names(self, obj: Object) -> None:
        names = obj.name, obj.holder, obj.part_of, obj.appears_as, *obj.tags
        self.names.update(filter(None, names))
