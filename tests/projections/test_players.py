"""What players see, case by case."""

import pytest


@pytest.fixture(autouse=True)
def _a_lamp_and_an_idol(wreck):
    wreck(
        "init Test --game lur-asko",
        "add lamp --weight 5 --value 10",
        "add Idol --weight 5 --value 900 --holder Cultist --secret",
        "attack lamp 3 --also idol",
    )


def seen(wreck, view=""):
    return [each["entry"] for each in wreck(f"log --players {view}")]


def test_secret_on_add_means_hidden_and_can_be_revealed(wreck):
    assert seen(wreck) == [1, 2, 4]
    wreck("set idol --no-hidden --name Statue", "attack statue 1")
    assert seen(wreck) == [1, 2, 4, 6, 7]
    assert "Idol" not in wreck.text("explain 6 --players") + wreck.text("explain statue --players")
    assert "No object" in wreck.refused("log idol --players")
    assert [each["name"] for each in wreck("status --players --at 5")] == ["lamp"]


def test_lookups_and_hints_know_only_what_is_visible(wreck):
    for command in (
        "status ido",
        "status idle",
        "log id:3",
        "odds ido 1",
        "status --holder cultis",
    ):
        error = wreck.refused(f"{command} --players")
        assert "Idol" not in error
        assert "Cultist" not in error


def test_totals_and_a_rests_lines_count_only_what_is_visible(wreck):
    wreck("rest", "attack idol 10", "repair idol", "attack idol 10", "attack lamp 10")
    rest = wreck("explain 6 --players")
    assert rest["result"] == rest["original_result"] == {"mended": [2]}
    bills = [wreck(f"repairs {view}") for view in ("", "--players")]
    assert [(each["total"], each["spent"]) for each in bills] == [(91, 90), (1, 0)]


def test_the_players_log_has_an_amendment_and_no_undo(wreck):
    wreck("amend 4 --damage 1 --note fudged", "attack lamp 1", "undo")
    explained = wreck("explain 4 --players")
    assert seen(wreck) == [1, 2, 4, 6]
    assert (explained["original_result"]["dealt"], explained["result"]["dealt"]) == (3, 1)
    assert [each["note"] for each in explained["amendments"]] == ["fudged"]


@pytest.mark.parametrize("fate", ["remove lamp", "void 2", "rewind 1"])
def test_what_was_last_known_as_hidden_is_hidden_in_the_past_too(wreck, fate):
    wreck("set lamp --hidden", fate)
    assert wreck("status --players --at 4") == []


def test_a_backdated_removal_leaves_an_object_hidden(wreck):
    wreck("hide lamp", "remove lamp --after 4")
    assert seen(wreck) == [1]


def test_an_object_whose_add_is_cancelled_is_hidden_until_that_is_taken_back(wreck):
    assert wreck("void 2", "status --players --at 4") == []
    assert wreck("undo", "status --players --at 4")[0]["name"] == "lamp"


def test_a_dispute_shows_its_decision_unless_that_is_secret(wreck):
    wreck("dispute 4 One", "amend 4 --damage 2 --dispute 6 --note Agreed")
    wreck("dispute 4 Two", "resolve 8 'It is cursed' --secret")
    wreck("dispute 5 Three", "house-rule rest-mends held --dispute 10 --note 'The idol says so'")
    found = wreck("disputes --players")
    assert [(each["open"], each["decision"]) for each in found] == [
        (False, "Agreed"),
        (False, None),
    ]
    assert wreck("explain 11 --players")["note"] is None


def test_a_secret_sessions_title_and_house_rule_stay_secret(wreck, connect):
    wreck("session 'The Betrayal' --secret", "house-rule rest-mends held --secret")
    view = connect().view(players=True)
    assert (view.overview().session, view.overview().session_title) == (1, None)
    assert view.house_rules()["rest-mends"] == "all"


def test_a_holder_or_ship_of_hidden_things_alone_is_hidden_too(wreck):
    wreck("set idol --ship Ghost", "give lamp Kit", "rest --holder cultist --holder kit")
    wreck("rest --holder cultist", "ship-repair ghost", "give lamp Sam")
    assert seen(wreck) == [1, 2, 4, 7, 8, 11]
    assert wreck("explain 8 --players")["summary"] == "Kit rests for 4 hours: lamp is mended."


def test_a_hidden_thing_stays_hidden_when_its_making_is_amended_to_fail(wreck, monkeypatch):
    monkeypatch.setenv("WRECK_CAMPAIGN", "other.wreck")
    wreck("init Test --game eclipse-phase", "craft Bomb --hours 1 --preset furniture")
    wreck("set bomb --hidden", "amend 2 --failed")
    assert seen(wreck) == [1]
