"""Whether the latest entries changed anything that players can see.

Only those entries are read, with whatever they correct. So an ordinary one costs the same however
long the history is, and a correction costs about what it did to write.
"""

from collections.abc import Collection, Iterator

from events.chunks import chunks
from events.model import Attack, HideEntry, RevealEntry
from projections import standing
from projections.gm import GmReadModel
from projections.players.disclosure import Concealment, Disclosure, disclosed
from projections.players.read_model import PlayersReadModel
from projections.replay import AnyApplied
from projections.rows import EntryRow
from projections.ruleset import AnyObjectState
from projections.tables import entries
from projections.timeline import merged, replay_scopes
from projections.transaction import Transaction


def changed_for_players(tx: Transaction, since: int) -> bool:
    """Whether players see anything else now than they did after entry `since`."""
    new = tx.rows(entries.c.number > since)
    if any(PlayersReadModel.now(tx).select(row.number for row in new)):
        return True
    reached = standing.reached_by(tx, since + 1, tx.head.number)
    rows = [*new, *tx.rows_in("number", reached)]
    if any(row.type in {HideEntry.type, RevealEntry.type} for row in rows):
        return True  # it changes the past as well, so there is nothing left to compare with
    then, now = _Moment(GmReadModel(tx, since), reached), _Moment(GmReadModel(tx))
    return any(before != after for before, after in _pairs(then, now, rows))


def _pairs(
    then: "_Moment", now: "_Moment", rows: Collection[EntryRow]
) -> Iterator[tuple[object, object]]:
    """All that may differ once these entries begin or cease to stand, the cheapest first."""
    tx = now.truth.tx
    numbers = {row.number for row in rows} | {row.about for row in rows if row.about}
    only: Collection[int] | None = ()
    if scope := merged(replay_scopes(tx, rows)):
        only = scope.objects
        for target in {*then.truth.objects(), *now.truth.objects()} if only is None else only:
            old, new = then.truth.state(target), now.truth.state(target)
            yield then.known(old), now.known(new)
            if old and new and old.history_reveals != new.history_reveals:
                numbers |= now.truth.about_object(target)
        numbers |= {row.number for row in then.truth.timeline.rows_within(scope)}
    yield then.sessions(), now.sessions()
    settled = then.truth.settlements().items() ^ now.truth.settlements().items()
    disputes = {dispute for dispute, _ in settled}
    yield then.settlements(disputes), now.settlements(disputes)
    for chunk in chunks(sorted(numbers), 40):
        yield then.entries(chunk, only), now.entries(chunk, only)


class _Moment:
    """What players saw at one moment, in forms that can be compared with another's.

    The entries that were `cancelled` since were not yet secret then.
    """

    def __init__(self, truth: GmReadModel, cancelled: Collection[int] = ()) -> None:
        self.truth = truth
        self._disclosure = Disclosure.at(truth)
        self.players = PlayersReadModel(truth).uncancelled(cancelled, truth.last)

    def known(self, obj: AnyObjectState | None) -> AnyObjectState | None:
        """An object under its own settings. `players` would apply today's to the past as well."""
        return obj and disclosed(self.truth.rules, obj, Concealment.of(obj))

    def sessions(self) -> list[tuple[int, int]]:
        """Even a secret session has a number that shows."""
        return [(entry, session.number) for entry, session in self.truth.sessions()]

    def settlements(self, disputes: Collection[int]) -> dict[int, int | None]:
        seen = (each.entry.number for each in self.players.select(disputes))
        return {number: self.truth.settlements().get(number) for number in seen}

    def entries(self, numbers: Collection[int], only: Collection[int] | None) -> object:
        """What the log says of some entries, and the harm that even the secret ones did."""
        true = {each.entry.number: each for each in self.truth.select(numbers, only=only)}
        told = [
            _telling(each, true[each.entry.number])
            for each in self.players.select(numbers, only=only)
        ]
        harm = [
            (number, after)
            for number, applied in true.items()
            for outcome in applied.outcomes
            if (after := self._disclosure.of(outcome.after)) != self._disclosure.of(outcome.before)
        ]
        return told, harm


def _telling(told: AnyApplied, true: AnyApplied) -> object:
    """The parts of the players' copy of an entry that they can read.

    The copy of a past moment already lacks an attacker who is `unseen` today, so that is added.
    """
    traces = filter(None, (told.trace, *(outcome.trace for outcome in told.outcomes)))
    workings = [
        (each.steps, each.result, each.sentence) for each in traces if each.steps or each.result
    ]
    event = true.event
    is_unseen = isinstance(event, Attack) and event.unseen and bool(event.by or event.with_)
    return told.entry.number, told.event, told.entry.note, told.effective, workings, is_unseen
