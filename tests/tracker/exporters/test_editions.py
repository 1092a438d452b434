import io

import pytest

from tracker import EXPORT_FORMATS


@pytest.mark.parametrize("form", EXPORT_FORMATS)
def test_every_export_but_the_history_is_the_players_by_default(play, exported, form):
    campaign = play("add Idol --weight 1 --hidden")
    answer, is_history = campaign.export(form, "out"), form == "jsonl"
    assert (answer.edition, answer.left_out) == (("gm", False) if is_history else ("players", True))
    assert ("Idol" in exported(campaign, form, players=None)) == is_history
    answer = campaign.export(form, "all", players=False)
    assert (answer.edition, answer.left_out) == ("gm", False)


@pytest.mark.parametrize(
    ("lines", "of_story", "of_objects"),
    [
        ([], False, False),
        (["attack door 3 --by Rat --note Squeak", "dispute 4 No", "rest"], False, False),
        (["note Plot --secret"], True, False),
        (["attack door 3 --by Rat --unseen"], True, False),
        (["attack door 3", "amend 4 --by Rat --secret"], True, False),
        (["add Idol --weight 1 --hidden", "remove idol"], True, False),
        (["add Idol --weight 1 --hidden"], True, True),
        (["set door --secret-stats"], True, True),
    ],
)
def test_the_answer_says_whether_anything_was_left_out(play, connect, lines, of_story, of_objects):
    campaign = play("add Door --weight 9", "session", *lines)

    def left_out(campaign, form, **options):
        return campaign.export(form, io.BytesIO(), **options).left_out

    assert (left_out(campaign, "csv"), left_out(campaign, "inventory")) == (of_story, of_objects)
    assert not left_out(connect(players=True), "csv")


def test_a_secret_of_another_session_is_not_left_out_of_this_one(play):
    campaign = play("session", "session", "note Plot --secret", "session")
    answers = [campaign.export("csv", io.BytesIO(), session=each) for each in (1, 2, 3)]
    assert [each.left_out for each in answers] == [False, True, False]


@pytest.mark.parametrize("form", EXPORT_FORMATS)
def test_a_secret_changes_nothing_in_the_players_edition(play, connect, exported, form):
    campaign = play("add Door --weight 9")
    before = exported(campaign, form, players=True)
    campaign.record("note", "Plot", secret=True)
    assert exported(campaign, form, players=True) == exported(connect(players=True), form) == before
    assert connect(players=True).export(form, "out").head == ""
