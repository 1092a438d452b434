import json

import pytest

from tracker import Bar, Object, Passage
from tracker.exporters.html_cards import Cards
from tracker.exporters.objects import Labelled
from tracker.html.card import HOLE_SLOTS, Card


def wall(*sizes, status="breached", damage=None, limit=None):
    passages = [
        Passage(id=size, object="Wall", size=size, count=1, unrestricted=False, summary="")
        for size in sizes
    ]
    unset = dict.fromkeys(
        ("holder", "part_of", "value", "inside", "weight", "appears_as", "room", "gm_note")
    )
    return Object(
        id=2,
        name="Wall",
        status=status,
        damage=damage,
        limit=limit,
        wear=damage / limit if damage else 0.6 * bool(sizes),
        bar=Bar(fill=min(damage / limit, 1)) if damage else None,
        shown=[],
        shortcuts=[],
        vital=False,
        concealed=False,
        hidden=False,
        secret_stats=False,
        summary=str(sizes),
        conditions=[],
        passages=passages,
        details={},
        quantity=1,
        tags=(),
        **unset,
    )


def history(*states):
    cards = Cards()
    for position, each in enumerate(states, 1):
        cards.record(position, {2: Labelled(each, each.name)})
    return cards.histories[2]


@pytest.mark.parametrize(
    ("states", "holes"),
    [
        ([wall(3), wall(3, 4), wall(4)], ["patched", "open"]),
        ([wall(3), wall(), wall(5)], ["patched", "open"]),
        ([wall(3), wall(9, status="destroyed")], ["open", "open"]),
        ([wall(*range(20))], ["open"] * len(HOLE_SLOTS)),
        ([wall(*range(8)), wall(), wall(9)], ["open", *["patched"] * 7]),
    ],
)
def test_holes_keep_their_slots_and_patched_slots_are_reused_last(states, holes):
    assert [hole.state for hole in history(*states).last.holes] == holes


def test_a_bar_stops_at_the_limit_but_the_chart_does_not():
    found = history(*(wall(status="damaged", damage=each, limit=10) for each in (5, 20)))
    assert [Card(*each).fill for each in json.loads(found.cards_json())] == [0, 0.5, 1]
    areas = {"unseen": "M0 100V100H25V100", "damaged": "M25 100V75H50V0H100V100"}
    assert (found.chart(4), found.peak_damage) == ((areas, [100, 75, 0], 50), 20)
