"""An object's stats, stages and passages under a game file."""

import re
from decimal import Decimal

import pytest

from events.errors import Refusal
from projections.ruleset import PassageState
from tests.file_games import Story, game_file, refused_add, step
from tracker.commands.rolls import game_dice
from tracker.inputs.options import describe

PRESETS = game_file(
    "[preset]\ngate = { armor = 9, barrier = true }", stats='barrier = { kind = "flag" }'
)
STAGES = """
[[stage]]
name = "cracked"
when = "hp <= full(hp) / 2"
[[stage]]
name = "jammed"
when = "hp <= 5"
status = "disabled"
"""


def test_an_option_wins_over_the_preset_and_that_over_the_default():
    assert Story(PRESETS).details == {"hp": 20, "armor": 4, "barrier": False}
    assert Story(PRESETS, "--preset gate").details == {"hp": 20, "armor": 9, "barrier": True}
    given = Story(PRESETS, "--preset gate --armor 4 --no-barrier")
    assert given.details == {"hp": 20, "armor": 4, "barrier": False}


def test_an_entry_stores_only_what_was_given():
    assert Story(PRESETS, "--preset gate --armor 4").event.game == {"preset": "gate", "armor": 4}


def test_a_default_rounds_down_unless_it_is_a_decimal():
    stats = 'a = { default = "hp / 8" }\nb = { kind = "decimal", default = "hp / 8" }'
    door = Story(game_file(stats=stats))
    assert (door.details["a"], door.details["b"]) == (2, Decimal("2.5"))


def test_a_default_sees_unworn_stats_and_a_derived_value_worn_ones():
    door = Story(game_file('[derived]\nhalf = "hp / 2"', stats='bt = { default = "half" }'))
    door("attack 8")
    assert (door.details["bt"], door.details["half"]) == (10, 6)


def test_hp_must_be_known_and_at_least_1():
    assert "unknown HP, since --hp was not given" in refused_add(game_file(hp="{}"))
    assert "would have 0 HP" in refused_add(game_file(), "--hp 0")


def test_a_number_stays_between_its_min_and_max():
    text = game_file(stats='tilt = { kind = "decimal", min = -1.5, max = 2 }')
    assert Story(text, "--tilt -1.5").details["tilt"] == Decimal("-1.5")
    assert "too large" in refused_add(text, "--tilt 2.1")
    assert "negative" in refused_add(text, "--armor -1")


def test_a_forbid_refuses_an_add_and_a_set_in_its_own_words():
    text = game_file('[[forbid]]\nwhen = "armor > 9 or value > 5"\nsay = "Too {good}."')
    assert refused_add(text, "--armor 10") == "Too {good}."
    door = Story(text)  # its value is unknown, so the forbid does not apply
    with pytest.raises(Refusal, match="Too"):
        door.set(armor=10)


def test_lower_stats_cut_damage_and_wear():
    door = Story(game_file(step("attack", "wear = { armor = 3 }")))
    door("attack 15")
    door.set(hp=10, armor=1)
    assert (door.condition.damage, door.status) == (10, "destroyed")
    door.set(hp=20, armor=4)
    assert door.details == {"hp": 10, "armor": 3}


def test_each_stage_that_applies_is_a_condition_and_the_worst_status_counts():
    door = Story(game_file(STAGES))
    door("attack 10")
    assert (door.condition.conditions, door.status) == (("cracked",), "damaged")
    door("attack 5")
    assert (door.condition.conditions, door.status) == (("cracked", "jammed"), "disabled")


def test_a_stage_may_depend_on_being_held():
    door = Story(game_file('[[stage]]\nname = "stuck"\nwhen = "held"\nstatus = "disabled"'))
    assert door.status == "intact"
    door.set(holder="Kit")
    assert door.status == "disabled"


def test_a_file_may_leave_an_object_at_0_hp_disabled():
    door = Story(game_file(top='zero = "disabled"'))
    assert door("attack 50", "attack 1")["dealt"] == 1
    assert (door.status, door.condition.damage) == ("disabled", 20)


def test_an_open_object_has_one_passage_from_the_entry_that_opened_it():
    door = Story(game_file(step("attack", "hole = 2"), top='open = "hp < 10"'))
    door("attack 1")
    assert door.condition.passages == (PassageState(2, 2),)
    door("attack 10", "attack 1")
    assert (door.status, door.condition.passages) == (
        "breached",
        (PassageState(3, unrestricted=True),),
    )


def test_an_override_sets_the_least_damage_that_gives_the_status():
    door = Story(game_file(STAGES))
    door.override(status="destroyed")
    assert door.condition.damage == 20
    door.override(status="disabled")
    assert (door.condition.damage, door.status) == (15, "disabled")
    door.override(damage=99)
    assert door.condition.damage == 20
    door.override(status="intact")
    assert (door.condition.damage, door.status) == (0, "intact")


def test_a_status_that_no_damage_gives_is_forced_until_a_repair():
    door = Story(game_file(step("rest", "set = 1")))
    door("attack 20")
    door.override(status="disabled")
    door("rest")
    assert (door.condition.damage, door.status) == (18, "disabled")
    door("repair")
    assert door.status == "intact"


def test_the_sheet_says_how_much_more_it_can_take():
    door = Story(game_file(STAGES))
    door("attack 3")
    assert re.fullmatch(
        "It is cracked at 10, .* at 5 and destroyed at 0 HP.", door.game.facts(door.object)[1]
    )
    assert door.game.margin(door.object) == "Losing 12 more HP disables it."


def test_a_stat_s_dice_are_rolled_only_for_a_new_object_whose_preset_lacks_it():
    text = game_file("[preset]\nbox = { hp = 3 }", hp='{ kind = "dice", default = "4d6kh3" }')
    door = Story(text)
    options = describe(door.game.stats)
    assert door.details["hp"] == 12  # the mean, as no roll is stored
    assert game_dice(options, {}, None)["hp"].text == "4d6kh3"
    assert game_dice(options, {"preset": "box"}, None) == {}
    assert game_dice(options, {}, door.object) == {}


@pytest.mark.parametrize(
    ("mark", "expected"),
    [("", ["preset", "hp", "armor", "wet"]), (", prominent = true", ["preset", "wet"])],
)
def test_the_marked_options_are_prominent_or_all_if_none_is_marked(mark, expected):
    text = game_file("[preset]\ngate = { armor = 9 }", stats=f'wet = {{ kind = "flag"{mark} }}')
    assert [each.name for each in describe(Story(text).game.stats) if each.prominent] == expected
