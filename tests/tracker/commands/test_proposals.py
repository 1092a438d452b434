"""What a player does from a seat, what is proposed, and what the GM makes of it."""

import pytest

from tracker import Campaign


@pytest.fixture
def table(wreck):
    """Kara's Shield is #3, and the Door #6."""
    wreck("init T --game 5e", "party Kara Smith", "add Shield --hp 50 --holder Kara")
    wreck("add Arrow --qty 20 --holder Kara --gm-note cursed", "add Arrow --qty 20 --holder Smith")
    wreck("add Door --hp 900", "earn 10 --to Kara")
    return wreck


@pytest.mark.parametrize(
    ("line", "is_proposed"),
    [
        ("use arrow 2", False),
        ("use smith arrow", True),
        ("give arrow Party --qty 2", False),
        ("give arrow Baron", True),
        ("put arrow --in shield", False),
        ("put arrow --in door", True),
        ("pay 10 --to Smith", False),
        ("pay 11", True),
        ("pay 1 --by Smith", True),
        ("repair shield", False),
        ("repair shield --cost 0", True),
        ("repair shield --paid-by nobody", True),
        ("hit shield,door 1", True),
        ("sell arrow --price 1", True),
    ],
)
def test_only_an_act_on_their_own_gear_and_purse_counts_at_once(table, line, is_proposed):
    table("hit shield 5")
    assert table(f"{line} --seat Kara --dry-run")["proposal"] is is_proposed
    assert table(f"{line} --seat Kara")["proposal"] is is_proposed


def test_a_proposal_is_written_with_the_dice_that_it_rolled(table, monkeypatch):
    proposed = table("hit door 20d20 -b Kara -n Charge --seat Kara")
    (listed,) = table("proposals")
    monkeypatch.setenv("WRECK_SEED", "2")
    approved = table("approve last")
    total = approved["object"]["damage"]
    assert f"= {total}" in proposed["summary"]
    assert listed["preview"] == approved["summary"]
    assert [approved["told"][0][key] for key in ("author", "by_player", "note")] == [
        "Kara",
        True,
        "Charge",
    ]
    assert "GM's to take back" in table.refused("undo --seat Kara")
    table("undo")
    assert "rolled dice" in table.refused("undo --seat Kara")
    assert table("approve 8 --damage 3")["object"]["damage"] == 3
    table("void 12")
    assert table("proposals") == []


def test_a_proposal_keeps_all_that_was_asked_for(table):
    assert "earn 5 sp, to Kara" in table("earn 5 sp --seat Kara")["summary"]
    table("approve last", "add Rope --like shield --in shield --qty 2 --seat Kara")
    rope = table("approve last")["object"]
    assert (rope["limit"], rope["inside"], rope["quantity"]) == (50, "Shield", 2)
    assert table("purses")[0]["amount"] == 10.5


def test_the_gms_words_in_an_approval_are_withheld_and_a_players_are_not(table):
    table("add Golem --hp 9 --hidden", "hit door 1 -b Golem --seat Kara", "approve last")
    table("hit door 1 --seat Kara", "approve last --by Golem")
    told = [each["summary"] for each in table("log door --players")]
    assert ["Golem" in each for each in told[-2:]] == [True, False]


def test_a_seats_preview_rolls_nothing_and_does_not_count_the_log(table):
    first = table("hit shield 4d6 --seat Kara --dry-run")
    table("note A plot --secret")
    assert table("hit shield 4d6 --seat Kara --dry-run") == first
    assert (first["object"], first["result"], first["told"][0]["dice"]) == (None, {}, [])


def test_a_seats_undo_is_for_a_slip_that_nothing_rests_on(table):
    table("use arrow --seat Kara", "hit door 1", "undo --seat Kara")
    assert "nothing to redo" in table.refused("redo")
    table("pay 1 --seat Kara", "earn 1 --to Kara")
    assert "has since touched" in table.refused("undo --seat Kara")
    table("earn 5 --seat Kara", "undo --seat Kara")
    assert table("proposals") == []
    table("use arrow --seat Kara", "session")
    assert "nothing to undo" in table.refused("undo --seat Kara")


@pytest.mark.parametrize(
    ("secret", "line"),
    [
        ("give kara arrow Thief --secret", "use arrow"),
        ("pay 8 --by Kara --secret", "pay 5"),
        ("add Bug --hp 1 --in shield --hidden", "give shield Smith"),
        ("set shield --secret-stats", "hit shield 1"),
        ("house-rule seats ask --secret", "use arrow"),
    ],
)
def test_where_a_secret_makes_the_truth_differ_the_act_is_proposed(table, secret, line):
    table(secret)
    assert table(f"{line} --seat Kara")["proposal"]


def test_the_gm_alone_is_told_which_secret_held_a_proposal_up(table):
    table("give shield Thief --secret", "give shield Smith --seat Kara")
    table("pay 8 --by Kara --secret", "pay 5 --seat Kara")
    stolen, robbed = (each["preview"] for each in table("proposals"))
    assert ("held by Thief" in stolen, "would be 3 gp short" in robbed) == (True, True)
    assert [each["preview"] for each in table("proposals --seat Kara")] == [
        "Shield goes to Smith.",
        "Kara pays 5 gp.",
    ]


def test_last_is_a_players_act_too_and_an_approval_is_voided_whole(table):
    table("hit door 1", "use arrow --seat Kara")
    assert "Voided #9" in table("void last")["summary"]
    table("hit door 5 --seat Kara", "approve last", "void 13")
    assert (table("status door")["damage"], len(table("proposals"))) == (1, 1)


def test_a_secret_that_changes_nothing_does_not_hold_an_act_up(table):
    table("set kara arrow --name Cursed Arrow --secret")
    assert table("use arrow --seat Kara")["summary"] == "Kara's Arrow: 1 used, 19 left."
    table("undo", "give arrow Party --qty 2 --seat Kara")
    assert table("status holder:party")[-1]["gm_note"] == "cursed"


def test_a_seat_has_twenty_open_proposals_at_most(start):
    campaign = start("5e")
    campaign.record("party", "Kara", "Smith")
    for _ in range(20):
        campaign.record("earn", 1, seat="Kara")
    with pytest.raises(Exception, match="20 proposals"):
        campaign.record("earn", 1, seat="Kara")
    assert campaign.record("earn", 1, seat="Smith").proposal


def test_a_seat_hears_of_hits_on_its_gear_and_of_the_gms_answers(table):
    table("hit shield 1 --seat Kara", "earn 5 --seat Kara", "dispute 3 It is steel --seat Kara")
    table("hit shield,door 2", "decline 9 -n Nice try", "resolve 10 It is oak", "void 8")
    table("hit shield 3 --secret")
    with Campaign("campaign.wreck", seat="Kara") as seat:
        news = seat.news(since=7)
    assert [each.entry for each in news] == [11, 13, 14, 8]
    assert news[1].text == "The GM declines Kara's proposal #9. Nice try"
    assert news[-1].text == "The GM took back your #8."


def test_a_seat_hears_by_its_proposals_number_that_an_approval_was_undone(table):
    proposal = table("hit door 1 --seat Kara")["entry"]
    table("approve last", "undo")
    with Campaign("campaign.wreck", seat="Kara") as seat:
        (news,) = seat.news(since=proposal)
    assert news.text == f"The GM took back what came of your #{proposal}."


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["hit shield 2", "void 8"], [(9, "#8")]),
        (["hit shield 2", "amend 8 --damage 5"], [(8, "5 damage"), (9, "#8")]),
        (["hit shield 2 --secret", "amend 8 --damage 5 --secret"], []),
        (["hit door 2", "void 8"], []),
        (["give door Kara"], [(8, "Door goes to Kara")]),
        (["give door Kara --secret"], []),
        (["give arrow Kara --qty 2 --seat Smith"], [(9, "Arrow")]),
        (["give arrow Smith --qty 2 --seat Kara"], []),
        (["pay 3 --to Kara"], [(8, "3 gp")]),
        (["hit door 2 --seat Kara", "approve 8 --damage 7"], [(10, "#8. Door takes 7 damage")]),
    ],
)
def test_a_seat_hears_of_corrections_gifts_and_what_was_approved(table, lines, told):
    table(*lines)
    with Campaign("campaign.wreck", seat="Kara") as seat:
        news = seat.news(since=7)
    assert [each.entry for each in news] == [entry for entry, _ in told]
    assert all(text in each.text for each, (_, text) in zip(news, told, strict=True))


def test_a_proposal_has_its_warnings_before_it_is_approved(table):
    table("party Kara, Brother Tom", "add Idol --hp 1 --hidden --holder 'Old Baron'")
    warning = "Tom is a new holder. Did you mean Brother Tom?"
    assert table("give shield Tom --seat Kara")["warnings"] == [warning]
    assert table("give shield Baron --seat Kara")["warnings"] == []
    for_gm, for_kara = table("proposals"), table("proposals --seat Kara")
    assert all(each[0]["preview"].endswith(warning) for each in (for_gm, for_kara))
    assert ["Old Baron" in each[1]["preview"] for each in (for_gm, for_kara)] == [True, False]
