"""Go Action Fun Time, rule by rule."""

import pytest


@pytest.fixture(autouse=True)
def _campaign(wreck):
    wreck("init Test --game gaft")


def grade(answer):
    return answer["object"]["details"]["grade"]


def test_an_object_is_a_prop_with_no_hit_points(wreck):
    shown = wreck("add vase")["object"]
    assert (shown["damage"], shown["limit"]) == (None, None)
    assert shown["details"] == {
        "stuff": False,
        "modifier": 0,
        "grade": "fine",
        "dice_penalty": 0,
        "repair_dd": 0,
    }


@pytest.mark.parametrize(
    ("stats", "total"),
    [
        ("--toughness extremely-fragile", 1),
        ("--toughness fragile", 2),
        ("--toughness normal", 3),
        ("--toughness impact-resistant", 4),
        ("--toughness hardened", 5),
        ("--quality 4", 7),
        ("--tl 2", 3),
        ("--tl 8", 5),
        ("--tl 9", 6),
        ("--toughness fragile --quality 1 --tl 6", 5),
    ],
)
def test_toughness_quality_and_a_third_of_tech_level_add_to_the_roll(wreck, stats, total):
    assert wreck(f"add vase {stats}", "attack vase 0 --roll 3")["result"]["total"] == total


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (0, ("fine", "intact", 0, 0)),
        (1, ("fine", "intact", 0, 0)),
        (2, ("cosmetic", "damaged", 0, 0)),
        (3, ("less-damaged", "damaged", 1, 0)),
        (4, ("damaged", "damaged", 2, 1)),
        (5, ("broken", "disabled", None, 2)),
        (6, ("destroyed", "destroyed", None, None)),
        (60, ("destroyed", "destroyed", None, None)),
    ],
)
def test_each_point_below_5_is_one_grade_worse(wreck, damage, expected):
    shown = wreck("add vase", f"attack vase {damage} --roll 6")["object"]
    now = shown["details"]
    assert (now["grade"], shown["status"], now["dice_penalty"], now["repair_dd"]) == expected


@pytest.mark.parametrize(
    ("hit", "total"),
    [
        ("3d6+40", 3),
        ("1d6+1d8", 4),
        ("4d6kh3", 2),
        ("40 --dice 2", 4),
        ("40 --dice 0", 6),
        ("4 --loose", 2),
        ("2d1+1 --loose", 3),
    ],
)
def test_a_held_prop_loses_one_for_each_die_and_a_loose_one_the_points(wreck, hit, total):
    wreck("add phone --holder Pilot")
    assert wreck(f"attack phone {hit} --roll 6")["result"]["total"] == total


def test_a_plain_number_on_a_held_prop_needs_its_count_of_dice(wreck):
    wreck("add phone --holder Pilot")
    assert "--dice N" in wreck.refused("attack phone 11")


@pytest.mark.parametrize(
    ("hit", "warning"),
    [
        ("2d6 --dice 3", "DAMAGE names its own dice, so --dice does not count."),
        ("1 --loose --dice 3", "phone is loose, so --dice does not count."),
    ],
)
def test_a_count_of_dice_that_is_not_used_warns(wreck, hit, warning):
    assert wreck("add phone --holder Pilot", f"attack phone {hit}")["warnings"] == [warning]


def test_an_object_keeps_the_worse_grade(wreck):
    answer = wreck("add vase", "attack vase 0 --roll 2", "attack vase 0 --roll 4")
    assert (answer["result"]["total"], grade(answer)) == (4, "damaged")
    assert answer["summary"] == "vase takes a hit, and is no worse than before."


def test_cosmetic_damage_ends_good_condition(wreck):
    wreck("add vase")
    assert "no longer in Good condition" in wreck.text("attack vase 0 --roll 4")


def test_a_miss_makes_no_breakage_roll(wreck):
    assert wreck("add phone --holder Pilot", "attack phone --miss")["result"] == {
        "dealt": None,
        "total": None,
        "grade": "fine",
        "status": "intact",
    }


def test_the_breakage_die_stays_when_the_damage_is_amended(wreck):
    first = wreck("add vase --quality 9", "attack vase 0")
    rolled = wreck("explain 3")["dice"][1:]
    assert wreck("amend 3 --damage 2")["result"]["total"] == first["result"]["total"] - 2
    assert wreck("explain 3")["dice"][1:] == rolled
    assert wreck("amend 3 --roll 1")["result"]["total"] == 8


def test_a_holder_put_in_afterwards_changes_how_damage_counts(wreck):
    assert grade(wreck("add vase", "attack vase 1d1+9 --roll 5")) == "destroyed"
    change = wreck("give vase Pilot --after 2")["changes"][0]
    assert change["after"]["details"]["grade"] == "cosmetic"


def test_new_stats_leave_the_grade_and_count_from_then_on(wreck):
    wreck("add vase", "attack vase 0 --roll 3")
    assert grade(wreck("set vase --toughness hardened")) == "less-damaged"
    assert wreck("attack vase 0 --roll 3")["result"]["total"] == 5


@pytest.mark.parametrize("hit", ["3", "--miss"])
def test_nobody_rolls_for_stuff(wreck, hit):
    wreck("add chair --stuff")
    assert "`fate`" in wreck.refused(f"attack chair {hit}")


def test_fate_gives_stuff_any_grade_better_or_worse(wreck):
    assert grade(wreck("add chair --stuff", "fate chair destroyed")) == "destroyed"
    answer = wreck("fate chair 'Less Damaged' --by XP")
    assert answer["summary"] == "XP decides that chair is less damaged, at -1 die to use."
    assert grade(wreck("amend 4 --grade fine")) == "fine"


def test_fate_does_not_decide_for_a_prop(wreck):
    wreck("add raygun")
    assert "is a Prop" in wreck.refused("fate raygun broken")


@pytest.mark.parametrize(
    ("before", "after"), [("fine", "broken"), ("damaged", "broken"), ("destroyed", "destroyed")]
)
def test_whoever_has_the_means_breaks_a_thing_unless_it_is_worse(wreck, before, after):
    assert grade(wreck("add chair --stuff", f"fate chair {before}", "break chair")) == after


@pytest.mark.parametrize(("roll", "extra"), [(4, 0), (3, 0), (2, 1), (1, 2)])
def test_a_repair_takes_the_grades_difficulty_dice_and_makes_it_fine(wreck, roll, extra):
    assert wreck("add vase", f"attack vase 0 --roll {roll}", "repair vase")["result"] == {
        "cost": 0,
        "extra_dd": extra,
        "success": True,
        "status": "intact",
    }


def test_a_failed_repair_changes_nothing(wreck):
    answer = wreck("add vase", "break vase", "repair vase --failed")
    assert (answer["result"]["success"], answer["changes"]) == (False, [])
    assert wreck("repairs")["needed"][0]["how"] == "a repair roll, at +2 DD"


def test_what_is_destroyed_is_past_repair(wreck):
    wreck("add vase --ship Ark", "add lamp --ship Ark", "attack vase 9", "break lamp")
    assert "past repair" in wreck.refused("repair vase")
    assert wreck("rest")["changes"] == []
    assert wreck("ship-repair Ark")["result"] == {"mended": [3], "cost": 0}


@pytest.mark.parametrize(
    ("status", "expected"), [("intact", "fine"), ("disabled", "broken"), ("destroyed", "destroyed")]
)
def test_an_override_gives_the_grade_of_its_status(wreck, status, expected):
    wreck("add vase", "attack vase 9")
    assert grade(wreck(f"override vase --status {status}")) == expected


def test_there_is_no_running_total_to_override_and_no_house_rule(wreck):
    wreck("add vase")
    assert "no running total" in wreck.refused("override vase --damage 3")
    assert list(wreck("house-rule")) == ["seats"]


def test_the_sheet_speaks_of_grades(wreck):
    wreck("add phone --toughness fragile --holder Pilot", "attack phone 1d6 --roll 4")
    sheet = wreck("status phone")
    assert sheet["summary"] == "damaged, -2 dice"
    assert sheet["margin"] == "A Breakage total of 1 or less makes it worse."
    assert sheet["facts"] == [
        "Its Breakage roll is 1d6-1, less 1 for each die of damage to Pilot.",
        "It is no longer in Good condition.",
        "An attempt to repair it takes +1 DD.",
    ]


@pytest.mark.parametrize(
    ("words", "modifier"),
    [("impact-resistant hardened", 3), ("fragile hardened", 1), ("hardened hardened normal", 2)],
)
def test_toughnesses_add_up_and_each_counts_once(wreck, words, modifier):
    options = " ".join(f"--toughness {each}" for each in words.split())
    assert wreck(f"add vase {options}")["object"]["details"]["modifier"] == modifier


def test_a_set_replaces_every_toughness(wreck):
    wreck("add vase --toughness impact-resistant --toughness hardened")
    assert wreck("set vase --toughness fragile")["object"]["details"]["modifier"] == -1


@pytest.mark.parametrize(("stats", "source"), [("", "reading"), ("--stuff", "book")])
def test_breaking_a_prop_with_no_roll_is_our_reading_and_names_attack(wreck, stats, source):
    (step,) = wreck(f"add vase {stats}", "break vase")["steps"]
    assert (step["source"], "attack" in step["gist"]) == (source, source == "reading")


def test_stuff_is_repaired_with_a_warning_that_fate_will_do(wreck):
    answer = wreck("add chair --stuff", "fate chair broken", "repair chair")
    assert grade(answer) == "fine"
    assert {step["source"] for step in answer["steps"]} == {"reading"}
    assert answer["warnings"] == ["chair is Stuff, so mending it needs no roll: `fate` will do."]
