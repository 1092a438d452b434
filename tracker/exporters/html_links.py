"""The rulings on the HTML page, and the targets of its links to entries.

Each `#N` on the page leads to entry N: in the log, inside a ruling, or else in a list at the end of
the entries that are mentioned. Only the number of an entry that players may not see stays as text.
"""

import re
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import IO

from markupsafe import Markup

from tracker.answers.asked import Correction, Dispute, Ruling
from tracker.exporters.chronicle import Chronicle
from tracker.exporters.html_filters import Subjects
from tracker.exporters.html_log import Log, LogEntry
from tracker.exporters.spool import Spool

_NUMBER = r"(?<!\w)#(?P<number>[1-9][0-9]{0,8})(?!\w)"


class Links:
    """The entries that a page has besides those in its `log`. They are spooled to `file`."""

    def __init__(self, chronicle: Chronicle, log: Log, file: IO[bytes]) -> None:
        self.rulings = Spool[Ruling](file)
        """By the entry that is amended or disputed."""
        self.shown_in_ruling: dict[int, int] = {}
        """For a dispute or a correction that is only in a ruling, that ruling's entry."""
        self.mentioned = Spool[LogEntry](file)
        self._chronicle, self._story = chronicle, log.story
        names = sorted((name for name in log.names if "#" in name), key=len, reverse=True)
        self._pattern = re.compile("|".join([*map(re.escape, names), _NUMBER]))
        """Names come first in it, so that the number in "Crate #2" is not taken for an entry."""

        cells = (
            cell for table in chronicle.final_state.tables for row in table.rows for cell in row
        )
        wanted = dict.fromkeys(self._numbers_in(cells), False)
        wanted |= dict.fromkeys(chronicle.cancelled_after_dispute(), True)
        new, tried, about = list(log.story), set[tuple[int, bool]](), dict[int, int]()
        while new:
            for item in map(self._entry, new):
                if item.about:
                    about[item.entry.entry] = item.about
                for number, even_cancelled in self._mentions(item, self._add_ruling(item)):
                    wanted[number] = wanted.get(number, False) or even_cancelled
            missing = {each for each in wanted.items() if not self._has(each[0])} - tried
            tried |= missing
            new = []
            for number, even_cancelled in sorted(missing):
                if found := chronicle.other_entry(number, even_cancelled=even_cancelled):
                    self.mentioned[number] = log.log_entry(found)
                    new.append(number)

        self._inherited: dict[int, Subjects] = {}
        for number, earlier in sorted(about.items()):
            if earlier in self._story or earlier in self.mentioned:
                self._inherited[number] = self.subjects(self._entry(earlier))

    def subjects(self, item: LogEntry) -> Subjects:
        """A dispute, a decision or a correction also has the subjects of what it refers to."""
        inherited = self._inherited.get(item.entry.entry)
        return item.subjects.plus(inherited) if inherited else item.subjects

    def _entry(self, number: int) -> LogEntry:
        return (self._story if number in self._story else self.mentioned)[number]

    def _has(self, number: int) -> bool:
        return number in self._story or number in self.mentioned or number in self.shown_in_ruling

    def _add_ruling(self, item: LogEntry) -> Ruling | None:
        number = item.entry.entry
        has_case = {"amended", "disputed"} & {*item.marks}
        if ruling := self._chronicle.ruling(number) if has_case else None:
            self.rulings[number] = ruling
            for each in in_order(ruling):
                if not self._has(each.entry):
                    self.shown_in_ruling[each.entry] = number
        return ruling

    def _mentions(self, item: LogEntry, ruling: Ruling | None) -> Iterator[tuple[int, bool]]:
        """The entries that an item names, each with whether to show it even if it is cancelled.

        A number that somebody merely typed does not bring a cancelled entry to the players.
        """
        entry = item.entry
        texts = [entry.summary, entry.note, *item.dispute_lines, *(s.text for s in entry.steps)]
        if item.about:
            yield item.about, True
        if entry.after:
            yield entry.after, False
        if ruling:
            texts += _texts(ruling)
            for each in ruling.corrections:
                yield from ((later.entry, True) for later in each.affected)
                yield from (
                    (number, True) for number in self._numbers_in([each.summary, *each.notices])
                )
        yield from ((number, False) for number in self._numbers_in(texts))

    def _numbers_in(self, texts: Iterable[str | None]) -> Iterator[int]:
        matches = (each for text in texts if text for each in self._pattern.finditer(text))
        return (int(each["number"]) for each in matches if each["number"])

    def linked(self, text: str) -> Markup:
        """Text as HTML, with a link for each `#N` that is on the page."""
        parts: list[str] = []
        done = 0
        for found in self._pattern.finditer(text):
            if (number := found["number"]) and self._has(int(number)):
                link = Markup('<a href="#entry-{0}">#{0}</a>').format(number)
                parts += [text[done : found.start()], link]
                done = found.end()
        return Markup().join([*parts, text[done:]])


def in_order(ruling: Ruling) -> list[Dispute | Correction]:
    """A ruling's disputes and corrections, as they were logged."""
    since: list[Dispute | Correction] = [*ruling.disputes, *ruling.corrections]
    return sorted(since, key=attrgetter("entry"))


def _texts(ruling: Ruling) -> Iterator[str | None]:
    if ruling.announced:
        yield ruling.announced.summary
        yield from (step.text for step in ruling.announced.steps)
    yield from (each.text for each in ruling.disputes)
    yield from (each.note for each in ruling.corrections)
