"""Keeping from players the words of a new entry that name something which they do not know."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import sqlalchemy as sa
from attrs import evolve

from events import log
from events.model import Add, Amend, Give, LogEntry, Reveal, Set, Withheld, Words
from projections.listing import Listing
from projections.players.read_model import PlayersReadModel
from projections.ruleset import AnyObjectState
from projections.tables import entries, objects
from projections.transaction import Transaction
from projections.words import mentions, shared_names, split_words, unnumbered, word_forms, words_of


class ConcealedName(NamedTuple):
    """A name that players do not get from an object. Others may have it too, if it `is_shared`."""

    name: str
    object: int
    is_shared: bool = False


class UnknownNames:
    """The names that players do not know, once the objects in `changed` are as given there."""

    def __init__(
        self, tx: Transaction, changed: Mapping[int, AnyObjectState], ignoring: Iterable[int] = ()
    ) -> None:
        self._tx, self._changed, self._ignored = tx, changed, set(ignoring)
        self._is_known_by_name: dict[str, bool] = {}

    def withhold(self, entry: LogEntry, *, even_a_players: bool = False) -> LogEntry:
        """An entry that withholds each of its words with such a name. A player has typed none."""
        if entry.secret or (entry.by_player and not even_a_players):
            return entry
        found = (
            self._withheld(words, each)
            for words, text in words_of(entry).items()
            for each in self._named_in(text)
        )
        withheld = tuple(dict.fromkeys((*entry.withheld, *found)))
        return evolve(entry, withheld=withheld) if withheld else entry

    def concealed(self) -> Iterator[ConcealedName]:
        """The present and past names that are kept back, even if players have them from another."""
        tx, changed = self._tx, self._changed
        names = [(key, name) for key, name in tx.concealed_names() if key not in changed]
        names += ((obj.id, name) for obj in changed.values() for name in _kept_back(obj))
        if not (targets := {key for key, _ in names}):
            return
        names += ((key, name) for key, name in tx.past_concealed_names() if key in targets)
        shared = [(key, stem) for key, name in names if (stem := unnumbered(name))]
        hidden = [each for each in tx.listings(objects.c.hidden) if each.id not in changed]
        for obj in (*hidden, *(Listing.of(each) for each in changed.values() if each.hidden)):
            shared += ((obj.id, name) for name in shared_names(obj, obj.name))
        for is_shared, pairs in ((False, names), (True, shared)):
            for key, name in sorted(set(pairs)):
                if key not in self._ignored:
                    yield ConcealedName(name, key, is_shared)

    @cached_property
    def _by_first_word(self) -> dict[str, list[ConcealedName]]:
        """One object stands for all that share a name."""
        distinct: dict[object, ConcealedName] = {}
        for each in self.concealed():
            distinct.setdefault(each.name if each.is_shared else each, each)
        found: dict[str, list[ConcealedName]] = {}
        for each in distinct.values():
            found.setdefault(split_words(each.name)[0], []).append(each)
        return found

    def _named_in(self, text: str) -> list[ConcealedName]:
        words = {word for forms in word_forms(text) for word in forms}
        suspects = (each for word in words for each in self._by_first_word.get(word, ()))
        return sorted(e for e in suspects if mentions(text, e.name) and not self.is_known(e.name))

    def _withheld(self, words: Words, found: ConcealedName) -> Withheld:
        name, target, is_shared = found
        obj = self._changed.get(target) or self._tx.object(target)
        is_renamed_in_secret = obj and obj.known and obj.known.name not in {name, obj.name}
        return Withheld(
            words=words,
            object=target,
            name=name if is_renamed_in_secret else None,
            shared=name if is_shared else None,
        )

    def is_known(self, name: str) -> bool:
        """Whether a name is part of one that players know or knew."""
        if name not in self._is_known_by_name:
            is_known = any(mentions(known, name) for known in self._known)
            self._is_known_by_name[name] = is_known or self._was_known(name)
        return self._is_known_by_name[name]

    @cached_property
    def _players(self) -> PlayersReadModel:
        return PlayersReadModel.now(self._tx)

    @cached_property
    def _known(self) -> set[str]:
        """The objects, holders, ships and rooms that players know."""
        names = {"party", *self._players.party(), *self._names(self._players.objects().values())}
        for obj in (each for each in self._changed.values() if not each.hidden):
            known = obj.known or obj
            names.update(filter(None, (obj.known_name, known.holder, known.part_of, known.room)))
        return names

    def _was_known(self, name: str) -> bool:
        tx = self._tx
        rows = [r for r in tx.rows(entries.c.name.is_not(None)) if mentions(r.name or "", name)]
        rows += tx.rows(entries.c.object.is_not(None), entries.c.type == Reveal.type)
        has_name = sa.select(log.table.c.number).where(log.table.c.text.contains(name))
        gives_owner = entries.c.type.in_([Add.type, Set.type, Give.type, Amend.type])
        rows += tx.rows(gives_owner, entries.c.number.in_(has_name))
        told = self._players.select({row.about or row.number for row in rows})
        outcomes = (outcome for each in told for outcome in each.outcomes)
        states = (obj for each in outcomes for obj in (each.before, each.after) if obj)
        return any(mentions(known, name) for known in self._names(states))

    def _names(self, copies: Iterable[AnyObjectState]) -> Iterator[str]:
        """The names in the players' copies of objects, less those being concealed just now."""
        for obj in copies:
            new = self._changed.get(obj.id)
            if not (new and new.hidden):
                yield from filter(None, (obj.holder, obj.part_of, obj.room))
                if not new or new.appears_as in {None, obj.name}:
                    yield obj.name


def _kept_back(obj: AnyObjectState) -> set[str]:
    """Those names of an object that players do not get from it."""
    names = {obj.name, obj.known_name}
    return names if obj.hidden else names - {obj.known_name}
