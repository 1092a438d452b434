"""Ships as wholes, and rooms."""

import re

import pytest


@pytest.fixture
def gull(wreck):
    """A boat that has its ship's name, with a sail and a wall."""
    wreck("init T --game 5e", "add Gull --preset keelboat", "add Sail --hp 10 --ship Gull")
    wreck("add Cabin --hp 10 --barrier --ship Gull --holder Ana")
    return wreck


def statuses(wreck, options=""):
    return {each["name"]: each["status"] for each in wreck(f"ships {options}")}


def test_a_ships_status_follows_its_parts_and_each_change_of_it_is_told(gull):
    changes = [gull(line)["ships"] for line in ("hit sail 10", "hit cabin 10", "hit gull 100")]
    assert [(each["before"], each["after"]) for (each,) in changes] == [
        ("intact", "damaged"),
        ("damaged", "breached"),
        ("breached", "destroyed"),
    ]
    assert "Gull is now breached." in gull.text("undo")
    assert statuses(gull, "--at 5") == {"Gull": "damaged"}
    assert gull("recap")["ships"] == []  # it did not exist when the session began


def test_a_list_of_some_parts_has_the_status_of_them_all(gull):
    gull("hit gull 100")
    assert "Gull is destroyed" in gull.text("status --status intact")
    assert "Cabin (held by Ana)" in gull.text("status")


def test_players_get_the_status_of_the_parts_that_they_see(gull):
    gull("add Keel --hp 5 --ship Gull --vital --hidden", "hit keel 5")
    assert statuses(gull) == {"Gull": "destroyed"}
    assert statuses(gull, "--players") == {"Gull": "intact"}


def test_a_full_repair_is_quoted_as_it_is_then_paid(gull):
    gull("hit gull 30", "hit sail 10")
    (ship,) = gull("ships")
    assert (ship["cost"], ship["days"]) == (800, 30)
    printed = gull.text("ship-repair gull")
    assert "Sail is mended" in printed
    assert "Gull is now intact" in printed
    assert re.search("In all, it takes 800( gp)? and 30 days", printed)
    assert gull("repairs")["spent"] == 800


def test_a_copied_ship_is_another_and_intact(gull):
    gull("hit gull 30", "copy ship:gull --ship Reaver")
    assert statuses(gull) == {"Gull": "damaged", "Reaver": "intact"}
    assert gull("ships reaver")[0]["parts"][0]["name"] == "Reaver"


def test_a_ship_in_one_piece_can_be_the_partys(wreck):
    wreck("init T --game 5e", "add Gull --preset keelboat", "add Raft --preset keelboat")
    wreck("party Ana gull", "hit gull 10", "hit raft 20")
    bill = wreck("repairs")
    assert (wreck("party"), bill["party_total"], bill["total"]) == (["Ana", "Gull"], 200, 600)


def test_revealing_a_room_shows_what_is_seen_on_walking_in(wreck):
    wreck("init T --game 5e", "add Door --hp 9 --room Hall --hidden")
    wreck("add Door --hp 9 --barrier --room Crypt --hidden --gm-note DC 15")
    wreck("add Mimic --hp 9 --room Crypt --hidden --appears-as Chest", "add Gem --hp 1 --in mimic")
    wreck("add Hatch --hp 9 --room Crypt --concealed", "reveal room:crypt")
    seen = wreck.text("status --players")
    assert [word for word in ("Crypt", "Door", "Chest") if word not in seen] == []
    assert [word for word in ("Hall", "Mimic", "Gem", "Hatch", "DC 15") if word in seen] == []
    assert "DC 15" in wreck.text("status crypt door")
    wreck("open crypt door")
    assert [each["unrestricted"] for each in wreck("passages --players")] == [True]
    assert wreck("give crypt door Ana")["object"]["room"] is None


def test_revealing_what_is_in_a_chest_keeps_disguises_and_secret_drawers(wreck):
    wreck(
        "init T --game 5e", "add Chest --hp 9 --hidden", "add Drawer --hp 3 --in chest --concealed"
    )
    wreck("add Map --hp 1 --in drawer", "add Flametongue --hp 9 --in chest --appears-as Sword")
    wreck("reveal chest", "reveal in:chest")
    assert [each["name"] for each in wreck("status --players")] == ["Chest", "Sword"]
