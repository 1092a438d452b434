"""The campaign as of one entry. Every question and every export reads through a `ReadModel`.

There are two: `GmReadModel` has the truth, and `PlayersReadModel` has what players know. A report
gets only this interface, which offers no way to the tables or the log.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from events.model import Event, LogEntry, Session
from projections import places
from projections.charges import Charge
from projections.coins import Coins
from projections.entry_reader import Order
from projections.game_files import has_file, rules_of
from projections.house import Seats
from projections.places import Place
from projections.purses import Purses
from projections.replay import AnyApplied, apply
from projections.ruleset import AnyObjectState, AnyRuleset
from projections.ships import crew

_READ_AHEAD = 40


class Reach(NamedTuple):
    """What one command may have changed."""

    objects: frozenset[int] | None
    """`None` means any object."""
    entries: list[int]
    """Earlier story entries, whether or not they still stand, but for those that it amends."""
    since: Place | None
    """The first place in the story that it may have changed, if any."""


class ReadModel(ABC):
    """The campaign as of entry `last`.

    It caches what it reads, so make a new one after an append.
    """

    rules: AnyRuleset
    """Those under which the campaign began. `rules_in_force` follows a change of game file."""
    last: int
    is_now: bool

    # Other moments

    def at(self, number: int) -> Self:
        """The campaign as it was known after an entry, without the corrections made since."""
        return self._recent_moments(number)

    @cached_property
    def _recent_moments(self) -> Callable[[int], Self]:
        """The entries of one command ask for the same few moments, and each needs a replay."""
        return lru_cache(maxsize=4)(self._at)

    @abstractmethod
    def _at(self, number: int) -> Self: ...

    @abstractmethod
    def for_case(self, number: int) -> Self:
        """The model in which to tell what an entry said. For players it may have a precedent."""

    @abstractmethod
    def up_to(self, number: int) -> Self:
        """The same story, with the same corrections, stopped after an earlier entry."""

    # Objects

    @abstractmethod
    def objects(self) -> dict[int, AnyObjectState]:
        """Every object that exists, by id. Removed ones are among them."""

    def present(self) -> list[AnyObjectState]:
        """The objects that have not been removed."""
        return [obj for obj in self.objects().values() if not obj.removed]

    @abstractmethod
    def state(self, target: int, before: Place | None = None) -> AnyObjectState | None:
        """One object: as of this model's entry, or in today's story just before a place."""

    @abstractmethod
    def current(self, target: int) -> AnyObjectState | None:
        """One object as it is today."""

    @abstractmethod
    def current_objects(self) -> Iterable[AnyObjectState]:
        """The objects as they are today, for looking one up."""

    @abstractmethod
    def has_namesake(self, obj: AnyObjectState) -> bool:
        """Whether another object has this one's name, or had it when it was removed."""

    @abstractmethod
    def past_names(self) -> list[tuple[int, str]]:
        """Every name that an object was ever given, oldest first, with the object's id."""

    # House rules, the party, sessions and purses

    @abstractmethod
    def house(self, before: Place | None = None) -> object:
        """The house rules in the game's class: as of this model's entry, or just before a place."""

    def rules_in_force(self, before: Place | None = None) -> AnyRuleset:
        """The game's rules as of this model's entry, or just before a place."""
        return rules_of(self.house(before), self.rules) if has_file(self.rules) else self.rules

    @abstractmethod
    def seat_rule(self) -> Seats: ...

    def seats(self) -> list[str]:
        """The members of the party who are no ship."""
        return crew(party, self.present()) if (party := self.party()) else []

    def coins(self) -> Coins:
        return self.rules_in_force().coins

    @abstractmethod
    def party(self) -> tuple[str, ...]: ...

    @abstractmethod
    def sessions(self) -> list[tuple[int, Session]]:
        """The standing game sessions, each with its entry's number."""

    @abstractmethod
    def session_of(self, place: Place) -> int:
        """The number of the game session that a place falls in."""

    @abstractmethod
    def purses(self) -> Purses: ...

    # Entry numbers. They hold no secret, and `select` passes over those that are not in the view.

    @abstractmethod
    def disputes(self) -> list[int]:
        """The entries that are disputes, standing or not."""

    @abstractmethod
    def open_proposals(self) -> list[int]:
        """The proposals that nothing has approved or declined."""

    @abstractmethod
    def settlements(self) -> Mapping[int, int]:
        """For each dispute that is settled, the entry that settles it."""

    @abstractmethod
    def cancellers(self, number: int) -> list[int]:
        """The standing entries that cancel an entry."""

    @abstractmethod
    def about_entry(self, number: int) -> list[int]:
        """The entries, standing or not, that amend, dispute, cancel or settle an entry."""

    @abstractmethod
    def batch(self, number: int) -> range:
        """The entries of the command that wrote an entry."""

    @abstractmethod
    def about_object(self, target: int) -> set[int]:
        """The entries that name or change an object, and the corrections and remarks on those."""

    @abstractmethod
    def backdated(self) -> list[int]:
        """The entries that were logged with `--after`."""

    @abstractmethod
    def money_entries(self, only: Collection[int] | None = None, since: int = 1) -> list[int]:
        """The entries, standing or not, that move money or may once have.

        With `only`, those of these objects, and those that name no single object.
        """

    @abstractmethod
    def charges(self, numbers: Sequence[int]) -> Mapping[int, Charge]:
        """The charges of those of some entries, in order, that a correction may have repriced."""

    @abstractmethod
    def reach(self, number: int) -> Reach:
        """What the command that wrote an entry may have changed."""

    # Applied entries

    def entry(self, number: int) -> AnyApplied | None:
        batch = self.batch(number)
        start = batch.index(number) // _READ_AHEAD * _READ_AHEAD
        return self._recent_entries(batch[start : start + _READ_AHEAD]).get(number)

    @cached_property
    def _recent_entries(self) -> Callable[[range], dict[int, AnyApplied]]:
        """An export asks for a command's entries one by one, and they are best read together."""
        return lru_cache(maxsize=4)(lambda wanted: {e.entry.number: e for e in self.select(wanted)})

    @abstractmethod
    def select(
        self,
        numbers: Iterable[int],
        order: Order = "oldest",
        *,
        only: Collection[int] | None = None,
    ) -> Iterator[AnyApplied]:
        """Those of these entries that the log of this view lists.

        With `only`, a rest or a ship repair is applied to just those objects.
        """

    @abstractmethod
    def entries(
        self,
        order: Order,
        *,
        session: int | None = None,
        types: Collection[str] = (),
        before: int | None = None,
    ) -> Iterator[AnyApplied]:
        """Every entry, or those of one session, of some types or numbered below `before`.

        They are read a page at a time.
        """

    def newest_listed(self) -> int:
        """The number of the newest of the `entries`. For players, it may be below `last`."""
        return next(self.entries("newest")).entry.number

    def paying(self, numbers: Collection[int]) -> Iterator[AnyApplied]:
        """Those of these entries whose payment is part of this view."""
        return self.select(numbers)

    @abstractmethod
    def cited(self, number: int) -> AnyApplied | None:
        """An entry that a case may be about. Unlike `entry`, it gives players a precedent."""

    @abstractmethod
    def correction(self, number: int) -> AnyApplied | None:
        """An entry that corrects or decides a case, even if it has been reversed."""

    @abstractmethod
    def as_it_stood(self, number: int, before: int) -> AnyApplied | None:
        """An entry with the amendments that it had before entry `before`, to describe it."""

    def what_if(
        self, event: Event, objects: Mapping[int, AnyObjectState], house: object
    ) -> AnyApplied:
        """What an event would do to some objects if it came next. Nothing is written."""
        number = self.last + 1
        entry = LogEntry(number=number, time="", author="", batch=number, event=event)
        return apply(self.rules, objects, house, entry, places.of(number))
