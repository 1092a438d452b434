"""Corrections, disputes and explanations, case by case."""

import pytest


@pytest.fixture(autouse=True)
def _two_hits(wreck):
    wreck(
        "init Test --game lur-asko",
        "add urn --weight 10 --value 50",
        "attack urn 15",
        "attack urn 15",
    )


def damage(wreck, view=""):
    return wreck(f"status id:2 {view}")["damage"]


def test_taking_back_a_hit_replays_the_repair_that_followed(wreck):
    answer = wreck("repair urn", "attack urn 4", "void 3")
    assert [(each["entry"], each["effective"]) for each in answer["affected"]] == [
        (4, True),
        (5, True),
    ]
    assert (answer["changes"], wreck("repairs")["spent"]) == ([], 0)


def test_an_entry_that_can_no_longer_happen_is_kept_without_effect(wreck):
    wreck("repair urn", "amend 3 --damage 100")
    assert [(e["standing"], e["effective"]) for e in wreck("log")[3:5]] == [(True, False)] * 2
    assert "already destroyed" in wreck("explain 4")["summary"]
    assert [each["effective"] for each in wreck("undo")["affected"]] == [True] * 3


def test_undo_takes_what_stands_of_a_batch(wreck):
    answer = wreck("add pot --weight 1 --count 3", "void 6", "undo", "undo")
    assert [each["before"]["name"] for each in answer["changes"]] == ["pot 1", "pot 2", "pot 3"]


def test_undoing_anothers_entry_needs_force(wreck, connect):
    connect(author="Sam").record("rest")
    assert "logged by Sam" in wreck.refused("undo")
    assert wreck("undo --force")["summary"] == "Undid #5: 4-hour rest."


def test_redoing_anothers_undo_needs_force(wreck, connect):
    connect(author="Sam").record("undo", force=True)
    assert "#5, was logged by Sam" in wreck.refused("redo")
    assert wreck("redo --force", "explain 4")["standing"]


def test_an_entry_comes_back_only_when_nothing_cancels_it(wreck):
    wreck("void 4", "void 5", "void 4", "void 6")
    assert wreck("explain 4")["cancelled_by"] == [5, 7]
    wreck("void 7")
    assert damage(wreck) == 15


def test_rewind_spares_remarks_and_what_was_done_to_them(wreck):
    wreck("note kept", "note struck", "void 6", "void 3", "rewind 3")
    assert [each["entry"] for each in wreck("log") if each["standing"]] == [1, 2, 3, 5, 7, 9]


def test_amendments_apply_in_order_and_can_be_voided_singly(wreck):
    wreck("amend 3 --damage 1", "amend 3 --damage 2 --by Kit", "amend 3 --with axe")
    assert damage(wreck) == 17
    wreck("void 6")
    assert (damage(wreck), damage(wreck, "--at 7"), damage(wreck, "--at 4 --corrected")) == (
        16,
        17,
        16,
    )


def test_an_amendment_rolls_only_the_dice_that_it_names(wreck):
    wreck("add wall --kind wall --critical 1000")
    first = wreck("attack wall 1000d2 --energy 1000d2 --hole-roll 7")["steps"]
    second = wreck("amend 6 --damage 1000d2")["steps"]
    assert [a == b for a, b in zip(first[:2], second[:2], strict=True)] == [False, True]
    assert "2d6 = 7" in second[2]["text"]
    assert "2d6 [" in wreck("amend 6 --unset hole-roll")["steps"][2]["text"]


def test_unset_on_an_amended_set_makes_that_set_clear_the_value(wreck):
    wreck("give urn Kit", "set urn --holder Sam --weight 20")
    assert wreck("amend 6 --unset holder")["object"]["holder"] is None
    after = wreck("amend 6 --holder Al")["object"]
    assert (after["holder"], after["limit"]) == ("Al", 40)


def test_every_kind_of_story_entry_can_be_amended(wreck):
    wreck("session Old", "house-rule rest-mends held", "override urn --damage 3", "rest")
    assert wreck("amend 5 --title New")["summary"] == "Amended #5: title Old -> New."
    assert wreck("amend 6 --value all")["changes"][0]["after"]["damage"] == 0
    assert wreck("amend 8 --hours 1")["changes"][0]["after"]["damage"] == 3
    assert wreck("amend 7 --status disabled")["object"]["damage"] == 20
    assert wreck("amend 2 --name vase --hidden")["object"]["name"] == "vase"


def test_forgotten_entries_go_behind_those_put_there_before(wreck):
    wreck("attack urn 1 --after 3", "attack urn 2 --after 3", "attack urn 3 --after 5")
    assert [each["entry"] for each in wreck("explain urn")["entries"]] == [2, 3, 5, 7, 6, 4]
    assert (damage(wreck, "--at 3"), damage(wreck, "--at 3 --corrected")) == (15, 21)


def test_a_house_rule_after_entry_1_comes_before_all_else(wreck):
    wreck("add safe --weight 90 --armor 5-9 --after 1", "attack safe 10 --drive 6 --after 5")
    assert wreck("house-rule partial-drive half --after 1")["affected"][0]["entry"] == 6
    assert wreck("explain 6")["steps"][0]["source"] == "house-rule"
    assert wreck("explain 6 --at 6")["steps"][0]["source"] == "reading"
    assert wreck("attack safe 10 --drive 6 --after 7")["object"]["damage"] == 10  # as after 1


def test_a_forgotten_entry_belongs_to_the_session_of_its_place(wreck):
    wreck("session", "rest --after 3", "void 4")
    assert [each["session"] for each in wreck("log")[4:]] == [1, 0, 1]


@pytest.mark.parametrize(
    "correction", ["undo", "void 3", "amend 3 --damage 1", "rewind 2", "rest --after 3"]
)
def test_a_dry_run_shows_all_that_would_follow_and_writes_nothing(wreck, correction):
    tried, head = wreck(f"{correction} --dry-run"), wreck("verify")
    assert (tried["entry"], tried["entries"], head["entries"]) == (None, [], 4)
    assert tried | {"entry": 5, "entries": [5]} == wreck(correction)


@pytest.mark.parametrize(
    ("command", "way_out"),
    [
        ("void 99", "the last is #8"),
        ("void 1", "always stands"),
        ("void 4", "void #6"),
        ("amend 4 --damage 1", "void #6"),
        ("amend 5 --text other", "only story entries"),
        ("amend 7 --damage 1", "amend #3 again"),
        ("amend 3", "nothing to change"),
        ("amend 3 --secret", "--after 3"),
        ("amend 3 --after 2", "no option"),
        ("amend 3 --unset object", "cannot be unset"),
        ("amend 3 --unset damage", "needs its DAMAGE"),
        ("amend 2 --unset weight", "without effect"),
        ("amend urn", "not a number"),
        ("rest --after 5", "no place in the story"),
        ("session --after 3", "no option"),
        ("redo", "nothing to redo"),
        ("rewind 8", "earlier moment"),
        ("resolve 3 fine", "not a dispute"),
        ("resolve 5 fine", "void #8"),
        ("rest --expect 7", "The last entry is #8"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused_with_the_way_out(wreck, command, way_out):
    wreck("dispute 3 Unfair", "void 4", "amend 3 --damage 9", "resolve 5 Fair")
    assert way_out in wreck.refused(command)
    assert wreck("verify")["entries"] == 8


def test_a_dispute_is_precedent_until_its_decision_is_cancelled(wreck):
    wreck(
        "dispute 3 'It was a glancing blow' --by Kit",
        "void 3 --dispute 5 --note 'Grazes do nothing'",
    )
    (found,) = wreck("disputes --search 'GRAZES blow'")
    assert (found["about"], found["open"], found["decision"]) == (3, False, "Grazes do nothing")
    assert wreck("disputes --open") == wreck("disputes --search rope") == []
    assert wreck("disputes --at 5")[0]["open"]
    assert wreck("undo", "disputes --open")[0]["decision"] is None


def test_explain_keeps_what_was_announced_beside_what_holds_now(wreck):
    answer = wreck("dispute 4 Unfair", "amend 3 --damage 1", "amend 4 --damage 2", "explain 4")
    (change,) = answer["changes"]
    assert (change["before"]["damage"], change["after"]["damage"]) == (1, 3)
    assert (answer["original_result"]["dealt"], answer["result"]["dealt"]) == (15, 2)
    assert answer["original_summary"] == "urn takes 15 damage, and is disabled."
    assert [each["entry"] for each in (*answer["amendments"], *answer["disputes"])] == [7, 5]


def test_explain_shows_what_a_cancelled_entry_did_and_what_its_correction_changed(wreck):
    told, void = wreck("void 4", "explain 4"), wreck("explain 5")
    assert (told["result"], told["original_result"]["dealt"]) == ({}, 15)
    assert told["steps"][0]["text"] == "Its damage goes from 15 to 30, against critical 20."
    assert void["changes"][0]["summary"] == "disabled (30/20 damage) -> damaged (15/20 damage)"


def test_an_objects_log_has_the_rests_corrections_and_disputes_that_concern_it(wreck):
    wreck(
        "add pot --weight 1", "rest", "void 4", "dispute 7 Why", "attack pot 1", "resolve 8 Because"
    )
    assert [each["entry"] for each in wreck("log urn")] == [2, 3, 4, 6, 7, 8, 10]
    assert [each["entry"] for each in wreck("log --search pot --last 1")] == [9]


def test_diff_compares_any_two_moments(wreck):
    pairs = [wreck(f"diff {refs}")[0] for refs in ("3", "2 3", "4 3")]
    assert [(each["before"]["damage"], each["after"]["damage"]) for each in pairs] == [
        (15, 30),
        (0, 15),
        (30, 15),
    ]
    assert wreck("diff 1")[0]["before"] is None


@pytest.mark.parametrize(
    ("command", "warning"),
    [
        ("amend 6 --damage 1", "also made #7"),
        ("amend 3 --by Kit --secret", "hide --entry 3"),
        ("give urn nobody", "--unset holder"),
    ],
)
def test_what_may_not_be_what_the_gm_meant_is_done_with_a_warning(wreck, command, warning):
    wreck("add idol --weight 9 --hidden", "attack urn 3 --also idol", "rest")
    assert warning in wreck(command)["warnings"][0]


def test_a_give_is_an_entry_of_its_own_type_and_can_be_amended(wreck):
    assert wreck("give urn Kit", "log")[-1]["type"] == "give"
    assert wreck("amend 5 --holder Sam")["object"]["holder"] == "Sam"
