"""The corrected story, session by session, in words that no format has yet marked up."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cached_property
from itertools import chain, groupby

from attrs import frozen

from events import model
from projections import places
from projections.players import PlayersReadModel
from projections.read_model import ReadModel, Scene
from projections.rebuild import Progress
from projections.replay import Outcome
from projections.transaction import Transaction
from tracker.answers import Dispute, Entry, Object
from tracker.exporters.final_state import Closing
from tracker.exporters.text import harmless
from tracker.inputs import names
from tracker.reports import explain
from tracker.reports.bill import bill
from tracker.reports.presenter import Presenter


@frozen(kw_only=True)
class Touch:
    """What an entry did to one object. `after` is `None` if it is gone."""

    id: int
    name: str
    before: Object | None
    after: Object | None
    summary: str

    @property
    def changed(self) -> bool:
        return self.before != self.after


@frozen(kw_only=True)
class Line:
    """An entry of the chronicle. `marks` qualify it, and `ruling` follows a dispute to its end."""

    entry: Entry
    kind: str
    by: str | None
    weapon: str | None
    touches: Sequence[Touch]
    marks: Sequence[str]
    ruling: Sequence[str]

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.entry.time).astimezone()

    @property
    def outcomes(self) -> list[Touch]:
        """The changes that the entry's sentence has not already told."""
        return [each for each in self.touches if each.before and each.after and each.changed]


@frozen
class Chapter:
    """A game session. Its lines can be read once, and only until the next chapter is taken."""

    number: int
    title: str | None
    began: datetime
    lines: Iterator[Line]

    @property
    def label(self) -> str:
        return f"Session {self.number}" if self.number else "Prologue"

    @property
    def heading(self) -> str:
        return f"{self.label}: {self.title}" if self.title else self.label

    @property
    def date(self) -> str:
        return f"{self.began:%A} {self.began.day} {self.began:%B %Y}"


class Chronicle:
    """The whole story or one session's, streamed from an open transaction.

    All that it tells comes through a `ReadModel`, so the players' filter lies beneath every format.
    `told` counts the entries that have been given out.
    """

    def __init__(
        self, tx: Transaction, session: int | None, progress: Progress | None, *, players: bool
    ) -> None:
        self._lens = PlayersReadModel if players else ReadModel
        self._today = self._moment = self._lens(tx)
        self._sessions = dict(self._today.sessions())
        self._starts = [1, *self._sessions]
        self._first = 1
        if session is not None:
            last = names.find_moment(tx, f"session:{session}")
            self._moment = self._lens(tx, last, corrected=True)
            self._first = self._start_of(last)
        self._presenter = Presenter(self._moment)
        self._progress = progress
        self.id = tx.opening.id
        self.name = harmless(tx.opening.name)
        self.game = self._presenter.game
        self.head = harmless(tx.head.hash)
        self.session = session
        self.players = players
        self.told = 0

    @property
    def subtitle(self) -> str:
        scope = "The whole campaign" if self.session is None else f"Session {self.session}"
        reader = "as the players know it" if self.players else "for the GM's eyes"
        return f"{self.game.title}. {scope}, {reader}."

    def entries(self) -> Iterator[Entry]:
        """Every entry as `log` has it, the cancelled ones too."""
        return (harmless(self._presenter.entry(each)) for each in self._scenes(cancelled=True))

    def chapters(self) -> Iterator[Chapter]:
        for start, scenes in groupby(self._scenes(), lambda each: self._start_of(_root(each))):
            lines = map(self._line, scenes)
            first = next(lines)
            title = harmless(self._sessions[start].title) if start in self._sessions else None
            yield Chapter(first.entry.session, title, first.time, chain([first], lines))

    def opening(self) -> list[Object]:
        """The objects as they were before the first line."""
        if self._first == 1:
            return []
        earlier = self._lens(self._moment.tx, self._first - 1, corrected=True).present()
        known = self._moment.things()
        return harmless([self._presenter.object(each) for each in earlier if each.id in known])

    @cached_property
    def closing(self) -> Closing:
        """How things stand after the last line."""
        things, shown = self._moment.things().values(), self._presenter.object
        return Closing(
            objects=harmless([shown(each) for each in things if not each.removed]),
            gone=harmless([shown(each) for each in things if each.removed]),
            bill=harmless(bill(self._moment)),
        )

    def _start_of(self, number: int) -> int:
        """The entry that begins the session into which an entry's number falls."""
        return self._starts[bisect_right(self._starts, number) - 1]

    def _scenes(self, *, cancelled: bool = False) -> Iterator[Scene]:
        total = self._moment.last - self._first + 1
        for scene in self._moment.scenes("story", session=self.session):
            if (scene.standing or cancelled) and _root(scene) >= self._first:
                self.told += 1
                if self._progress and self.told % 100 == 0:
                    self._progress(min(self.told, total), total)
                yield scene
        if self._progress:
            self._progress(total, total)

    @cached_property
    def _disputes(self) -> dict[int, Dispute]:
        """Today's, because a decision belongs with its dispute however much later it came."""
        scenes = self._today.scenes("oldest", types=[model.Dispute.type])
        return {each.entry: each for each in explain.disputes(Presenter(self._today), scenes)}

    @cached_property
    def _disputed(self) -> set[int]:
        return {each.about for each in self._disputes.values()}

    def _line(self, scene: Scene) -> Line:
        entry, event = self._presenter.entry(scene), scene.event
        marks = {
            "amended": entry.amended,
            "disputed": entry.entry in self._disputed,
            "logged later": entry.after,
            "secret": entry.secret,
            "hidden": any(each.after and each.after.hidden for each in scene.outcomes),
        }
        dispute = self._disputes.get(entry.entry)
        return harmless(
            Line(
                entry=entry,
                kind=event.kind,
                by=getattr(event, "by", None),
                weapon=getattr(event, "with_", None),
                touches=[touch for each in scene.outcomes if (touch := self._touch(each))],
                marks=[mark for mark, applies in marks.items() if applies],
                ruling=_ruling(dispute) if dispute else [],
            )
        )

    def _touch(self, outcome: Outcome) -> Touch | None:
        if (obj := outcome.after) is None:
            return None
        change = self._presenter.change(outcome.before, obj)
        return Touch(
            id=obj.id,
            name=obj.name,
            before=change.before,
            after=change.after,
            summary=change.summary,
        )


def _root(scene: Scene) -> int:
    """The entry number at which a scene falls in the story."""
    return places.root(scene.move.place) if scene.move else scene.entry.number


def _ruling(dispute: Dispute) -> list[str]:
    decision = f"Settled by #{dispute.settled_by}"
    decision += f": {dispute.decision}" if dispute.decision else "."
    return [f"#{dispute.about} says: {dispute.ruling}", "Still open." if dispute.open else decision]
