"""Attacks, repairs and rests under a game file."""

from decimal import Decimal

import pytest

from tests.file_games import Story, game_file, step

DENTS = step("attack", "wear = { armor = 1 }", name="Dents")
PRICE = step("repair", 'report = { cost = "amount * 1.5" }')


@pytest.mark.parametrize(
    ("action", "dealt"),
    [
        ("set = 3", 3),
        ('add = "armor"', 11),
        ("add = -10", 0),
        ("multiply = 1.5", 10),
        ('multiply = 1.5\nround = "up"', 11),
        ("soak = 2", 5),
        ("soak = 9", 0),
        ("threshold = 7", 7),
        ("threshold = 8", 0),
        ("cap = 5", 5),
        ("cap = 9", 7),
        ('when = "amount > 7"\nset = 0', 7),
    ],
)
def test_each_action_changes_a_hit_of_7(action, dealt):
    assert Story(game_file(step("attack", action)))("attack 7")["dealt"] == dealt


def test_nothing_is_rounded_between_steps():
    text = game_file(step("attack", 'multiply = "1 / 3"') + step("attack", "multiply = 3"))
    assert Story(text)("attack 7")["dealt"] == 7


def test_parts_of_one_type_are_added_before_the_steps_for_each_type():
    halve = step(
        "attack", "each = true", "when = \"type == 'fire'\"", "multiply = 0.5", 'round = "down"'
    )
    door = Story(game_file(halve + step("attack", 'report = { all = "rolled", main = "type" }')))
    result = door("attack 3 --type acid --plus 3:fire --plus 3:fire")
    assert (result["dealt"], result["all"], result["main"]) == (6, 9, "acid")


def test_wear_counts_at_once_stops_at_0_and_makes_an_object_damaged():
    door = Story(
        game_file(step("attack", "wear = { armor = 3.9 }") + step("attack", 'soak = "armor"'))
    )
    assert door("attack 1")["dealt"] == 0
    assert (door.details["armor"], door.status) == (1, "damaged")
    assert door("attack 1")["dealt"] == 1
    assert door.details["armor"] == 0


def test_a_miss_deals_wears_and_opens_nothing_but_still_reports():
    steps = [DENTS, step("attack", "add = 5"), step("attack", "hole = 1")]
    door = Story(game_file("".join(steps) + step("attack", 'report = { was = "rolled" }')))
    result = door("attack 9 --miss")
    assert (result["dealt"], result["was"], door.status) == (0, 0, "intact")


def test_an_entry_opens_one_passage_the_largest():
    door = Story(game_file("".join(step("attack", f"hole = {size}") for size in (2, 3.5, 0, 1))))
    door("attack 1")
    assert [each.size for each in door.condition.passages] == [Decimal("3.5")]


def test_a_report_is_null_until_a_step_gives_it_and_is_a_name_afterwards():
    loud = step("attack", 'when = "amount > 5"', 'report = { noise = "amount * 2" }')
    door = Story(game_file(loud + step("attack", 'when = "known(noise)"', 'set = "noise"')))
    assert door("attack 1")["noise"] is None
    assert door("attack 6")["dealt"] == 12


def test_a_step_that_needs_an_unknown_is_refused_by_name():
    door = Story(
        game_file("[attack.option]\nrange = {}\n" + step("attack", 'soak = "range"', name="Far"))
    )
    assert 'The step "Far" cannot be worked out' in door.refused("attack 5")
    assert "--range was not given" in door.refused("attack --miss")
    assert door("attack 5 --range 2")["dealt"] == 3


def test_a_price_that_needs_a_value_is_unknown_without_one():
    text = game_file(step("repair", 'report = { cost = "value / 4" }'))
    assert Story(text)("attack 1", "repair")["cost"] is None
    assert Story(text, "--value 10")("attack 1", "repair")["cost"] == Decimal("2.5")


def test_a_stack_is_priced_by_its_pieces():
    assert Story(game_file(PRICE), "--qty 4")("attack 2", "repair")["cost"] == 12


def test_a_repair_restores_at_most_the_damage_and_is_free_unless_priced():
    result = Story(game_file(step("repair", "set = 99")))("attack 5", "repair")
    assert (result["restored"], result["cost"]) == (5, 0)


def test_an_option_s_default_may_be_the_damage_so_far():
    options = '[repair.option]\npoints = { default = "damage - 1" }\n'
    door = Story(game_file(options + step("repair", 'cap = "points"')))
    assert door("attack 5", "repair")["restored"] == 4


def test_only_a_repair_to_full_hp_closes_holes_and_only_mend_undoes_wear():
    steps = DENTS + step("attack", "hole = 1") + step("repair", "cap = 3")
    mend = step("repair", 'when = "damage == 0"', "mend = { armor = 9 }")
    door = Story(game_file(steps + mend))
    door("attack 5", "repair")
    assert door.status == "breached"
    door("repair")
    assert (door.status, door.details["armor"]) == ("damaged", 3)
    door("repair")
    assert (door.status, door.details["armor"]) == ("intact", 4)


def test_a_destroyed_object_is_refused_only_if_a_step_says_so():
    assert Story(game_file())("attack 20", "repair")["restored"] == 20
    door = Story(game_file(step("repair", "when = \"status == 'destroyed'\"", 'refuse = "Scrap."')))
    door("attack 20")
    assert door.refused("repair") == "Scrap."
    assert door.ship_repair()["mended"] == []


def test_a_ship_repair_is_a_repair_with_no_options():
    door = Story(game_file(PRICE))
    door("attack 4")
    assert (door.ship_repair()["cost"], door.status) == (6, "intact")


def test_dice_that_were_not_rolled_count_as_their_mean():
    options = '[repair.option]\nluck = { kind = "dice", default = "1d6", min = 1, max = 6 }\n'
    door = Story(game_file(options + step("repair", 'cap = "luck"')))
    assert door("attack 19", "repair")["restored"] == 3
    assert door("repair --luck 6")["restored"] == 6
    assert "out of range" in door.refused("repair --luck 1d8")


def test_a_rest_closes_no_hole_and_passes_over_what_is_destroyed():
    door = Story(game_file(step("attack", "hole = 1") + step("rest", 'set = "hours"')))
    assert door("attack 3", "rest --hours 2.5")["restored"] == 2
    door("rest")
    assert (door.condition.damage, door.status) == (0, "breached")
    assert door("attack 20", "rest") == {"mended": [], "cost": 0}


def test_a_house_rule_holds_from_its_entry_and_marks_the_steps_that_read_it():
    house = '[house]\nsoft = { kind = "decimal", default = 1 }\n'
    door = Story(game_file(house + step("attack", 'multiply = "soft"')))
    assert (door("attack 4")["dealt"], door.steps[0].source) == (4, "file")
    assert door("house-rule soft 0.5", "attack 4")["dealt"] == 2
    assert door.steps[0].source == "house-rule"
    assert "not a number" in door.refused("house-rule soft lots")


def test_each_step_that_applied_is_shown_by_name_with_its_numbers():
    third = step("attack", "each = true", 'multiply = "1 / 3"', 'round = "up"', name="Wards")
    door = Story(game_file(third + step("attack", "when = false", "set = 0") + DENTS))
    door("attack 7 --type fire")
    assert [each.text for each in door.steps] == [
        "Wards (fire): 7 x 1/3, rounded up, gives 3.",
        "Dents: armor goes from 4 to 3.",
        "It goes from 20 to 17 HP.",
    ]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["attack 3"], "Door takes 3 damage, and has 17 HP left"),
        (["attack 0"], "Door takes no damage"),
        (
            ["attack 9 --by Kit"],
            "Kit deals 9 damage to Door: it is cracked, with 11 HP left; there is a hole of size 2",
        ),
        (["attack 20"], "Door takes 20 damage, and is destroyed; the way is open"),
        (["attack --miss --by Kit"], "Kit misses Door"),
        (["attack 2", "repair"], "Door is mended, for 3: it is whole again"),
    ],
)
def test_a_sentence_reads_aloud(lines, said):
    rest = step("attack", 'when = "amount > 8"', "hole = 2") + PRICE
    door = Story(
        game_file(f'{rest}[[stage]]\nname = "cracked"\nwhen = "hp < 12"', top='open = "hp == 0"')
    )
    door(*lines)
    assert door.sentence == said
