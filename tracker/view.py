"""The questions that a campaign answers."""

from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from itertools import islice
from typing import Any, TypeAlias, get_args

from attrs import frozen

from events import codec
from events.errors import Refusal, in_field
from events.model import Attack, DisputeEvent
from projections import places
from projections.entry_reader import Order
from projections.gm import GmReadModel
from projections.listing import Listing
from projections.names import name_key
from projections.players.read_model import PlayersReadModel
from projections.read_model import ReadModel
from projections.ruleset import Status
from projections.ships import ships as ships_of
from projections.store import Store
from projections.transaction import Transaction
from tracker.answers.asked import (
    Batch,
    Bill,
    Biography,
    Dispute,
    Explanation,
    Ledger,
    Odds,
    Offer,
    Overview,
    Purse,
    Recap,
    Ruling,
    Sheet,
)
from tracker.answers.written import Change, Entry, Object, Passage, Ship
from tracker.commands.spec import SeatOption, house_rules
from tracker.games.kit import as_game
from tracker.inputs import groups, moments, names, values
from tracker.inputs.options import checked
from tracker.inputs.value_types import ENTRY_OR_LAST, LABEL, WHOLE
from tracker.reports import explain, rulings, ships
from tracker.reports.ledger import ledger, purses
from tracker.reports.presenter import Presenter

Ref: TypeAlias = int | str | date
Size: TypeAlias = int | float | str | Decimal

_RECENT_ATTACKS = 200


def _matches(search: str | None, *texts: str | None) -> bool:
    """Whether every word of the search is somewhere in the texts."""
    haystack = name_key(" ".join(text for text in texts if text))
    return all(word in haystack for word in name_key(search or "").split())


def _label(name: str, value: object) -> str:
    return checked(name.upper(), LABEL, value)


def _whole(name: str, value: int | None) -> int | None:
    return None if value is None else checked(name.upper(), WHOLE, value)


def _session(model: ReadModel, number: int) -> int:
    known = (each.number for _, each in model.sessions())
    return moments.check_session(known, checked("SESSION", WHOLE, number))


def not_in_view(number: int) -> Refusal:
    return Refusal(
        f"Entry #{number} is not part of this view.",
        "`log` with the same --at or --players lists the entries that are.",
        "not-found",
        field="entry",
    )


def _size(presenter: Presenter, fits: Size | None) -> Decimal | None:
    return None if fits is None else checked("SIZE", presenter.game.passage_size, fits)


def attackers_and_weapons(model: ReadModel) -> tuple[list[str], list[str]]:
    recent = islice(model.entries("newest", types=[Attack.type]), _RECENT_ATTACKS)
    events = (each.event for each in recent if each.standing)
    attacks = [each for each in events if isinstance(each, Attack)]
    attackers = dict.fromkeys(each.by for each in attacks if each.by)
    weapons = dict.fromkeys(each.with_ for each in attacks if each.with_)
    return list(attackers), list(weapons)


@frozen
class View:
    """A campaign at one moment, for the GM or the players. Get one from `Campaign.view`.

    It holds no lock and no data: each question reads the campaign afresh.
    """

    _store: Store
    _at: Ref | None
    _corrected: bool
    _players: bool
    _seat: str | None = None
    _by_place: bool = False

    def _model(self, tx: Transaction, ref: Ref | None) -> ReadModel:
        if ref is None:
            return (PlayersReadModel if self._players else GmReadModel).now(tx)
        with in_field("at"):
            at = moments.find_moment(tx, ref)
        if not self._by_place:
            return self._as_seen(GmReadModel(tx, at, corrected=self._corrected))
        seen = next(self._as_seen(GmReadModel(tx)).select([at]), None)
        place = seen.place if seen else places.of(at)
        return self._as_seen(GmReadModel(tx, places.root(place), corrected=True, place=place))

    def _as_seen(self, truth: GmReadModel) -> ReadModel:
        return PlayersReadModel(truth) if self._players else truth

    @contextmanager
    def _reading(self) -> Iterator[tuple[ReadModel, Presenter]]:
        with self._store.read() as tx:
            model = self._model(tx, self._at)
            yield model, Presenter(model)

    @contextmanager
    def _reading_entry(self, entry: int | str) -> Iterator[tuple[int, Presenter]]:
        """The number of an entry of the log, given as a number or as `"last"`."""
        with self._store.read() as tx:
            model = self._model(tx, self._at)
            number = moments.find_entry(model, checked("ENTRY", ENTRY_OR_LAST, entry))
            yield moments.check_entry(tx, number), Presenter(model)

    def _candidates(self, model: ReadModel, *, past: bool, existing: bool) -> names.Candidates:
        current = [Listing.of(obj) for obj in model.current_objects()]
        present = [Listing.of(obj) for obj in model.present()] if existing else None
        return names.Candidates(current, model.past_names if past else None, present, self._seat)

    def _find(self, model: ReadModel, text: str, *, past: bool, existing: bool) -> int:
        candidates = self._candidates(model, past=past, existing=existing)
        with in_field("object"):
            return names.find_object(_label("object", text), candidates)

    def _find_group(self, model: ReadModel, text: str) -> Container[int]:
        """The ids that a name or a group means; if no object fits, those of a holder or ship."""
        text, candidates = (
            _label("object", text),
            self._candidates(model, past=not model.is_now, existing=True),
        )
        if not groups.is_group(text) and not names.matching_objects(text, candidates):
            present = candidates.present.values()
            if names.matching_labels(text, owners := names.owner_labels(present)):
                key = name_key(names.find_holder(text, owners))
                own = {obj.id for obj in present if names.belongs_to(obj, {key})}
                return own | {obj.id for obj in present if name_key(obj.part_of or obj.name) == key}
        return groups.find_group(text, candidates, model.party)

    def overview(self) -> Overview:
        """The campaign's name and game, and how far it has got."""
        with self._store.read() as tx:
            return self._overview(tx, self._model(tx, self._at))

    def _overview(self, tx: Transaction, model: ReadModel) -> Overview:
        session = next((each for _, each in reversed(model.sessions())), None)
        return Overview(
            name=tx.init.name,
            game=model.rules_in_force().name,
            entries=model.last,
            head=tx.hash(model.last),
            stamp=moments.stamp(tx, model.last, players=False),
            session=session.number if session else 0,
            session_title=session.title if session else None,
        )

    def objects(
        self,
        group: str | None = None,
        *,
        holder: str | None = None,
        part_of: str | None = None,
        status: str | Sequence[str] | None = None,
    ) -> list[Object]:
        """The objects, by id: all, or those of a group, a holder, a ship or some statuses."""
        with self._reading() as (model, presenter):
            objects = everything = model.present()
            if group is not None:
                with in_field("object"):
                    members = self._find_group(model, group)
                objects = [obj for obj in objects if obj.id in members]
            if holder is not None:
                holder = names.find_holder(_label("holder", holder), (o.holder for o in everything))
                objects = [obj for obj in objects if name_key(obj.holder or "") == name_key(holder)]
            if part_of is not None:
                ship = names.find_ship(_label("ship", part_of), (o.part_of for o in everything))
                objects = [o for o in objects if name_key(o.part_of or o.name) == name_key(ship)]
            if status is not None:
                texts = status if isinstance(status, list | tuple) else [status]
                wanted = {values.choice(_label("status", each), get_args(Status)) for each in texts}
                objects = [obj for obj in objects if obj.status in wanted]
            return [presenter.object(obj, model.objects().get) for obj in objects]

    def offers(self) -> dict[int, Offer]:
        """For each object's id, the commands to put nearest, and those not to offer."""
        from tracker.reports.offers import offers

        with self._reading() as (model, _):
            return offers(model)

    def ships(self, name: str | None = None, *, quote: bool = True) -> list[Ship]:
        """Each ship as a whole, or the one named. Without `quote`, no repair is worked out."""
        with self._reading() as (model, presenter):
            found = ships_of(model.present())
            if name is not None:
                with in_field("ship"):
                    name = names.find_ship(_label("ship", name), (s.name for s in found.values()))
            wanted = (each for each in found.values() if name in {None, each.name})
            return [ships.ship(presenter, each, quote=quote) for each in wanted]

    def party(self) -> list[str]:
        """The holders who are the party; empty if nobody has said."""
        with self._reading() as (model, _):
            return list(model.party())

    def seats(self) -> list[str]:
        """The members of the party who are no ship. Each of those that players know has a seat."""
        with self._reading() as (model, _):
            return model.seats()

    def object(self, name: str, *, last: int | None = None) -> Sheet:
        """One object, with its stats, what it takes to break it, and its damage over time.

        With `last`, its `history` has only that many of the latest changes.
        """
        with self._reading() as (model, presenter):
            target = self._find(model, name, past=self._at is not None, existing=True)
            return explain.sheet(presenter, target, _whole("last", last))

    def passages(self, *, fits: Size | None = None) -> list[Passage]:
        """Each way through a barrier; with `fits`, those that may let that size through."""
        from tracker.reports.odds import lets_through

        with self._reading() as (model, presenter):
            size = _size(presenter, fits)
            barriers = (o for o in model.present() if o.status != "intact" or o.opened_by)
            ways = (way for each in map(presenter.object, barriers) for way in each.passages)
            return [way for way in ways if size is None or lets_through(way, size)]

    def log(
        self,
        name: str | None = None,
        *,
        session: int | None = None,
        search: str | None = None,
        last: int | None = 20,
        before: int | None = None,
    ) -> list[Entry]:
        """The `last` entries (`None`: all), oldest first; with `name`, those about one object.

        With `before`, only entries with a lower number count, which gives the log page by page.
        """
        with self._reading() as (model, presenter):
            last, before = _whole("last", last), _whole("before", before)
            if session is not None:
                session = _session(model, session)
            order: Order = "oldest" if last is None else "newest"  # forwards is much quicker
            found = model.entries(order, session=session, before=before)
            if name is not None:
                target = self._find(model, name, past=True, existing=False)
                numbers = (n for n in model.about_object(target) if before is None or n < before)
                found = model.select(numbers, order)
                found = (e for e in found if session in {None, model.session_of(e.place)})
                # Leave out what an amendment moved elsewhere, or touched it only while hidden.
                found = (each for each in found if not each.trace or each.touches(target))
            told = ((presenter.entry(each), getattr(each.event, "gm_note", None)) for each in found)
            wanted = (
                e for e, own in told if _matches(search, e.summary, e.note, e.type, e.author, own)
            )
            return list(wanted) if last is None else list(islice(wanted, last))[::-1]

    def batches(self, since: int = 1) -> list[Batch]:
        """The standing entries from number `since` on, grouped by the command that wrote them."""
        from tracker.reports.feed import batches

        with self._reading() as (_, presenter):
            return list(batches(presenter, checked("SINCE", WHOLE, since)))

    def backdated(self) -> list[Entry]:
        """The entries that were logged with `--after`, in the story's order."""
        with self._reading() as (model, presenter):
            return list(map(presenter.entry, model.select(model.backdated(), "story")))

    def sessions(self) -> dict[int, tuple[int, str | None]]:
        """For each game session's number, the entry that begins it and its title."""
        with self._reading() as (model, _):
            return {each.number: (entry, each.title) for entry, each in model.sessions()}

    def late_entries(self, session: int) -> list[Entry]:
        """The corrections and backdated entries of later sessions that changed this one.

        It also has the entries that were logged in this session and put into an earlier one.
        """
        from tracker.reports.late_entries import late_entries

        with self._reading() as (model, presenter):
            return late_entries(presenter, _session(model, session))

    def explain(self, entry: int | str) -> Explanation:
        """One entry, or `"last"`: before, each step, after, and what was said about it since."""
        with self._reading_entry(entry) as (number, presenter):
            if (applied := presenter.model.entry(number)) is None:
                raise not_in_view(number)
            return explain.explain(presenter, applied)

    def ruling(self, entry: int | str) -> Ruling:
        """The whole case of an entry, or of the entry that a dispute challenges."""
        with self._reading_entry(entry) as (number, presenter):
            model = presenter.model
            applied = model.cited(number)
            if applied and isinstance(applied.event, DisputeEvent):
                applied = model.cited(applied.event.target)
            if applied is None:
                raise not_in_view(number)
            return rulings.Cases(presenter).ruling(applied)

    def explain_object(self, name: str) -> Biography:
        """Why an object is as it is: every entry that changed it."""
        with self._reading() as (model, presenter):
            return explain.biography(presenter, self._find(model, name, past=True, existing=False))

    def diff(self, since: Ref, until: Ref | None = None) -> list[Change]:
        """What changed from one moment to another, which is this view's unless given."""
        with self._store.read() as tx:
            old, new = self._model(tx, since), self._model(tx, self._at if until is None else until)
            return Presenter(new).between(old.objects(), new.objects())

    def repairs(self, group: str | None = None) -> Bill:
        """What can be mended, how and for how much; what cannot; and the money spent so far."""
        from tracker.reports.bill import bill

        with self._reading() as (model, _):
            return bill(model, None if group is None else self._find_group(model, group))

    def ledger(self, *, holder: str | None = None) -> Ledger:
        """Who paid what, and who is owed a refund after corrections."""
        with self._reading() as (_, presenter):
            return ledger(presenter, None if holder is None else _label("holder", holder))

    def purses(self) -> list[Purse]:
        """What is in each purse. Players get those of the party and its members."""
        with self._reading() as (model, _):
            return purses(model)

    def recap(self, *, session: int | None = None) -> Recap:
        """One game session in brief: the latest, unless given."""
        from tracker.reports.recap import recap

        with self._reading() as (_, presenter):
            return recap(presenter, _whole("session", session))

    def odds(
        self, name: str, damage: int | str, /, *, fits: Size | None = None, **attack: Any
    ) -> Odds:
        """The exact chance of each status after an attack, which takes the game's own options."""
        from tracker.reports.odds import odds, odds_spec

        with self._reading() as (model, presenter):
            spec = odds_spec(as_game(model.rules_in_force()))
            given = spec.read((name, damage), attack)
            candidates = self._candidates(model, past=self._at is not None, existing=True)
            with in_field("object"):
                target = names.find_target(_label("object", name), candidates)
            obj, house, size = model.objects()[target], model.house(), _size(presenter, fits)
        # The rest reads nothing and may take a while, so no writer is kept waiting for it.
        with codec.exact():
            return odds(model, house, spec, obj, given, size)

    def disputes(
        self,
        *,
        only_open: bool = False,
        search: str | None = None,
        last: int | None = None,
        before: int | None = None,
    ) -> list[Dispute]:
        """The disputes with their decisions, as precedent. `last` and `before` are as in `log`."""
        with self._reading() as (model, presenter):
            last, before = _whole("last", last), _whole("before", before)
            numbers = [n for n in model.disputes() if before is None or n < before]
            unwanted = model.settlements() if only_open and numbers else {}
            raised = model.select((n for n in numbers if n not in unwanted), "newest")
            wanted = (
                each
                for each in rulings.each_dispute(presenter, raised)
                if _matches(search, each.text, each.decision, each.announced, each.ruling, each.by)
            )
            return list(islice(wanted, last))[::-1]

    def house_rules(self) -> dict[str, str]:
        """Each house rule of the game, with its setting."""
        with self._reading() as (model, _):
            house, rules = model.house(), house_rules(as_game(model.rules_in_force()))
            own = {name: each for name, each in rules.items() if each.owner is not SeatOption}
            settings = {name: str(getattr(house, each.attribute)) for name, each in own.items()}
            return settings | {name: model.seat_rule() for name in rules.keys() - own.keys()}

    def attackers_and_weapons(self) -> tuple[list[str], list[str]]:
        """The attackers and the weapons of the last 200 attacks, each once, newest first."""
        with self._reading() as (model, _):
            return attackers_and_weapons(model)
