"""Every object at every stop of the page's slider, worked out down to what is drawn.

Stop 0 comes before the first line, and stop N after the Nth. The page's script only looks these up.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from attrs import define, field

from tracker.answers import Object, Passage
from tracker.exporters.final_state import titled, whose

WIDTH, HEIGHT = 240, 30
"""Of an object's chart, in the units of its drawing."""

BERTHS = (150, 62, 206, 106, 24, 178, 84, 128)
"""Where on an object's plate its holes go, in the order that they open. Any more are not drawn."""


class Hole(NamedTuple):
    state: Literal["open", "patched"]
    scale: float


class Picture(NamedTuple):
    """An object's card. `fill` is how much of its bar is filled, from 0 to 1."""

    status: str
    name: str
    words: str
    whose: str = ""
    fill: float = 0
    holes: tuple[Hole, ...] = ()


class Chart(NamedTuple):
    """`line` is an SVG path, and `limit` the height of the damage that breaks the object."""

    line: str
    limit: float
    caption: str


def _scale(way: Passage) -> float:
    """Games measure passages in different units, so a hole only has to grow with its size."""
    if way.size is None:
        return 1.6 if way.unrestricted else 1
    return round(min(0.7 + math.log1p(way.size * way.count) / 6, 1.5), 2)


@define
class Track:
    """One object's pictures, each with the stop from which it holds."""

    id: int
    stops: list[int]
    pictures: list[Picture]
    harms: list[float] = field(factory=lambda: [0])
    peak: int = 0
    _berths: dict[int, int] = field(factory=dict)
    """For each open passage that is drawn, which of `BERTHS` it has."""

    def mark(self, stop: int, shown: Object | None) -> None:
        last, harm = self.pictures[-1], 0.0
        if shown is None:
            picture = last._replace(status="gone", words="no longer in the campaign")
        else:
            harm, self.peak = shown.wear, max(self.peak, shown.damage or 0)
            fill = 0 if shown.status == "breached" and not shown.damage else min(harm, 1)
            words = titled(shown), shown.summary, whose(shown)
            picture = Picture(shown.status, *words, round(fill, 3), self._holes(shown))
        if picture != last:
            self.stops.append(stop)
            self.pictures.append(picture)
            self.harms.append(harm)

    def _holes(self, shown: Object) -> tuple[Hole, ...]:
        """A hole keeps its place. When it closes, a patch stays until the place is needed."""
        holes, ways = list(self.pictures[-1].holes), {way.id: way for way in shown.passages}
        for closed in self._berths.keys() - ways.keys():
            berth = self._berths.pop(closed)
            if shown.status != "destroyed":  # or else it has only become part of a larger hole
                holes[berth] = holes[berth]._replace(state="patched")
        for way in ways.values():
            if way.id not in self._berths and len(self._berths) < len(BERTHS):
                taken = self._berths.values()
                preferred = (*range(len(holes), len(BERTHS)), *range(len(holes)))
                self._berths[way.id] = next(n for n in preferred if n not in taken)
            if (place := self._berths.get(way.id)) is not None:
                holes[place : place + 1] = [Hole("open", _scale(way))]
        return tuple(holes)

    def chart(self, last_stop: int) -> Chart:
        top = max(1, *self.harms)

        def height(harm: float) -> float:
            return round(HEIGHT - (HEIGHT - 2) * harm / top, 1)

        steps = (
            f"H{WIDTH * stop / max(last_stop, 1):.1f}V{height(harm):g}"
            for stop, harm, earlier in zip(self.stops, self.harms, [0, *self.harms], strict=False)
            if harm != earlier
        )
        caption = f"Damage over time, at most {self.peak:,}" if self.peak else "Harm over time"
        return Chart(f"M0 {HEIGHT}{''.join(steps)}H{WIDTH}", height(1), caption)


class Survey:
    def __init__(self, opening: Iterable[Object]) -> None:
        self._tracks: dict[int, Track] = {}
        for shown in opening:
            self.mark(0, shown.id, shown)

    def mark(self, stop: int, target: int, shown: Object | None) -> None:
        if target not in self._tracks:
            if shown is None:
                return
            unseen = Picture("unseen", titled(shown), "not yet in the story")
            self._tracks[target] = Track(target, [0], [unseen])
        self._tracks[target].mark(stop, shown)

    def close(self, stop: int, objects: Sequence[Object]) -> list[Track]:
        """End on the true state, which players may know without knowing all that led to it."""
        present = {each.id: each for each in objects}
        for target in {*self._tracks, *present}:
            self.mark(stop, target, present.get(target))
        return [self._tracks[target] for target in sorted(self._tracks)]
