"""Each game's side of `ship-repair`, `open`, `repair --restore` and `--weight`."""

from pathlib import Path

import pytest

from tests.file_games import faults, game_file, step

DOORS = {
    "lur-asko": ("--kind door --critical 9", "--weight 3"),
    "eclipse-phase": ("--preset door-polymer", "--kind device --rating 30 --wound-threshold 6"),
    "pokemon": (
        "--substance stone --thickness 1",
        "--equipment shield --tier 1",
    ),
    "5e": ("--hp 9 --barrier", "--hp 9"),
    "pf2e": ("--preset wall-wood", "--preset steel-shield"),
    "deadstar": ("--condition 60", "--condition 20 --holder Kit"),
    "gaft": ("--stuff", "--tl 3 --holder Kit"),
}
HOLES = step("attack", 'when = "amount > 3 and wall"', "hole = 2")
WALL = 'wall = { kind = "flag" }'


def under(wreck, text):
    Path("ours.toml").write_text(text, encoding="utf-8")
    wreck("init T --game ours.toml")


@pytest.mark.parametrize("game", DOORS)
def test_every_game_opens_only_barriers_restores_by_an_amount_and_takes_a_weight(wreck, game):
    door, thing = DOORS[game]
    assert (
        wreck(f"init T --game {game}", f"add Cup {thing}", "set cup --weight 8oz")["object"][
            "weight"
        ]
        == 0.5
    )
    assert "no barrier" in wreck.refused("open cup")
    assert "open" in wreck(f"add Door {door}", "open door")["object"]["conditions"]
    assert wreck("close door", "passages") == []
    wreck("override door --status destroyed")
    assert "broken open" in wreck.refused("open door")
    if game == "gaft":
        wreck("override cup --status disabled")
        assert "no count of damage" in wreck.refused("repair cup --restore 1")
    else:
        assert wreck("override cup --damage 3", "repair cup --restore 2")["object"]["damage"] == 1
        assert wreck("repair cup --restore 9")["object"]["status"] == "intact"


@pytest.mark.parametrize(
    ("rest", "top"), [(HOLES, ""), ("", 'zero = "disabled"\nopen = "wall and hp == 0"')]
)
def test_a_file_s_barrier_is_whatever_it_can_leave_a_passage_in(wreck, rest, top):
    under(wreck, game_file(rest, stats=WALL, top=top))
    assert wreck("add Gate --wall", "add Cup", "open gate")["object"]["conditions"] == ["open"]
    assert "no barrier" in wreck.refused("open cup")


def test_a_patch_closes_holes_at_full_hp(wreck):
    under(wreck, game_file(HOLES, stats=WALL))
    assert wreck("add Gate --wall", "hit gate 6", "repair gate --restore 5")["object"]["passages"]
    assert wreck("repair gate --restore 5")["object"]["status"] == "intact"


def test_5e_repairs_each_part_as_a_vehicle_and_rebuilds_all_but_a_vital_one(wreck):
    wreck("init T --game 5e", "add Gull --hp 30", "add Oar --hp 5 --ship Gull")
    (ship,) = wreck("hit id:2 9", "hit oar 5", "ships")
    assert (ship["days"], ship["cost"]) == (9, 280)
    changes = wreck("ship-repair Gull --days 2 --shipyard")["changes"]
    assert [each["after"]["damage"] for each in changes] == [5, 1]
    (lost,) = wreck("hit id:2 99", "ship-repair Gull")["passed_over"]
    assert "vital" in lost["reason"]


def test_a_ship_repair_with_an_option_that_its_file_lacks_is_without_effect(wreck):
    wreck(
        "init T --game 5e", "add Oar --hp 5 --ship Gull", "hit oar 3", "ship-repair Gull --days 1"
    )
    assert wreck("house-rule --game pf2e --after 1", "status oar")["damage"] == 3


def test_a_file_keeps_its_own_vital_ship_repair_and_weight(wreck):
    stats = "vital = { default = 2 }\nship_repair = { default = 3 }\nweight = { default = 5 }"
    price = step("repair", 'report = { cost = "vital * ship_repair * weight" }')
    under(wreck, game_file(price, stats=stats))
    answer = wreck("add Oar --ship Gull --weight 7", "hit oar 3", "ship-repair Gull")
    assert (answer["result"]["cost"], answer["changes"][0]["after"]["weight"]) == (42, None)


def test_only_a_repair_knows_whether_it_is_a_ship_s():
    found = faults(game_file(step("attack", 'when = "vital and ship_repair"', "add = 1")))
    assert "only in the steps of `repair`" in found["attack.step[1].when"]
