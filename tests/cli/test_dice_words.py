"""Dice with modifiers and labels, in the commands that take dice."""

import io

import pytest


@pytest.fixture
def crate(wreck):
    wreck("init T --game lur-asko")
    wreck("add 'Old Crate' --weight 200")
    return wreck


@pytest.mark.parametrize(
    ("line", "dealt"),
    [
        ("attack old crate 4d1 -1", 3),
        ("attack old crate 2d4mi4 [sneak attack] -1 --by Kit", 7),
        ("attack old crate /r 2d1ro<3 + 1d1xo [a] [b]", 4),
        ("attack old crate 2d1kh1 x 5", 5),
        ("attack --by=Kit crate 2d1mi3[a]", 6),
        ("attack crate 1 --energy 2d1max1 + 3 [blue fire] -1", 5),
        ("attack crate --energy 2d1 +3 --damage 1", 6),
    ],
)
def test_dice_need_no_quotes(crate, line, dealt):
    assert crate(line)["result"]["dealt"] == dealt


def test_a_name_may_end_in_what_looks_like_a_label(crate):
    crate("add 'Crate 2 [old]' --weight 5")
    assert crate("attack Crate 2 [old] --miss")["object"]["name"] == "Crate 2 [old]"


def test_again_and_amend_keep_modifiers_and_labels(crate):
    crate("attack crate '1d1xo [Fire]'")
    crate("again")
    crate("amend 3 --damage 2d1kh1 [ice]")
    assert [each["dice"] for each in crate("log")[2:4]] == [
        ["2d1kh1 [ice] [1, 1 dropped] = 1 damage"],
        ["1d1xo [Fire] [1 exploded, 1] = 2 damage"],
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ["attack crate '2 [zz]' --secret"],
        ["attack crate '2d1 [zz]' --energy '1 [zz]' --unseen"],
        ["attack crate 1", "amend last --damage '2d1 [zz]' --energy '1 [zz]' --secret"],
        ["hide crate", "attack crate '2d1 [zz]'", "reveal crate"],
    ],
)
def test_players_never_get_a_label_that_they_were_not_told(crate, connect, lines):
    for line in ["attack crate '1 [told]'", *lines, "again"]:
        crate(line)
    for form in ("markdown", "csv"):
        connect().export(form, gm := io.BytesIO(), players=False)
        connect().export(form, players := io.BytesIO(), players=True)
        assert b"zz" in gm.getvalue()
        assert b"zz" not in players.getvalue()
        assert b"[told]" in players.getvalue()


def test_a_stat_that_was_rolled_in_secret_passes_on_no_label(wreck):
    wreck("init T --game 5e")
    wreck("add Dart --size tiny --qty 5")
    wreck("set dart --hp '3d1 [zz]'", "hide --entry last")
    for line in ("add Nail --like id:2", "copy id:2 --to Kit", "give id:2 Smith --qty 2"):
        wreck(line)
    told = [wreck("log --players"), wreck("explain id:2 --players")]
    assert "3d1" in str(told)
    assert "zz" not in str(told)


@pytest.mark.parametrize(
    ("form", "shown"), [("html", "&lt;b&gt;"), ("markdown", "[<b>;=1 *] [1]"), ("csv", ";'=1")]
)
def test_a_label_stays_text_in_exports(crate, connect, form, shown):
    crate("attack crate '1d1 [<b>;=1`*]'")
    connect().export(form, out := io.BytesIO())
    assert shown in out.getvalue().decode()
