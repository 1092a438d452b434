"""A stranger's file is played or refused, at once, and its text stays text."""

import json
import keyword
import re
import time
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from events import codec
from events.errors import Refusal
from projections.rows import dump_state, load_state
from tests.file_games import Story, faults, game_file, step
from tracker import FaultyFile
from tracker.games import registry
from tracker.games.from_file.checking import check
from tracker.games.from_file.formulas.parser import BadFormula, parse


def many(count, line):
    return "".join(line.replace("#", str(n)).replace("@", str(n + 1)) for n in range(count))


LONG = "+".join(["hp"] * 160)
HOSTILE = {
    "too large": game_file("# " + "é" * 50_000),
    "deep lists": "a = " + "[" * 40_000,
    "deep tables": "a = " + "{a=" * 30_000,
    "a deep key": "a" + ".a" * 45_000 + " = 1",
    "a deep quoted key": "[a" + ' . "a"' * 15_000 + "]",
    "a long number": "a = " + "9" * 90_000,
    "a long hex number": game_file(hp="{ default = 0x" + "f" * 90_000 + " }"),
    "a huge exponent": game_file(hp="{ default = 1e999999999 }"),
    "a huger exponent": game_file(hp="{ default = 1e-99999999999999999999 }"),
    "not a number": game_file(hp="{ default = nan, max = inf }"),
    "many options": game_file(many(99, "s# = {}\n")),
    "many steps": game_file(step("attack", "add = 1") * 101),
    "many examples": game_file('[[example]]\nname = "x"\nexpect = {}\n' * 101),
    "a long chain": game_file("[derived]\n" + many(5000, 'd#="d@"\n')),
    "many faults": game_file("[preset]\n" + many(5000, "p#={q#=1}\n")),
    "slow guesses": game_file(
        "[table.t]\n"
        + many(600, "ab" * 28 + "#={}\n")
        + "[stat.s]\nkind = 'choice'\nchoices = 't'\n[preset]\n"
        + many(150, "p#={s='" + "ba" * 28 + "#'}\n")
    ),
    "slow dice": game_file(many(90, 's# = { kind = "dice", default = "999d999kh500" }\n')),
    "slow steps": game_file(
        "[derived]\n" + many(100, f'd# = "{LONG}"\n') + step("attack", "wear = { hp = 1 }") * 100
    ),
    "slow examples": game_file(
        '[[example]]\nname = "x"\nexpect = {}\nthen = [' + '"rest",' * 12_000 + "]"
    ),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_a_file_past_a_limit_is_refused_at_once(name):
    start = time.process_time()
    assert faults(HOSTILE[name])
    assert time.process_time() - start < 4


def test_values_that_double_or_square_each_other_are_answered_at_once():
    squares = "[derived]\n" + many(99, 'd# = "d@ * d@ + d@"\n') + "d99 = 2"
    details = Story(game_file(squares)).details
    assert (details["d98"], details["d0"]) == (6, None)


@pytest.mark.parametrize(
    "text", [r"\u001b[2J", r"\u0000", r"\u202e", r"\u009b", r"a\rb", "\x1b", "\u202e", "\ud800"]
)
def test_a_control_character_is_refused_and_never_repeated(text):
    for file in (game_file(top=f'credit = "{text}"'), game_file(f'"{text}" = {{}}')):
        assert "".join(f"{key}{said}" for key, said in faults(file).items()).isprintable()


def test_no_text_of_a_file_is_a_template():
    text = "{name.__class__} {0} %s {"
    stage = f'[[stage]]\nname = "{text}"\nwhen = "damage > 0"\n'
    door = Story(game_file(stage + step("attack", f'say = "{text}"', name=text)))
    door("attack 1")
    assert door.steps[0].text == f"{text}: {text}"
    assert door.sentence.count(text)


@pytest.mark.parametrize("name", ["__class__", "_x", "x_", "a__b", "FILE", "a=1):#", "é", "1st"])
def test_a_name_that_could_be_more_than_a_name_is_refused(name):
    (said,) = faults(game_file(f'"{name}" = {{}}')).values()
    assert "cannot be a name" in said


@pytest.mark.parametrize(
    "name",
    sorted(
        {
            *filter(str.islower, keyword.kwlist),
            "self",
            "cls",
            "attr_dict",
            "res",
            "o",
            "instance",
        }.union({"mro", "file", "object", "match"}).difference({"and", "or", "not", "in", "if"})
    ),
)
def test_a_word_of_python_is_an_ordinary_name(name):
    soak = step("attack", f'soak = "{name}"')
    door = Story(game_file(f"{name} = {{}}\n{soak}"), f"--{name.replace('_', '-')} 2")
    assert door("attack 5")["dealt"] == 3
    assert codec.unstructure(door.object.stats) == {name: 2}
    door = Story(game_file(f"[attack.option]\n{name} = {{}}\n{soak}"))
    assert door(f"attack 5 --{name.replace('_', '-')} 1")["dealt"] == 4


def test_a_reported_word_of_digits_is_the_number_that_the_log_gives_back():
    assert Story(game_file(step("attack", "report = { x = \"'12'\" }")))("attack 1")["x"] == 12


@given(st.text("hp0123456789.+-*/()[],'<>=! dinotfa\n\0é٣²\""))
def test_any_text_is_a_formula_or_is_told_why_not(text):
    with suppress(BadFormula):
        parse(text)


ATOMS = ["0", "1", "-3", "0.5", "999999999999999999", "hp", "armor", "value", "amount", "damage"]
ATOMS += ["held", "true", "metal", "resist", "type", "'fire'", "['tin']", "metal.hp", "status"]
SHAPES = ["# + #", "# - #", "# * #", "# / #", "(#)", "-#", "# < #", "# == #", "# in #", "not #"]
SHAPES += ["# and #", "# or #", "if(#, #, #)", "min(#, #)", "floor(#)", "known(#)", "full(#)"]
SHAPES += ["metal[#]"]
PLACES = [
    'x = { default = "#" }',
    '[derived]\nx = "#"',
    '[[stage]]\nname = "x"\nwhen = "#"\nstatus = "disabled"',
    *(
        step(command, action)
        for command in ("attack", "repair", "rest")
        for action in (
            'multiply = "#"',
            'hole = "#"',
            'wear = { armor = "#" }',
            'mend = { hp = "#" }',
            'report = { cost = "#" }',
            'report = { x = "#" }',
            'when = "#"\nsay = "x"',
        )
    ),
]
STATS = """metal = { kind = "choice", choices = "metal", default = "tin" }
resist = { kind = "list", choices = "types" }"""
TABLE = "\n[table.metal]\ntin = { hp = 3 }\nlead = { fire = 2 }"


def random_formula(random, depth):
    if depth == 0 or random.random() < 0.2:
        return random.choice(ATOMS)
    return re.sub("#", lambda _: random_formula(random, depth - 1), random.choice(SHAPES))


def play(text, add=""):
    """Play a file that passed its check. Whatever is not refused must be fit to store and show."""
    door = Story(text, add)
    for line in ("attack 3 --plus 2:fire", "attack --miss", "rest", "repair", "attack 99"):
        with suppress(Refusal):
            result = door(line)
            assert codec.read_result(json.loads(codec.dumps(result))) == result
            assert all(each.text for each in door.steps)
        assert load_state(door.game, dump_state(door.game, door.object), {}.get) == door.object
        assert 0 <= door.condition.damage <= door.condition.limit
    assert door.game.facts(door.object)
    assert door.game.tables()


def test_any_formula_that_passes_the_check_can_be_played():
    random, played = Random(1), 0
    for _ in range(700):
        part = random.choice(PLACES).replace("#", random_formula(random, random.randint(1, 2)))
        with suppress(FaultyFile):
            play(game_file(part + TABLE, stats=STATS))
            played += 1
    assert played > 80


VALUES = ["0", "-1", "1.5", "true", '""', '"hp"', '"2d6"', '"types"', '"flag"', '"list"', '"dice"']
VALUES += ["[]", "[1]", '["x"]', "[{}]", "{}", "{ hp = 1 }", "1979-05-27", "1e30", '"\'"']
_VALUE = re.compile(r'(?<= = )(?:"[^"\n]*"|[\w.-]+|\[[^]\n]*\]|\{[^}\n]*\})')


def mutated(text, random):
    """The text with a value replaced, or with a line lost or moved."""
    if random.random() < 0.75:
        found = random.choice(list(_VALUE.finditer(text)))
        return text[: found.start()] + random.choice(VALUES) + text[found.end() :]
    lines = text.split("\n")
    line = lines.pop(random.randrange(len(lines)))
    lines.insert(random.randrange(len(lines)), random.choice(["", line]))
    return "\n".join(lines)


@pytest.mark.parametrize(("name", "rounds"), [("starter", 250), ("5e", 40), ("pf2e", 40)])
def test_any_slip_in_a_file_is_harmless_or_a_fault_with_a_place(name, rounds):
    random = Random(name)
    original = registry.starter() if name == "starter" else registry.load(name).file
    for _ in range(rounds):
        found = ()
        try:
            check(mutated(mutated(original, random), random), {})
        except FaultyFile as error:
            found = error.faults
        assert all((line or key) and message.endswith((".", "?")) for line, key, message in found)
