"""The entries on the HTML page. They wait on disk until the parts above them have been worked out.

Each `#N` on the page leads to entry N: in the log, inside a ruling, or else in a list at the end of
the entries that are mentioned. Only the number of an entry that players may not see stays as text.
"""

import os
import pickle
import re
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import IO, NamedTuple, cast

from markupsafe import Markup

from events import model as events
from projections.payments import payments
from projections.replay import AnyApplied
from tracker.answers.asked import Ruling
from tracker.answers.written import Entry
from tracker.exporters.chronicle import Chronicle
from tracker.exporters.html_cards import Cards
from tracker.exporters.items import ChronicleEntry, ChronicleSession
from tracker.exporters.objects import ObjectUpdates
from tracker.exporters.text import escape_within

_NUMBER = r"(?<!\w)#(?P<number>[1-9][0-9]{0,8})(?!\w)"


class PageEntry(NamedTuple):
    """What the page needs of a `ChronicleEntry`. `label` is that of the first object it touched.

    `changes` has each object's id, label, new status and summary. `about` is the entry that it
    disputes, amends or cancels, or the dispute that it decides. The filters find it by its
    `objects`, and by the `holders` that had one of them just before it or just after it.
    """

    entry: Entry
    kind: str
    about: int | None
    batch: int
    label: str | None
    changes: Sequence[tuple[int, str, str, str]]
    marks: Sequence[str]
    dispute_lines: Sequence[str]
    objects: set[int]
    holders: set[int]
    ruling: Ruling | None


class Log:
    """A chronicle, read once. Indexing it gives an entry by its number, from `file`."""

    def __init__(self, chronicle: Chronicle, file: IO[bytes]) -> None:
        self.cards = Cards()
        self.stops: list[tuple[int, int | None]] = []
        """Each entry of the log in the story's order, with the entry that it was put after."""
        self.sessions: list[tuple[ChronicleSession, range]] = []
        """Each with its part of the `stops`."""
        self.mentioned: list[int] = []
        self.shown_in_ruling: dict[int, int] = {}
        """For a dispute or a correction that is only in a ruling, that ruling's entry."""
        self._chronicle, self._file = chronicle, file
        self._offsets: dict[int, int] = {}
        self._names: set[str | None] = set()
        self._referring: list[int] = []
        """The entries that may refer to others, and have yet to be searched."""

        self._show(0, chronicle.objects_at_start())
        for session in chronicle.sessions():
            start = len(self.stops)
            for item in session.entries:
                self.stops.append((item.entry.entry, item.entry.after))
                self._show(len(self.stops), item.updates)
                self._add(item)
            self.sessions.append((session, range(start, len(self.stops))))
        last = {each.object.id: each for each in chronicle.objects()}
        self._show(len(self.stops) + 1, dict.fromkeys(self.cards.histories) | last)

        names = sorted((e for e in self._names if e and "#" in e), key=len, reverse=True)
        self._pattern = re.compile("|".join([*map(re.escape, escape_within(names)), _NUMBER]))
        """Names come first in it, so that the number in "Crate #2" is not taken for an entry."""
        self._follow_references()

    def __getitem__(self, number: int) -> PageEntry:
        self._file.seek(self._offsets[number])
        return cast("PageEntry", pickle.load(self._file))  # noqa: S301 - only this process has it

    def entries(self, span: range) -> Iterator[PageEntry]:
        return (self[self.stops[index][0]] for index in span)

    def session_starts(self) -> list[tuple[int, int]]:
        """Each session's number, and the slider's position at its first entry."""
        return [(each.number, span.start + 1) for each, span in self.sessions if each.number]

    def linked(self, text: str) -> str:
        """A text, with a link for each `#N` that is on the page."""
        if "#" not in text:
            return text
        parts, done = list[str](), 0
        for found in self._pattern.finditer(text):
            if (number := found["number"]) and self._has(int(number)):
                link = Markup('<a href="#entry-{0}">#{0}</a>').format(number)
                parts += [text[done : found.start()], link]
                done = found.end()
        return Markup().join([*parts, text[done:]])

    def _show(self, position: int, updates: ObjectUpdates) -> None:
        self.cards.record(position, updates)
        for obj, _, _ in filter(None, updates.values()):
            self._names.update(
                (obj.name, obj.holder, obj.part_of, obj.room, obj.appears_as, *obj.tags)
            )

    def _add(self, item: ChronicleEntry) -> None:
        entry, applied = item.entry, item.applied
        event, paid = applied.event, payments(applied)
        self._names.update((getattr(event, "by", None), getattr(event, "with_", None)))
        self._names.update(each.who for each in paid)
        states = (obj for each in item.changes for obj in (each.before, each.after) if obj)
        has_case = entry.amended or "disputed" in item.marks
        shown = PageEntry(
            entry=entry,
            kind=event.kind,
            about=_about(applied),
            batch=applied.entry.batch,
            label=item.changes[0].label if item.changes else None,
            changes=[
                (e.id, e.label, e.after.status, e.summary) for e in item.state_changes if e.after
            ],
            marks=item.marks,
            dispute_lines=item.dispute_lines,
            objects={each.id for each in item.changes} | set(filter(None, [entry.object])),
            holders=set[int]().union(*map(self.cards.holders_of, states)),
            ruling=self._chronicle.ruling(entry.entry) if has_case else None,
        )
        self._store(shown)
        if shown.about or entry.after or has_case or any("#" in each for each in _texts(shown)):
            self._referring.append(entry.entry)

    def _store(self, item: PageEntry) -> None:
        self._offsets[item.entry.entry] = self._file.seek(0, os.SEEK_END)
        pickle.dump(item, self._file)

    def _has(self, number: int) -> bool:
        return number in self._offsets or number in self.shown_in_ruling

    def _follow_references(self) -> None:
        """Add the entries that the page refers to, and those that they refer to in turn."""
        tables = self._chronicle.tables.values()
        cells = (cell for table in tables for row in table.rows for cell in row)
        wanted = {(number, False) for number in self._numbers_in(cells)}
        wanted |= {(number, True) for number in self._chronicle.cancelled_after_dispute()}
        about: dict[int, int | None] = {}
        while self._referring or wanted:
            for item in map(self.__getitem__, self._referring):
                about[item.entry.entry] = item.about
                wanted.update(self._mentions(item))
                if ruling := item.ruling:
                    parts = map(attrgetter("entry"), (*ruling.disputes, *ruling.corrections))
                    self.shown_in_ruling |= {n: ruling.entry for n in parts if not self._has(n)}
            self._referring = []
            for number, even_cancelled in sorted(wanted):
                if not self._has(number) and (
                    found := self._chronicle.other_entry(number, even_cancelled=even_cancelled)
                ):
                    self.mentioned.append(number)
                    self._add(found)
            wanted = set()
        for number, earlier in sorted(about.items()):  # a filter finds it with what it is about
            if earlier and earlier in self._offsets:
                item, other = self[number], self[earlier]
                item.objects.update(other.objects)
                item.holders.update(other.holders)
                self._store(item)

    def _mentions(self, item: PageEntry) -> Iterator[tuple[int, bool]]:
        """The entries that an item names, each with whether to show it even if it is cancelled.

        A number that somebody merely typed does not bring a cancelled entry to the players.
        """
        if item.about:
            yield item.about, True
        if item.entry.after:
            yield item.entry.after, False
        for each in item.ruling.corrections if item.ruling else ():
            yield from ((later.entry, True) for later in each.affected)
            yield from ((n, True) for n in self._numbers_in([each.summary, *each.notices]))
        yield from ((number, False) for number in self._numbers_in(_texts(item)))

    def _numbers_in(self, texts: Iterable[str]) -> Iterator[int]:
        matches = (each for text in texts for each in self._pattern.finditer(text))
        return (int(each["number"]) for each in matches if each["number"])


def _about(applied: AnyApplied) -> int | None:
    match event := applied.event:
        case events.Amend() | events.DisputeEvent() | events.Visibility():
            return event.target
        case events.Cancel():
            return event.targets[0]
        case _:
            return applied.entry.settles


def _texts(item: PageEntry) -> list[str]:
    entry, ruling = item.entry, item.ruling
    texts = [entry.summary, entry.note or "", *item.dispute_lines, *(e.text for e in entry.steps)]
    if ruling:
        texts += [*(e.text for e in ruling.disputes), *(e.note or "" for e in ruling.corrections)]
    if ruling and ruling.announced:
        texts += [ruling.announced.summary, *(step.text for step in ruling.announced.steps)]
    return texts
