"""Objects that lack a stat which their game needs."""

import io
from pathlib import Path

import pytest

from tests.file_games import game_file
from tests.random_play import ADD_OPTIONS
from tracker import EXPORT_FORMATS, Game, Refusal


def is_unrated(obj):
    return "unrated" in obj.conditions


@pytest.fixture
def own_game(start):
    def own_game(*arguments, **options):
        Path("ours.toml").write_text(game_file(*arguments, **options), encoding="utf-8")
        return start("ours.toml")

    return own_game


@pytest.mark.parametrize("game", Game.names())
def test_no_rule_applies_until_the_stats_are_set(start, game):
    campaign = start(game)
    bell = campaign.record("add", "Bell", unrated=True, value=40).object
    assert (bell.limit, bell.status, bell.conditions) == (None, "intact", ("unrated",))

    attack = {"damage": 3} | ({"type": "normal"} if game == "pokemon" else {})
    for command, options in {"attack": attack, "override": {"status": "disabled"}}.items():
        with pytest.raises(Refusal, match="Bell is unrated") as raised:
            campaign.record(command, "Bell", **options)
        assert "`set id:2 --" in raised.value.hint
    assert "`set id:2 --" in campaign.view().object("Bell").facts[0]
    assert is_unrated(campaign.record("set", "Bell", holder="Kit", value=9).object)

    rated = campaign.record("set", "Bell", **ADD_OPTIONS[game][0]).object
    plain = campaign.record("add", "Gong", **ADD_OPTIONS[game][0]).object
    assert (rated.limit, rated.conditions, rated.details) == (plain.limit, (), plain.details)
    assert is_unrated(campaign.record("undo") and campaign.record("undo").changes[0].after)


def test_add_still_refuses_an_object_without_stats(table):
    assert "needs a weight" in table.refused("add", "Bell", weight=None)


def test_the_stats_that_were_given_are_kept(start):
    campaign = start("eclipse-phase")
    campaign.record("add", "Lamp", unrated=True, armor="2/3")

    assert "--kind" in campaign.record("set", "Lamp", rating=10).warnings[0]
    lamp = campaign.record("set", "Lamp", kind="device").object
    assert (lamp.limit, lamp.details["armor_kinetic"]) == (10, 3)


def test_one_that_is_given_its_stats_is_rated_and_stays_so(table):
    added = table("add", "Bell", unrated=True)

    assert (added.object.limit, added.warnings) == (
        16,
        ["Bell has the stats that it needs, so it is rated."],
    )
    assert "needs a weight" in table.refused("set", "Bell", unset=["weight"])


def test_an_amendment_rates_it_from_the_start(table):
    table("add", "Bell", unrated=True, weight=None)
    table("amend", 2, weight=7)
    table("attack", "Bell", 3)

    (attack,) = table("amend", 2, unset=["weight"]).affected
    assert not attack.effective


def test_a_group_attack_passes_it_over_and_odds_refuse(table):
    table("add", "Bell", unrated=True, weight=None, holder="Kit")
    table("add", "Lamp", holder="Kit")

    assert [each.name for each in table("attack", "holder:kit", 3).passed_over] == ["Bell"]
    assert table("rest").result["mended"] == [3]
    with pytest.raises(Refusal, match="unrated"):
        table.view().odds("Bell", 3)


def test_its_copies_and_pieces_are_unrated(table):
    table("add", "Bell", unrated=True, weight=None, holder="Kit", qty=5)
    table("copy", "Bell", to="Tam")
    table("give", "id:2", "Ula", qty=2)
    table("add", "Chime", like="id:2", weight=None, in_="id:2")
    table("add", "Gong", like="id:2")

    assert table.column("limit") == [None, None, None, None, 16]


def test_players_and_every_export_show_it(table):
    table("add", "Bell", unrated=True, weight=None, holder="Kit")
    table("add", "Idol", unrated=True, weight=None, appears_as="Rock")

    assert table.column("name", "summary", players=True) == [
        ("Bell", "unrated"),
        ("Rock", "unrated"),
    ]
    for form in {*EXPORT_FORMATS} - {"obsidian"}:
        table.campaign.export(form, out := io.BytesIO(), players=True)
        assert b"unrated" in out.getvalue(), form


def test_status_marks_a_single_one_and_not_a_stack(wreck):
    wreck("init Test --game 5e", "add Bell --unrated --count 2", "add Nail --qty 9")

    assert wreck.text("status").count("unrated") == 2


@pytest.mark.parametrize("hp", ["{ default = 20 }", '{ kind = "dice", default = "2d6" }'])
def test_a_files_defaults_do_not_rate_it(own_game, hp):
    campaign = own_game(hp=hp)

    assert is_unrated(campaign.record("add", "Bell", unrated=True).object)
    assert is_unrated(campaign.record("set", "Bell", value=5).object)
    assert campaign.record("set", "Bell", hp=7).object.limit == 7


def test_a_file_may_need_any_stat_and_forbid_other_things(own_game):
    forbids = {"not known(size)": "It needs a size.", "armor > 9": "Too hard."}
    rules = "".join(f'[[forbid]]\nwhen = "{k}"\nsay = "{v}"\n' for k, v in forbids.items())
    campaign = own_game(rules, stats="size = {}")
    campaign.record("add", "Bell", unrated=True, hp=3)

    assert "`set id:2 --size N`" in campaign.view().object("Bell").facts[0]
    with pytest.raises(Refusal, match="Too hard"):
        campaign.record("set", "Bell", size=1, armor=10)


def test_a_new_file_rates_it_if_its_stats_are_now_enough(own_game):
    campaign = own_game(hp="{}")
    campaign.record("add", "Bell", unrated=True)
    campaign.record("add", "Gong", unrated=True, armor=2)
    Path("new.toml").write_text(game_file(), encoding="utf-8")

    campaign.record("house-rule", game="new.toml")

    assert [each.limit for each in campaign.view().objects()] == [None, 20]
    assert campaign.verify().ok
