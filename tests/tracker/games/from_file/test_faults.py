"""A faulty file is told all its faults, each with its place."""

import pytest

from tests.file_games import faults, game_file, step
from tracker import Checked
from tracker.games.from_file import load
from tracker.games.from_file.checking import check


def example(add="", then="[]", expect="{}"):
    return f'[[example]]\nname = "Try"\nadd = "{add}"\nthen = {then}\nexpect = {expect}\n'


def test_bad_toml_is_placed_by_its_line():
    assert list(faults('format = 1\nname = "Test"\nhp 10\n')) == [3]
    assert list(faults('format = 1\nname = """Test\n')) == [2]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("credit = “Ours”", "straight quotes"),
        ('open = "status == "destroyed""', "single quotes"),
        ("parts = { default = 10% }", "Leave out the %"),
        ("wood = { fire = 1/3 }", "write a decimal"),
        ("wood = { fire = .5 }", "0 before the point"),
        ("each = True", "lower case"),
        ("wood = { hp = 8 fire = 2 }", "comma after each"),
        ("wood = { hp = 8, }", "comma before"),
        ("hp 10", "key = value"),
    ],
)
def test_a_common_slip_in_toml_is_named(line, said):
    assert said in faults(f'format = 1\n{line}\nname = "Test"')[2]


def table(row, column="type"):
    """A file with a table of one row, whose step reads one column of it."""
    return game_file(
        f"[table.build]\nwood = {{ {row} }}\n" + step("attack", f'add = "build[{column}]"'),
        stats='build = { kind = "choice", choices = "build" }',
    )


def test_a_misspelt_column_is_a_fault_but_a_stored_file_with_one_still_loads():
    text = table("fire = 2, blnt = 0.1")
    assert "Did you mean `blunt`?" in faults(text)["table.build.wood.blnt"]
    assert load(text).title == "Test"


@pytest.mark.parametrize(
    "text",
    [
        table("fire = 2, weight = 3"),
        table("fire = 2, fired = 3"),
        table("fires = 2", column="if(held, 'fires', type)"),
    ],
)
def test_a_column_that_is_only_for_reference_or_may_be_read_is_no_fault(text):
    assert check(text, {}).ok


def test_an_empty_file_is_told_what_is_required():
    assert list(faults("")) == ["format", "name", "stat.hp"]


def test_a_newer_format_is_not_read_any_further():
    assert "upgrade" in faults("format = 2\nnovel = true").pop("format")


def test_all_faults_come_together_and_none_is_reported_twice():
    steps = step("attack", 'soak = "size"') + step("attack", 'soak = "armour"')
    text = game_file(
        f'[derived]\na = "1 +"\nb = "a * 2"\n{steps}',
        stats='size = { kind = "nmber" }',
        top="tpyes = []",
    )
    assert set(faults(text)) == {"tpyes", "stat.size.kind", "derived.a", "attack.step[2].soak"}


@pytest.mark.parametrize(
    ("rest", "key", "said"),
    [
        ("Size = {}", "stat.Size", "lower-case"),
        ("size = 3", "stat.size", "size = { default = 1 }"),
        ("size = { defualt = 3 }", "stat.size.defualt", "Did you mean `default`?"),
        ("size = { default = 9, max = 5 }", "stat.size.default", "too large"),
        ("size = { default = 1.5 }", "stat.size.default", "not a whole number"),
        ("size = { min = 5, max = 1 }", "stat.size.max", "below min"),
        ('size = { choices = ["s"] }', "stat.size.choices", 'kind = "choice"'),
        ('size = { kind = "choice" }', "stat.size.choices", "List them"),
        ('size = { kind = "list", choices = "typs" }', "stat.size.choices", "`types`"),
        (
            'size = { kind = "choice", choices = ["s"], default = "m" }',
            "stat.size.default",
            "Choose s",
        ),
        ('a = { default = "b" }\nb = { default = "a" }', "stat.a.default", "a needs b needs a"),
        ("damage = {}", "stat.damage", "already uses"),
        ("[derived]\narmor = 1", "derived.armor", "stat.armor"),
        ("[attack.option]\narmor = {}", "attack.option.armor", "stat.armor"),
        ("[table.wood]\noak = { hp = 'ten' }", "table.wood.oak.hp", "must be a number"),
        ("[preset]\nbox = { armr = 1 }", "preset.box.armr", "Did you mean `armor`?"),
        ("[preset]\nbox = { hp = -1 }", "preset.box.hp", "negative"),
        ("[table.wood]\noak = { fire = '1/3' }", "table.wood.oak.fire", "divide"),
        ('zero = "disabled"', "stat.zero", "above the first"),
        ('[derived]\nx = "hp =< 0"', "derived.x", "Write <=."),
        ('[derived]\nx = "hp ^ 2"', "derived.x", "no powers"),
        ("[house]\nluck = {}", "house.luck.default", "needs a default"),
        ('[house]\nluck = { default = "hp" }', "house.luck.default", "cannot be a formula"),
        ('[house]\nluck = { kind = "flag" }', "house.luck.kind", "number or a choice"),
        ("[house]\nbreak = { default = 1 }", "house.break", "break_rule"),
        ('[house]\nluck = { default = 1 }\n[derived]\nx = "luck"', "derived.x", "only in steps"),
        ('[attack.step]\nname = "x"', "attack.step", "[[attack.step]]"),
        ("[rest.option]\nx = {}", "rest.option", "not known"),
        ('[[stage]]\nname = "x"', "stage[1].when", "missing"),
        ('[[stage]]\nname = "x"\nwhen = true\nstatus = "broken"', "stage[1].status", "disabled"),
        (step("attack"), "attack.step[1]", "does nothing"),
        (step("attack", "add = 1", "cap = 1"), "attack.step[1]", "Split it"),
        (step("attack", "hole = 1", 'round = "up"'), "attack.step[1].round", "floor or ceil"),
        (
            step("attack", "add = 1") + step("attack", "each = true", "add = 1"),
            "attack.step[2].each",
            "come first",
        ),
        (
            step("attack", "each = true", "report = { x = 1 }"),
            "attack.step[1].each",
            "cannot report",
        ),
        (step("repair", "each = true", "add = 1"), "repair.step[1].each", "no damage types"),
        (step("repair", 'add = "rolled"'), "repair.step[1].add", "steps of `attack`"),
        (step("attack", "wear = { armr = 1 }"), "attack.step[1].wear.armr", "`armor`"),
        (step("attack", "report = { dealt = 1 }"), "attack.step[1].report.dealt", "already uses"),
        (step("attack", 'report = { x = "x" }'), "attack.step[1].report.x", "after the one"),
        (step("repair", "report = { cost = true }"), "repair.step[1].report.cost", "a number is"),
        (
            step("rest", "report = { x = 1 }") + step("rest", "report = { x = true }"),
            "rest.step[2].report.x",
            "earlier",
        ),
        (example("--armr 1"), "example[1].add", "Did you mean `--armor`?"),
        (example(then='["attack door 5"]'), "example[1].then[1]", "leave the object out"),
        (example(then='["attack 1", "atack 1"]'), "example[1].then[2]", "`attack`"),
        (example(then='["repair"]'), "example[1].then[1]", "nothing to mend"),
        (example(expect="{ hp = 19 }"), "example[1].expect.hp", "expects 19, but gets 20"),
        (example(expect="{ damage = false }"), "example[1].expect.damage", "but gets 0"),
        (example(then='["attack 1"]', expect="{ delt = 1 }"), "example[1].expect.delt", "`dealt`"),
    ],
)
def test_a_fault_has_its_key_and_a_way_to_mend_it(rest, key, said):
    found = faults(game_file(rest))
    assert list(found) == [key]
    assert said in found[key]


def test_a_sound_file_gives_its_name_and_counts_its_examples():
    text = game_file(example("--hp=9", '["attack 2d6"]', "{ dealt = 7, hp = 2 }") + example())
    assert check(text, {}) == Checked(ok=True, name="Test", examples=2)


@pytest.mark.parametrize(
    "line",
    ["attack --by Kit 5", "attack --with 'old axe' 5", "attack 1d4 + 3 -b Kit's", "attack 5"],
)
def test_an_example_takes_its_damage_wherever_it_stands(line):
    assert check(game_file(example(then=f'["{line}"]', expect="{ dealt = 5 }")), {}).ok


def test_a_stored_file_keeps_an_option_whose_name_a_command_has_taken():
    text = game_file(stats='tag = {}\nlit = { kind = "flag" }\nno_lit = {}')
    assert list(faults(text, {"add": {"tag"}})) == ["stat.tag", "stat.no_lit"]
    assert load(text).stats(tag=3).tag == 3


def test_a_stored_file_is_loaded_once_and_without_its_examples():
    text = game_file(example(expect="{ hp = 1 }"))
    assert load(text) is load(text)


def test_prominent_is_true_or_false():
    assert "true or false" in faults(game_file(stats="a = { prominent = 1 }"))["stat.a.prominent"]
