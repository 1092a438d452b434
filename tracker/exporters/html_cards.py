"""Each object's card at every position of the HTML page's slider. The script only looks them up.

Position 0 is the beginning, each entry of the log has the next, and the last is the end.
"""

from array import array
from collections import defaultdict

from jinja2.utils import htmlsafe_json_dumps

from projections.names import name_key
from projections.ships import ships
from tracker.answers.written import Object
from tracker.exporters.objects import Labelled, ObjectUpdates
from tracker.html.card import Card, card_of, owners, wear
from tracker.html.chart import DamageChart, chart_of
from tracker.reports.grouping import ObjectGroup, group_objects


class CardHistory:
    """One object's cards. Card `n` is shown from the slider position `positions[n]` onwards.

    There is a card for every change, so all but the `last` are kept only as the page's JSON.
    """

    def __init__(self, first: Labelled) -> None:
        self.last = Card("unseen", first.label, "not yet in the story")
        self.positions = array("I", [0])
        self.holders: set[int] = set()
        """All who ever held it, as in `Cards.holders_of`."""
        self.peak_damage = 0
        self.object = first.object
        """As it was last seen."""
        self._earlier_json = bytearray()
        self._wear, self._statuses = array("d", [0]), [self.last.status]

    def record(self, position: int, labelled: Labelled | None) -> None:
        """Add a card for the object's state at `position`, unless it equals the previous card."""
        if labelled:
            card, self.object = (
                card_of(labelled.object, labelled.label, self.last.holes),
                labelled.object,
            )
            self.peak_damage = max(self.peak_damage, labelled.object.damage or 0)
        else:
            card = self.last._replace(
                status="gone", summary="no longer in the campaign", notes=(), shown=""
            )
        if card != self.last:
            self._earlier_json += f"{htmlsafe_json_dumps(self.last)}, ".encode()
            self.positions.append(position)
            self._wear.append(wear(labelled.object) if labelled else 0)
            self._statuses.append(card.status)
            self.last = card

    def cards_json(self) -> str:
        """An array of all the cards, which is safe inside a `<script>`."""
        return f"[{self._earlier_json.decode()}{htmlsafe_json_dumps(self.last)}]"

    def chart(self, last_position: int) -> DamageChart:
        edges = (*self.positions, last_position)
        return chart_of(self._wear, self._statuses, edges, 100 / last_position)


class Cards:
    """The `histories` by id, and the `holders` on the page. A ship counts as its parts' holder."""

    def __init__(self) -> None:
        self.histories: dict[int, CardHistory] = {}
        self.holders: dict[str, int] = {}
        """A number for each spelling. Names that differ only in case have the same."""
        self.ships: dict[str, dict[int, str]] = {}
        """By name, each ship's status from each position at which it changes."""
        self._numbers: dict[str, int] = {}
        self._parts = defaultdict[str, dict[int, Object]](dict)
        """The objects that there are, by the name of their ship or else their own."""

    def groups(self) -> list[ObjectGroup]:
        """The objects by the owner that each had last."""
        return group_objects([self.histories[key].object for key in sorted(self.histories)])

    def record(self, position: int, updates: ObjectUpdates) -> None:
        self._record_ships(position, updates)
        for key, labelled in updates.items():
            if labelled:
                if key not in self.histories:
                    self.histories[key] = CardHistory(labelled)
                self.histories[key].holders |= self.holders_of(labelled.object)
            if key in self.histories:
                self.histories[key].record(position, labelled)

    def _record_ships(self, position: int, updates: ObjectUpdates) -> None:
        changed = set()
        for key, labelled in updates.items():
            if history := self.histories.get(key):
                changed.add(name := name_key(history.object.part_of or history.object.name))
                self._parts[name].pop(key, None)
            if labelled:
                changed.add(name := name_key(labelled.object.part_of or labelled.object.name))
                self._parts[name][key] = labelled.object
        for ship in ships(obj for name in changed for obj in self._parts[name].values()).values():
            statuses = self.ships.setdefault(ship.name, {0: "unseen"})
            status = ship.status(part.passages for part in ship.parts)
            if status != next(reversed(statuses.values())):
                statuses[position] = status

    def holders_of(self, obj: Object) -> set[int]:
        """The numbers of an object's holder and ship, which join the `holders` if they are new."""
        for name in owners(obj):
            self.holders[name] = self._numbers.setdefault(name.casefold(), len(self._numbers))
        return {self.holders[name] for name in owners(obj)}
