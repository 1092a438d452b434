"""Which entries two copies share, and the other copy's entries under the numbers they have here."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from attrs import evolve

from events import codec, log
from events.model import Amend, Event, Fields, LogEntry, MergeOrigin, Refund, Rest, ShipRepair
from events.references import declared
from projections.gm import GmReadModel
from projections.players.disclosure import Concealment, Disclosure, Today
from projections.transaction import Transaction
from tracker.commands.withholding import UnknownNames
from tracker.games.kit import as_game


class OtherCopy(NamedTuple):
    """`name` is a file's name without its folder, or a URL without its password."""

    name: str
    tx: Transaction
    warnings: Sequence[str]


class Renumbering:
    """Pairs the entries of two copies. Make it before anything is appended.

    Two entries are the same if they had the same hash where they were first written.
    """

    def __init__(self, ours: Transaction, other: OtherCopy) -> None:
        self._here, self._there, self._game = ours, other.tx, as_game(ours.rules)
        self._before = self._last = ours.head.number
        shared = _shared_start(ours, other.tx)
        self.is_verbatim = shared == ours.head.number
        """Whether our log is the start of the other, so that no number changes."""
        self.numbers = {number: number for number in range(1, shared + 1)}
        """For each entry of the other copy, its number here once it is merged."""
        self.new: list[LogEntry] = []
        """The entries that only the other copy has, as they are there but with an `origin`."""
        known = {origin.hash: entry.number for entry, origin in _with_origins(ours, "", shared)}
        for entry, origin in _with_origins(other.tx, other.name, shared):
            if origin.hash not in known:
                self.new.append(evolve(entry, origin=origin))
                self._last += 1
            self.numbers[entry.number] = known.get(origin.hash, self._last)
        self.only_ours = set(known.values()) - set(self.numbers.values())
        """The entries that the other copy lacks."""
        self.made_secret = set() if self.is_verbatim else set(self._exposed())
        """The new entries that become secret, by their numbers here."""

    def _exposed(self) -> Iterator[int]:
        """The open entries on an object that the other copy still concealed, and ours revealed.

        They go after our `reveal`, so players would be told more of them than they were there.
        """
        model, ours = GmReadModel(self._there), Today(self._here)
        disclosure, at_first = Disclosure.at(model), dict[int, Concealment]()
        for each in model.select(entry.number for entry in self.new):
            for outcome in each.outcomes if each.object else ():
                if outcome.before and (target := self.numbers[outcome.object]) <= self._before:
                    first = at_first.setdefault(target, Concealment.of(outcome.before))
                    there = disclosure.concealment(outcome.object, outcome.after)
                    settings = zip(first, there, ours.concealment(target), strict=True)
                    is_lifted = any(was and still and not here for was, still, here in settings)
                    if is_lifted and not each.entry.secret:
                        yield self.numbers[each.entry.number]

    def entries(self) -> Iterator[LogEntry]:
        """The new entries, with every number in them changed.

        Words with a name that only our copy conceals are withheld.
        """
        there = {(self.numbers[key], name) for key, name in self._there.concealed_names()}
        only_here = {key for key, name in self._here.concealed_names() if (key, name) not in there}
        names = UnknownNames(self._here, {}, ignoring={key for key, _ in there} - only_here)
        batches: dict[int, int] = {}
        for entry in self.new:
            number, event = self.numbers[entry.number], entry.event
            subject = self._there.entry(event.target).event if isinstance(event, Amend) else event
            stored = self._fields(codec.unstructure(event), event)
            if "fields" in stored:
                stored["fields"] = self._fields(stored["fields"], subject)
            if "targets" in stored:
                stored["targets"].sort()
            renumbered = evolve(
                entry,
                number=number,
                secret=entry.secret or number in self.made_secret,
                batch=batches.setdefault(entry.batch, number),
                after=entry.after and self.numbers[entry.after],
                settles=entry.settles and self.numbers[entry.settles],
                event=codec.structure(stored, type(event)),
                withheld=tuple(
                    evolve(each, object=self.numbers.get(each.object, 0)) for each in entry.withheld
                ),
                result=self.result(entry.result, subject),
            )
            yield names.withhold(renumbered)

    def result(self, result: Fields, event: Event) -> Fields:
        """An event's result, with its passages and objects renumbered."""
        mended = ["mended"] if isinstance(event, Rest | ShipRepair) else []
        return self._renumbered(result, [*mended, *self._game.entry_results])

    def _fields(self, stored: Fields, event: Event) -> Fields:
        """Some or all of an event's fields in their stored form, renumbered."""
        fields = self._renumbered(stored, _references(type(event)))
        verb = self._game.verbs.get(event.command) or self._game.attempts.get(event.command)
        if verb and "game" in fields:
            fields["game"] = self._renumbered(fields["game"], _references(verb.options))
        if "as_known" in fields:
            fields["as_known"] = self._fields(fields["as_known"], event)
        if "refunds" in fields:
            keys = _references(Refund)
            fields["refunds"] = [self._renumbered(each, keys) for each in fields["refunds"]]
        return fields

    def _renumbered(self, stored: Fields, keys: Iterable[str]) -> Fields:
        return stored | {key: self._value(stored[key]) for key in keys if key in stored}

    def _value(self, value: object) -> object:
        """A number that names no entry there, as a mistyped passage's may, names none here."""
        if isinstance(value, list):
            return list(map(self._value, value))
        if type(value) is int and value > 0:
            return self.numbers.get(value) or max(value, self._last + 1)
        return value


def _references(cls: type) -> list[str]:
    """The stored names of the fields that hold an entry's number."""
    return [each.field.rstrip("_") for each in declared(cls)]


def _shared_start(ours: Transaction, theirs: Transaction) -> int:
    """How many entries the two logs begin with alike."""
    pairs = zip(log.read(ours.connection), log.read(theirs.connection), strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0].hash == pair[1].hash, pairs))


def _with_origins(tx: Transaction, name: str, after: int) -> Iterator[tuple[LogEntry, MergeOrigin]]:
    """A copy's entries after a number. One that was not merged into it has its origin there."""
    for number, text, digest in log.read(tx.connection, after):
        entry = codec.decode(number, text)
        yield entry, entry.origin or MergeOrigin(copy=name, number=number, hash=digest)
