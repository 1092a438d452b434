"""Eclipse Phase, rule by rule."""

import pytest


@pytest.fixture(autouse=True)
def _campaign(wreck):
    wreck("init Test --game eclipse-phase")


DOOR = "add door --preset door-polymer"  # armor 4/8, rating 60, threshold 6
CONSOLE = "add console --preset electronics-console"  # armor 6/4, rating 80, threshold 8


def scores(answer):
    shown, details = answer["object"], answer["object"]["details"]
    armor = f"{details['armor_energy']}/{details['armor_kinetic']}"
    return armor, shown["limit"], details["wound_threshold"], details["kind"]


def holes(answer):
    return [(way["id"], way["size"], way["count"]) for way in answer["object"]["passages"]]


@pytest.mark.parametrize(
    ("stats", "expected"),
    [
        ("--preset airlock-standard", ("25/15", 150, 15, "structure")),
        ("--preset airlock-service", ("25/20", 300, 30, "structure")),
        ("--preset cortical-stack", ("20/20", 40, None, "object")),
        ("--preset dome-inflated", ("10/20", 60, 6, "structure")),
        ("--preset dome-structural", ("30/40", 100, 10, "structure")),
        ("--preset door-polymer", ("4/8", 60, 6, "structure")),
        ("--preset door-metallic-foam", ("25/20", 100, 10, "structure")),
        ("--preset electronics-console", ("6/4", 80, 8, "device")),
        ("--preset furniture", ("4/6", 50, 5, "object")),
        ("--preset hull-light", ("70/50", 500, 50, "structure")),
        ("--preset hull-standard", ("80/60", 750, 75, "structure")),
        ("--preset hull-heavy", ("100/100", 1500, 150, "structure")),
        ("--preset tree", ("6/8", 80, 8, "object")),
        ("--preset wall-aerogel", ("10/5", 150, 15, "structure")),
        ("--preset wall-concrete", ("6/10", 200, 20, "structure")),
        ("--preset wall-metal", ("25/15", 300, 30, "structure")),
        ("--preset wall-reinforced", ("40/30", 500, 50, "structure")),
        ("--preset window-aerogel", ("7/5", 50, 5, "structure")),
        ("--preset window-aluminum", ("10/15", 100, 10, "structure")),
        ("--preset tree --armor 0/0 --rating 9 --kind device", ("0/0", 9, 8, "device")),
        ("--preset tree --wound-threshold none", ("6/8", 80, None, "object")),
        ("--rating 12 --kind sensitive", ("0/0", 12, None, "sensitive")),
    ],
)
def test_scores_come_from_a_preset_and_options_win_over_it(wreck, stats, expected):
    assert scores(wreck(f"add thing {stats}")) == expected


@pytest.mark.parametrize(
    ("stats", "cause"),
    [
        ("--rating 10", "needs a preset, or a Destruction Rating and a kind"),
        ("--kind device", "needs a preset, or a Destruction Rating and a kind"),
        ("--preset tree --rating 0", "too small"),
        ("--preset tree --armor 5", "not a pair of armor values"),
        ("--preset door-polimer", "did you mean door-polymer"),
        ("--preset tree --critical 5", "belongs to Legends of Lur-Asko"),
    ],
)
def test_an_object_needs_scores_that_make_sense(wreck, stats, cause):
    assert cause in wreck.refused(f"add thing {stats}")


@pytest.mark.parametrize(
    ("hit", "dealt"),
    [
        ("25", 17),
        ("25 --type energy", 21),
        ("8", 0),
        ("3", 0),
        ("25 --armor-piercing", 21),
        ("25 --ranged", 9),
        ("25 --ranged --armor-piercing", 11),
        ("25 --ranged --area", 17),
        ("25 --ranged --type energy", 21),
        ("25 --type energy --stunner", 0),
        ("25 --type energy --agonizer", 0),
    ],
)
def test_armor_comes_off_first_and_a_structure_then_halves_bullets(wreck, hit, dealt):
    assert wreck(DOOR, f"attack door {hit}")["result"]["dealt"] == dealt


def test_only_a_structure_halves_bullets(wreck):
    assert wreck(CONSOLE, "attack console 25 --ranged")["result"]["dealt"] == 21


@pytest.mark.parametrize(("rounding", "dealt", "behind"), [("up", 23, 21), ("down", 24, 22)])
def test_a_house_rule_says_which_way_halves_round(wreck, rounding, dealt, behind):
    wreck("add lock --preset airlock-standard", f"house-rule rounding {rounding}")
    hit = "attack lock 31 --armor-piercing --through --target-armor 4"
    result = wreck(hit)["result"]
    assert (result["dealt"], result["through_damage"]) == (dealt, behind)


def test_a_house_rule_from_the_start_replays_earlier_hits(wreck):
    wreck(DOOR, "attack door 25 --ranged")
    assert wreck("house-rule rounding down --after 1")["changes"][0]["after"]["damage"] == 8
    sources = {step["rule"]: step["source"] for step in wreck("explain 3")["steps"]}
    assert sources["ranged-kinetic"] == "house-rule"


@pytest.mark.parametrize(("damage", "wounds"), [(11, 0), (12, 1), (19, 1), (20, 2)])
def test_a_hit_gives_a_wound_for_each_whole_threshold(wreck, damage, wounds):
    assert wreck(CONSOLE, f"attack console {damage}")["result"]["wounds"] == wounds


def test_small_hits_never_add_up_to_a_wound(wreck):
    shown = wreck(CONSOLE, "attack console 11", "attack console 11")["object"]
    assert (shown["damage"], shown["details"]["wounds"]) == (14, 0)


@pytest.mark.parametrize(
    ("kind", "status", "modifier", "ways"),
    [
        ("object", "damaged", 0, []),
        ("device", "damaged", -30, []),
        ("sensitive", "disabled", -30, []),
        ("structure", "breached", 0, [(3, 0.5, 1), (5, 0.5, 2)]),
    ],
)
def test_what_a_wound_means_depends_on_the_kind(wreck, kind, status, modifier, ways):
    wreck(f"add thing --kind {kind} --rating 99 --wound-threshold 5")
    answer = wreck("attack thing 5", "attack thing 4", "attack thing 10")
    shown = answer["object"]
    assert (shown["status"], shown["details"]["modifier"]) == (status, modifier)
    assert holes(answer) == ways


def test_holes_are_measured_in_metres(wreck):
    wreck(DOOR, "attack door 14")
    assert [len(wreck(f"passages --fits {size}")) for size in ("50cm", "51cm")] == [1, 0]


@pytest.mark.parametrize(("damage", "status"), [(67, "breached"), (68, "destroyed")])
def test_an_object_is_destroyed_at_its_rating(wreck, damage, status):
    assert wreck(DOOR, f"attack door {damage}")["object"]["status"] == status


def test_a_destroyed_structure_is_one_unrestricted_passage_and_past_repair(wreck):
    shown = wreck(DOOR, "attack door 20", "attack door 100")["object"]
    assert shown["damage"] == 104
    assert [(way["id"], way["unrestricted"]) for way in shown["passages"]] == [(4, True)]
    assert "cannot be repaired" in wreck.refused("repair door")


@pytest.mark.parametrize(
    ("stats", "hit", "may_ignite"),
    [
        ("--flammable", "5 --type energy", True),
        ("--flammable", "4 --type energy", False),
        ("--flammable", "20", False),
        ("", "20 --type energy", False),
    ],
)
def test_energy_that_gets_through_may_ignite_what_is_flammable(wreck, stats, hit, may_ignite):
    assert wreck(f"{DOOR} {stats}", f"attack door {hit}")["result"]["may_ignite"] is may_ignite


@pytest.mark.parametrize(
    ("hit", "behind"),
    [
        ("25 --through", 17),
        ("25 --through --ranged --target-armor 6", 11),
        ("25 --through --type energy --target-armor 6", 15),
        ("25 --through --armor-piercing --target-armor 5", 18),
        ("10 --through --target-armor 6", 0),
        ("25 --through --stunner", 0),
        ("--through --miss", 0),
        ("25", None),
    ],
)
def test_a_target_behind_an_object_adds_its_armor(wreck, hit, behind):
    assert wreck(DOOR, f"attack door {hit}")["result"]["through_damage"] == behind


@pytest.mark.parametrize(
    ("sight", "modifier"),
    [("partial", "cover (-10 to -30)"), ("none", "blind fire (-30)"), ("spotter", "fire (-20)")],
)
def test_a_shot_through_names_its_modifier(wreck, sight, modifier):
    wreck(DOOR)
    assert modifier in wreck.text(f"attack door 9 --through --sight {sight}")


def test_options_for_shooting_through_warn_without_it(wreck):
    assert wreck(DOOR, "attack door 9 --target-armor 3")["warnings"] == [
        "--target-armor and --sight count only with --through."
    ]


def test_a_miss_deals_nothing(wreck):
    assert wreck(DOOR, "attack door 50 --miss")["result"] == {
        "dealt": 0,
        "wounds": 0,
        "may_ignite": False,
        "through_damage": None,
        "status": "intact",
    }


@pytest.mark.parametrize(("damage", "hours"), [(5, 0.2), (11, 1.4), (24, 20)])
def test_a_repair_takes_an_hour_per_5_damage_and_8_a_wound(wreck, damage, hours):
    wreck(CONSOLE, f"attack console {damage}")
    assert wreck("repairs")["needed"][0]["hours"] == hours
    assert wreck("repair console")["result"] == {
        "cost": 0,
        "hours": hours,
        "target": None,
        "success": True,
        "status": "intact",
    }


@pytest.mark.parametrize(
    ("test", "target", "success"),
    [
        ("--skill 50 --roll 50", 50, True),
        ("--skill 50 --roll 51", 50, False),
        ("--skill 50 --blueprints --roll 60", 60, True),
        ("--skill 50 --workspace -20 --tools 10 --roll 41", 40, False),
        ("--skill 10 --workspace -30 --roll 0", -20, True),
        ("--skill 90 --tools 30 --roll 98", 120, True),
        ("--skill 90 --tools 30 --roll 99", 120, False),
        ("--skill 50 --roll 0 --failed", 50, False),
        ("--failed", None, False),
    ],
)
def test_a_task_succeeds_at_or_under_its_target(wreck, test, target, success):
    result = wreck(CONSOLE, "attack console 24", f"repair console {test}")["result"]
    assert (result["target"], result["success"]) == (target, success)


def test_a_failed_repair_takes_a_quarter_of_the_time_and_mends_nothing(wreck):
    answer = wreck(CONSOLE, "attack console 24", "repair console --failed")
    assert (answer["result"]["hours"], answer["changes"]) == (5, [])


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        ("--tools none", "cannot be done"),
        ("--tools 31", "too large"),
        ("--workspace 10", "too large"),
        ("--skill 50 --roll 100", "too large"),
    ],
)
def test_a_task_needs_tools_and_modifiers_within_the_books_range(wreck, test, cause):
    wreck(CONSOLE, "attack console 24")
    assert cause in wreck.refused(f"repair console {test}")


def test_a_roll_without_a_skill_is_refused(wreck):
    wreck(CONSOLE, "attack console 24")
    assert "only with --skill" in wreck.refused("repair console --roll 99")


def test_the_d100_is_kept_until_an_amendment_clears_it(wreck):
    wreck(CONSOLE, "attack console 24", "repair console --skill 50 --roll 55")
    assert wreck("amend 4 --blueprints")["result"]["success"] is True
    assert wreck("explain 4")["dice"] == ["d100 = 55"]
    wreck("amend 4 --unset roll")
    (rolled,) = wreck("explain 4")["dice"]
    assert rolled.startswith("d100 = ")
    assert rolled != "d100 = 55"


def test_a_rest_mends_nothing_and_a_ship_repair_all_but_the_destroyed(wreck):
    wreck(f"{DOOR} --ship Ark", f"{CONSOLE} --ship Ark", "attack door 20", "attack console 99")
    assert wreck("rest --hours 24")["changes"] == []
    assert wreck("ship-repair Ark")["result"] == {"mended": [2], "cost": 0}


def test_crafting_adds_the_object_only_on_a_success(wreck):
    failed = wreck("craft shelf --preset furniture --hours 2 --skill 40 --roll 41")
    assert (failed["object"], failed["result"]["hours"]) == (None, 0.5)
    assert [step["rule"] for step in failed["steps"]] == ["task-test", "failed-task"]
    assert scores(wreck("amend 2 --roll 40")) == ("4/6", 50, 5, "object")


def test_modifying_changes_the_object_only_on_a_success(wreck):
    assert wreck(DOOR, "modify door --armor 9/9 --hours 1 --failed")["changes"] == []
    assert scores(wreck("modify door --armor 9/9 --hours 1d")) == ("9/9", 60, 6, "structure")
    assert wreck("explain 4")["result"]["hours"] == 24


def test_a_new_preset_replaces_the_scores_that_were_given_before(wreck):
    wreck(f"{DOOR} --armor 1/1 --rating 70")
    answer = wreck("set door --preset door-metallic-foam --wound-threshold 12")
    assert scores(answer) == ("25/20", 100, 12, "structure")


def test_the_status_follows_a_new_rating_and_the_damage_stays(wreck):
    wreck(DOOR, "attack door 28")
    answer = wreck("set door --rating 15")
    assert (answer["object"]["damage"], holes(answer)) == (20, [(4, None, 1)])
    assert holes(wreck("set door --unset rating")) == [(3, 0.5, 3)]


def test_a_forgotten_hit_can_destroy_an_object_before_its_repair(wreck):
    wreck(DOOR, "attack door 20", "repair door")
    affected = wreck("attack door 56 --after 3")["affected"]
    assert [(each["entry"], each["effective"]) for each in affected] == [(4, False)]


@pytest.mark.parametrize(
    ("ruling", "expected"),
    [
        ("--damage 3", ("breached", 3, 2)),
        ("--damage 0", ("intact", 0, 0)),
        ("--damage 75", ("destroyed", 75, 2)),
        ("--status intact", ("intact", 0, 0)),
        ("--status disabled", ("disabled", 12, 2)),
        ("--status destroyed", ("destroyed", 60, 2)),
    ],
)
def test_an_override_keeps_the_wounds_unless_it_clears_the_damage(wreck, ruling, expected):
    shown = wreck(DOOR, "attack door 20", f"override door {ruling}")["object"]
    assert (shown["status"], shown["damage"], shown["details"]["wounds"]) == expected


def test_a_destroyed_object_that_is_ruled_disabled_can_be_repaired(wreck):
    shown = wreck(DOOR, "attack door 99", "override door --status disabled")["object"]
    assert (shown["status"], shown["damage"]) == ("disabled", 59)
    assert wreck("repair door")["object"]["status"] == "intact"


def test_the_sheet_speaks_of_wounds(wreck):
    sheet = wreck(CONSOLE, "attack console 24", "status console")
    assert sheet["summary"] == "20/80 damage, 2 wounds, -20 to use"
    assert sheet["margin"] == "60 more damage destroys it."
    assert sheet["facts"] == [
        "Its armor stops 6 energy or 4 kinetic damage a hit.",
        "Each 8 dealt in one hit is a wound, which gives -10 on tests that use it.",
        "It is destroyed at 80 damage.",
    ]


def test_that_every_wound_hinders_a_device_is_our_reading(wreck):
    step = wreck(CONSOLE, "attack console 12")["steps"][-1]
    assert (step["rule"], step["source"]) == ("wounded-device", "reading")


@pytest.mark.parametrize(
    ("hit", "warns"),
    [
        ("door 25 --through", True),
        ("door 25 --through --ranged", False),
        ("door 25 --through --type energy", False),
        ("door 25 --through --area", False),
        ("door 8 --through", False),
        ("door 25", False),
        ("console 25 --through", False),
    ],
)
def test_a_hit_through_an_object_names_ranged_if_that_would_halve_it(wreck, hit, warns):
    warnings = wreck(DOOR, CONSOLE, f"attack {hit}")["warnings"]
    assert ["--ranged" in each for each in warnings] == [True] * warns
