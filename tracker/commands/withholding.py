"""Keeping from players the words of a new entry that name something which they do not know."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from attrs import evolve

from events.model import Entry, Reveal, Withheld
from projections.gm import GmReadModel
from projections.names import name_key
from projections.players.read_model import PlayersReadModel
from projections.ruleset import AnyObjectState
from projections.tables import entries
from projections.transaction import Transaction
from projections.words import mentions, words_of


class UnknownNames:
    """The names that players do not know, once the objects in `changed` are as given there."""

    def __init__(
        self, tx: Transaction, changed: Mapping[int, AnyObjectState], ignoring: Iterable[int] = ()
    ) -> None:
        self._tx, self._changed, self._ignored = tx, changed, {*changed, *ignoring}
        self._named_in: dict[str, list[tuple[int, str]]] = {}

    def withhold(self, entry: Entry) -> Entry:
        """An entry that withholds each of its words with such a name. A player's has none."""
        if entry.secret or entry.by_player:
            return entry
        found = (
            Withheld(words=words, object=target, name=self._if_given_in_secret(target, name))
            for words, text in words_of(entry).items()
            for target, name in self.named_in(text)
        )
        withheld = tuple(dict.fromkeys((*entry.withheld, *found)))
        return evolve(entry, withheld=withheld) if withheld else entry

    def named_in(self, text: str) -> list[tuple[int, str]]:
        """The unknown names in a text, each with its object's id."""
        if text not in self._named_in:
            folded = name_key(text)
            self._named_in[text] = [
                (target, name)
                for key, target, name in self._concealed
                if key in folded and mentions(text, name) and not self._is_known(name)
            ]
        return self._named_in[text]

    @cached_property
    def _concealed(self) -> list[tuple[str, int, str]]:
        names = [
            (key, name) for key, name in self._tx.concealed_names() if key not in self._ignored
        ]
        names += ((obj.id, name) for obj in self._changed.values() for name in _kept_back(obj))
        return sorted((name_key(name), key, name) for key, name in names)

    def _if_given_in_secret(self, target: int, name: str) -> str | None:
        obj = self._changed.get(target) or self._tx.object(target)
        return name if obj and obj.known and obj.known.name != name == obj.name else None

    def _is_known(self, name: str) -> bool:
        """Whether a name is part of one that players know or knew."""
        return any(mentions(known, name) for known in self._known) or self._was_known(name)

    @cached_property
    def _players(self) -> PlayersReadModel:
        return PlayersReadModel(GmReadModel(self._tx))

    @cached_property
    def _known(self) -> set[str]:
        """The objects, holders and ships that players know."""
        names = {obj.known_name for obj in self._changed.values() if not obj.hidden}
        for obj in self._still_known(self._players.objects().values()):
            names.update(filter(None, (obj.name, obj.holder, obj.part_of, obj.room)))
        return names | {*self._players.party()}

    def _was_known(self, name: str) -> bool:
        rows = self._tx.rows(entries.c.name.is_not(None))
        rows = [row for row in rows if mentions(row.name or "", name)]
        rows += self._tx.rows(entries.c.object.is_not(None), entries.c.type == Reveal.type)
        told = self._players.select({row.about or row.number for row in rows})
        outcomes = [outcome for each in told for outcome in each.outcomes]
        states = (obj for each in outcomes for obj in (each.before, each.after) if obj)
        return any(mentions(obj.name, name) for obj in self._still_known(states))

    def _still_known(self, objects: Iterable[AnyObjectState]) -> Iterator[AnyObjectState]:
        """The players' copies of those objects that are not being hidden or disguised just now."""
        for obj in objects:
            new = self._changed.get(obj.id)
            if not (new and (new.hidden or new.appears_as not in {None, obj.name})):
                yield obj


def _kept_back(obj: AnyObjectState) -> set[str]:
    """Those names of an object that players do not get from it."""
    names = {obj.name, obj.known_name}
    return names if obj.hidden else names - {obj.known_name}
