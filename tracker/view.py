"""The questions that a campaign answers."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from itertools import islice
from typing import Any, TypeAlias, get_args

from attrs import evolve, frozen

from events.errors import Refusal
from projections.players import PlayersReadModel
from projections.read_model import ReadModel
from projections.ruleset import Status, name_key
from projections.store import Store
from projections.transaction import Transaction
from tracker.answers import (
    Bill,
    Biography,
    Change,
    Dispute,
    Entry,
    Explanation,
    Object,
    Odds,
    Overview,
    Passage,
    Sheet,
)
from tracker.commands.catalog import ENTRY, bind, commands
from tracker.inputs import names, options, values
from tracker.inputs.options import scope_of
from tracker.reports import explain
from tracker.reports.presenter import Presenter

Ref: TypeAlias = int | str | date
Size: TypeAlias = int | float | str | Decimal


def _matches(search: str | None, *texts: str | None) -> bool:
    """Whether every word of the search is somewhere in the texts."""
    haystack = name_key(" ".join(text for text in texts if text))
    return all(word in haystack for word in name_key(search or "").split())


def _label(name: str, value: object) -> str:
    return str(options.checked(name, options.LABEL, value))


def _find(moment: ReadModel, text: str, *, past: bool, existing: bool) -> int:
    today = [(obj.id, obj.name, obj.removed) for obj in moment.today()]
    present = {obj.id for obj in moment.present()} if existing else None
    return names.find_object(_label("object", text), today, moment.names if past else None, present)


def _size(presenter: Presenter, fits: Size | None) -> Decimal | None:
    return None if fits is None else options.checked("size", presenter.game.passage_size, fits)


@frozen
class View:
    """A campaign at one moment, for the GM or the players. Get one from `Campaign.view`.

    It holds no lock and no data: each question reads the campaign afresh.
    """

    _store: Store
    _at: Ref | None
    _corrected: bool
    _players: bool

    def _moment(self, tx: Transaction, ref: Ref | None) -> ReadModel:
        at = None if ref is None else names.find_moment(tx, ref)
        return (PlayersReadModel if self._players else ReadModel)(tx, at, corrected=self._corrected)

    @contextmanager
    def _reading(self) -> Iterator[tuple[ReadModel, Presenter]]:
        with self._store.reading() as tx:
            moment = self._moment(tx, self._at)
            yield moment, Presenter(moment)

    def overview(self) -> Overview:
        """The campaign's name and game, and how far it has got."""
        with self._reading() as (moment, _):
            session = next((each for _, each in reversed(moment.sessions())), None)
            return Overview(
                name=moment.tx.opening.name,
                game=moment.game.name,
                entries=moment.last,
                head=moment.tx.hash(moment.last),
                session=session.number if session else 0,
                session_title=session.title if session else None,
            )

    def objects(
        self, *, holder: str | None = None, part_of: str | None = None, status: str | None = None
    ) -> list[Object]:
        """The objects, by id."""
        with self._reading() as (moment, presenter):
            things = everything = moment.present()
            if holder is not None:
                holder = _label("holder", holder)
                names.find_label(holder, (t.holder for t in everything), "Nothing is held by")
                things = [t for t in things if name_key(t.holder or "") == name_key(holder)]
            if part_of is not None:
                part_of = _label("ship", part_of)
                names.find_label(part_of, (t.part_of for t in everything), "No object is part of")
                things = [t for t in things if name_key(t.part_of or "") == name_key(part_of)]
            if status is not None:
                wanted = values.choice(_label("status", status), get_args(Status))
                things = [t for t in things if t.status == wanted]
            return [presenter.object(obj) for obj in things]

    def object(self, name: str) -> Sheet:
        """One object, with its stats, what it takes to break it, and its damage over time."""
        with self._reading() as (moment, presenter):
            target = _find(moment, name, past=self._at is not None, existing=True)
            return explain.sheet(presenter, target)

    def passages(self, *, fits: Size | None = None) -> list[Passage]:
        """Each way through a barrier; with `fits`, those that may let that size through."""
        from tracker.reports.odds import lets_through

        with self._reading() as (moment, presenter):
            size = _size(presenter, fits)
            harmed = (presenter.object(t) for t in moment.present() if t.status != "intact")
            ways = (way for each in harmed for way in each.passages)
            return [way for way in ways if size is None or lets_through(way, size)]

    def log(
        self,
        name: str | None = None,
        *,
        session: int | None = None,
        search: str | None = None,
        last: int | None = 20,
    ) -> list[Entry]:
        """The `last` entries (`None`: all), oldest first; with `name`, those about one object."""
        with self._reading() as (moment, presenter):
            if last is not None:
                last = options.checked("last", options.WHOLE, last)
            if session is not None:
                session = options.checked("session", options.WHOLE, session)
                names.find_session((each.number for _, each in moment.sessions()), session)
            scenes = moment.scenes("newest", session=session)
            if name is not None:
                target = _find(moment, name, past=True, existing=False)
                scenes = moment.select(moment.concerning(target), "newest")
                scenes = (each for each in scenes if session in {None, each.session})
                # Leave out what an amendment aimed elsewhere, or what touched it only while hidden.
                scenes = (each for each in scenes if not each.move or each.touches(target))
            entries = map(presenter.entry, scenes)
            found = (e for e in entries if _matches(search, e.summary, e.note, e.type, e.author))
            return list(islice(found, last))[::-1]

    def explain(self, entry: int) -> Explanation:
        """One entry: before, each step with its rule, after, and what was said about it since."""
        with self._reading() as (moment, presenter):
            entry = options.checked("entry", ENTRY, entry)
            if (scene := moment.scene(names.check_entry(moment.tx, entry))) is None:
                raise Refusal(
                    f"Entry #{entry} is not part of this view.",
                    "`wreck log` with the same --at or --players lists the entries that are.",
                )
            return explain.explain(presenter, scene)

    def explain_object(self, name: str) -> Biography:
        """Why an object is as it is: every entry that changed it."""
        with self._reading() as (moment, presenter):
            return explain.biography(presenter, _find(moment, name, past=True, existing=False))

    def diff(self, since: Ref, until: Ref | None = None) -> list[Change]:
        """What changed from one moment to another, which is this view's unless given."""
        with self._reading() as (moment, presenter):
            old = self._moment(moment.tx, since).things()
            new = (moment if until is None else self._moment(moment.tx, until)).things()
            return presenter.between(old, new)

    def repairs(self) -> Bill:
        """What can be mended, how and for how much; what cannot; and the money spent so far."""
        from tracker.reports.bill import bill

        with self._reading() as (moment, _):
            return bill(moment)

    def odds(
        self, name: str, damage: int | str, /, *, fits: Size | None = None, **attack: Any
    ) -> Odds:
        """The exact chance of each status after an attack, which takes the game's own options."""
        from tracker.reports.odds import odds

        with self._reading() as (moment, presenter):
            command = commands(presenter.game)["attack"]
            kept = (o for o in command.options if o.argument or scope_of(o) == "game")
            example = command.example.replace("attack", "odds", 1).partition(" --by")[0]
            command = evolve(command, name="odds", example=example, options=tuple(kept))
            given = bind(command, (name, damage), attack)
            target = _find(moment, name, past=self._at is not None, existing=True)
            return odds(moment, command, moment.things()[target], given, _size(presenter, fits))

    def disputes(self, *, only_open: bool = False, search: str | None = None) -> list[Dispute]:
        """The disputes with their decisions, as precedent."""
        with self._reading() as (moment, presenter):
            found = explain.disputes(presenter, moment.scenes("oldest", types=["dispute"]))
            return [
                each
                for each in found
                if (each.open or not only_open)
                and _matches(search, each.text, each.decision, each.ruling, each.by)
            ]

    def house_rules(self) -> dict[str, str]:
        """Each house rule of the game, with its setting."""
        with self._reading() as (moment, _):
            house = moment.house()
            rules = options.describe(type(house))
            return {each.name.replace("_", "-"): getattr(house, each.name) for each in rules}
