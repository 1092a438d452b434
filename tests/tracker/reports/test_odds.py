"""Odds, the repair bill and an object's sheet: the answers to what players ask aloud."""

from collections import Counter
from itertools import product

import pytest

from tracker import Game, Refusal


@pytest.fixture
def campaign(start):
    campaign = start()
    campaign.record("add", "wall", kind="wall", critical=10)
    campaign.record("add", "urn", weight=4, value="0.30", holder="Kit")
    return campaign


def test_the_chance_of_a_passage_counts_the_games_own_die(campaign):
    odds = campaign.view().odds("wall", "1d20", fits=12)
    assert odds.status == {"intact": 9 / 20, "breached": 11 / 20}
    assert odds.fits == pytest.approx(10 / 20 * 1 / 36 + 1 / 20 * 26 / 36)
    assert odds.dealt == 10.5
    assert campaign.view().odds("wall", "1d20", fits=12, hole_roll=6).fits == 1 / 20


def test_odds_agree_with_trying_every_throw(campaign):
    tried = Counter(
        campaign.record("attack", "urn", a * 8, energy=b, shielded=2, dry_run=True).object.status
        for a, b in product(range(6), range(1, 5))
    )
    odds = campaign.view().odds("urn", "(1d6 - 1) x 8", energy="1d4", shielded=2)
    assert odds.status == {status: ways / 24 for status, ways in tried.items()}


@pytest.mark.parametrize("dice", ["40d10", "8d6kh3"])
@pytest.mark.parametrize("game", Game.names())
def test_large_pools_have_exact_odds_in_every_game(wreck, game, dice):
    commands = Game.named(game).commands
    wreck(f"init Test --game {game}", commands["add"].example)
    needed = (
        f"{o.spelling} {o.choices[0]}"
        for o in commands["attack"].options
        if o.required and o.choices
    )
    odds = wreck(f"odds id:2 {dice} {' '.join(needed)}")
    assert sum(odds["status"].values()) == pytest.approx(1)
    assert wreck("verify")["entries"] == 2


@pytest.mark.parametrize("dice", ["100d100", "1000d1000"])
def test_odds_that_would_take_long_are_refused(campaign, dice):
    with pytest.raises(Refusal, match=r"limit is|too many outcomes"):
        campaign.view().odds("wall", dice)


def test_odds_meet_the_rules_refusals(campaign):
    campaign.record("attack", "urn", 40)
    with pytest.raises(Refusal, match="already destroyed"):
        campaign.view().odds("urn", 1)
    assert campaign.view(3).odds("urn", 1).status == {"damaged": 1}


@pytest.mark.usefixtures("campaign")
def test_the_bill_sorts_the_free_from_the_priced_and_the_lost(wreck):
    wreck("add jar --like urn --count 4", "add pin --weight 1")
    wreck(
        "attack urn 1",
        "attack 'jar 1' 8 --also 'jar 2' --also 'jar 3' --also pin",
        "attack 'jar 4' 40",
    )
    wreck("repair 'jar 3' --where base", "attack 'jar 3' 8", "repair 'jar 3'")
    bill = wreck("repairs")
    assert [(each["name"], each["cost"], each["by_rest"]) for each in bill["needed"]] == [
        ("urn", 0, True),
        ("jar 1", 0.03, False),
        ("jar 2", 0.03, False),
        ("pin", None, False),
    ]
    assert ([each["name"] for each in bill["beyond"]], bill["total"], bill["spent"]) == (
        ["jar 4"],
        0.06,
        0.03,
    )


@pytest.mark.usefixtures("campaign")
def test_like_copies_stats_and_value_but_not_harm_or_holder(wreck):
    copy = wreck(
        "attack urn 3", "add vase --like urn --slots 0", "set urn --weight 9", "status vase"
    )
    assert (copy["limit"], copy["value"], copy["damage"], copy["holder"]) == (8, 0.3, 0, None)
    assert copy["stats"] == {"weight": "4 lb", "slots": "0"}


@pytest.mark.usefixtures("campaign")
def test_a_sheet_gives_the_next_threshold_and_the_damage_over_time(wreck):
    sheet = wreck("attack urn 3", "rest", "attack urn 9", "status urn")
    assert sheet["margin"] == "31 more damage destroys it."
    assert [(each["entry"], each["damage"]) for each in sheet["history"]] == [
        (3, 0),
        (4, 3),
        (5, 0),
        (6, 9),
    ]


def test_a_bar_follows_the_damage_or_failing_that_the_status(campaign):
    hits = campaign.record("attack", "urn", 12, also="wall").changes
    assert [(each.before.wear, each.after.wear) for each in hits] == [(0, 0.6), (0, 1.5)]
