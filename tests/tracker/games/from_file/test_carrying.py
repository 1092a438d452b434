"""A campaign that changes its file in mid-story."""

import pytest
from attrs import evolve

from events import codec
from events.errors import Refusal
from tests.file_games import Story, game_file, step
from tracker.games.from_file import load
from tracker.games.from_file.classes import read_stored

HARSH = step("attack", "wear = { armor = 1 }") + step("attack", "hole = 2")
HOUSE = "[house]\nluck = { default = 1 }\nedge = { default = 1 }\n"


def switch(door, text):
    """Put another file in force, and leave the object under its old one."""
    door.game = door.replay.rules = load(text)
    door.replay.house = door.game.carry_house(door.replay.house)


def test_an_object_keeps_what_it_was_given_and_takes_the_new_file_s_presets():
    door = Story(game_file(f"[preset]\nbox = {{ hp = 30 }}\n{HARSH}"), "--preset box --armor 7")
    door("attack 12")
    game = load(game_file("[preset]\nbox = { hp = 10 }"))
    carried = game.carry_object(door.object, 3)
    condition = game.condition(carried)
    assert (carried.status, condition.damage) == ("destroyed", 10)
    assert condition.details == {"hp": 0, "armor": 6}
    assert [each.size for each in condition.passages] == [2]


def test_a_passage_that_the_new_file_opens_is_that_entry_s():
    game = load(game_file(top="open = true"))
    carried = game.carry_object(Story(game_file()).object, 7)
    assert [each.id for each in game.condition(carried).passages] == [7]


def test_wear_goes_with_a_stat_that_the_new_file_lacks():
    door = Story(game_file(step("attack", "wear = { armor = 1 }")))
    door("attack 0")
    game = load(game_file().replace("armor", "plating"))
    assert game.carry_object(door.object, 3).status == "intact"


@pytest.mark.parametrize(
    "new",
    [
        game_file().replace("armor", "plating"),
        game_file().replace("default = 4", "max = 5"),
        game_file().replace("default = 4", 'kind = "flag"'),
        game_file('[[forbid]]\nwhen = "armor > 5"\nsay = "No."'),
        game_file(hp="{}"),
    ],
)
def test_an_object_that_could_not_be_added_is_refused_by_name(new):
    with pytest.raises(Refusal, match="The object could not be added under Test"):
        load(new).carry_object(Story(game_file(), "--armor 7").object, 2)


def test_an_option_may_change_between_dice_a_number_and_a_decimal():
    kinds = {"dice": {"total": 7}, "number": 7, "decimal": "7"}
    for kind, expected in kinds.items():
        stats = load(game_file(f'size = {{ kind = "{kind}" }}')).stats
        assert [
            codec.unstructure(read_stored(stats, {"size": each}))["size"] for each in kinds.values()
        ] == [expected] * 3


def test_house_rules_keep_the_settings_that_fit_and_take_the_new_defaults():
    door = Story(game_file(HOUSE + "fate = { default = 1 }\ngone = { default = 1 }"))
    door("house-rule luck 1", "house-rule fate 9", "house-rule gone 2")
    new = load(game_file(HOUSE.replace("1", "3") + "fate = { default = 3, max = 5 }"))
    assert new.carry_house(door.replay.house) == new.house(luck="1", edge="3", fate="3")


def test_an_object_that_stays_under_its_old_file_is_played_by_that():
    options = "[attack.option]\naim = { default = 2 }\n"
    door = Story(game_file(HOUSE + options + step("attack", 'add = "aim + luck + edge"')))
    new = "[house]\nluck = { default = 0 }\n[attack.option]\nrage = {}\n" + step(
        "attack", "set = 0"
    )
    switch(door, game_file(new).replace('"acid"', '"sonic"'))
    assert door("house-rule luck 5", "attack 1 --rage 3")["dealt"] == 1 + 2 + 5 + 1
    assert door.steps[0].source == "house-rule"
    assert "not one of the choices" in door.refused("attack 1 --plus 1:sonic")


def test_a_stored_choice_that_the_file_lacks_is_refused():
    door = Story(game_file())
    door("attack 1")
    with pytest.raises(Refusal, match="not one of the choices"):
        door.record(evolve(door.event, game={"type": "necrotic"}))
