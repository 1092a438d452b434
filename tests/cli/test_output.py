"""Answers about many objects stay short, and lose nothing that the GM must act on."""

import re

import pytest

from cli.output.phrases import name_ranges
from cli.output.screen import Screen
from cli.output.tables import passages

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
    assert "Passed over Cup 1-3. " in wreck.text("attack cup* 1")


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
    assert "Kara is owed 24 (see #3)." in wreck.text("void 3")
    assert "Kara is owed 24." in wreck.text("ledger")


def said(wreck, command):
    return " ".join(wreck.text(command).split())


def test_hidden_objects_are_marked(wreck):
    wreck("add Trap --weight 9 --count 2 --hidden")
    for command in ("attack trap* 1", "undo", "recap"):
        assert "Trap 1-2 (hidden)" in said(wreck, command)


def test_a_recap_has_counts_changes_and_settlements(wreck):
    wreck("add Bag --weight 1 --holder Kara --paid 24", "add Gem --weight 1 --in bag")
    wreck("add Potion --weight 1 --qty 2", "session", "gain potion 2", "set gem --unset in")
    wreck("amend 3 --paid 4", "settle kara")
    for words in ("Potion: 4 (was 2).", "Gem: out of Bag.", "Settled: Kara gets 20 back."):
        assert words in said(wreck, "recap")


def test_a_long_recap_is_cut_and_names_the_commands_for_the_rest(wreck):
    for c in "ABCDEFGHIJKLMNOPQRSTUVWX":
        wreck(f"add Hat{c} --weight 1 --holder {c * 4} --paid 1", "dispute 3 Too cheap")
    assert len(lines(wreck, "recap")) <= 20
    text = said(wreck, "recap")
    assert "more disputes (`disputes`)" in text
    wreck(*text.split("`")[1::2], "log --session 1")


def test_a_rest_says_whose_objects_it_mends(wreck):
    wreck(*(f"add Lantern --weight 9 --holder {who}" for who in PARTY), "attack lantern* 4")
    assert "Doc's Lantern: 4 damage is cleared." in said(wreck, "rest")


def test_many_passed_over_are_counted(wreck):
    wreck(*(f"add Thing{c} --weight 4 --value 50" for c in "ABCDEFG"), "attack 'thinga, thingb' 9")
    text = said(wreck, "repair thing* --cost 50")
    assert "Passed over 5 objects. Each is intact: there is nothing to mend." in text
    assert "Paid 50 each" in text


def test_a_name_with_an_apostrophe_is_not_taken_for_an_owner(wreck):
    wreck(*(f'add "{beast}\'s Tooth" --weight 9' for beast in ("Dragon", "Hound")))
    assert "Dragon's Tooth, Hound's Tooth" in said(wreck, "attack *tooth 1")


def test_a_shared_thing_or_owner_is_said_once(wreck):
    wreck(*(f"add {x} --weight 9 --holder 'Orc {n}' --tag orc" for n in "12" for x in "AB"))
    assert "Orc 1-2's A and B" in said(wreck, "attack tag:orc 1")
    wreck(*(f"add Helmet --weight 9 --holder {who}" for who in PARTY))
    assert lines(wreck, "attack helmet* 1")[1].strip() == "Helmet of Kara, Smith, Ranger and Doc"


def test_a_lone_row_joins_the_sentence(wreck):
    assert "Added Drone 1-8." in lines(wreck, "add Drone --weight 5 --count 8")[0]
    for command in ("hide", "reveal", "remove"):
        [line] = lines(wreck, f"{command} drone*")
        assert line.endswith(": Drone 1-8.")


def test_a_games_warning_about_a_whole_batch_is_printed(wreck):
    wreck("add Cup --weight 1 --count 3 --holder Kara")
    assert "Warning: Kara is hit through 3 objects" in said(wreck, "attack cup* 9")


def test_the_bill_has_the_partys_share(wreck):
    wreck(*(f"add Axe --weight 4 --value 100 --holder {who}" for who in ("Kara", "Orc")))
    wreck("party Kara", "attack axe* 9")
    assert "To pay: 20 (the party's share is 10)" in said(wreck, "repairs")


def test_the_ledger_has_no_negative_amounts(wreck):
    wreck("add Axe --weight 4 --value 100 --paid 5", "sell axe")
    text = said(wreck, "ledger")
    assert "Paid Earned" in text
    assert "-" not in text


def test_flags_stacks_and_rolls_are_put_in_words(wreck):
    wreck("add Scanner --weight 9 --qty 3 --holder Kara", "add Box --weight 1")
    wreck("give scanner Smith --qty 1")
    assert "giving of 1 of Scanner" in said(wreck, "undo")
    assert "the damage roll is 5. Scanner x3 " in said(wreck, "attack 'scanner, box' 5")
    assert "now a miss" in said(wreck, "amend last --miss")


def test_a_new_passage_is_not_repeated_under_breached(wreck):
    wreck("add Bulkhead --kind wall --critical 30", "attack bulkhead 40")
    text = said(wreck, "recap")
    assert "Passages Bulkhead (" in text
    assert "Breached" not in text


def test_the_ledger_shows_both_payers_of_an_entry_whose_payer_was_corrected(wreck):
    bought = wreck("add Rope --weight 1 --holder Kara --paid 24")["entry"]
    wreck("session", f"amend {bought} --paid-by Smith")
    assert re.search(rf"#{bought} +Kara +0 .*\n +Smith +24", wreck.text("ledger"), re.DOTALL)


def test_a_rows_steps_are_true_of_all_its_members(wreck):
    wreck("add Rifle --weight 8 --holder Kara", "add Crate --weight 8", "attack rifle 1")
    rows = wreck("attack 'rifle, crate' 2")["outcomes"]
    assert {
        member["name"]: any("No defence roll" in step["text"] for step in row["steps"])
        for row in rows
        for member in row["members"]
    } == {"Rifle": False, "Crate": True}


@pytest.mark.parametrize("owner", ["--holder", "--part-of"])
def test_an_owners_totals_leave_out_what_is_destroyed(wreck, owner):
    wreck(f"add Axe --weight 4 --value 10 --count 3 {owner} Kara")
    wreck("attack 'axe 1' 40", "attack 'axe 2' 8")
    assert re.search(
        r"^Kara( is damaged)?: value 20, weight 8 lb$", wreck.text("status"), re.MULTILINE
    )


def test_no_passage_at_all_is_not_blamed_on_a_filter():
    assert list(passages([], Screen(), [])) == ["Nothing has a way through it."]
