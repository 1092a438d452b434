"""The files that come with Wreckage, those in the manual, and what any file's help shows."""

import re
from decimal import Decimal
from pathlib import Path

import pytest

from tests.file_games import Story, game_file, refused_add, step
from tracker.games import registry
from tracker.games.from_file import load
from tracker.games.from_file.checking import check

FIFTH, PATHFINDER = registry.load("5e").file, registry.load("pf2e").file
PAGE = Path(__file__).parents[4] / "docs/game-files.md"


@pytest.mark.parametrize("text", [FIFTH, PATHFINDER, registry.starter()], ids=["5e", "pf2e", "new"])
def test_a_shipped_file_passes_its_own_examples(text):
    assert check(text, {}).examples > 1


@pytest.mark.parametrize("name", registry.FILES)
def test_a_shipped_game_has_a_demo_and_says_that_it_is_unofficial(name):
    assert registry.demo(name).partition("\n")[0].endswith(f"--game {name}")
    assert "unofficial" in load(registry.load(name).file).credit


def test_the_manual_s_first_file_passes_the_check_at_every_stage():
    tutorial = PAGE.read_text(encoding="utf-8").partition("\n## Reference")[0]
    blocks = re.findall(r"```toml \S+\n(.*?)```", tutorial, re.DOTALL)
    counts = [check("\n".join(blocks[:end]), {}).examples for end in range(1, len(blocks) + 1)]
    assert counts[-1] > 1


@pytest.mark.parametrize(
    "text",
    [
        FIFTH,
        PATHFINDER,
        game_file(),
        game_file(hp="{}"),
        game_file('size = { min = 50 }\n[[forbid]]\nwhen = "not known(size)"\nsay = "No."'),
        game_file("[attack.option]\naim = { max = 3 }\n" + step("attack", 'add = "aim"')),
        game_file('[house]\nluck = { kind = "decimal", default = 0.5 }'),
    ],
    ids=range(7),
)
def test_the_lines_in_the_help_work_one_after_another(text):
    lines = {name: re.sub(" [Cc]rate", "", line) for name, line in load(text).examples.items()}
    door = Story(text, lines["add"].removeprefix("add"))
    door(*(lines[name] for name in ("attack", "repair", "house-rule") if name in lines))


def test_the_rules_list_tables_presets_steps_and_readings():
    game = load(FIFTH)
    tables = game.tables()
    assert list(tables) == ["substance", "size", "presets", "derived", "steps", "stages"]
    assert ("tiny", "2", "5") in tables["size"].rows
    assert len(tables["steps"].rows) == FIFTH.count(".step]]")
    assert "Damage threshold" in [
        each.id for each in game.rulebook.rules if each.source == "reading"
    ]


def test_5e_doubles_a_siege_before_it_halves_for_resistance():
    idol = Story(FIFTH, "--hp 200 --resist slashing --vulnerable thunder")
    assert idol("attack 7 --type slashing --siege")["dealt"] == 7
    assert idol("attack 7 --type slashing --plus 4:thunder --plus 9:psychic")["dealt"] == 11


def test_5e_sends_a_huge_object_to_be_added_in_sections():
    assert "sections" in refused_add(FIFTH, "--size huge")
    assert Story(FIFTH, "--size huge --hp 90").condition.limit == 90


def test_5e_judges_an_attack_roll_only_against_a_known_ac():
    assert "AC is unknown" in Story(FIFTH, "--hp 9").refused("attack 3 --to-hit 12")
    chain = Story(FIFTH, "--preset chain")
    assert chain("attack 3 --to-hit 18 --by Kit")["hit"] is False
    assert chain.sentence == "Kit misses Door"
    assert chain("attack 3 --to-hit 19")["dealt"] == 3


def test_5e_repairs_a_vehicle_by_the_day():
    boat = Story(FIFTH, "--preset keelboat")
    result = boat("attack 37", "repair --days 10")
    assert (result["restored"], result["cost"], result["days_spent"]) == (10, 200, 10)
    assert "too large" in boat.refused("repair --mending")
    result = boat("repair --days 30 --shipyard")
    assert (result["cost"], result["days_spent"]) == (270, Decimal("13.5"))


def test_5e_leaves_corrosion_and_destruction_to_mending():
    shield = Story(FIFTH, "--size small --integrity 2")
    shield("attack 3 --corrode", "repair")
    assert "--mending" in shield.refused("repair")
    shield("attack 0 --corrode")
    assert "destroyed" in shield.refused("repair")
    shield("repair --mending")
    assert (shield.status, shield.details["penalty"]) == ("intact", 0)


def test_pf2e_blocks_only_physical_damage_with_a_whole_shield():
    assert "Only a shield" in Story(PATHFINDER, "--material steel").refused("attack 9 --block")
    shield = Story(PATHFINDER, "--preset steel-shield")
    assert "bludgeoning" in shield.refused("attack 9 --type fire --block")
    assert shield("attack 15 --block")["bearer_damage"] == 10
    assert "broken" in shield.refused("attack 1 --block")


def test_pf2e_opens_a_broken_door_but_only_a_destroyed_wall():
    door, wall = (Story(PATHFINDER, f"--preset {kind}-wood") for kind in ("door", "wall"))
    door("attack 30")
    wall("attack 30")
    assert door.status == wall.status == "disabled"
    assert (len(door.condition.passages), len(wall.condition.passages)) == (1, 0)


@pytest.mark.parametrize(
    ("options", "degree", "restored"),
    [
        ("", "success", 15),
        ("--check 30 --dc 20", "critical-success", 30),
        ("--check 29 --dc 20", "success", 15),
        ("--check 20 --dc 20", "success", 15),
        ("--check 11 --dc 20", "failure", 0),
        ("--check 10 --dc 20", "critical-failure", 0),
        ("--check 19 --dc 20 --natural 20", "success", 15),
        ("--check 30 --dc 20 --natural 1", "success", 15),
        ("--check 5 --dc 20 --outcome success", "success", 15),
    ],
)
def test_pf2e_repairs_by_degree_of_success(options, degree, restored):
    result = Story(PATHFINDER, "--preset sturdy-minor")(
        "attack 68", f"repair --rank expert {options}"
    )
    assert (result["degree"], result["restored"]) == (degree, restored)


def test_an_object_s_unharmed_stats_are_without_its_wear(wreck):
    wreck("init Test --game 5e", "add Sword --hp 9 --integrity 3", "attack sword 0 --corrode")
    assert re.match("Unharmed, it has .*integrity 3", wreck("status sword")["facts"][0])
