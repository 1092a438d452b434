"""A label on dice is no type of damage, though it is one in other programs."""

import pytest

from tracker import Refusal


@pytest.fixture
def campaign(start):
    campaign = start("5e")
    campaign.record("add", "Door", hp=100, immune="fire")
    return campaign


def test_a_label_that_names_a_type_needs_the_type_said(campaign):
    with pytest.raises(Refusal) as raised:
        campaign.record("attack", "door", "2d1[Fire] + 1[rage]")
    assert (raised.value.field, raised.value.candidates) == ("type", ["fire"])


@pytest.mark.parametrize(
    ("damage", "options", "dealt"),
    [
        ("2d1[fire]", {"type": "fire"}, 0),
        ("2d1[fire]", {"type": "cold"}, 2),
        ("2d1[bludgeoning] + 2[rage]", {}, 4),
    ],
)
def test_the_type_that_is_said_or_usual_holds(campaign, damage, options, dealt):
    assert campaign.record("attack", "door", damage, **options).result["dealt"] == dealt
