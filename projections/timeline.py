"""The story as it was known after some entry: what stood, and with which amendments."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias, TypeVar, cast

from events.amendments import AmendmentHistory, amended
from events.chunks import CHUNK, chunks
from events.model import (
    TRANSFERS,
    Amend,
    HideEntry,
    LogEntry,
    Party,
    Rest,
    RevealEntry,
    RuleChange,
    Session,
    ShipRepair,
    Story,
)
from projections import places, standing
from projections.entry_reader import PLACE
from projections.game_files import has_file, rules_of
from projections.house import house_after
from projections.places import Place
from projections.replay import AnyApplied, AnyReplay, Replay
from projections.rows import EntryRow
from projections.ruleset import AnyRuleset
from projections.secrecy import as_cancelled, with_visibility
from projections.tables import entries
from projections.transaction import Transaction

EventT = TypeVar("EventT", bound=Story)

Loaded: TypeAlias = tuple[EntryRow, LogEntry, Sequence[LogEntry]]
"""A row with its entry from the log, and that entry's amendments in force."""

_AFFECT_ANY_OBJECT = (Rest.type, ShipRepair.type, RuleChange.type)
_IS_AMENDMENT = entries.c.type == Amend.type


class ReplayScope(NamedTuple):
    """What a change to the past can alter: these objects (`None`: any), from this place on."""

    objects: frozenset[int] | None
    since: Place

    def includes(self, target: int) -> bool:
        return self.objects is None or target in self.objects


class Timeline:
    """The story after entry `known`, which is the last one unless given.

    With `precedent` it is the players': an entry that is cancelled today is loaded as a secret one,
    unless it is among those. It caches what it reads, so make a new one after an append.
    """

    def __init__(
        self, tx: Transaction, known: int | None = None, precedent: Container[int] | None = None
    ) -> None:
        self.tx = tx
        self.precedent = precedent
        self.known = tx.head.number if known is None else known
        self.is_latest = self.known == tx.head.number
        self._events = tx.cached.events if self.is_latest else {}

    @cached_property
    def _standing_differs(self) -> set[int]:
        """The entries that stood then and do not today, or the reverse."""
        if self.is_latest:
            return set()
        return standing.changed(self.tx.connection, since=self.known, known=self.known)

    def stands(self, row: EntryRow) -> bool:
        return row.number <= self.known and row.standing != (row.number in self._standing_differs)

    def load(self, rows: Iterable[EntryRow]) -> Iterator[Loaded]:
        for chunk in chunks(rows):
            amendments = self.amendments([row.number for row in chunk])
            for row, entry in self._fetch(chunk):
                yield row, entry, amendments.get(row.number, ())

    def _fetch(self, rows: Sequence[EntryRow]) -> Iterator[tuple[EntryRow, LogEntry]]:
        logged = self.tx.entries(*(row.number for row in rows))
        visibility = self.tx.visibility()
        for row in rows:
            entry = with_visibility(logged[row.number], shown=visibility.get(row.number))
            is_open = row.standing or self.precedent is None or row.number in self.precedent
            yield row, entry if is_open else as_cancelled(entry)

    def amendments(
        self, numbers: Collection[int], known: int | None = None
    ) -> dict[int, Sequence[LogEntry]]:
        """The amendments in force on those of these entries that have any, up to entry `known`."""
        cache, differing = self.tx.cached.amendments, self._amendments_differ
        histories = {n: cache[n] for n in numbers if n in cache and n not in differing}
        rows = self.tx.amendments(set(numbers) - histories.keys())
        found = defaultdict[int, list[LogEntry]](list)
        for chunk in chunks(r for r in rows if r.standing != (r.number in self._standing_differs)):
            for row, entry in self._fetch(chunk):
                found[row.about or 0].append(entry)
        for number, amendments in found.items():
            histories[number] = AmendmentHistory(amendments)
            if len(amendments) > 1 and number not in differing:
                cache[number] = histories[number]
        return {number: each.in_force(known or self.known) for number, each in histories.items()}

    @cached_property
    def _amendments_differ(self) -> set[int | None]:
        """The entries with an amendment that stood then and does not today, or the reverse."""
        rows = self.tx.rows_in("number", self._standing_differs, _IS_AMENDMENT)
        return {row.about for row in rows}

    def _in_story_order(self, rows: Iterable[EntryRow]) -> list[EntryRow]:
        """The standing ones among some rows, by place."""
        return sorted(filter(self.stands, rows), key=PLACE)

    def load_type(self, cls: type[Story]) -> Iterator[Loaded]:
        """The standing entries of a type that names no object, in story order."""
        return self.load(self._in_story_order(self.tx.rows_of(cls.type)))

    def events(self, cls: type[EventT]) -> list[tuple[EntryRow, EventT]]:
        """The standing events of a type such as `Session`, amended and in story order. Cached."""
        if cls.type not in self._events:
            loaded = self.load_type(cls)
            self._events[cls.type] = [(row, amended(entry, later)) for row, entry, later in loaded]
        return cast("list[tuple[EntryRow, EventT]]", self._events[cls.type])

    @property
    def sessions(self) -> list[tuple[EntryRow, Session]]:
        return self.events(Session)

    def house(self, before: Place) -> object:
        """The house rules just before a place, in the game's class."""
        changes = self.events(RuleChange)
        count = bisect_left(changes, before, key=lambda each: each[0].place)
        return house_after(self.tx.rules, (event for _, event in changes[:count]))

    def rules(self, before: Place | None = None) -> AnyRuleset:
        """The rules in force just before a place, or at the story's end."""
        if not has_file(self.tx.rules):
            return self.tx.rules
        return rules_of(self.house(before or places.of(self.known + 1)), self.tx.rules)

    def party(self, before: Place) -> tuple[str, ...]:
        """Who the party is just before a place; empty if nobody has said."""
        earlier = [event.who for row, event in self.events(Party) if row.place < before]
        return earlier[-1] if earlier else ()

    def session(self, place: Place) -> int:
        """The number of the game session that a place falls in; 0 before the first."""
        count = bisect_right(self.sessions, places.root(place), key=lambda each: each[0].number)
        return self.sessions[count - 1][1].number if count else 0

    def rows_within(self, scope: ReplayScope) -> list[EntryRow]:
        """The standing story entries that may change an object within a scope, by place."""
        tx, later = self.tx, entries.c.number.between(places.root(scope.since), self.known)
        if scope.objects is None:
            rows = tx.rows(entries.c.kind == "story", later)
        else:
            rows = list(tx.rows_in("object", scope.objects, later))
            rows += tx.rows_in("number", [row.about for row in rows if row.about])
            general = entries.c.object.is_(None), entries.c.type.in_(_AFFECT_ANY_OBJECT)
            rows += tx.rows(*general, later)
        within = {row for row in rows if row.kind == "story" and row.place >= scope.since}
        return self._in_story_order(within)

    def replay(
        self, scope: ReplayScope, until: Place | None = None
    ) -> tuple[AnyReplay, Iterator[AnyApplied]]:
        """A replay from `scope.since`, and an iterator that takes it to `until` or the end."""
        objects = self.tx.objects(min(scope.since, until or scope.since), scope.objects)
        replay = Replay(self.tx.rules, objects, self.house(scope.since), scope.objects)
        rows = (row for row in self.rows_within(scope) if until is None or row.place < until)
        loaded = self.load(rows)
        return replay, (replay.apply(entry, row.place, amends) for row, entry, amends in loaded)

    @cached_property
    def differences_from_latest(self) -> list[ReplayScope]:
        """Where this story differs from today's, within the entries that it knows."""
        if self.is_latest:
            return []
        tx = self.tx
        later = tx.changed_since(self.known)
        changed = [
            *tx.rows_in("number", self._standing_differs),
            *(row for row in later if places.root(row.place) <= self.known),
        ]
        return replay_scopes(tx, changed)


def replay_scopes(tx: Transaction, changed: Collection[EntryRow]) -> list[ReplayScope]:
    """What may come out differently when these entries start or cease to stand, entry by entry."""
    shown = {row.about or 0 for row in changed if row.type in {HideEntry.type, RevealEntry.type}}
    changed = [*changed, *tx.rows_in("number", shown)]
    targets = {row.about for row in changed if row.about and row.type == Amend.type}
    story = [*(row for row in changed if row.kind == "story"), *tx.rows_in("number", targets)]
    story = [row for row in story if row.type not in {Session.type, Party.type}]
    named = {row.number: {row.object} for row in story if row.object}
    named |= {row.number: set() for row in story if row.type in TRANSFERS}
    for retargeting in tx.rows_in("about", list(named), entries.c.object.is_not(None)):
        named[retargeting.about or 0].add(retargeting.object or 0)
    return [
        ReplayScope(frozenset(named[row.number]) if row.number in named else None, row.place)
        for row in story
    ]


def merged(scopes: Sequence[ReplayScope], only: frozenset[int] | None = None) -> ReplayScope | None:
    """One scope that covers some others, or just their part in the objects `only`."""
    if only is not None:
        cut = (ReplayScope(only if ids is None else only & ids, since) for ids, since in scopes)
        scopes = [each for each in cut if each.objects]
    if not scopes:
        return None
    objects = frozenset(target for each in scopes for target in each.objects or ())
    everything = len(objects) > CHUNK or any(each.objects is None for each in scopes)
    return ReplayScope(None if everything else objects, min(each.since for each in scopes))
