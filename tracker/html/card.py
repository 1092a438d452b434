"""What an object's card shows."""

import math
from collections.abc import Sequence
from textwrap import shorten
from typing import Literal, NamedTuple

from tracker.answers.written import Bar, Object, Passage

BAR_WIDTH = 240
HOLE_SLOTS = (150, 62, 206, 106, 24, 178, 84, 128)
"""The x coordinates on a damage bar where holes are drawn, in order of use."""


class DrawnHole(NamedTuple):
    """A passage, as drawn on the damage bar."""

    state: Literal["open", "patched"]
    scale: float
    passage: int


class Card(NamedTuple):
    """The chronicle's `cards.js` unpacks it from a JSON array, so the order of its fields matters.

    `fill` is how much of the damage bar is filled, from 0 to 1, and `marks` is the SVG path
    of its thresholds. `secrets` are what the GM keeps
    from players, each a mark and the words after it. `notes` say where the object is.
    """

    status: str
    name: str
    summary: str
    quantity: str = ""
    owners: Sequence[str] = ()
    fill: float = 0
    holes: Sequence[DrawnHole] = ()
    secrets: Sequence[tuple[str, str]] = ()
    notes: Sequence[str] = ()
    classes: str = ""
    shown: str = ""
    marks: str = ""


def card_of(obj: Object, name: str | None = None, holes: Sequence[DrawnHole] = ()) -> Card:
    """An object's card. `holes` are those of its previous card, if there is one."""
    secrets = [("concealed" if obj.concealed else "hidden", "")] * obj.hidden
    if obj.appears_as:
        secrets.append(("appears as", obj.appears_as))
    elif obj.secret_stats and obj.wear is not None:
        secrets.append(("secret stats", ""))
    if obj.gm_note:
        secrets.append(("GM's note", shorten(obj.gm_note, 80, placeholder="…")))
    bar, is_unrated = obj.bar or Bar(fill=0), "unrated" in obj.conditions
    is_only_holed = obj.status == "breached" and not (obj.damage or bar.counts_down)
    return Card(
        status=obj.status,
        name=name or obj.name,
        summary="" if is_unrated and obj.quantity != 1 else obj.summary,
        quantity=f"×{obj.quantity:,}" if obj.quantity != 1 else "",
        owners=owners(obj),
        fill=0 if is_only_holed else round(bar.fill, 3),
        holes=_holes(obj, holes),
        secrets=secrets,
        notes=whereabouts(obj),
        classes=" concealed" * obj.hidden
        + " unrated" * is_unrated
        + " counts-down" * bar.counts_down,
        shown=" · ".join("\N{NO-BREAK SPACE}".join(each.rsplit(" ", 1)) for each in obj.shown),
        marks="".join(f"M{BAR_WIDTH * at:.4g} 0v36" for at in bar.marks),
    )


def owners(obj: Object) -> list[str]:
    """The holder and the ship, whichever are set; or else the room."""
    return [name for name in (obj.holder, obj.part_of) if name] or [*filter(None, [obj.room])]


def whereabouts(obj: Object) -> list[str]:
    """Whether it is vital, its container and its tags: "in Quiver", "tagged ammo, cave"."""
    inside = ["vital"] * obj.vital + ([f"in {obj.inside}"] if obj.inside else [])
    return [*inside, f"tagged {', '.join(obj.tags)}"] if obj.tags else inside


def wear(obj: Object) -> float:
    """An object's `wear` or, if its numbers are secret, what its status gives away."""
    return float(obj.status in {"disabled", "destroyed"}) if obj.wear is None else obj.wear


def _holes(obj: Object, previous: Sequence[DrawnHole]) -> list[DrawnHole]:
    """A hole for each slot in use. A passage keeps its slot; with none free, it is not drawn.

    A closed passage is drawn as a patch until its slot is needed. In a destroyed object it has
    merged into a larger hole, so it stays open.
    """
    new, holes = {way.id: way for way in obj.passages}, list(previous)
    free = [*range(len(holes), len(HOLE_SLOTS))] if new else []
    for slot, hole in enumerate(holes):
        if way := new.pop(hole.passage, None):
            holes[slot] = _hole(way)
        else:
            free.append(slot)
            holes[slot] = hole if obj.status == "destroyed" else hole._replace(state="patched")
    for slot, way in zip(free, new.values(), strict=False):
        holes[slot : slot + 1] = [_hole(way)]
    return holes


def _hole(way: Passage) -> DrawnHole:
    """It grows with the passage's size, but is not to scale: games' units differ."""
    if way.size is None:
        return DrawnHole("open", 1.6 if way.unrestricted else 1, way.id)
    scale = min(0.7 + math.log1p(way.size * way.count) / 6, 1.5)
    return DrawnHole("open", round(scale, 2), way.id)
