"""Computes each object's card on the HTML page, for every position of the page's slider.

A position is an index in the slider's stops, which `html_slider` makes. The page's script only
looks the results up. It unpacks `Card` and `Hole` from JSON arrays, so their field order matters.
"""

import math
from array import array
from collections.abc import Iterable, MutableSequence
from typing import Literal, NamedTuple

from attrs import define, field
from jinja2.utils import htmlsafe_json_dumps

from tracker.answers.written import Object, Passage
from tracker.exporters.final_state import owner_text
from tracker.exporters.labelled import Labelled, ObjectUpdates

CHART_WIDTH, CHART_HEIGHT = 240, 30
"""The size of a card's damage chart, in SVG units."""

HOLE_SLOTS = (150, 62, 206, 106, 24, 178, 84, 128)
"""The x coordinates on a card's damage bar where holes are drawn, in order of use."""


class Hole(NamedTuple):
    """A passage, as drawn on the damage bar."""

    state: Literal["open", "patched"]
    scale: float


class Card(NamedTuple):
    """What an object's card shows. `fill` is how much of its damage bar is filled, from 0 to 1."""

    status: str
    name: str
    summary: str
    owner: str = ""
    fill: float = 0
    holes: tuple[Hole, ...] = ()
    whereabouts: str = ""


class Chart(NamedTuple):
    """Damage over time. `path` is an SVG path, and `limit_y` marks where the object breaks."""

    path: str
    limit_y: float
    caption: str


@define
class CardHistory:
    """One object's cards. Card `n` is shown from the slider position `positions[n]` onwards.

    There is a card for every change, so all but the `last` are kept only as the page's JSON.
    """

    id: int
    last: Card
    positions: MutableSequence[int] = field(factory=lambda: array("I", [0]))
    _earlier_json: bytearray = field(factory=bytearray)
    _wear: MutableSequence[float] = field(factory=lambda: array("d", [0]))
    """The object's `wear` for each card."""
    _peak_damage: int = 0
    _slot_by_passage: dict[int, int] = field(factory=dict)
    """For each open passage that is drawn, its index in `HOLE_SLOTS`."""

    def record(self, position: int, labelled: Labelled | None) -> None:
        """Add a card for the object's state at `position`, unless it equals the previous card."""
        previous, wear = self.last, 0.0
        if labelled is None:
            summary = "no longer in the campaign"
            card = previous._replace(status="gone", summary=summary, whereabouts="")
        else:
            obj = labelled.object
            wear = float(obj.status in {"disabled", "destroyed"}) if obj.wear is None else obj.wear
            self._peak_damage = max(self._peak_damage, obj.damage or 0)
            fill = 0 if obj.status == "breached" and not obj.damage else min(wear, 1)
            card = Card(
                status=obj.status,
                name=labelled.title,
                summary=obj.summary,
                owner=owner_text(obj),
                fill=round(fill, 3),
                holes=self._update_holes(obj),
                whereabouts=labelled.whereabouts,
            )
        if card != previous:
            self.positions.append(position)
            self._earlier_json += f"{htmlsafe_json_dumps(previous)}, ".encode()
            self._wear.append(wear)
            self.last = card

    def cards_json(self) -> str:
        """An array of all the cards, which is safe inside a `<script>`."""
        return f"[{self._earlier_json.decode()}{htmlsafe_json_dumps(self.last)}]"

    def chart(self, last_position: int) -> Chart:
        max_wear = max(1, *self._wear)

        def y(wear: float) -> float:
            return round(CHART_HEIGHT - (CHART_HEIGHT - 2) * wear / max_wear, 1)

        points = zip(self.positions, self._wear, [0, *self._wear], strict=False)
        steps = (
            f"H{CHART_WIDTH * position / max(last_position, 1):.1f}V{y(wear):g}"
            for position, wear, previous_wear in points
            if wear != previous_wear
        )
        peak = self._peak_damage
        caption = f"Damage over time, at most {peak:,}" if peak else "Harm over time"
        return Chart(f"M0 {CHART_HEIGHT}{''.join(steps)}H{CHART_WIDTH}", y(1), caption)

    def _update_holes(self, obj: Object) -> tuple[Hole, ...]:
        """Give each open passage a slot, which it keeps. With no slot free, it is not drawn.

        A closed passage is drawn as a patch until its slot is reused.
        """
        holes, slots = list(self.last.holes), self._slot_by_passage
        passages = {passage.id: passage for passage in obj.passages}
        for closed in slots.keys() - passages.keys():
            freed = slots.pop(closed)
            if obj.status != "destroyed":  # if destroyed, it has merged into a larger hole
                holes[freed] = holes[freed]._replace(state="patched")
        for passage in passages.values():
            if passage.id not in slots and len(slots) < len(HOLE_SLOTS):
                unused_first = (*range(len(holes), len(HOLE_SLOTS)), *range(len(holes)))
                slots[passage.id] = next(n for n in unused_first if n not in slots.values())
            if (slot := slots.get(passage.id)) is not None:
                holes[slot : slot + 1] = [Hole("open", _hole_scale(passage))]
        return tuple(holes)


def _hole_scale(passage: Passage) -> float:
    """A factor that grows with the passage's size. It is not to scale: games' units differ."""
    if passage.size is None:
        return 1.6 if passage.unrestricted else 1
    return round(min(0.7 + math.log1p(passage.size * passage.count) / 6, 1.5), 2)


def card_histories(updates: Iterable[tuple[int, ObjectUpdates]]) -> list[CardHistory]:
    """Every object's history in order of id, from the changes at some of the slider's positions."""
    histories: dict[int, CardHistory] = {}
    for position, objects in updates:
        for object_id, obj in objects.items():
            if obj is not None and object_id not in histories:
                unseen = Card("unseen", obj.title, "not yet in the story")
                histories[object_id] = CardHistory(object_id, unseen)
            if object_id in histories:
                histories[object_id].record(position, obj)
    return [histories[object_id] for object_id in sorted(histories)]
