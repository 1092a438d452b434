"""Writing new entries to the log and the tables, in the caller's transaction."""

from collections.abc import Iterator, Sequence

import sqlalchemy as sa
from attrs import define, field

from events import codec, log
from events.chunks import chunks, insert
from events.model import ChangesOthers, HouseRule
from projections import places, purses, standing
from projections.entry_reader import Cached
from projections.game_files import has_file
from projections.gm import GmReadModel
from projections.places import Place
from projections.replay import AnyApplied
from projections.rows import (
    EntryRow,
    MergeRow,
    StoryRow,
    cancel_rows,
    entry_row,
    object_row,
    passage_rows,
    story_rows,
)
from projections.ruleset import AnyObjectState
from projections.tables import cancels, entries, merges, objects, passages, story
from projections.timeline import ReplayScope, Timeline, merged, replay_scopes
from projections.transaction import Transaction, from_place


@define
class Changes:
    """What an append changed."""

    objects: dict[int, tuple[AnyObjectState | None, AnyObjectState | None]] = field(factory=dict)
    """Objects by id, before and after."""
    entries: set[int] = field(factory=set)
    """The story entries whose result may have changed, if the past did."""
    since: Place | None = None
    """The place from which the story was replayed, if it was."""


def append(tx: Transaction, batch: Sequence[AnyApplied]) -> Changes:
    """Write one command's entries, and bring every table up to date."""
    stored = []
    for applied in batch:
        tx.head = log.chain(tx.head, codec.encode(applied.entry))
        stored.append(tx.head)
    log.append(tx.connection, stored)
    tx.cached.models.clear()
    rows = [entry_row(applied.entry, applied.place, standing=True) for applied in batch]
    insert(tx.connection, entries, rows)
    if cancelled := [row for applied in batch for row in cancel_rows(applied.entry)]:
        insert(tx.connection, cancels, cancelled)
        rows += _update_standing(tx, since=rows[0].number - 1)
    for applied in batch:
        tx.cached.events.pop(applied.event.type, None)
    if any(each.entry.after or isinstance(each.event, ChangesOthers) for each in batch):
        return _replay_after(tx, rows)
    return _extend(tx, batch)


def append_merged(tx: Transaction, stored: Sequence[log.StoredEntry], author: str) -> Changes:
    """Write the entries of a merge, which are chained already, and bring every table up to date."""
    log.append(tx.connection, stored)
    first, tx.head = stored[0].number, stored[-1]
    rows: dict[int, EntryRow] = {}
    cancelled = []
    for number, text, _ in stored:
        entry, place = codec.decode(number, text), places.of(number)
        if entry.after is not None:
            place = places.after((rows.get(entry.after) or tx.row(entry.after)).place, entry)
        rows[number] = entry_row(entry, place, standing=True)
        cancelled += cancel_rows(entry)
    insert(tx.connection, entries, rows.values())
    insert(tx.connection, cancels, cancelled)
    merge = MergeRow(last=tx.head.number, first=first, hash=tx.head.hash, author=author)
    insert(tx.connection, merges, [merge], replace=True)
    return _replay_after(tx, [*rows.values(), *_update_standing(tx, since=first - 1)])


def _extend(tx: Transaction, batch: Sequence[AnyApplied]) -> Changes:
    """Add entries at the end of the story, where they cannot change what came before."""
    insert(tx.connection, story, (row for each in batch for row in story_rows(tx.rules, each)))
    changes = Changes()
    for outcome in (outcome for applied in batch for outcome in applied.outcomes):
        before, _ = changes.objects.get(outcome.object, (outcome.before, None))
        changes.objects[outcome.object] = before, outcome.after
    _save_objects(tx, changes)
    purses.extend(tx.connection, batch)
    return changes


def _update_standing(tx: Transaction, since: int) -> list[EntryRow]:
    """Apply the cancellations after entry `since` to the standing column; the rows that changed."""
    changed = standing.changed(tx.connection, since=since, known=tx.head.number)
    for chunk in chunks(changed):
        toggle = entries.update().values(standing=~entries.c.standing)
        tx.connection.execute(toggle.where(entries.c.number.in_(chunk)))
    return list(tx.rows_in("number", changed))


def _replay_after(tx: Transaction, changed: Sequence[EntryRow]) -> Changes:
    """Replay whatever may differ now that these entries have begun or ceased to stand."""
    tx.cached = Cached()
    if (scope := merged(replay_scopes(tx, changed))) is None:
        return Changes()
    changes = _replay(tx, scope)
    _save_objects(tx, changes)
    model = GmReadModel(tx)  # the replay has only a part of a ship repair's price
    paying = model.money_entries(scope.objects, places.root(scope.since))
    purses.replace(tx.connection, model.select(paying))
    return changes


def _replay(tx: Transaction, scope: ReplayScope) -> Changes:
    """Replace the story rows within a scope by replaying its entries."""
    before = tx.objects(only=scope.objects)
    replay, replayed = Timeline(tx).replay(scope)
    stale = from_place(story.c.entry, story.c.place, scope.since)
    if scope.objects is not None:
        stale = story.c.object.in_(scope.objects) & (story.c.place >= scope.since)
    old_results = sa.select(story.c.entry, story.c.object, story.c.result).where(stale)
    differing = set(map(tuple, tx.connection.execute(old_results)))
    tx.connection.execute(story.delete().where(stale))
    settings: set[int] = set()  # they have no rows, yet another file can take their effect away

    def new_rows() -> Iterator[StoryRow]:
        for applied in replayed:
            if isinstance(applied.event, HouseRule) and has_file(tx.rules):
                settings.add(applied.entry.number)
            for row in story_rows(tx.rules, applied):
                differing.symmetric_difference_update({(row.entry, row.object, row.result)})
                yield row

    insert(tx.connection, story, new_rows())
    after = replay.objects
    pairs = {each: (before.get(each), after.get(each)) for each in before.keys() | after.keys()}
    return Changes(pairs, {entry for entry, _, _ in differing} | settings, scope.since)


def _save_objects(tx: Transaction, changes: Changes) -> None:
    """Bring the `objects` and `passages` tables up to date."""
    connection, rules = tx.connection, tx.rules
    changed = [(key, old, new) for key, (old, new) in changes.objects.items() if old != new]
    for chunk in chunks(key for key, _, new in changed if new is None):
        connection.execute(objects.delete().where(objects.c.id.in_(chunk)))
    insert(
        connection, objects, (object_row(rules, new) for _, _, new in changed if new), replace=True
    )
    for key, old, new in changed:
        if (rows := passage_rows(rules, new)) != passage_rows(rules, old):
            connection.execute(passages.delete().where(passages.c.object == key))
            insert(connection, passages, rows)
