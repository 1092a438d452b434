"""What is read aloud and shown: a file's own words, bars, shortcuts and coins."""

from datetime import timedelta
from decimal import Decimal
from pathlib import Path

import pytest

from tests.conftest import evening
from tests.file_games import Story, faults, game_file, step
from tracker import Game
from tracker.commands.game_choice import taken_names
from tracker.games import registry

STREET = """
format = 1
name = "Street"
zero = "disabled"
shown = ["stops {hp}"]
unit = "eb"

[stat]
hp = { label = "SP", default = 11 }

[[attack.step]]
name = "Stopping power"
soak = "hp"
tell = "It stops {before - amount} of {before}."

[[attack.step]]
name = "Through"
when = "amount > 0"
sentence = "{holder} takes {amount}."

[[attack.step]]
name = "Ablation"
when = "amount > 0"
wear = { hp = 1 }
tell = false

[[attack.step]]
name = "Armor takes no damage"
set = 0
tell = false
"""


def under(wreck, text):
    Path("ours.toml").write_text(text, encoding="utf-8")
    wreck("init T --game ours.toml")


def said(wreck, line):
    return " ".join(wreck.text(line).split()[1:])


def test_armor_that_wears_away_tells_each_hit_in_its_own_terms(wreck):
    under(wreck, STREET)
    assert said(wreck, "add Vest --holder Jean-Luc").endswith("It has 11 SP; stops 11.")
    assert said(wreck, "hit vest 15 -b Solo") == (
        "Solo hits Vest: it has 10 SP left. Jean-Luc takes 4. It stops 11 of 15."
    )
    assert said(wreck, "hit vest 6") == "Vest takes no damage. It stops 6 of 6."
    assert "10/11 SP; stops 10" in wreck.text("status")
    assert "HP" not in "".join(
        map(wreck.text, ["status vest", "repairs", "explain 3", "repair vest"])
    )


def test_armor_that_wears_away_is_never_said_to_take_damage(wreck):
    under(wreck, STREET.replace("{ hp = 1 }\ntell = false", "{ hp = 1 }"))
    wreck("add Vest --sp 5 --holder Kit")
    assert said(wreck, "set vest --sp 1").startswith("Changed Vest: SP 1.")
    assert wreck("status vest")["margin"] == "Losing 1 more SP disables it."
    assert "Expected damage" not in wreck.text("odds vest 1d6")
    assert "Ablation" not in said(wreck, "hit vest 4")
    assert said(wreck, "hit vest 9 -b Solo") == "Solo hits Vest. Kit takes 9."


def test_a_block_names_only_a_bearer_who_was_hit(wreck):
    wreck("init T --game pf2e", "add Tower --preset tower-shield")
    assert said(wreck, "block tower 7").startswith(
        "Tower takes 2 damage, and has 18 HP left. It lets 2 damage through."
    )
    wreck("give tower Kit")
    assert said(wreck, "block tower 20 --miss") == "A miss leaves Tower untouched."
    assert wreck.text("block tower 7").count("Kit") == 1


def test_a_rune_is_named_and_a_weakness_is_read_as_it_is_shown(wreck):
    wreck("init T --game pf2e")
    added = wreck('add Targe --preset buckler --reinforcing minor --weakness "fire 5"')["object"]
    assert added["shown"] == ["Hardness 6", "BT 25", "minor reinforcing rune", "weak to fire 5"]


def test_a_ship_repair_gives_its_days_once_and_says_what_is_only_partly_mended(wreck):
    wreck("init T --game 5e", "add Sail --hp 20 --ship Gull", "add Oar --hp 9 --ship Gull")
    assert said(wreck, "repairs") == "is waiting to be mended."
    wreck("hit sail 5", "hit oar 2")
    text = said(wreck, "ship-repair gull --days 3")
    assert "Sail is partly mended; Oar is mended." in text
    assert text.count("day") == 1


def test_an_amendment_does_not_say_none(wreck):
    wreck("init T --game pf2e", "add Door --hp 90", "hit door 9")
    assert wreck("amend 3 --adamantine 17")["summary"] == "Amended #3: adamantine is now 17."
    assert wreck("amend 3 --unset adamantine")["summary"].endswith("adamantine is no longer 17.")
    assert wreck("amend 3 --by Kit")["summary"] == "Amended #3: now by Kit."


def test_a_step_that_did_nothing_is_kept_but_not_told(wreck):
    wreck("init T --game 5e", "add Gull --preset keelboat")
    assert said(wreck, "hit gull 12") == "Gull takes 12 damage, and has 88 HP left."
    steps = [(each["source"], each["told"]) for each in wreck("explain 3")["steps"]]
    assert steps == [("book", False), ("reading", False), ("file", False)]


def test_a_file_without_words_of_its_own_still_tells_what_matters():
    report = step("attack", 'report = { bearer_damage = "amount" }')
    vest = Story(game_file(report + step("attack", "wear = { armor = 1 }")), "--holder Kit")
    vest("attack 5")
    assert (
        vest.sentence == "Door takes 5 damage, and has 15 HP and 3 armor left. Kit takes 5 damage"
    )


@pytest.mark.parametrize(
    ("game", "stats", "fill", "marks", "shown"),
    [
        ("5e", "--preset keelboat", 0.9, [], ["AC 15", "threshold 10"]),
        ("pf2e", "--hp 25 --bt 15 --hardness 2", 0.6, [0.6], ["Hardness 2", "BT 15"]),
        ("deadstar", "--condition 40 --dt 5", 0.75, [0.5], ["DT 5"]),
        ("lur-asko", "--critical 40 --armor 2", 0.25, [], ["armor 2"]),
    ],
)
def test_a_bar_agrees_with_the_number_beside_it(wreck, connect, game, stats, fill, marks, shown):
    wreck(f"init T --game {game}", f"add Box {stats}", "override box --damage 10")
    (box,) = connect().view().objects()
    assert (box.bar.fill, box.bar.marks, box.shown) == (fill, marks, shown)


def test_each_stage_is_a_threshold_in_whichever_order_they_are_written(wreck):
    stages = {"bent": "hp <= 5", "dented": "hp <= 15 and hp > 5"}
    under(
        wreck,
        game_file("".join(f'[[stage]]\nname = "{n}"\nwhen = "{w}"\n' for n, w in stages.items())),
    )
    facts = wreck("add Box", "status box")["facts"]
    assert facts[-1] == "It is dented at 15, bent at 5 and destroyed at 0 HP."


def test_the_odds_of_a_fixed_number_show_what_would_be_left(wreck):
    wreck("init T --game pf2e", "add Shield --preset steel-shield")
    assert wreck.text("odds shield 16") == "Shield would be disabled (9/20 HP, broken).\n"
    assert wreck("odds shield 2d6")["left"] is None


def test_a_shortcut_is_stored_as_its_command_and_takes_only_what_it_suits(wreck):
    wreck("init T --game pf2e", "add Shield --preset steel-shield --holder Kit", "add Urn --hp 9")
    assert [each["shortcuts"] for each in wreck("status")] == [["block"], []]
    answer = wreck("block shield 8")
    assert answer["told"][0]["type"] == "attack"
    assert answer["summary"].endswith("Kit blocks, and takes 3 damage.")
    assert wreck("amend last --unset block")["result"]["bearer_damage"] == 0
    assert "does not suit" in wreck.refused("block urn 8")
    assert Game.named("pf2e").command("block").stands_for == "attack"


def test_a_shortcut_cannot_be_put_where_its_file_was_not_in_force(wreck):
    wreck("init T --game 5e", "add Shield --hp 9", "house-rule --game pf2e")
    assert "not to Fifth edition" in wreck.refused("block shield 3 --after 2")


def test_a_weakness_takes_one_number_for_each_type(wreck):
    wreck("init T --game pf2e")
    assert "has no number" in wreck.refused("add Haunt --hp 9 --weakness fire")
    assert "two numbers" in wreck.refused("add Haunt --hp 9 --weakness fire:2 --weakness fire:3")


def test_a_file_names_its_coins(wreck):
    under(wreck, game_file(top='unit = "crowns"\ncoins = { crowns = 1, pence = 0.05 }'))
    assert wreck('add Box --value "2 crowns 10 pence"')["object"]["value"] == Decimal("2.5")
    assert wreck("add Urn --value 3")["object"]["value"] == 3
    assert "no coin" in wreck.refused("add Jar --value 5gp")


def test_a_newer_text_is_mentioned_once_a_game_session(wreck, connect, monkeypatch):
    def mentions(answer):
        return sum("house-rule --game 5e" in each for each in answer.notices)

    wreck("init T --game 5e")
    assert not wreck("session One", "undo")["notices"]
    monkeypatch.setattr(registry, "file_text", lambda _name: "a newer text")
    tonight, next_week = connect(), connect(clock=lambda: evening() + timedelta(days=7))
    assert mentions(tonight.record("note", "a")) == 0
    assert [mentions(next_week.record("note", each)) for each in "bc"] == [1, 0]
    assert [mentions(next_week.record(each, "d")) for each in ("session", "note")] == [1, 0]


def test_a_report_may_resemble_ours_if_the_file_uses_it(wreck):
    under(wreck, game_file(step("attack", "report = { hits = 2 }", 'tell = "{hits} hits."')))
    wreck("add Box")
    assert said(wreck, "hit box 1").endswith("2 hits.")


SHORTCUT = '[shortcut.burn]\nhelp = "Burn it."\n'


@pytest.mark.parametrize(
    ("parts", "key", "words"),
    [
        ({"top": 'shown = ["AC {armour}"]'}, "shown", "Did you mean `armor`"),
        ({"top": 'shown = ["AC {armor"]'}, "shown", "no partner"),
        ({"top": 'shown = ["AC {}"]'}, "shown", ""),
        ({"top": 'shown = "armor"'}, "shown", "list of texts"),
        ({"top": 'unit = "5"'}, "unit", "letters"),
        ({"top": "coins = { sp = 0 }"}, "coins.sp", "above 0"),
        ({"top": "coins = { sp = 1, SP = 2 }"}, "coins.SP", "its own"),
        ({"top": 'unit = "gp"\ncoins = { gp = 2 }'}, "coins.gp", "worth 1"),
        ({"stats": "ac = { label = 5 }"}, "stat.ac.label", "must be text"),
        ({"stats": 'ac = { adjust = "held" }'}, "stat.ac.adjust", "a number is needed"),
        ({"stats": 'a = { adjust = "b" }\nb = { adjust = "a" }'}, "stat.a.adjust", "circular"),
        ({"stats": 'a = { kind = "flag", adjust = 1 }'}, "stat.a.adjust", "Take it out"),
        ({"rest": step("attack", 'tell = "{nothing}"')}, "attack.step[1].tell", "Nothing is named"),
        ({"rest": step("attack", "sentence = true")}, "attack.step[1].sentence", "must be text"),
        ({"rest": step("attack", "tell = false")}, "attack.step[1]", "does nothing"),
        ({"rest": step("attack", 'tell = "false"')}, "attack.step[1].tell", "without quotes"),
        ({"rest": step("attack", "set = 1", 'explain = "{no}"')}, "attack.step[1].explain", "Noth"),
        ({"rest": step("repair", "report = { price = 1 }")}, "repair.step[1].report.price", "cost"),
        (
            {"rest": step("attack", "report = { bearer_dmg = 1 }")},
            "attack.step[1].report.bearer_dmg",
            "`bearer_damage`",
        ),
        ({"rest": SHORTCUT + 'command = "rest"'}, "shortcut.burn.command", "attack"),
        ({"rest": SHORTCUT + 'options = { type = "ice" }'}, "shortcut.burn.options.type", "ice"),
        ({"rest": SHORTCUT + "options = { hot = 1 }"}, "shortcut.burn.options.hot", "no such"),
        ({"rest": SHORTCUT + 'when = "armor"'}, "shortcut.burn.when", "true or false"),
        ({"rest": "[shortcut.status]"}, "shortcut.status", "already has a command"),
    ],
)
def test_the_check_finds_each_mistake_in_these_keys(parts, key, words):
    assert words in faults(game_file(**parts), taken_names())[key]
