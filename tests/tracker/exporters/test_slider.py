import pytest

from tracker import Object, Passage
from tracker.exporters.slider import BERTHS, Survey


def wall(*ways, status="breached", damage=None, limit=None):
    passages = [
        Passage(id=way, object="Wall", size=way, count=1, unrestricted=False, summary="")
        for way in ways
    ]
    unsaid = dict.fromkeys(("holder", "part_of", "value"))
    return Object(
        id=2,
        name="Wall",
        status=status,
        damage=damage,
        limit=limit,
        wear=damage / limit if damage else 0.6 * bool(ways),
        hidden=False,
        summary=str(ways),
        conditions=[],
        passages=passages,
        details={},
        **unsaid,
    )


def track(*states):
    survey = Survey([])
    for stop, state in enumerate(states, 1):
        survey.mark(stop, 2, state)
    return survey.close(len(states), states[-1:])[0]


@pytest.mark.parametrize(
    ("states", "holes"),
    [
        ([wall(3), wall(3, 4), wall(4)], ["patched", "open"]),
        ([wall(3), wall(), wall(5)], ["patched", "open"]),
        ([wall(3), wall(9, status="destroyed")], ["open", "open"]),
        ([wall(*range(20))], ["open"] * len(BERTHS)),
        ([wall(*range(8)), wall(), wall(9)], ["open", *["patched"] * 7]),
    ],
)
def test_holes_keep_their_places_and_patches_give_way_last(states, holes):
    assert [hole.state for hole in track(*states).pictures[-1].holes] == holes


def test_a_bar_stops_at_the_limit_but_the_chart_does_not():
    found = track(*(wall(status="damaged", damage=each, limit=10) for each in (5, 20)))
    assert [each.fill for each in found.pictures] == [0, 0.5, 1]
    assert found.chart(2) == ("M0 30H120.0V23H240.0V2H240", 16, "Damage over time, at most 20")
