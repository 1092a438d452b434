"""How much of each object players may know: nothing, no numbers, or all."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple, Self, TypeAlias

from attrs import evolve

from events.model import Add, Fields, Set, Withheld
from projections.gm import GmReadModel
from projections.known import as_described
from projections.names import name_key
from projections.ruleset import AnyObjectState, AnyRuleset, Condition
from projections.tables import entries
from projections.transaction import Transaction
from projections.transitions import common_fields
from projections.unrated import condition_of
from projections.words import shared_names


class Concealment(NamedTuple):
    """The settings of an object that keep something from players."""

    hidden: bool = False
    secret_stats: bool = False
    appears_as: str | None = None

    @classmethod
    def of(cls, obj: AnyObjectState) -> Self:
        return cls(obj.hidden, obj.secret_stats, obj.appears_as)

    def plus(self, other: "Concealment") -> "Concealment":
        """All that either conceals. If both give a name, it is this one's."""
        return Concealment(
            self.hidden or other.hidden,
            self.secret_stats or other.secret_stats,
            self.appears_as or other.appears_as,
        )


def disclosed(
    rules: AnyRuleset, obj: AnyObjectState, concealment: Concealment
) -> AnyObjectState | None:
    """The players' copy of a state, which holds nothing that they do not know."""
    if concealment.hidden:
        return None
    obj = as_described(rules, obj)
    if any(Concealment.of(obj)) or obj.history_reveals or obj.tags or obj.gm_note:
        obj = evolve(
            obj,
            **Concealment()._asdict(),
            history_reveals=0,
            tags=(),
            gm_note=None,
            concealed=False,
        )
    if not any(concealment):
        return obj
    true = condition_of(rules, obj)
    harm = Condition(
        damage=None, limit=None, words="", conditions=true.conditions, passages=true.passages
    )
    name = concealment.appears_as or obj.name
    return evolve(obj, name=name, stats=None, harm=harm, value=None, secret_stats=True)


class Today:
    """The objects as they are now. What is concealed now is concealed in the past too."""

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self._states: dict[int, AnyObjectState | None] = {}
        self._absent: dict[int, Concealment] = {}

    @cached_property
    def objects(self) -> dict[int, AnyObjectState]:
        found = self._tx.objects()
        self._states |= found
        return found

    def state(self, target: int) -> AnyObjectState | None:
        if target not in self._states:
            self._states[target] = self._tx.object(target)
        return self._states[target]

    def concealment(self, target: int) -> Concealment:
        if obj := self.state(target):
            return Concealment.of(obj)
        if target not in self._absent:
            self._absent[target] = self._as_given(target)
        return self._absent[target]

    def _as_given(self, target: int) -> Concealment:
        """The settings that an object would have, had its `add` not failed or been cancelled."""
        model, given = GmReadModel(self._tx), Fields()
        for each in model.select(model.about_object(target), "story", only=()):
            if each.entry.number == target and not each.standing:
                return Concealment(hidden=True)
            if each.standing and each.object == target and isinstance(each.event, Add | Set):
                given |= common_fields(each.event)
        return Concealment._make(given[key] for key in Concealment._fields)

    def load(self, targets: Iterable[int]) -> None:
        """Read many objects at once, so that no query is needed for each."""
        missing = set(targets) - self.objects.keys()
        self._states |= dict.fromkeys(missing)
        cancelled = self._tx.rows_in("number", missing, ~entries.c.standing)
        self._absent |= {row.number: Concealment(hidden=True) for row in cancelled}

    def is_kept_back(self, withheld: Withheld) -> bool:
        """Whether players have yet to learn of an object that some words name."""
        if withheld.shared and name_key(withheld.shared) in self._shared_names:
            return False
        obj = self.state(withheld.object)
        if obj is None or obj.hidden or obj.appears_as:
            return True
        return withheld.name is not None and name_key(withheld.name) != name_key(obj.known_name)

    @cached_property
    def _shared_names(self) -> set[str]:
        """The `shared_names` that players have from some object."""
        seen = (obj for obj in self.objects.values() if not obj.hidden)
        names = {name for obj in seen for name in shared_names(obj.known or obj, obj.known_name)}
        return set(map(name_key, names))

    @cached_property
    def ids_by_name(self) -> dict[str, list[int]]:
        """The objects that are not hidden, by the name that players know them by."""
        found: dict[str, list[int]] = {}
        for obj in self.objects.values():
            if not obj.hidden:
                found.setdefault(name_key(obj.known_name), []).append(obj.id)
        return found


Find: TypeAlias = Callable[[int], AnyObjectState | None]


class Disclosure(NamedTuple):
    """What players may know of objects at one moment.

    `then` gives an object at that moment. `latest` gives it at the end of the story that is being
    told, which says whether `reveal --history` has shown its past. `precedent` gives one whose
    `add` is cancelled but is not secret, as it was just before that.
    """

    rules: AnyRuleset
    today: Today
    then: Find
    latest: Find
    precedent: Find = lambda _: None

    @classmethod
    def at(cls, truth: GmReadModel) -> Self:
        today = Today(truth.tx)
        then = today.state if truth.is_now else truth.state
        return cls(truth.rules, today, then, today.state if truth.timeline.is_latest else then)

    def concealment(self, target: int, state: AnyObjectState | None = None) -> Concealment:
        """What is concealed of an object, in one of its states or in all of them."""
        kept, latest = self.precedent(target), self.latest(target)
        found = Concealment.of(kept) if kept else self.today.concealment(target)
        for each in (self.then(target), state):
            if each and not (latest and latest.history_reveals > each.history_reveals):
                found = found.plus(Concealment.of(each))
        return found

    def of(self, obj: AnyObjectState | None) -> AnyObjectState | None:
        """The players' copy of a state, if they may know of it."""
        return obj and disclosed(self.rules, obj, self.concealment(obj.id, obj))
