"""`Chronicle`: the corrected story, session by session, as plain text for a format to mark up."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, groupby

from events import model as events
from projections import money, places
from projections.gm import GmReadModel
from projections.labels import unlabelled_stats
from projections.players.read_model import PlayersReadModel
from projections.read_model import ReadModel
from projections.rebuild import Progress
from projections.replay import AnyApplied, AnyOutcome
from projections.ruleset import AnyObjectState, AnyRuleset
from projections.transaction import Transaction
from tracker.answers.asked import Dispute, Ruling
from tracker.answers.written import Entry, Object
from tracker.exporters import final_state
from tracker.exporters.items import ChronicleEntry, ChronicleSession, ObjectChange
from tracker.exporters.objects import Labelled, ObjectUpdates, RunningObjects, labelled
from tracker.exporters.text import escape_within
from tracker.html.entry import marks
from tracker.inputs import moments
from tracker.reports import rulings
from tracker.reports.bill import bill
from tracker.reports.credits import credited_game
from tracker.reports.ledger import balances
from tracker.reports.presenter import Presenter, difference
from tracker.reports.recap import recap


class Chronicle:
    """The whole story or one session's, streamed from an open transaction.

    Entries and objects come only from the readers' `ReadModel`, so no format can give players more
    than they know. Control characters in the text are escaped; markup is not.
    `entries_read` counts the entries yielded so far. The players' `head` is blank, since a hash
    changes with every secret, and so can confirm a guess at one.
    """

    def __init__(
        self, tx: Transaction, session: int | None, progress: Progress | None, *, players: bool
    ) -> None:
        truth = GmReadModel(tx)
        latest: ReadModel = PlayersReadModel(truth) if players else truth
        self._model, self._first_entry = latest, 1
        if session is not None:
            last = moments.find_moment(tx, f"session:{session}")
            self._model, truth = latest.up_to(last), truth.up_to(last)
            self._first_entry = max([1, *(start for start, _ in self._model.sessions())])
        self._presenter, self._latest = Presenter(self._model), Presenter(latest)
        self._gm = Presenter(truth)
        self._cases = rulings.Cases(self._latest, in_brief=True)
        self._tx, self._progress = tx, progress
        self._is_story_whole = True
        self.campaign_id = tx.init.id
        self.name = escape_within(tx.init.name)
        self.game = credited_game(self._model)
        self.head = "" if players else escape_within(tx.head.hash)
        self.session, self.players = session, players
        self.entries_read = 0

    @property
    def subtitle(self) -> str:
        scope = "The whole campaign" if self.session is None else f"Session {self.session}"
        audience = "as the players know it" if self.players else "for the GM's eyes"
        return f"{self.game.title}. {scope}, {audience}."

    @property
    def rules(self) -> AnyRuleset:
        """The rules in force after the last exported entry."""
        return self._model.rules_in_force()

    # The story

    def log_entries(self) -> Iterator[Entry]:
        """Every entry as the log shows it, including the cancelled ones."""
        for _, applied in self._read(include_cancelled=True):
            if applied:
                yield escape_within(self._presenter.entry(applied))

    def sessions(self) -> Iterator[ChronicleSession]:
        """The standing entries in story order, grouped by session."""
        sessions = self._model.sessions()
        starts = [places.of(start) for start, _ in sessions]
        for index, group in groupby(self._story(), lambda e: bisect_right(starts, e.applied.place)):
            first = next(entries := iter(group))
            title = escape_within(sessions[index - 1][1].title) if index else None
            yield ChronicleSession(first.entry.session, title, first.time, chain([first], entries))

    def objects_at_start(self) -> ObjectUpdates:
        return self._running_objects().shown

    def _running_objects(self) -> RunningObjects:
        running = RunningObjects(self._presenter)
        earlier = self._tx.objects(places.of(self._first_entry))
        running.update({key: self._known(obj) for key, obj in earlier.items()})
        return running

    def _known(self, true: AnyObjectState | None) -> AnyObjectState | None:
        return self._model.copy_of(true) if isinstance(self._model, PlayersReadModel) else true

    def _story(self) -> Iterator[ChronicleEntry]:
        """The last entry under one number has the updates of all that was put after that number.

        So the objects are then as in the status at that number, with later corrections.
        """
        running, updates = self._running_objects(), ObjectUpdates()
        for _, group in groupby(self._read(), lambda pair: places.root(pair[0].place)):
            items = []
            for true, applied in group:
                told = {each.object: each.after for each in _outcomes(applied)}
                before = {key: running.shown.get(key) for key in told}
                new = {e.object: told.get(e.object) or self._known(e.after) for e in true.outcomes}
                updates |= running.update(new)
                if applied:
                    items.append(self._item(self._presenter, applied, before, updates))
                    updates = {}
            if items and updates:
                items[-1].updates.update(updates)
                updates = {}
            yield from items

    def _read(
        self, *, include_cancelled: bool = False
    ) -> Iterator[tuple[AnyApplied, AnyApplied | None]]:
        """Each true entry in story order, with what readers get of it. This reports progress."""
        model, total = self._model, self._model.last - self._first_entry + 1
        pairs = (
            model.story_with_truth(self.session)
            if isinstance(model, PlayersReadModel)
            else ((each, each) for each in model.entries("story", session=self.session))
        )
        for true, applied in pairs:
            if (places.root(true.place) if true.trace else true.entry.number) < self._first_entry:
                continue  # of an earlier session with the same number
            if true.standing and self._is_story_whole:
                self._is_story_whole = applied is not None and self._reads_alike(true, applied)
            if true.standing or include_cancelled:
                self.entries_read += applied is not None
                if self._progress and applied and self.entries_read % 100 == 0:
                    self._progress(min(self.entries_read, total), total)
                yield true, applied
        if self._progress:
            self._progress(total, total)

    def _reads_alike(self, true: AnyApplied, known: AnyApplied) -> bool:
        is_copied_whole = _sources(true) == _sources(known)
        return is_copied_whole or self._gm.entry(true) == self._presenter.entry(known)

    def is_anything_left_out(self) -> bool:
        """Whether the GM's edition has more, in its objects or in the entries read so far."""
        gm, readers = (
            [each.object(obj, each.model.objects().get) for obj in each.model.present()]
            for each in (self._gm, self._presenter)
        )
        return gm != readers or not self._is_story_whole

    def _item(
        self,
        presenter: Presenter,
        applied: AnyApplied,
        before: Mapping[int, Labelled | None],
        after: ObjectUpdates,
    ) -> ChronicleEntry:
        entry, changes = escape_within(presenter.entry(applied)), []
        for obj in (each.after for each in _outcomes(applied) if each.after):
            was, now = before.get(obj.id), after.get(obj.id)
            old, new = was.object if was else None, now.object if now else None
            name = new.name if new else escape_within(obj.name)
            label = now.label if now else escape_within(presenter.narrator.label(obj))
            changes.append(ObjectChange(obj.id, name, label, old, new, difference(old, new)))
        found = marks(entry, disputed=entry.entry in self._disputed_entries)
        found += ["attacker unseen"] * getattr(applied.event, "unseen", False)
        found += ["hidden"] * any(each.after and each.after.hidden for each in applied.outcomes)
        dispute = self._disputes.get(entry.entry)
        lines = escape_within(self._dispute_lines(dispute)) if dispute else []
        return ChronicleEntry(entry, applied, changes, found, lines, after)

    # Disputes, and other entries that the story refers to

    def ruling(self, number: int) -> Ruling | None:
        """The whole case of an entry, with all that later sessions have added to it."""
        applied = self._latest.model.cited(number)
        return escape_within(self._cases.ruling(applied)) if applied else None

    def other_entry(self, number: int, *, even_cancelled: bool) -> ChronicleEntry | None:
        """Any entry that this export's readers may see, in whichever session."""
        presenter, model = self._latest, self._latest.model
        if (applied := model.cited(number) if even_cancelled else model.entry(number)) is None:
            return None

        def shown(obj: AnyObjectState | None) -> Labelled | None:
            if obj is None or obj.removed:
                return None
            return labelled(presenter, obj, lambda key: model.state(key, applied.place))

        before = {each.object: shown(each.before) for each in _outcomes(applied)}
        after = {each.object: shown(each.after) for each in _outcomes(applied)}
        return self._item(presenter, applied, before, after)

    def cancelled_after_dispute(self) -> list[int]:
        """The entries of the exported sessions that were disputed, and no longer stand."""
        model = self._latest.model
        numbers = {each.about for each in self._disputes.values() if each.cancelled}
        found = filter(None, map(model.cited, sorted(numbers)))
        return [e.entry.number for e in found if self.session in {None, model.session_of(e.place)}]

    @cached_property
    def _disputes(self) -> dict[int, Dispute]:
        """The whole campaign's disputes by entry, so that a later session's decision is shown."""
        entries = self._latest.model.entries("oldest", types=[events.DisputeEvent.type])
        return {each.entry: each for each in rulings.disputes(self._latest, entries)}

    @cached_property
    def _disputed_entries(self) -> set[int]:
        return {dispute.about for dispute in self._disputes.values()}

    def _dispute_lines(self, dispute: Dispute) -> list[str]:
        """What was challenged, the decision, and what has become of the entry."""
        if dispute.settled_by is None:
            decision = "Still open."
        else:
            is_seen = self._latest.model.entry(dispute.settled_by)
            by = f" by #{dispute.settled_by}" if is_seen else ""
            decision = f"Settled{by}: {dispute.decision}" if dispute.decision else "Settled."
        said = [f"#{dispute.about} said: {dispute.announced}"] if dispute.announced else []
        lines = [*said, decision]
        if dispute.cancelled:
            lines.append(f"#{dispute.about} is cancelled.")
        elif dispute.ruling != dispute.announced:
            lines.append(f"#{dispute.about} now says: {dispute.ruling}")
        return lines

    # The state after the last exported entry

    def objects(self, *, removed: bool = False) -> list[Labelled]:
        """The objects that are there or, each in its last state, those that were `removed`."""
        states = self._model.objects()
        wanted = (obj for obj in states.values() if obj.removed == removed)
        return [labelled(self._presenter, obj, states.get) for obj in wanted]

    def objects_with_stats(self) -> Iterator[tuple[Object, events.Fields]]:
        """The objects, each with its stats as they are stored."""
        for each in self.objects():
            obj = self._model.objects()[each.object.id]
            yield each.object, unlabelled_stats(obj) if obj.has_numbers else {}

    @cached_property
    def tables(self) -> dict[str, final_state.FinalTable]:
        """Those of the final tables that have something to say.

        One session's money is what was spent and earned in it, with today's refunds.
        """
        objects = self.objects()
        if self.session is None:
            lines = money.lines(self._model)
            sums = balances(lines, money.refunds_due(self._model, lines), self._model.purses())
        else:
            sums = list(recap(self._latest, self.session).balances)
        found = {
            "objects": final_state.objects_table(objects),
            "passages": final_state.passages_table(objects),
            "repairs": final_state.repairs_table(objects, escape_within(bill(self._model))),
            "money": final_state.money_table(
                escape_within(sums), self._model.coins().unit, of_session=self.session is not None
            ),
        }
        return {name: table for name, table in found.items() if table.rows or table.remark}


def _outcomes(applied: AnyApplied | None) -> Sequence[AnyOutcome]:
    """What a story entry did to objects. The outcomes of a players' correction are left out."""
    return applied.outcomes if applied and applied.trace else ()


def _sources(applied: AnyApplied) -> tuple[object, ...]:
    """All that an entry is presented from, of what the players' copy can change."""
    entry, result = applied.entry, applied.trace or applied.entry.result
    marks = entry.secret, entry.settles, bool(applied.amendments)
    return applied.event, applied.outcomes, result, entry.note, marks
