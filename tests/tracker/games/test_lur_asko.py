"""Legends of Lur-Asko, rule by rule."""

import pytest


@pytest.fixture(autouse=True)
def _campaign(wreck):
    wreck("init Test --game lur-asko")


def sizes(answer):
    return [way["size"] for way in answer["object"]["passages"]]


def bearer(answer):
    return tuple(answer["result"][f"bearer_{key}"] for key in ("damage", "energy", "injury"))


@pytest.mark.parametrize(
    ("stats", "critical"),
    [
        ("--weight 12", 24),
        ("--weight 0", 2),
        ("--weight 0.9", 2),
        ("--weight 2.75", 5),
        ("--weight 5kg", 22),
        ("--weight 100", 200),
        ("--weight 103", 201),
        ("--weight 500", 400),
        ("--kind rope --weight 40", 2),
        ("--kind chain", 2),
        ("--weight 12 --critical 1", 1),
        ("--kind wall --critical 45", 45),
    ],
)
def test_critical_damage_is_twice_the_weight_and_a_quarter_above_100(wreck, stats, critical):
    assert wreck(f"add thing {stats}")["object"]["limit"] == critical


@pytest.mark.parametrize(
    ("stats", "cause"),
    [
        ("", "needs a weight or a critical damage"),
        ("--kind door --weight 80", "needs its critical damage"),
        ("--kind wall --critical 0", "too small"),
        ("--weight 1 --thickness 2", "--thickness is for barriers"),
        ("--weight 1 --max-passage 2", "--max-passage is for barriers"),
        ("--kind wall --critical 5 --explosive grenade", "--explosive is for small objects"),
        ("--weight 1 --armed", "cannot be armed"),
        ("--weight 1 --explosive ammunition --armed", "cannot be armed"),
        ("--weight 1 --armor 15-10", "runs backwards"),
    ],
)
def test_stats_must_fit_the_kind(wreck, stats, cause):
    assert cause in wreck.refused(f"add thing {stats}")


def test_damage_adds_up_to_disabled_at_critical_and_destroyed_at_five_times(wreck):
    wreck("add urn --weight 4")
    hits = [wreck(f"attack urn {damage}")["object"] for damage in (0, 7, 1, 31, 1)]
    assert [(each["damage"], each["status"]) for each in hits] == [
        (0, "intact"),
        (7, "damaged"),
        (8, "disabled"),
        (39, "disabled"),
        (40, "destroyed"),
    ]
    assert "already destroyed" in wreck.refused("attack urn --miss")
    assert "beyond repair" in wreck.refused("repair urn")


@pytest.mark.parametrize("stats", ["--kind rope", "--weight 1 --indestructible"])
def test_damage_never_destroys_what_is_indestructible(wreck, stats):
    assert wreck(f"add line {stats}", "attack line 900")["object"]["status"] == "disabled"


@pytest.mark.parametrize(
    ("house", "attack", "dealt"),
    [
        ("full", "11 --drive 5", 0),
        ("full", "11 --drive 6", 11),
        ("half", "11 --drive 8", 5),
        ("none", "11 --drive 8", 0),
        ("none", "11 --drive 9", 11),
        ("none", "11", 11),
        ("full", "0 --energy 12 --shielded 7", 0),
        ("half", "0 --energy 12 --shielded 5", 3),
        ("full", "3 --drive 1 --energy 12", 12),
        ("full", "3 --drive 9 --energy 2 --shielded 30", 3),
    ],
)
def test_each_part_meets_the_armor_with_its_own_drive(wreck, house, attack, dealt):
    wreck("add safe --weight 90 --armor 6-9", f"house-rule partial-drive {house}")
    assert wreck(f"attack safe {attack}")["result"]["dealt"] == dealt


def test_a_hit_on_armor_with_no_drive_warns(wreck):
    wreck("add safe --weight 90 --armor 6-9")
    assert "--drive" in wreck("attack safe 4")["warnings"][0]
    assert wreck("attack safe 4 --drive 9")["warnings"] == []


def test_a_miss_does_nothing_at_all(wreck):
    wreck("add keg --weight 9 --explosive gunpowder --holder Smith")
    answer = wreck("attack keg 99 --miss --heat --bearer-area 5")
    assert (answer["changes"], bearer(answer)) == ([], (0, 0, None))


@pytest.mark.parametrize(
    ("stats", "attack", "harm"),
    [
        ("--holder Kit --carried one-hand", "16", (0, 0, None)),
        ("--holder Kit --carried one-hand", "17", (1, 0, "hand-arm")),
        ("--holder Kit --carried two-hands", "20", (4, 0, "hand-arm")),
        ("--holder Kit", "20", (4, 0, "superficial")),
        ("--holder Kit", "9 --energy 10", (3, 0, "superficial")),
        ("--holder Kit", "9 --energy 25 --shielded 4", (14, 5, "superficial")),
        ("--holder Kit", "0 --energy 20 --bearer-area 5", (5, 0, None)),
        ("--holder Kit", "0 --energy 20 --bearer-area 4", (4, 4, "superficial")),
        ("", "30 --bearer-area 5", (0, 0, None)),
    ],
)
def test_what_passes_twice_critical_hits_the_bearer(wreck, stats, attack, harm):
    assert bearer(wreck(f"add axe --weight 4 {stats}", f"attack axe {attack}")) == harm


def test_only_this_hit_counts_against_the_bearer(wreck):
    wreck("add axe --weight 4 --holder Kit", "attack axe 16")
    assert bearer(wreck("attack axe 16")) == (0, 0, None)


def test_the_gm_is_told_to_split_two_handed_injuries(wreck):
    wreck("add axe --weight 4 --holder Kit --carried two-hands")
    assert "d2" in wreck.text("attack axe 17")


@pytest.mark.parametrize(
    ("slots", "hindrance"), [("", 0), ("--slots 0", 2), ("--slots 2", 1), ("--slots 3", 0)]
)
def test_small_items_hinder_ranged_attacks(wreck, slots, hindrance):
    details = wreck(f"add cup --weight 1 {slots}")["object"]["details"]
    assert (details["ranged_hindrance"], details["bearer_easing"]) == (hindrance, 0)


def test_gear_that_takes_no_slots_when_worn_is_no_target(wreck):
    wreck("add mail --weight 20 --holder Kit --carried worn --worn-slots 0")
    assert "--force" in wreck.refused("attack mail 3")
    assert "--force" in wreck.refused("attack mail --miss")
    assert wreck("attack mail 3 --force")["object"]["damage"] == 3


@pytest.mark.parametrize(
    "change", ["--slots 0", "--attachment", "--restraint", "--worn-slots 1", "--carried stowed"]
)
def test_other_worn_gear_is_a_target(wreck, change):
    wreck("add mail --weight 20 --holder Kit --carried worn --worn-slots 0", f"set mail {change}")
    assert wreck("attack mail 3")["object"]["damage"] == 3


@pytest.mark.parametrize(
    ("stats", "attack", "detonated", "status", "conditions"),
    [
        ("gunpowder", "9", False, "disabled", []),
        ("gunpowder", "0 --heat", True, "destroyed", []),
        ("gunpowder --indestructible --armor 50", "1 --heat --drive 1", True, "destroyed", []),
        ("volatite", "3 --heat", False, "damaged", []),
        ("volatite", "4 --heat", False, "disabled", ["dud"]),
        ("ammunition", "4", False, "disabled", ["dud"]),
        ("grenade --armed", "0", False, "intact", []),
        ("grenade --armed", "9", True, "destroyed", []),
    ],
)
def test_what_sets_an_explosive_off(wreck, stats, attack, detonated, status, conditions):
    answer = wreck(f"add bomb --weight 2 --explosive {stats}", f"attack bomb {attack}")
    after = answer["object"]
    assert (answer["result"]["detonated"], after["status"], after["conditions"]) == (
        detonated,
        status,
        conditions,
    )


def test_a_blast_names_those_who_take_it(wreck):
    wreck("add horn --weight 2 --explosive gunpowder --holder Kit --carried one-hand")
    melee, ranged = (wreck(f"attack horn 1 --heat --dry-run {how}") for how in ("", "--ranged"))
    assert bearer(melee) == (0, 0, "hand-arm")
    assert ["core injuries" in str(each["steps"]) for each in (melee, ranged)] == [True, False]
    assert "Kit takes the impact effect" in str(ranged["steps"])


def test_a_barrier_keeps_no_damage(wreck):
    answer = wreck("add wall --kind wall --critical 20", "attack wall 19", "attack wall 19")
    assert (answer["object"]["status"], answer["object"]["damage"]) == ("intact", 0)


@pytest.mark.parametrize(
    ("damage", "size"),
    [(20, 6), (39, 6), (40, 12), (60, 24), (100, 96), (120, None), (10**9, None)],
)
@pytest.mark.parametrize("kind", ["wall", "security-door"])
def test_a_hole_doubles_for_each_further_multiple_of_critical(wreck, kind, damage, size):
    answer = wreck(f"add wall --kind {kind} --critical 20", f"attack wall {damage} --hole-roll 6")
    way = answer["object"]["passages"][0]
    assert (answer["object"]["status"], way["size"], way["unrestricted"]) == (
        "breached",
        size,
        size is None,
    )


def test_a_hit_enlarges_the_newest_passage_or_the_one_named(wreck):
    wreck(
        "add wall --kind wall --critical 20",
        "attack wall 20 --hole-roll 4",
        "attack wall 20 --hole-roll 9",
    )
    assert sizes(wreck("attack wall 40 --hole-roll 2 --enlarge")) == [4, 13]
    assert sizes(wreck("attack wall 20 --hole-roll 2 --passage 3")) == [6, 13]
    assert "no passage #99" in wreck.refused("attack wall 20 --hole-roll 3 --passage 99")
    assert [each["size"] for each in wreck("void 3", "passages")] == [13, 2]


def test_a_passage_is_capped_before_it_can_be_unrestricted(wreck):
    wreck("add hatch --kind security-door --critical 5 --max-passage 125")
    assert sizes(wreck("attack hatch 900")) == [125]
    assert sizes(wreck("set hatch --max-passage 30")) == [30]


@pytest.mark.parametrize(("stats", "size"), [("", None), ("--max-passage 25", 25)])
def test_a_door_gives_way_once(wreck, stats, size):
    answer = wreck(f"add door --kind door --critical 8 {stats}", "attack door 8", "attack door 80")
    way, *others = answer["object"]["passages"]
    assert (answer["object"]["status"], way["id"], way["size"], way["unrestricted"], others) == (
        "disabled",
        3,
        size,
        False,
        [],
    )


def test_damage_does_not_pass_a_barrier_over_15_feet_thick(wreck):
    wreck(
        "add dike --kind wall --critical 5 --thickness 4.572m",
        "attack dike 5",
        "set dike --thickness 15.1",
    )
    assert "15 feet" in wreck.refused("attack dike 5")
    assert len(sizes(wreck("attack dike 5 --force"))) == 2


@pytest.mark.parametrize(
    ("house", "rest", "mended"),
    [
        ("all", "", ["bow", "pot", "sign"]),
        ("held", "", ["bow", "pot"]),
        ("all", "--holder KIT", ["bow"]),
        ("all", "--holder kit --holder cook --hours 9", ["bow", "pot"]),
        ("all", "--hours 3.99", []),
    ],
)
def test_a_rest_clears_damage_below_critical(wreck, house, rest, mended):
    wreck(
        f"house-rule rest-mends {house}",
        "add bow --weight 5 --holder Kit",
        "add pot --weight 5 --holder Cook",
        "add sign --weight 5",
        "add pin --weight 1 --holder Kit",
        "add idol --weight 5 --no-upkeep",
        "add wall --kind wall --critical 2",
        "attack bow 2 --also pot --also sign --also pin --also idol --also wall",
    )
    assert [each["after"]["name"] for each in wreck(f"rest {rest}")["changes"]] == mended


def test_a_new_holder_carries_and_tends_it_in_their_own_way(wreck):
    wreck("add saber --weight 3 --holder Pirate --carried one-hand --no-upkeep")
    assert wreck("give saber Kit", "status saber")["stats"] == {"weight": "3 lb"}
    wreck("set saber --unset holder --no-upkeep")
    assert wreck("status saber")["stats"] == {"weight": "3 lb", "upkeep": "no"}


def test_a_set_keeps_the_damage_unless_the_object_changes_its_nature(wreck):
    wreck("add slab --weight 10", "attack slab 9")
    assert wreck("set slab --weight 4")["object"]["status"] == "disabled"
    assert wreck("set slab --kind wall --critical 4")["object"]["status"] == "intact"


@pytest.mark.parametrize(
    ("stats", "damage", "repair", "cost", "paid_in"),
    [
        ("--value 99.99", 7, "--where field", 0, None),
        ("--value 99.99", 8, "", 9.999, "money"),
        ("--value 99.99", 8, "--where base", 9.999, "materials"),
        ("--value 99.99", 8, "--cost 4", 4, "money"),
        ("--value 99.99", 8, "--cost 0", 0, None),
        ("--value 99.99 --field-repair", 8, "--where field", 0, None),
        ("", 8, "", None, "money"),
    ],
)
def test_a_disabled_object_costs_a_tenth_of_its_value(wreck, stats, damage, repair, cost, paid_in):
    answer = wreck(f"add gun --weight 4 {stats}", f"attack gun {damage}", f"repair gun {repair}")
    assert answer["result"] == {"cost": cost, "paid_in": paid_in, "status": "intact"}


@pytest.mark.parametrize(
    ("repair", "cause"), [("--where field", "in the field"), ("--goal 5", "for barriers")]
)
def test_repairs_that_the_rules_do_not_allow(wreck, repair, cause):
    wreck("add gun --weight 4")
    assert "nothing to mend" in wreck.refused("repair gun")
    wreck("attack gun 8")
    assert cause in wreck.refused(f"repair gun {repair}")


def test_general_labor_adds_up_to_its_goal(wreck):
    wreck("add wall --kind wall --critical 5", "attack wall 5", "attack wall 5")
    assert "no goal" in wreck.refused("repair wall --points 3")
    steps = [
        wreck(f"repair wall {each}")["object"]
        for each in ("--goal 9 --points 3", "--points 5", "--points 1")
    ]
    assert [
        (len(o["passages"]), o["details"]["labor_points"], o["details"]["labor_goal"])
        for o in steps
    ] == [(2, 3, 9), (2, 8, 9), (0, 0, None)]


def test_a_ship_repair_patches_that_ships_barriers(wreck):
    wreck(
        "add hull --kind wall --critical 5 --ship Gull",
        "add bell --weight 2 --ship Gull",
        "add dock --kind wall --critical 5",
        "attack hull 5 --also bell --also dock",
    )
    assert wreck("ship-repair gull")["result"] == {"mended": [2], "cost": 0, "dcn_roll": False}
    assert wreck("ship-repair gull --ship-damaged --cost 70")["result"] == {
        "mended": [],
        "cost": 70,
        "dcn_roll": True,
    }


@pytest.mark.parametrize(
    ("stats", "ruling", "status", "damage", "passages"),
    [
        ("--weight 3", "--damage 5", "damaged", 5, 0),
        ("--weight 3", "--status disabled", "disabled", 6, 0),
        ("--weight 3", "--status destroyed", "destroyed", 30, 0),
        ("--kind rope", "--status destroyed", "destroyed", 0, 0),
        ("--kind door --critical 9", "--status disabled", "disabled", 0, 1),
        ("--kind wall --critical 9", "--status disabled", "disabled", 0, 0),
        ("--kind wall --critical 9", "--status destroyed", "destroyed", 0, 1),
    ],
)
def test_an_override_counts_as_the_real_thing(wreck, stats, ruling, status, damage, passages):
    after = wreck(f"add thing {stats}", f"override thing {ruling}")["object"]
    assert (after["status"], after["damage"], len(after["passages"])) == (status, damage, passages)
    assert wreck("override thing --status intact")["object"]["status"] == "intact"


def test_a_barrier_has_no_running_total_to_override(wreck):
    wreck("add wall --kind wall --critical 9")
    assert "no running total" in wreck.refused("override wall --damage 3")


def test_the_log_gives_both_parts_of_the_damage(wreck):
    wreck("add urn --weight 40", "attack urn 1d1 --energy 12")
    assert wreck("log")[-1]["dice"] == ["1d1 [1] = 1 damage", "12 energy"]


def test_an_open_door_is_never_said_to_hold(wreck):
    wreck("add door --kind door --critical 9", "attack door 9")
    assert wreck("attack door 1")["summary"].endswith("is already open.")


def sources(answer):
    return {step["rule"]: step["source"] for step in answer["steps"]}


@pytest.mark.parametrize(("stats", "source"), [("", "reading"), ("--holder Kit", "book")])
def test_a_rest_that_mends_what_nobody_holds_names_no_upkeep(wreck, stats, source):
    step = wreck(f"add urn --weight 9 {stats}", "attack urn 3", "rest")["steps"][0]
    assert (step["source"], "--no-upkeep" in step["text"]) == (source, source == "reading")


@pytest.mark.parametrize(
    ("damage", "command", "rule"),
    [
        (1, "repair line --where field", "free-repair"),
        (2, "repair line --where field", "field-repair"),
        (1, "rest --hours 3", "short-rest"),
    ],
)
def test_where_and_when_mending_is_free_is_our_reading(wreck, damage, command, rule):
    answer = wreck("add line --kind rope", f"attack line {damage}", command)
    assert sources(answer)[rule] == "reading"


@pytest.mark.parametrize(("hit", "greatest"), [("9", 5), ("9 --bearer-area 8", 8)])
def test_a_bearer_who_is_hit_through_several_objects_takes_the_greatest_once(wreck, hit, greatest):
    wreck("add flask --weight 1 --holder Kit", "add knife --weight 2 --holder Kit")
    answer = wreck("add cup --weight 1 --holder Orc", f"attack flask {hit} --also knife --also cup")
    assert all(each["result"]["bearer_damage"] for each in answer["told"])
    assert answer["warnings"] == [
        f"Kit is hit through 2 objects, and takes only the greatest, once: {greatest} damage."
    ]


def test_arming_a_dud_warns_and_it_then_goes_off(wreck):
    wreck("add charge --weight 2 --explosive volatite")
    assert wreck("set charge --armed --dry-run")["warnings"] == []
    (warning,) = wreck("attack charge 4", "set charge --armed")["warnings"]
    assert "is a dud" in warning
    answer = wreck("attack charge 1")
    assert (answer["result"]["detonated"], sources(answer)["armed-explosive"]) == (True, "reading")


@pytest.mark.parametrize(("explosive", "source"), [("gunpowder", "book"), ("grenade", "reading")])
def test_the_book_says_whom_an_explosion_hits_only_for_gunpowder(wreck, explosive, source):
    found = sources(wreck(f"add keg --weight 9 --explosive {explosive} --armed", "attack keg 1"))
    assert (found["detonation"], found["blown-up"]) == (source, "reading")


@pytest.mark.parametrize(
    ("hit", "cap", "warns"),
    [("10", 99, True), ("10 --enlarge", 99, True), ("10 --enlarge", 4, False), ("9", 99, False)],
)
def test_labor_outlasts_a_new_or_wider_hole_which_may_raise_the_goal(wreck, hit, cap, warns):
    wreck(f"add wall --kind wall --critical 10 --max-passage {cap}", "attack wall 10 --hole-roll 4")
    answer = wreck("repair wall --goal 20 --points 19", f"attack wall {hit}")
    assert answer["object"]["details"]["labor_points"] == 19
    assert ["--goal" in each for each in answer["warnings"]] == [True] * warns


def test_the_bill_counts_materials_beside_money(wreck):
    wreck("add radio --weight 2 --value 50", "attack radio 4", "repair radio --where bay")
    bill = wreck("attack radio 4", "repair radio --cost 7", "repairs")
    assert (bill["spent"], bill["spent_materials"]) == (7, 5)
    assert "Spent so far: 7, and 5 in materials." in wreck.text("repairs")
    assert "Spent so far: 7, and 5 in materials." in wreck.text("export markdown")
    assert wreck("void 4", "repairs")["spent_materials"] == 0


def test_a_ship_repair_names_each_part_that_stays_disabled_or_destroyed(wreck):
    for name in ("hull", "hatch"):
        wreck(f"add {name} --kind wall --critical 4 --ship Kite", f"attack {name} 4")
    for name, damage in (("radio", 4), ("lamp", 1)):
        wreck(f"add {name} --weight 2 --ship Kite", f"attack {name} {damage}")
    assert wreck("override hatch --status destroyed", "ship-repair Kite")["warnings"] == [
        "hatch stays destroyed: the ship's repairs do not cover it.",
        "radio stays disabled: the ship's repairs do not cover it.",
    ]
