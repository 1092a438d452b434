"""`merge`: what comes in, what is said of it, and how it is undone."""

import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.file_games import variant
from tracker import Refusal


def there(*lines):
    return [f"-c laptop.wreck {line}" for line in lines]


def pairs(answer):
    return [(each["was"], each["entry"]) for each in answer["merged"]]


@pytest.fixture
def fork(wreck):
    """A Wall (#2), a Rifle (#3) and any further lines, in campaign.wreck and in laptop.wreck."""

    def fork(*lines):
        wreck("init Test --game lur-asko", "add Wall --kind wall --critical 30")
        wreck("add Rifle --weight 8 --value 240 --holder Ranger", *lines)
        shutil.copy("campaign.wreck", "laptop.wreck")

    return fork


def test_a_copy_that_only_went_further_is_copied_verbatim(wreck, fork):
    fork()
    wreck(*there("attack rifle 3", "note Rain"))

    answer = wreck("merge laptop.wreck")

    assert (pairs(answer), answer["entries"], answer["warnings"]) == ([(4, 4), (5, 5)], [4, 5], [])
    assert wreck("verify")["head"] == wreck(*there("verify"))["head"]


@pytest.mark.parametrize("other", ["laptop.wreck", "campaign.wreck", "./campaign.wreck"])
def test_a_copy_with_nothing_new_writes_nothing(wreck, fork, other):
    fork()
    wreck("note Rain")

    answer = wreck(f"merge {other}")

    assert (answer["entry"], answer["merged"], wreck("verify")["entries"]) == (None, [], 4)
    assert "nothing new" in wreck.text(f"merge {other}")


def test_passages_and_objects_are_renumbered_in_options_amendments_and_results(wreck, fork):
    fork()
    wreck("note Rain", "note Snow")
    wreck(*there("attack wall 35", "attack wall 35", "attack wall 35 --passage 4"))
    wreck(*there("amend 6 --passage 5", "add Cup --weight 9", "attack cup 1", "rest"))
    sizes = [each["size"] for each in wreck(*there("passages"))]

    answer = wreck("merge laptop.wreck")

    announced = {n: wreck(f"explain {n}")["original_result"] for n in (8, 9, 12)}
    assert (announced[8]["passage"], announced[9]["passage"]) == (6, 7)
    assert announced[12]["mended"] == [10]
    assert {e["id"]: e["size"] for e in wreck("passages")} == {6: sizes[0], 7: sizes[1]}
    assert answer["affected"] == []


def test_a_passage_that_did_not_exist_there_is_not_taken_for_one_here(wreck, fork):
    fork()
    wreck("note Rain", "attack wall 35")
    wreck(*there("attack wall 35", "amend last --passage 5"))

    wreck("merge laptop.wreck")

    assert sorted(each["id"] for each in wreck("passages")) == [5, 6]


def test_what_players_were_told_of_a_container_is_renumbered(wreck, fork):
    fork()
    wreck("note Rain")
    wreck(*there("add Bag --weight 2", "add Box --weight 2", "add Dart --weight 1 --qty 2"))
    wreck(*there("set dart --in bag", "set dart --in box --secret", "attack dart 1 --qty 1"))

    wreck("merge laptop.wreck")

    for view, container in (("", "Box"), ("--players", "Bag")):
        darts = [each for each in wreck(f"status {view}") if each["name"].startswith("Dart")]
        assert [each["inside"] for each in darts] == [container] * 2


def test_a_merged_entry_keeps_its_author_and_result_and_says_where_it_came_from(
    wreck, fork, connect
):
    fork()
    wreck("remove rifle")
    connect("laptop.wreck", author="Bob").record("attack", "rifle", 20, note="Ouch")

    answer = wreck("merge laptop.wreck")

    (affected,), entry = answer["affected"], wreck("explain 5")
    assert (affected["entry"], affected["effective"]) == (5, False)
    assert affected["was"] == "Rifle takes 20 damage, and is disabled."
    assert (entry["author"], entry["note"], entry["original_result"]["dealt"]) == (
        "Bob",
        "Ouch",
        20,
    )
    assert entry["origin"] == {"copy": "laptop.wreck", "entry": 4}
    assert "from laptop.wreck, where it was #4" in wreck.text("explain 5")
    assert wreck("ruling 5")["announced"]["summary"].startswith("In laptop.wreck, the attack")


def test_players_learn_neither_the_origin_nor_a_result_that_rests_on_a_secret(wreck, fork):
    fork("add Trap --weight 9 --hidden", "attack trap 1")
    wreck("remove trap")
    wreck(*there("rest"))

    wreck("merge laptop.wreck")

    assert wreck("explain 7")["original_result"]["mended"] == [4]
    told = wreck("explain 7 --players")
    assert (told["origin"], told["original_result"]["mended"]) == (None, [])


@pytest.mark.parametrize("concealed", ["--hidden", "--appears-as Box", "--secret-stats"])
def test_what_befell_an_object_that_only_we_revealed_stays_secret(wreck, fork, concealed):
    fork(f"add Trap --weight 9 {concealed}", "add Cage --weight 9 --secret-stats")
    wreck("reveal trap", *there("attack trap 1 --by Zed", "attack trap 1 --secret"))
    wreck(*there("attack cage 1", "amend 6 --by Zeb", "reveal trap", "attack trap 1"))

    answer = wreck("merge laptop.wreck")

    assert "Kept secret, as the object was still concealed there: #7." in answer["notices"][0]
    assert {7, 9, 12} & {each["entry"] for each in wreck("log --players")} == {9, 12}
    assert "Ze" not in wreck.text("log --players")
    assert wreck("status trap --players")["damage"] == 3
    wreck("reveal --entry 7")
    assert "Zeb" in wreck.text("log --players")


def test_what_only_they_concealed_is_told_as_it_was_there(wreck, fork):
    fork()
    wreck("note Rain", *there("set rifle --secret-stats", "attack rifle 1"))

    assert not any(each["secret"] for each in wreck("merge laptop.wreck")["told"])


def test_a_disguise_that_only_we_hid_is_withheld(wreck, fork):
    fork("add Trap --weight 9 --appears-as Box")
    wreck("hide trap", *there("note 'The Box is cursed'"), "merge laptop.wreck")

    assert "cursed" not in wreck.text("log --players")


def test_an_entry_of_ours_that_their_correction_changes_is_listed(wreck, fork):
    fork("attack rifle 2", "attack rifle 2")
    wreck("attack rifle 2")
    wreck(*there("amend 4 --damage 13"))

    assert [each["entry"] for each in wreck("merge laptop.wreck")["affected"]] == [6]


@pytest.mark.parametrize(
    ("ours", "theirs", "warning"),
    [
        ("add Rope --weight 1", "add Rope --weight 2", "2 objects are now called Rope"),
        ("give dart Kit --qty 4", "give dart Tom --qty 3", "#9 takes no pieces from its stack"),
        ("amend 3 --value 1", "amend 3 --value 2", "Both copies amended #3"),
        ("resolve 6 Yes", "resolve 6 No", "Both copies settled dispute #6, by #7 and #8"),
    ],
)
def test_a_clash_gets_a_warning(wreck, fork, ours, theirs, warning):
    fork("add Dart --weight 1 --qty 5", "add Bag --weight 1 --holder Ranger", "dispute 2 Why")
    wreck(ours, *there(theirs))

    (given,) = wreck("merge laptop.wreck")["warnings"]

    assert given.startswith(warning)


def test_where_each_copy_put_one_thing_in_the_other_ours_holds(wreck, fork):
    fork("add Bag --weight 1 --holder Ranger")
    wreck("set bag --in rifle", *there("set rifle --in bag"), "merge laptop.wreck")

    assert [wreck(f"status {name}")["inside"] for name in ("bag", "rifle")] == ["Rifle", None]


def test_a_rewind_in_either_copy_spares_the_entries_of_the_other(wreck, fork):
    fork("attack rifle 1")
    wreck("attack rifle 2", "rewind 3", "attack rifle 3")
    wreck(*there("attack rifle 4", "rewind 3", "attack rifle 5"))

    wreck("merge laptop.wreck")

    assert wreck("status rifle")["damage"] == 3 + 5


def test_a_session_started_in_both_copies_becomes_two(wreck, fork):
    fork("session")
    wreck("session Ours")
    wreck(*there("session Slip", "undo", "session Theirs", "session Next"))

    answer = wreck("merge laptop.wreck")

    assert [wreck(f"recap --session {n}")["title"] for n in (2, 3, 4)] == ["Ours", "Theirs", "Next"]
    assert "Session 2 there is session 3 here." in answer["notices"]


def test_a_session_that_replaces_an_undone_one_keeps_its_number(wreck, fork):
    fork("session Slip")
    wreck("note Rain", *there("undo", "session Theirs"))

    wreck("merge laptop.wreck")

    assert wreck("recap --session 1")["title"] == "Theirs"


def test_a_refund_that_both_copies_paid_is_owed_back(wreck, fork):
    fork("add Cup --weight 1 --paid 30 --holder Kit", "session", "amend 4 --paid 5")
    wreck("settle", *there("note Rain", "settle"))

    assert "Kit owes 25 (see #4)." in wreck("merge laptop.wreck")["notices"]


def test_a_price_that_differs_here_is_named(wreck, fork):
    fork()
    wreck("set rifle --value 100", *there("sell rifle"))

    notices = wreck("merge laptop.wreck")["notices"]

    assert "#5 came to 240 there. The ledger here has it at 100." in notices


def test_merging_back_brings_only_what_is_new_and_advises_keeping_one(wreck, fork):
    fork()
    wreck("note Rain", *there("note Snow"), "merge laptop.wreck")

    back = wreck(*there("merge campaign.wreck"))

    assert pairs(back) == [(4, 5)]
    assert "Keep one" in back["warnings"][0]
    assert wreck("merge laptop.wreck")["merged"] == []


def test_an_origin_lasts_through_verbatim_copies_and_further_merges(wreck, fork):
    fork()
    for name in ("third", "fourth"):
        shutil.copy("campaign.wreck", f"{name}.wreck")
    wreck("note Rain", *there("note Snow"), "merge laptop.wreck")
    wreck("-c third.wreck merge campaign.wreck", "-c fourth.wreck note Hail")

    wreck("-c fourth.wreck merge third.wreck")

    assert wreck("-c fourth.wreck explain 6")["origin"] == {"copy": "laptop.wreck", "entry": 4}
    for other in ("laptop", "campaign"):
        assert wreck(f"-c fourth.wreck merge {other}.wreck")["merged"] == []


@pytest.mark.parametrize("ours", [[], ["note Rain"]], ids=["verbatim", "renumbered"])
def test_undo_cancels_a_merge_whoever_wrote_its_entries(wreck, fork, connect, ours):
    fork("attack rifle 1")
    bob = connect("laptop.wreck", author="Bob")
    bob.record("note", "Snow")
    bob.record("void", 4)
    bob.record("attack", "rifle", 2)
    bob.record("attack", "rifle", 4)
    bob.record("undo")
    last = wreck(*ours, "merge laptop.wreck")["entries"][-1]
    wreck("rebuild")

    with pytest.raises(Refusal, match="was run by gm"):
        connect(author="Bob").record("undo")
    assert wreck("undo")["summary"].endswith(f"to #{last}: a merge.")
    assert wreck("status rifle")["damage"] == 1
    assert wreck("redo", "status rifle")["damage"] == 2
    assert wreck("undo", f"rewind {last}", "status rifle")["damage"] == 2


def test_undo_cancels_a_merge_that_brought_only_an_undo(wreck, fork):
    fork("attack rifle 1")
    wreck("attack rifle 2", *there("undo"), "merge laptop.wreck")

    assert wreck("undo", "status rifle")["damage"] == 3
    assert wreck("undo", "status rifle")["damage"] == 1


def test_a_players_dispute_stays_a_players_and_goes_only_with_its_merge(wreck, fork, connect):
    fork()
    wreck("attack rifle 2")
    connect("laptop.wreck", players=True).record("dispute", 3, "It weighs 7")
    players = connect(players=True)
    watcher = players.watch()

    (merged,) = wreck("merge laptop.wreck")["told"]
    assert (merged["author"], merged["by_player"], watcher.changed()) == ("a player", True, True)
    players.record("dispute", 4, "It missed")
    wreck("undo")

    assert [each.text for each in players.view().disputes()] == ["It missed"]
    assert wreck("status rifle")["damage"] == 2


def test_each_entry_follows_the_game_file_that_is_in_force_at_its_new_place(wreck):
    Path("ours.toml").write_text(variant("5e"), encoding="utf-8")
    wreck("init Test --game ours.toml")
    shutil.copy("campaign.wreck", "laptop.wreck")
    wreck("house-rule --game 5e", "add Mug --size tiny")
    wreck(*there("add Cup --size tiny --luck 2", "house-rule --game ours.toml"))
    wreck(*there("add Jug --size tiny --luck 3"))

    answer = wreck("merge laptop.wreck")

    assert [(each["entry"], each["effective"]) for each in answer["affected"]] == [(4, False)]
    wreck("set mug --luck 1", "export jsonl -o all.jsonl", "-c new.wreck import all.jsonl")
    assert wreck("-c new.wreck status jug")["details"]["luck"] == 3


def test_an_undone_merge_is_not_repeated_and_both_copies_are_told_how_to_restore_it(wreck, fork):
    fork()
    wreck("note Rain", *there("attack rifle 2"), "merge laptop.wreck", "undo")

    again, back = wreck("merge laptop.wreck"), wreck(*there("merge campaign.wreck"))

    assert again["merged"] == []
    assert "An undo here cancelled #5, which both copies have. `void 6`" in again["notices"][0]
    assert "An undo there cancelled #4, which both copies have. `void 6`" in back["notices"][0]
    assert wreck("void 6", "status rifle")["damage"] == 2


def test_a_date_does_not_take_in_our_later_days_for_the_sake_of_a_merged_entry(fork, connect):
    def on(day, location):
        return connect(location, clock=lambda: datetime(2026, 3, day, 12, tzinfo=UTC))

    fork()
    on(20, "campaign.wreck").record("attack", "rifle", 1)
    on(18, "laptop.wreck").record("attack", "rifle", 2)
    connect().merge("laptop.wreck")

    damage = [connect().view(f"2026-03-{day}").object("rifle").damage for day in (19, 20)]
    assert damage == [0, 3]


def test_a_dry_run_and_a_wrong_expectation_write_nothing(wreck, fork):
    fork()
    wreck("note Rain", *there("attack rifle 2"))

    answer = wreck("merge laptop.wreck --dry-run")

    assert (answer["entry"], answer["entries"], pairs(answer)) == (None, [], [(4, 5)])
    assert "Dry run" in wreck.text("merge laptop.wreck --dry-run")
    assert "is #4, not #3" in wreck.refused("merge laptop.wreck --expect 3")
    assert wreck("merge laptop.wreck --expect 4")["entry"] == 5


def test_nothing_is_merged_into_a_damaged_copy(wreck, fork):
    fork("note Pirate")
    wreck("note Ours", *there("note Theirs"))
    ours = Path("campaign.wreck")
    ours.write_bytes(ours.read_bytes().replace(b"Pirate", b"Pyrate"))

    assert "campaign.wreck is damaged" in wreck.refused("merge laptop.wreck")


def test_a_note_that_names_what_we_hid_is_withheld(wreck, fork):
    fork()
    wreck("hide rifle", *there("note 'The Rifle is cursed'"))

    [warning] = wreck("merge laptop.wreck")["warnings"]

    assert warning.startswith("Withheld from the players, who do not know of Rifle")
    assert "cursed" not in wreck.text("log --players")


def test_withheld_words_and_hidden_entries_keep_to_their_new_numbers(wreck, fork):
    fork()
    lines = "add Imp --weight 1 --hidden", "note 'The imp is cursed'", "note Plot", "hide --entry 6"
    wreck("note Rain", "note Snow", *there(*lines), "merge laptop.wreck")
    assert [each["entry"] for each in wreck("log --players")] == [1, 2, 3, 4, 5]
    wreck("reveal imp")
    assert "cursed" in wreck.text("log --players")


def test_a_merged_dispute_is_of_what_was_announced_there(wreck, fork):
    fork()
    wreck("attack rifle 10", *there("attack rifle 9", "dispute 4 Missed"), "merge laptop.wreck")

    [dispute] = wreck("ruling 5")["disputes"]

    assert dispute["announced"].endswith("gave: dealt 9, status damaged.")
    assert dispute["ruling"].endswith("is disabled.")
