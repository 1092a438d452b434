"""New entries into the log and the tables, in the caller's transaction."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import sqlalchemy as sa
from attrs import define, field

from events import codec, log
from events.model import Amend, Cancel, Entry, HouseRule, Rest, Session, ShipRepair
from events.prepared import Prepared, chunks
from projections import places, standing
from projections.moves import Move, subject
from projections.places import Place
from projections.replay import Outcome, Replay
from projections.rows import EntryRow, StoryRow, cancel_rows, entry_row, insert, inserter
from projections.ruleset import AnyObjectState
from projections.tables import cancels, entries, objects, passages, story
from projections.timeline import ReplayScope, Timeline, reach_of
from projections.transaction import Transaction, onward
from projections.work import Trace

Changes: TypeAlias = dict[int, tuple[AnyObjectState | None, AnyObjectState | None]]
"""Objects by id, before and after."""

_CHANGING = objects.c.keys()[3:]  # all but the id and the name, which is indexed
_UPDATE = Prepared(
    objects.update()
    .values({name: sa.bindparam(f"new_{name}") for name in _CHANGING})
    .where(objects.c.id == sa.bindparam("target"))
)
_DELETE = Prepared(objects.delete().where(objects.c.id == sa.bindparam("target")))
_CLOSE = Prepared(passages.delete().where(passages.c.object == sa.bindparam("target")))


class Draft(NamedTuple):
    """An entry that is ready to be written. A story entry comes with its rehearsal."""

    entry: Entry
    place: Place
    move: Move | None = None
    outcomes: Sequence[Outcome] = ()
    trace: Trace[Any] | None = None


@define
class Effects:
    changes: Changes = field(factory=dict)
    disturbed: set[int] = field(factory=set)
    """Earlier story entries that may now come out differently."""


def rehearse(tx: Transaction, move: Move, known: AnyObjectState | None = None) -> list[Outcome]:
    """Play a move at its place in today's story, and write nothing.

    `known` saves a look-up where the caller already has the object as it is there.
    """
    target, things = subject(move.number, move.event), {}
    at_the_end = places.root(move.place) > tx.head.number
    if known is not None:
        things = {known.id: known}
    elif target is not None and target != move.number:
        things = tx.things(None if at_the_end else move.place, [target])
    elif isinstance(move.event, Rest | ShipRepair):
        things = tx.harmed() if at_the_end else tx.things(move.place)
    return Replay(tx.game, things, Timeline(tx).house(move.place)).play(move)


def append(tx: Transaction, batch: Sequence[Draft]) -> Effects:
    """Write one command's entries. If there are several, each names a different object."""
    links, first = [], batch[0].entry
    for draft in batch:
        tx.head = log.seal(tx.head, codec.encode(draft.entry))
        links.append(tx.head)
    tx.later(log.append, links)
    rows = [entry_row(draft.entry, draft.place, standing=True) for draft in batch]
    tx.later(inserter(entries), rows)
    alters_the_past = first.after is not None or isinstance(first.event, Amend | Cancel)
    if alters_the_past or isinstance(first.event, HouseRule | Session):
        tx.memo.clear()
    if isinstance(first.event, Cancel):
        insert(tx.connection, cancels, cancel_rows(first))
        rows = _restand(tx)
    if not alters_the_past:
        effects = _extend(tx, batch)
    else:
        reach = reach_of(tx, rows)
        effects = _revise(tx, reach) if reach else Effects()
    _save(tx, effects.changes)
    return effects


def _extend(tx: Transaction, batch: Sequence[Draft]) -> Effects:
    """At the end of the story, the rehearsal was all that there is to work out."""
    played = [(draft.move, each) for draft in batch if draft.move for each in draft.outcomes]
    tx.later(inserter(story), (tx.codec.story(move, each) for move, each in played))
    return Effects({each.object: (each.before, each.after) for _, each in played})


def _restand(tx: Transaction) -> list[EntryRow]:
    """Bring the standing column up to date with the newest entry; the rows that changed."""
    newest = tx.head.number
    flipped = standing.flips(tx.connection, since=newest - 1, known=newest)
    for chunk in chunks(flipped):
        flip = entries.update().values(standing=~entries.c.standing)
        tx.connection.execute(flip.where(entries.c.number.in_(chunk)))
    return list(tx.rows_in("number", flipped))


def _revise(tx: Transaction, reach: ReplayScope) -> Effects:
    """Tell the story of the objects in reach again, from the changed place on."""
    before = tx.things(only=reach.objects)
    replay, moves = Timeline(tx).replay(reach)
    stale = onward(story.c.entry, story.c.place, reach.since)
    if reach.objects is not None:
        stale = story.c.object.in_(reach.objects) & (story.c.place >= reach.since)
    told = sa.select(story.c.entry, story.c.object, story.c.result).where(stale)
    results = set(map(tuple, tx.connection.execute(told)))
    tx.connection.execute(story.delete().where(stale))

    def retold() -> Iterable[StoryRow]:
        for move in moves:
            for outcome in replay.play(move):
                row = tx.codec.story(move, outcome)
                results.symmetric_difference_update({(row.entry, row.object, row.result)})
                yield row

    insert(tx.connection, story, retold())
    after = replay.things
    changes = {each: (before.get(each), after.get(each)) for each in before.keys() | after.keys()}
    return Effects(changes, {entry for entry, _, _ in results})


def _save(tx: Transaction, changes: Changes) -> None:
    rows = tx.codec
    for target, (before, after) in changes.items():
        if before == after:
            continue
        tx.notice(before, after)
        if before and after and before.name == after.name:
            tx.later(_UPDATE, [(*rows.object(after)[-len(_CHANGING) :], target)])
        else:
            _DELETE(tx.connection, [(target,)] if before else [])
            insert(tx.connection, objects, [rows.object(after)] if after else [])
        if (ways := rows.passages(after)) != rows.passages(before):
            _CLOSE(tx.connection, [(target,)])
            insert(tx.connection, passages, ways)
