"""Pokémon Tabletop Evolution, rule by rule."""

import pytest


@pytest.fixture(autouse=True)
def _campaign(wreck):
    wreck("init Test --game pokemon")


BUS = "add bus --substance steel --thickness 3"
BERG = "add berg --substance ice --thickness 40 --terrain blocking"
SWORD = "add sword --equipment weapon --tier 1"


def now(answer, key):
    return answer["object"]["details"][key]


def figures(answer):
    types = "/".join(now(answer, "types"))
    return answer["object"]["limit"], now(answer, "dr"), types, now(answer, "break_dc")


def ways(answer):
    return [(way["id"], way["unrestricted"]) for way in answer["object"]["passages"]]


@pytest.mark.parametrize(
    ("substances", "hp", "dr", "type_"),
    [
        ("paper cloth rope", 80, 0, "normal"),
        ("vine", 80, 0, "grass"),
        ("webbing", 80, 0, "bug"),
        ("glass", 40, 5, "normal"),
        ("ice", 120, 5, "ice"),
        ("dirt", 200, 5, "ground"),
        ("wood", 400, 10, "grass"),
        ("plaster drywall", 400, 10, "normal"),
        ("stone brick concrete", 600, 15, "rock"),
        ("plastic", 800, 20, "normal"),
        ("iron steel", 1200, 30, "steel"),
        ("psychic-barrier", 100, 15, "psychic"),
    ],
)
def test_a_substance_gives_dr_a_type_and_hp_by_the_metre(wreck, substances, hp, dr, type_):
    for each in substances.split():
        answer = wreck(f"add {each} --substance {each} --thickness 2")
        assert figures(answer) == (hp, dr, type_, None)


@pytest.mark.parametrize(
    ("stats", "expected"),
    [
        ("--equipment weapon --tier 3", (30, 30, "normal", None)),
        ("--equipment shield --tier 1", (10, 10, "normal", None)),
        ("--equipment held-item --tier 2", (20, 20, "normal", None)),
        ("--equipment light-armor --tier 2", (30, 20, "steel", None)),
        ("--equipment greatshield --tier 1", (15, 10, "steel", None)),
        ("--equipment heavy-armor --tier 2", (40, 30, "steel", None)),
        ("--preset window", (2, 5, "normal", 5)),
        ("--preset wooden-door", (10, 10, "grass", 10)),
        ("--preset dirt-wall", (100, 5, "ground", 20)),
        ("--preset apartment-wall", (40, 10, "normal", 20)),
        ("--preset plastic-furniture", (20, 20, "normal", 23)),
        ("--preset brick-wall", (60, 15, "rock", 26)),
        ("--preset chains", (30, 30, "steel", 26)),
        ("--preset steel-door", (30, 30, "steel", 26)),
        ("--preset stone-wall", (300, 15, "rock", 36)),
        ("--preset steel-wall", (600, 30, "steel", 42)),
        ("--preset thick-steel-wall", (1800, 30, "steel", 54)),
        ("--preset psychic-barrier", (25, 15, "psychic", 18)),
        ("--hp 7", (7, 0, "normal", None)),
        ("--substance energy --thickness 1 --type fire", (20, 0, "fire", None)),
        ("--preset chains --hp 9 --dr 0 --type ice --type bug --break-dc 0", (9, 0, "ice/bug", 0)),
    ],
)
def test_equipment_and_presets_give_figures_and_options_win_over_them(wreck, stats, expected):
    assert figures(wreck(f"add thing {stats}")) == expected


@pytest.mark.parametrize(
    ("stats", "expected"),
    [
        ("--preset brick-wall --hardened", (120, 30, "rock", 29)),
        ("--preset brick-wall --weakened", (30, 7, "rock", 23)),
        ("--hp 9 --dr 3 --break-dc 10 --hardened", (18, 6, "normal", 13)),
        ("--substance glass --thickness 9cm", (1, 5, "normal", None)),
        ("--substance glass --thickness 9cm --hardened", (3, 10, "normal", None)),
        ("--substance glass --thickness 1mm --weakened", (1, 2, "normal", None)),
    ],
)
def test_hardening_doubles_and_weakening_halves_and_then_hp_rounds_once(wreck, stats, expected):
    assert figures(wreck(f"add thing {stats}")) == expected


@pytest.mark.parametrize(
    ("stats", "cause"),
    [
        ("", "Nothing gives thing its HP"),
        ("--substance ice", "Nothing gives thing its HP"),
        ("--hp 5 --thickness 1", "no substance"),
        ("--equipment weapon", "go together"),
        ("--hp 5 --tier 1", "go together"),
        ("--preset window --substance ice", "--substance and --preset at once"),
        ("--substance energy --thickness 1", "needs a type"),
        ("--hp 5 --type typeless", "not one of the choices"),
        ("--hp 5 --type ice --type bug --type dark", "more than two types"),
        ("--hp 5 --hardened --weakened", "both hardened and weakened"),
    ],
)
def test_an_object_needs_stats_that_make_sense(wreck, stats, cause):
    assert cause in wreck.refused(f"add thing {stats}")


@pytest.mark.parametrize(
    ("hit", "multiplier", "dealt"),
    [
        ("--type water", 1, 21),
        ("--type fire", 1.5, 31),
        ("--type typeless", 1.5, 31),
        ("--type normal", 0.5, 10),
        ("--type water --class special", 0.5, 10),
        ("--type water --ranged", 0.5, 10),
        ("--type normal --ranged", 0.25, 5),
        ("--type normal --ranged --class special", 0.25, 5),
        ("--type fire --spot weak", 2, 42),
        ("--type fire --spot critical", 3, 63),
        ("--type water --area", 1, 21),
        ("--type poison", 0, 0),
        ("--type poison --spot weak", 0.25, 5),
        ("--type poison --spot critical", 0.5, 10),
    ],
)
def test_dr_comes_off_and_then_the_steps_multiply(wreck, hit, multiplier, dealt):
    result = wreck(BUS, f"attack bus 51 {hit}")["result"]
    assert (result["multiplier"], result["dealt"]) == (multiplier, dealt)


@pytest.mark.parametrize(
    ("hit", "multiplier"),
    [
        ("ice", 2),
        ("ice --spot critical", 3),
        ("fire", 0.5),
        ("electric", 1),
        ("grass", 0.25),
        ("typeless", 1.5),
        ("ground", 0),
        ("ground --spot critical", 0.5),
    ],
)
def test_two_types_add_their_steps(wreck, hit, multiplier):
    wreck("add kite --hp 99 --type flying --type dragon")
    assert wreck(f"attack kite 1 --type {hit}")["result"]["multiplier"] == multiplier


def test_a_special_object_resists_physical_attacks(wreck):
    wreck("add ward --preset psychic-barrier")
    hits = (f"attack ward 1 --type fire --class {each}" for each in ("physical", "special"))
    assert [wreck(each)["result"]["multiplier"] for each in hits] == [0.5, 1]


def test_the_chart_has_51_weaknesses_61_resistances_and_8_immunities(wreck):
    rows = wreck("rules types")[0]["rows"]
    counts = [sum(len(row[column].split()) for row in rows) for column in (1, 2, 3)]
    assert (len(rows), counts) == (18, [51, 61, 8])


def test_a_miss_deals_nothing_and_makes_no_section(wreck):
    answer = wreck(BERG, "attack berg --miss --type fire --section north")
    assert answer["result"] == {"dealt": 0, "multiplier": None, "status": "intact"}
    assert now(answer, "sections") == {}


@pytest.mark.parametrize(
    ("stats", "setting", "multiplier"),
    [("--holder Ace", "no", 0), ("--holder Ace", "yes", 0.5), ("", "no", 1), ("", "yes", 1)],
)
def test_area_attacks_spare_held_equipment_unless_house_ruled(wreck, stats, setting, multiplier):
    wreck(f"{SWORD} {stats}", f"house-rule area-hits-equipment {setting}")
    assert wreck("attack sword 14 --type fire --area")["result"]["multiplier"] == multiplier


@pytest.mark.parametrize(
    ("least", "type_", "dealt"), [(0, "fire", 0), (1, "fire", 1), (1, "poison", 0)]
)
def test_a_house_rule_can_make_every_hit_deal_1(wreck, least, type_, dealt):
    wreck(BUS, f"house-rule min-damage {least}")
    assert wreck(f"attack bus 5 --type {type_}")["result"]["dealt"] == dealt


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (5, (5, "damaged", [])),
        (6, (6, "damaged", ["half"])),
        (11, (11, "destroyed", [])),
        (99, (11, "destroyed", [])),
    ],
)
def test_an_object_falters_at_half_hp_and_is_destroyed_at_0(wreck, damage, expected):
    shown = wreck("add pot --hp 11", f"attack pot {damage} --type fire")["object"]
    assert (shown["damage"], shown["status"], shown["conditions"]) == expected


def test_equipment_at_0_hp_is_only_disabled(wreck):
    assert wreck(SWORD, "attack sword 99 --type fire")["object"]["status"] == "disabled"


@pytest.mark.parametrize(
    ("stats", "terrain", "passages"),
    [
        ("--preset wooden-door", "rough", [(3, True)]),
        ("--hp 5 --terrain rough", "open", []),
        ("--preset window", None, []),
    ],
)
def test_at_0_hp_blocking_terrain_turns_rough_and_rough_turns_open(wreck, stats, terrain, passages):
    answer = wreck(f"add thing {stats}", "attack thing 99 --type fire")
    assert (now(answer, "terrain"), ways(answer)) == (terrain, passages)


@pytest.mark.parametrize(
    ("stats", "thickness", "hp"),
    [
        ("--substance ice --thickness 40", "", 60),
        ("--substance ice --thickness 40", "--thickness 25cm", 15),
        ("--substance ice --thickness 40 --hardened", "", 120),
        ("--preset apartment-wall", "", 40),
        ("--preset apartment-wall", "--thickness 0", 1),
    ],
)
def test_a_section_has_the_hp_of_its_thickness_and_at_most_the_wholes(wreck, stats, thickness, hp):
    answer = wreck(f"add wall {stats}", f"attack wall 0 --type fire --section a {thickness}")
    assert (now(answer, "sections"), answer["object"]["status"]) == ({"a": hp}, "intact")


def test_a_section_keeps_its_own_damage_and_opens_at_0(wreck):
    answer = wreck(BERG, "attack berg 25 --type fire --section North")
    assert (answer["object"]["damage"], answer["object"]["status"]) == (0, "damaged")
    answer = wreck("attack berg 99 --type fire --section NORTH --thickness 5")
    assert (now(answer, "sections"), ways(answer)) == ({"North": 0}, [(4, False)])
    assert answer["warnings"][0] == "Section North keeps the thickness that its first hit gave it."
    assert "already open" in wreck.refused("attack berg --miss --type fire --section north")


def test_destroying_the_whole_leaves_a_single_passage(wreck):
    wreck(BERG, "attack berg 99 --type fire --section north")
    assert ways(wreck("attack berg 9999 --type fire")) == [(4, True)]


def test_only_a_substance_has_sections(wreck):
    wreck(SWORD)
    assert "no sections" in wreck.refused("attack sword 5 --type fire --section hilt")


def test_a_forgotten_hit_opens_a_section_sooner(wreck):
    wreck(BERG, "attack berg 25 --type fire --section north")
    assert ways(wreck("attack berg 25 --type fire --section north --after 2")) == [(3, False)]


@pytest.mark.parametrize(
    ("preset", "check", "total", "status"),
    [
        ("wooden-door", "--check 5 --bonus 4", 9, "intact"),
        ("wooden-door", "--check 6 --bonus 4", 10, "destroyed"),
        ("wooden-door", "--check 2 --bonus 4 --superpowered", 10, "destroyed"),
        ("psychic-barrier", "--check 10 --bonus 4 --superpowered", 14, "intact"),
    ],
)
def test_a_check_at_the_break_dc_takes_an_object_to_0_hp(wreck, preset, check, total, status):
    assert wreck(f"add gate --preset {preset}", f"break gate {check}")["result"] == {
        "total": total,
        "success": status == "destroyed",
        "status": status,
    }


def test_breaking_needs_a_break_dc_and_some_hp(wreck):
    wreck(SWORD)
    assert "no Break DC" in wreck.refused("break sword --check 20")
    wreck("set sword --break-dc 20", "break sword --check 20")
    assert "already at 0 HP" in wreck.refused("break sword --check 20")


@pytest.mark.parametrize(
    ("stats", "damage", "job", "cost", "scrap"),
    [
        (f"{SWORD} --value 25", 99, "", 12.5, 0),
        (f"{SWORD} --value 25", 99, "--scrap", 6.25, 6.25),
        (f"{SWORD} --value 25", 99, "--scrap --cost 5", 5, 6.25),
        (f"{SWORD} --value 25", 15, "--scrap", 0, 0),
        (SWORD, 99, "", None, 0),
        (SWORD, 99, "--scrap", None, None),
        ("add sword --hp 5 --value 25", 99, "", 0, 0),
    ],
)
def test_only_broken_equipment_costs_half_its_value(wreck, stats, damage, job, cost, scrap):
    answer = wreck(stats, f"attack sword {damage} --type fire", f"repair sword {job}")
    assert answer["result"] == {"cost": cost, "scrap": scrap, "status": "intact"}


def test_a_rest_mends_nothing_and_a_ship_repair_adds_up_the_prices(wreck):
    wreck(f"{SWORD} --value 30 --ship Anne", "add door --preset wooden-door --ship Anne")
    assert wreck("attack sword 99 --also door --type fire", "rest")["changes"] == []
    assert wreck("ship-repair Anne")["result"] == {"mended": [2, 3], "cost": 15}


@pytest.mark.parametrize(
    ("stats", "change", "expected"),
    [
        ("--substance stone --thickness 2 --dr 1", "--preset brick-wall", (60, 15, "rock", 26)),
        ("--preset brick-wall", "--substance stone --thickness 2", (600, 15, "rock", None)),
        ("--substance iron --thickness 1", "--substance steel", (600, 30, "steel", None)),
        ("--substance ice --thickness 1 --hp 5", "--thickness 2", (120, 5, "ice", None)),
        ("--hp 5", "--equipment weapon --tier 2 --dr 3", (20, 3, "normal", None)),
        ("--hp 8 --hardened", "--weakened", (4, 0, "normal", None)),
        ("--hp 8 --type ice", "--type ice --type dark", (8, 0, "ice/dark", None)),
    ],
)
def test_a_new_basis_replaces_the_old_one_and_its_figures(wreck, stats, change, expected):
    assert figures(wreck(f"add thing {stats}", f"set thing {change}")) == expected


def test_a_wall_still_blocks_when_its_preset_gives_way_to_a_substance(wreck):
    answer = wreck("add wall --preset brick-wall", "set wall --substance stone --thickness 2")
    assert now(answer, "terrain") == "blocking"


@pytest.mark.parametrize("change", ["--type fire", "--type fire --type ice", "--preset chains"])
def test_an_object_never_loses_its_first_type(wreck, change):
    wreck(BERG)
    assert "never loses its first type" in wreck.refused(f"set berg {change}")


def test_amending_the_add_changes_the_type_and_replays_the_hits(wreck):
    wreck(BERG, "attack berg 25 --type fire")
    assert wreck("amend 2 --type water")["object"]["damage"] == 10


def test_fewer_hp_cut_the_damage_of_the_whole_and_of_sections(wreck):
    wreck(BERG, "attack berg 25 --type fire --section north", "attack berg 55 --type water")
    assert ways(wreck("set berg --weakened")) == [(5, False)]
    answer = wreck("set berg --hp 40")
    assert (answer["object"]["damage"], ways(answer)) == (20, [(6, True)])


@pytest.mark.parametrize(
    ("stats", "ruling", "damage", "status"),
    [
        ("--hp 10", "--damage 4", 4, "damaged"),
        ("--hp 10", "--damage 40", 10, "destroyed"),
        ("--hp 10", "--status destroyed", 10, "destroyed"),
        ("--hp 10", "--status disabled", 9, "disabled"),
        ("--equipment weapon --tier 1", "--status disabled", 10, "disabled"),
        ("--equipment weapon --tier 1", "--status destroyed", 10, "destroyed"),
    ],
)
def test_an_override_holds_until_a_repair(wreck, stats, ruling, damage, status):
    wreck(f"add thing {stats}", "attack thing 99 --type fire")
    shown = wreck(f"override thing {ruling}")["object"]
    assert (shown["damage"], shown["status"]) == (damage, status)
    assert wreck("repair thing")["object"]["status"] == "intact"


def test_the_sheet_speaks_of_hp_and_types(wreck):
    wreck("add wall --preset stone-wall --type rock --type ground")
    sheet = wreck("attack wall 25 --type water --section arch --thickness 0.2", "status wall")
    assert sheet["summary"] == "300/300 HP, arch 40 HP"
    assert sheet["facts"] == [
        "It is Rock/Ground, with DR 15 and 0 Evasion.",
        "It is weak to Water (two steps), Grass (two steps), Ice, Fighting, Ground and Steel.",
        "It resists Normal, Fire, Poison (two steps), Flying and Rock.",
        "It is immune to Electric.",
        "A ranged attack loses a step, and so does a special one.",
        "Its Break DC is 36.",
        "It is blocking terrain.",
        "Of its sections, arch has 40 HP.",
    ]


ROCKS = "add rocks --substance stone --thickness 2.5"
DIG = "attack rocks {} --type electric --section tunnel"


@pytest.mark.parametrize(
    ("stats", "section", "warns"),
    [
        (ROCKS, "", True),
        (ROCKS, "--thickness 2.5", False),
        (ROCKS, "--substance glass", False),
        ("add rocks --preset stone-wall", "--thickness 0.5", False),
    ],
)
def test_a_thin_section_is_a_way_through_with_a_warning(wreck, stats, section, warns):
    answer = wreck(stats, f"{DIG.format(999)} {section}")
    assert answer["object"]["status"] == "breached"
    assert ["house-rule tunnels" in each for each in answer["warnings"]] == [True] * warns


def test_by_house_rule_a_tunnel_is_dug_layer_by_layer(wreck):
    wreck("house-rule tunnels full-depth", ROCKS)
    for damage, next_layer in ((315, 300), (999, 150)):
        answer = wreck(DIG.format(damage))
        assert (answer["object"]["status"], ways(answer)) == ("damaged", [])
        assert now(answer, "sections") == {"tunnel": next_layer}
    answer = wreck(DIG.format(165) + " --thickness 1")
    assert (answer["object"]["status"], ways(answer)) == ("breached", [(answer["entry"], False)])
    assert (answer["object"]["damage"], answer["warnings"]) == (0, [])


def test_a_set_that_takes_a_layers_last_hp_digs_only_that_layer(wreck):
    wreck("house-rule tunnels full-depth", ROCKS, DIG.format(215))
    answer = wreck("set rocks --weakened")
    assert (ways(answer), now(answer, "sections")) == ([], {"tunnel": 150})


def test_a_passage_stays_open_when_tunnels_become_full_depth(wreck):
    wreck(ROCKS, DIG.format(315), "house-rule tunnels full-depth")
    assert ways(wreck("attack rocks 20 --type electric")) == [(3, False)]


@pytest.mark.parametrize("stats", ["", "--hardened", "--weakened", "--class special --dr 99"])
def test_a_panel_has_its_own_substances_hp_dr_type_and_class_for_good(wreck, stats):
    hit = "attack bus 6 --type normal --section window"
    wreck("house-rule tunnels full-depth", f"{BUS} {stats}")
    answer = wreck(f"{hit} --substance glass --thickness 0.1")
    assert (answer["result"]["multiplier"], now(answer, "sections")) == (1, {"window": 1})
    answer = wreck(hit)
    assert (answer["object"]["status"], answer["warnings"]) == ("breached", [])


def test_only_a_sections_first_hit_gives_its_substance_and_never_energy(wreck):
    hit = "attack bus 40 --type normal"
    wreck(BUS, f"{hit} --section side")
    assert "keeps the substance" in wreck(f"{hit} --section side --substance glass")["warnings"][0]
    assert "only with --section" in wreck.refused(f"{hit} --substance glass")
    assert "cannot be of energy" in wreck.refused(f"{hit} --section top --substance energy")


@pytest.mark.parametrize(("spot", "source"), [("weak", "book"), ("critical", "reading")])
def test_immunity_on_a_critical_spot_is_our_reading(wreck, spot, source):
    step = wreck(BUS, f"attack bus 40 --type poison --spot {spot}")["steps"][0]
    assert (step["rule"], step["source"]) == ("immunity-on-a-spot", source)


def test_the_bill_counts_scrap_as_materials(wreck):
    wreck(f"{SWORD} --value 1000", "attack sword 99 --type fire", "repair sword --scrap")
    bill = wreck("repairs")
    assert (bill["spent"], bill["spent_materials"]) == (250, 250)
