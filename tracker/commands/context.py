"""What a handler works with: the campaign, and the batch of entries that is not yet written."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cached_property

from attrs import Factory, define, evolve, field

from events.chunks import chunks
from events.errors import Refusal
from events.model import Event, FileChange, LogEntry, OnManyObjects, Set, object_id
from projections import places
from projections.game_fields import stored_names
from projections.gm import GmReadModel
from projections.listing import Listing
from projections.names import name_key
from projections.places import Place
from projections.players.disclosure import Concealment
from projections.read_model import ReadModel
from projections.replay import AnyApplied, AnyOutcome, apply
from projections.ruleset import AnyObjectState
from projections.ships import vessels
from projections.timeline import Timeline
from projections.transaction import Transaction
from tracker.commands.dice_source import DiceSource, Roller
from tracker.games.kit import AnyGame, as_game
from tracker.inputs import moments
from tracker.inputs.names import Candidates
from tracker.request import Actor


@define
class Group:
    """The objects of a command that are passed over if refused, since none was named singly."""

    members: set[int] = field(factory=set)
    refused: dict[int, Refusal] = field(factory=dict)


@define
class NewNames:
    """The names that a batch takes, as `naming.Owner.key` has them."""

    true: set[tuple[str, ...]] = field(factory=set)
    known: set[tuple[str, ...]] = field(factory=set)
    """As players know them."""
    spellings: dict[str, dict[str, str]] = field(factory=dict)
    """The spelling of each holder, ship and tag that the campaign or the batch has."""


@define(eq=False)
class Context:
    """A handler's transaction, and its batch of entries, which is not yet written."""

    tx: Transaction
    actor: Actor
    clock: Callable[[], datetime]
    dice_source: DiceSource
    first_number: int = field(
        default=Factory(lambda self: self.tx.head.number + 1, takes_self=True)
    )
    batch: list[AnyApplied] = field(factory=list)
    objects: dict[int, AnyObjectState] = field(factory=dict)
    """The objects that have been looked up or changed so far, as the batch leaves them."""
    group: Group = field(factory=Group)
    names: NewNames = field(factory=NewNames)
    warnings: list[str] = field(factory=list)
    is_secret: bool = False
    """Set by a handler to make the entries secret, whatever the command says."""
    named: dict[str, list[int]] = field(factory=dict)
    """The objects that each option has named."""
    _anchor: Place | None = None

    @cached_property
    def model(self) -> ReadModel:
        """The campaign before the batch."""
        return GmReadModel(self.tx)

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.tx)

    @property
    def next_number(self) -> int:
        return self.first_number + len(self.batch)

    @property
    def place(self) -> Place | None:
        """Where in the story the batch goes; `None` for the end."""
        return self._anchor and places.under(self._anchor, self.first_number)

    def place_of(self, event: type[Event]) -> Place | None:
        """As `place`, for an event that may have a place of its own kind, as a house rule does."""
        return self._anchor and places.for_event(self._anchor, self.next_number, event)

    @cached_property
    def game(self) -> AnyGame:
        """The game in force where the batch goes."""
        return as_game(self.model.rules_in_force(self.place))

    @cached_property
    def candidates(self) -> Candidates:
        """What names can mean where the batch goes. The batch's own changes are not in it."""
        return evolve(candidates_at(self.tx, self.place), own=self.actor.seat)

    def party(self) -> tuple[str, ...]:
        return self.timeline.party(self.place or places.of(self.first_number))

    @cached_property
    def party_ships(self) -> set[str]:
        """The ships that the party names, as `name_key` has them."""
        party = set(map(name_key, self.party()))
        return party and party & vessels(self.candidates.present.values()).keys()

    def load(self, targets: Iterable[int]) -> list[AnyObjectState]:
        """Those of these objects that exist, as the batch leaves them so far."""
        wanted = list(targets)
        for chunk in chunks(each for each in wanted if each not in self.objects):
            self.objects |= self.tx.objects(self.place, chunk)
        return [self.objects[each] for each in wanted if each in self.objects]

    def pass_over(self, target: int | None, refusal: Refusal) -> None:
        """Go on without a member of a group. For any other object, raise the refusal."""
        if target is None or target not in self.group.members:
            raise refusal
        self.group.refused[target] = refusal

    def passed_over(self) -> list[tuple[AnyObjectState, Refusal]]:
        return [(obj, self.group.refused[obj.id]) for obj in self.load(self.group.refused)]

    def dice(self) -> Roller:
        return self.dice_source.roller(self.next_number)

    def put_after(self, number: int) -> None:
        """Make the batch go after an earlier entry, and after any already put there."""
        self._anchor = anchor(self.tx, number)

    def add(self, entry: LogEntry) -> None:
        """Apply an entry and add it to the batch, or raise the rules' refusal."""
        place = places.after(self._anchor, entry) if self._anchor else places.of(entry.number)
        objects = self.objects
        if object_id(entry.number, entry.event) not in objects:
            stored = objects_for(self.tx, entry.number, entry.event, self._anchor and place)
            objects = {key: self.objects.get(key, obj) for key, obj in stored.items()}
        applied = apply(self.tx.rules, objects, self.model.house(place), entry, place)
        if applied.refusal:
            raise applied.refusal
        if applied.trace and applied.trace.mistake:
            raise applied.trace.mistake
        if entry.secret and isinstance(entry.event, Set):
            _check_stats_stay_secret(entry.event, applied.outcomes[0])
        if applied.trace:
            applied = evolve(applied, entry=evolve(entry, result=applied.trace.result))
        self.batch.append(applied)
        self.objects.update((each.object, each.after) for each in applied.outcomes if each.after)


def _check_stats_stay_secret(event: Set, outcome: AnyOutcome) -> None:
    """Refuse a secret change to stats that players can see. A new holder may change some too."""
    old, new = outcome.before, outcome.after
    is_named = event.game or (old and stored_names(type(old.stats)).intersection(event.unset))
    if is_named and old and new and old.stats != new.stats and not any(Concealment.of(new)):
        raise Refusal(
            f"Players see the stats of {new.name}, so --secret would not keep this from them.",
            "add --secret-stats to hide all its numbers, or leave --secret out.",
            "invalid",
            field="secret",
        )


def anchor(tx: Transaction, number: int) -> Place:
    """The place of an entry, provided that another can be put after it."""
    row = tx.row(moments.check_entry(tx, number))
    if row.kind not in {"story", "opening"}:
        raise Refusal(
            f"#{number} is a {row.kind} ({row.type}), which has no place in the story.",
            "name the attack, rest or other story entry that came just before; 1 is the start.",
            "invalid",
        )
    if places.depth(row.place) >= places.MAX_DEPTH:
        raise Refusal(
            f"#{number} ends a chain of {places.MAX_DEPTH} entries, each put after the last.",
            f"use --after {places.root(row.place)}, which puts it behind all of them.",
            "limit",
        )
    return row.place


def candidates_at(tx: Transaction, place: Place | None) -> Candidates:
    """What names can mean just before a place, or now."""
    if place is None:
        return Candidates(tx.listings())
    existing = [Listing.of(obj) for obj in tx.objects(place).values()]
    return Candidates(tx.listings(), GmReadModel(tx).past_names, existing)


def objects_for(
    tx: Transaction, number: int, event: Event, place: Place | None
) -> dict[int, AnyObjectState]:
    """The stored objects that an event could change: just before a place, or now."""
    if isinstance(event, OnManyObjects):
        return tx.objects(place) if place or isinstance(event, FileChange) else tx.harmed_objects()
    target = object_id(number, event)
    return {} if target is None or target == number else tx.objects(place, [target])
