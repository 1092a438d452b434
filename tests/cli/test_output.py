"""Answers about many objects stay short, and lose nothing that the GM must act on."""

import pytest

from cli.output.phrases import name_ranges

GRENADE = 'attack "drone 1-8, crate 1-3" 12 --with grenade'
PARTY = ("Kara", "Smith", "Ranger", "Doc")


@pytest.fixture(autouse=True)
def _campaign(wreck):
    wreck("init Test --game lur-asko", "session")


def lines(wreck, command):
    return wreck.text(command).splitlines()


def test_names_are_joined_into_ranges_and_the_overflow_is_counted():
    assert name_ranges(["Drone 1", "Door", "Drone 2", "Drone 4"]) == "Drone 1-2, Drone 4, Door"
    assert name_ranges(["Pirate 1's Hat", "Pirate 2's Hat"]) == "Pirate 1-2's Hat"
    assert name_ranges(["Lantern", "Bedroll", "Cup 1", "Cup 2"], room=20) == "Lantern and 3 more"


def test_a_grenade_and_its_corrections_are_short(wreck):
    wreck("add Drone --weight 5 --count 8", "add Crate --weight 20 --count 3")
    assert len(told := lines(wreck, GRENADE)) <= 8
    assert "Drone 1-8  Each takes 12 damage, and is disabled." in told[1]
    wreck(GRENADE)
    for command in ("amend 14 --all --damage 1", "undo", "void 14 --all", "undo"):
        assert len(lines(wreck, command)) <= 10


def test_each_harm_to_a_bearer_has_a_row(wreck):
    wreck("add Cup --weight 1 --count 2 --holder Kara")
    assert wreck.text("attack cup* 7").count("; Kara takes 3 damage") == 2


def test_those_passed_over_share_a_line(wreck):
    wreck("add Cup --weight 1 --count 4", "attack 'cup 1-3' 50")
    assert "Passed over Cup 1-3: " in wreck.text("attack cup* 1")


def test_a_renaming_has_its_own_row(wreck):
    wreck("add Hat --weight 1 --holder Kara", "add Hat --weight 1 --holder Smith")
    wreck("add Cup --weight 1 --holder Kara")
    assert "To Smith, as Hat 2." in wreck.text("give holder:kara Smith")


def test_a_reminder_is_printed_once_a_session(wreck):
    wreck("add Anvil --weight 100")
    assert "No defence roll" in wreck.text("attack anvil 1")
    assert "No defence roll" not in wreck.text("attack anvil 1")
    assert "No defence roll" in wreck.text("explain last")


def test_a_partys_status_and_recap_fit_a_screen(wreck):
    for who in PARTY:
        wreck(
            *(
                f"add 'Old Thing {c}' --weight 4 --value 5 --holder {who}"
                for c in "ABCDEFGHIJKLMNOPQRST"
            )
        )
    wreck("attack '*thing a, *thing b' 3", *(f"attack '{who}/old thing c' 9" for who in PARTY[:3]))
    assert len(status := lines(wreck, "status")) <= 30
    assert "Kara: value 100, weight 80 lb" in status
    assert len(lines(wreck, "status --all")) == 85
    assert len(lines(wreck, "recap")) <= 20
    assert len(wreck("status kara --status damaged --status disabled")) == 3


def test_a_container_lists_what_it_holds(wreck):
    wreck("add Quiver --weight 1", "add Arrow --weight 1 --qty 20 --in quiver")
    assert "Holds     Arrow x20" in wreck.text("status quiver")
    assert "Arrow x20 (in Quiver)" in wreck.text("status")


def test_the_ledger_says_who_is_owed(wreck):
    wreck("add Rope --weight 1 --holder Kara --paid 24", "session")
    assert "Kara is owed 24." in wreck.text("void 3")
    assert "Kara is owed 24." in wreck.text("ledger")
