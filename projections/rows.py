"""Entries, outcomes and objects as rows of the projection tables."""

import json
from collections.abc import Callable
from typing import NamedTuple

from events import codec
from events.errors import Refusal, Unreadable
from events.model import (
    Add,
    Amend,
    Cancel,
    Decision,
    DisputeEvent,
    LogEntry,
    Resolve,
    Set,
    Visibility,
    object_id,
)
from projections.game_files import has_file, rules_of
from projections.names import name_key
from projections.places import Place
from projections.replay import AnyApplied
from projections.ruleset import AnyObjectState, AnyRuleset, ObjectState
from projections.unrated import condition_of


class EntryRow(NamedTuple):
    number: int
    type: str
    kind: str
    time: str
    batch: int
    place: Place
    standing: bool
    object: int | None
    name: str | None
    about: int | None
    settles: int | None
    after: int | None
    player: str | None


class CancelRow(NamedTuple):
    entry: int
    target: int


class MergeRow(NamedTuple):
    last: int
    first: int
    hash: str
    author: str


class StoryRow(NamedTuple):
    entry: int
    object: int
    place: Place
    state: str | None
    result: str | None
    reminders: str | None


class ObjectRow(NamedTuple):
    id: int
    name: str
    folded: str
    status: str
    damage: int | None
    damage_limit: int | None
    holder: str | None
    part_of: str | None
    value: str | None
    hidden: bool
    removed: bool
    state: str
    quantity: int
    container: int | None
    put_in_at: Place | None
    tags: str | None
    known_as: str | None
    ship: str
    vital: bool
    room: str | None


class PassageRow(NamedTuple):
    object: int
    id: int
    size: float | None
    count: int  # type: ignore[assignment]  # the column's name hides `tuple.count`
    unrestricted: bool


def entry_row(entry: LogEntry, place: Place, *, standing: bool) -> EntryRow:
    event = entry.event
    target, name, about = object_id(entry.number, event), None, None
    match event:
        case Add() | Set():
            name = event.name
        case Amend():
            target, name, about = event.fields.get("object"), event.fields.get("name"), event.target
        case Cancel():
            about = event.targets[0]
        case DisputeEvent() | Visibility() | Decision():
            about = event.target
        case Resolve():
            about = entry.settles
    return EntryRow(
        number=entry.number,
        type=event.command,
        kind=event.kind,
        time=entry.time,
        batch=entry.batch,
        place=place,
        standing=standing,
        object=target,
        name=name,
        about=about,
        settles=entry.settles,
        after=entry.after,
        player=entry.author if entry.by_player else None,
    )


def cancel_rows(entry: LogEntry) -> list[CancelRow]:
    targets = entry.event.targets if isinstance(entry.event, Cancel) else ()
    return [CancelRow(entry.number, target) for target in targets]


def story_rows(rules: AnyRuleset, applied: AnyApplied) -> list[StoryRow]:
    reminders = " ".join(applied.reminders()) or None
    return [
        StoryRow(
            applied.entry.number,
            outcome.object,
            applied.place,
            None if outcome.after is None else dump_state(rules, outcome.after),
            None if applied.refusal else _dump_result(applied.gist(outcome)),
            reminders,
        )
        for outcome in applied.outcomes
    ]


def _dump_result(result: dict[str, object]) -> str:
    return codec.dumps(result) if result else "{}"  # a rest has many rows, most with no result


def object_row(rules: AnyRuleset, obj: AnyObjectState) -> ObjectRow:
    condition = condition_of(rules, obj)
    return ObjectRow(
        id=obj.id,
        name=obj.name,
        folded=name_key(obj.name),
        status=obj.status,
        damage=condition.damage,
        damage_limit=condition.limit,
        holder=obj.holder,
        part_of=obj.part_of,
        value=None if obj.value is None else codec.plain(obj.value),
        hidden=obj.hidden,
        removed=obj.removed,
        state=dump_state(rules, obj),
        quantity=obj.quantity,
        container=obj.container,
        put_in_at=obj.put_in_at,
        tags=codec.dumps(obj.tags) if obj.tags else None,
        known_as=None if obj.known_name == obj.name else obj.known_name,
        ship=name_key(obj.part_of or obj.name),
        vital=obj.vital,
        room=obj.room,
    )


def passage_rows(rules: AnyRuleset, obj: AnyObjectState | None) -> list[PassageRow]:
    if obj is None or obj.removed or (obj.status in {"intact", "damaged"} and not obj.opened_by):
        return []
    return [
        PassageRow(
            obj.id,
            way.id,
            None if way.size is None else float(way.size),
            way.count,
            way.unrestricted,
        )
        for way in condition_of(rules, obj).passages
    ]


def _state_class(rules: AnyRuleset) -> type[AnyObjectState]:
    return ObjectState[rules.stats, rules.harm]  # type: ignore[name-defined]


def dump_state(rules: AnyRuleset, obj: AnyObjectState) -> str:
    """An object as the JSON of a `state` column, in a campaign that began under `rules`.

    If its stats are under another game file, `file` has that file's digest.
    """
    own = rules_of(obj.stats, rules)
    stored = codec.unstructure(obj, _state_class(own))
    if own is not rules and has_file(own):
        stored["file"] = own.digest
    return codec.dumps(stored)


def load_state(
    rules: AnyRuleset, state: str, find_file: Callable[[str], AnyRuleset]
) -> AnyObjectState:
    """The inverse of `dump_state`. `find_file` gives a file's rules by its digest."""
    try:
        stored = json.loads(state)
        own = find_file(stored.pop("file")) if "file" in stored else rules
        return codec.structure(stored, _state_class(own))
    except (AttributeError, LookupError, TypeError, ValueError, Unreadable):
        raise Refusal("A projection table has been altered.", "run `rebuild`.", "storage") from None
