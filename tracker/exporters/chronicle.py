"""`Chronicle`: the corrected story, session by session, as plain text for a format to mark up."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, groupby
from operator import attrgetter

from events import model as events
from projections import money, places
from projections.gm import GmReadModel
from projections.labels import unlabelled_stats
from projections.listing import as_container, containers_around
from projections.places import Place
from projections.players.read_model import PlayersReadModel
from projections.read_model import ReadModel
from projections.rebuild import Progress
from projections.replay import AnyApplied, AnyOutcome
from projections.ruleset import AnyObjectState, AnyRuleset
from projections.transaction import Transaction
from tracker.answers.asked import Balance, Dispute, Ruling
from tracker.answers.written import Entry, Object
from tracker.exporters.final_state import FinalState
from tracker.exporters.items import ChronicleEntry, ChronicleSession, ObjectChange
from tracker.exporters.labelled import Labelled, ObjectUpdates
from tracker.exporters.text import escape_controls
from tracker.inputs import moments
from tracker.reports import rulings
from tracker.reports.bill import bill
from tracker.reports.credits import credited_game
from tracker.reports.ledger import balances
from tracker.reports.presenter import Find, Presenter
from tracker.reports.recap import recap


class Chronicle:
    """The whole story or one session's, streamed from an open transaction.

    Entries and objects come only from a `ReadModel`, so no format can give players more than they
    know. Control characters in the text are escaped; markup is not.
    `entries_read` counts the entries yielded so far.
    """

    def __init__(
        self, tx: Transaction, session: int | None, progress: Progress | None, *, players: bool
    ) -> None:
        truth = GmReadModel(tx)
        self.latest_model: ReadModel = PlayersReadModel(truth) if players else truth
        self._model = self.latest_model
        self._session_events = dict(self.latest_model.sessions())
        self._session_starts = [1, *self._session_events]
        self._first_entry = 1
        if session is not None:
            last = moments.find_moment(tx, f"session:{session}")
            self._model = self.latest_model.up_to(last)
            self._first_entry = self._session_start(last)
        self._presenter = Presenter(self._model)
        self._latest_presenter = Presenter(self.latest_model)
        self._cases = rulings.Cases(self._latest_presenter, in_brief=True)
        self._progress = progress
        self.campaign_id = tx.init.id
        self.name = escape_controls(tx.init.name)
        self.game = credited_game(self._presenter.model)
        self.head = escape_controls(tx.head.hash)
        self.session = session
        self.players = players
        self.entries_read = 0

    @property
    def subtitle(self) -> str:
        scope = "The whole campaign" if self.session is None else f"Session {self.session}"
        audience = "as the players know it" if self.players else "for the GM's eyes"
        return f"{self.game.title}. {scope}, {audience}."

    def log_entries(self) -> Iterator[Entry]:
        """Every entry as `wreck log` shows it, including the cancelled ones."""
        for applied in self._read(include_cancelled=True):
            yield escape_controls(self._presenter.entry(applied))

    def sessions(self) -> Iterator[ChronicleSession]:
        """The standing entries in story order, grouped by session."""
        groups = groupby(self._read(), lambda applied: self._session_start(_story_number(applied)))
        for start, group in groups:
            entries = (self._chronicle_entry(applied, self._presenter) for applied in group)
            first = next(entries)
            event = self._session_events.get(start)
            title = escape_controls(event.title) if event else None
            yield ChronicleSession(first.entry.session, title, first.time, chain([first], entries))

    def object_updates(self) -> Iterator[tuple[Place, ObjectUpdates]]:
        """The objects before the first exported entry, and then each change to them, by place.

        For players it includes the harm from entries that they do not see.
        """
        earlier = self._model.up_to(self._first_entry - 1).present() if self.session else []
        visible = self._model.objects()
        objects = {obj.id: obj for obj in earlier if obj.id in visible}
        yield "", self._updates(objects, objects.keys())
        containers = {obj.container for obj in objects.values()}
        changes = self._model.state_changes(self._first_entry)
        for place, group in groupby(changes, attrgetter("place")):
            changed = set[int]()
            for _, key, state in group:
                old = objects.pop(key, None)
                if key in containers and as_container(old) != as_container(state):
                    changed.update(obj.id for obj in objects.values() if obj.container == key)
                    for each in filter(None, (old, state)):  # it may make or break a circle
                        changed.update(obj.id for obj in containers_around(each, objects.get))
                changed.add(key)
                if state and not state.removed:
                    objects[key] = state
                    containers.add(state.container)
            yield place, self._updates(objects, changed)

    def _updates(self, objects: Mapping[int, AnyObjectState], keys: Iterable[int]) -> ObjectUpdates:
        return {
            key: escape_controls(self._labelled(objects[key], objects.get))
            if key in objects
            else None
            for key in keys
        }

    @property
    def rules(self) -> AnyRuleset:
        """The rules in force after the last exported entry."""
        return self._model.rules_in_force()

    def objects_with_stats(self) -> Iterator[tuple[Object, events.Fields]]:
        """The objects after the last exported entry, each with its stats as they are stored."""
        objects = self._model.objects()
        for obj in self._model.present():
            stats = unlabelled_stats(obj) if obj.has_numbers else {}
            yield escape_controls(self._presenter.object(obj, objects.get)), stats

    def ruling(self, number: int) -> Ruling | None:
        """The whole case of an entry, with all that later sessions have added to it."""
        applied = self.latest_model.cited(number)
        return escape_controls(self._cases.ruling(applied)) if applied else None

    def other_entry(self, number: int, *, even_cancelled: bool) -> ChronicleEntry | None:
        """Any entry that this export's readers may see, in whichever session."""
        model = self.latest_model
        applied = model.cited(number) if even_cancelled else model.entry(number)
        return self._chronicle_entry(applied, self._latest_presenter) if applied else None

    def cancelled_after_dispute(self) -> list[int]:
        """The entries of the exported sessions that were disputed, and no longer stand."""
        numbers = {each.about for each in self._disputes.values() if each.cancelled}
        cancelled = filter(None, map(self.latest_model.cited, sorted(numbers)))
        session_of = self.latest_model.session_of
        return [e.entry.number for e in cancelled if self.session in {None, session_of(e.place)}]

    @cached_property
    def final_state(self) -> FinalState:
        """The objects, the repair bill and the money after the last exported entry."""
        objects = self._model.objects()
        labelled = {key: self._labelled(obj, objects.get) for key, obj in objects.items()}
        removed = [labelled.pop(key) for key, obj in objects.items() if obj.removed]
        return FinalState(
            objects=escape_controls(list(labelled.values())),
            removed=escape_controls(removed),
            bill=escape_controls(bill(self._model)),
            balances=escape_controls(self._balances()),
            session=self.session,
        )

    def _labelled(self, obj: AnyObjectState, find: Find) -> Labelled:
        presenter = self._presenter
        return Labelled(presenter.object(obj, find), presenter.narrator.label(obj), obj.container)

    def _balances(self) -> Sequence[Balance]:
        """Each payer's sums, as in `wreck ledger` or, for one session, in `wreck recap`."""
        model = self.latest_model
        if self.session is not None:
            return recap(self._latest_presenter, self.session).balances
        lines = money.lines(model)
        return balances(lines, money.refunds_due(model, lines))

    def _session_start(self, number: int) -> int:
        """The number of the first entry of the session that contains entry `number`."""
        return self._session_starts[bisect_right(self._session_starts, number) - 1]

    def _read(self, *, include_cancelled: bool = False) -> Iterator[AnyApplied]:
        """Yield the entries to export in story order, counting them and reporting progress."""
        total = self._model.last - self._first_entry + 1
        for applied in self._model.entries("story", session=self.session):
            in_range = _story_number(applied) >= self._first_entry
            if in_range and (applied.standing or include_cancelled):
                self.entries_read += 1
                if self._progress and self.entries_read % 100 == 0:
                    self._progress(min(self.entries_read, total), total)
                yield applied
        if self._progress:
            self._progress(total, total)

    @cached_property
    def _disputes(self) -> dict[int, Dispute]:
        """The whole campaign's disputes by entry, so that a later session's decision is shown."""
        entries = self.latest_model.entries("oldest", types=[events.Dispute.type])
        return {each.entry: each for each in rulings.disputes(self._latest_presenter, entries)}

    @cached_property
    def _disputed_entries(self) -> set[int]:
        return {dispute.about for dispute in self._disputes.values()}

    def _chronicle_entry(self, applied: AnyApplied, presenter: Presenter) -> ChronicleEntry:
        entry, event = presenter.entry(applied), applied.event
        outcomes = applied.outcomes if applied.trace else ()
        marks = {
            "cancelled": not entry.standing,
            "amended": entry.amended,
            "disputed": entry.entry in self._disputed_entries,
            "logged later": entry.after,
            "secret": entry.secret,
            "attacker unseen": getattr(event, "unseen", False),
            "hidden": any(each.after and each.after.hidden for each in applied.outcomes),
        }
        dispute = self._disputes.get(entry.entry)
        paid = money.payment(applied)
        return escape_controls(
            ChronicleEntry(
                entry=entry,
                kind=event.kind,
                place=applied.place,
                about=_about(applied),
                batch=applied.entry.batch,
                amount=paid.amount if paid and paid.amount else None,
                payer=paid.who if paid and paid.amount else None,
                by=getattr(event, "by", None),
                weapon=getattr(event, "with_", None),
                changes=[_change(presenter, applied, o, o.after) for o in outcomes if o.after],
                marks=[mark for mark, applies in marks.items() if applies],
                dispute_lines=self._dispute_lines(dispute) if dispute else [],
            )
        )

    def _dispute_lines(self, dispute: Dispute) -> list[str]:
        """What was challenged, the decision, and what has become of the entry."""
        if dispute.settled_by is None:
            decision = "Still open."
        else:
            by = f" by #{dispute.settled_by}" if self.latest_model.entry(dispute.settled_by) else ""
            decision = f"Settled{by}: {dispute.decision}" if dispute.decision else "Settled."
        said = [f"#{dispute.about} said: {dispute.announced}"] if dispute.announced else []
        lines = [*said, decision]
        if dispute.cancelled:
            lines.append(f"#{dispute.about} is cancelled.")
        elif dispute.ruling != dispute.announced:
            lines.append(f"#{dispute.about} now says: {dispute.ruling}")
        return lines


def _change(
    presenter: Presenter, applied: AnyApplied, outcome: AnyOutcome, obj: AnyObjectState
) -> ObjectChange:
    change = presenter.outcome(applied, outcome)
    return ObjectChange(
        id=obj.id,
        name=obj.name,
        label=presenter.narrator.label(obj),
        before=change.before,
        after=change.after,
        summary=change.summary,
    )


def _about(applied: AnyApplied) -> int | None:
    match event := applied.event:
        case events.Amend() | events.Dispute() | events.Visibility():
            return event.target
        case events.Cancel():
            return event.targets[0]
        case _:
            return applied.entry.settles


def _story_number(applied: AnyApplied) -> int:
    """An entry's own number or, if it was logged with `--after`, the number at its place."""
    return places.root(applied.place) if applied.trace else applied.entry.number
