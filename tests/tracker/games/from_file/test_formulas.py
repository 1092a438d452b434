"""What a formula comes to."""

import json
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from events import codec
from tests.file_games import Story, faults, game_file
from tracker.games.from_file.formulas.evaluation import Bindings, evaluate
from tracker.games.from_file.formulas.numbers import LARGEST, to_decimal
from tracker.games.from_file.formulas.parser import parse

STATS = """
weight = {}
metal = { kind = "choice", choices = "metal", default = "cold_iron" }
resist = { kind = "list", choices = "types", default = ["fire"] }
[table.metal]
cold_iron = { hp = 7, fire = 0.5 }
tin = { acid = 2 }
"""


def with_formula(formula):
    return game_file(f"[derived]\nx = {json.dumps(formula)}", stats=STATS)


def value_of(formula):
    return Story(with_formula(formula)).details["x"]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("2 + 3 * 4 - 1", 13),
        ("(2 + 3) * 4", 20),
        ("20 - 5 - 3", 12),
        ("12 / 3 / 2", 2),
        ("2 - -3", 5),
        ("- - -3", -3),
        ("0.1 + 0.2 == 0.3", True),
        ("1 / 3 * 3", 1),
        ("1 / 8", Decimal("0.125")),
        ("1 / 1024", Decimal("0.0009765625")),
        ("2 / 3", Decimal("0.666667")),
        ("floor(-1.5)", -2),
        ("ceil(1.01)", 2),
        ("min(3, armor, 9) + max(1, 2)", 5),
        ("not 1 > 2 and true", True),
        ("true or false and false", True),
        ("not not true", True),
        ("if(hp >= 20, 'as new', 'used')", "as new"),
        ("metal == 'cold_iron' and metal == 'cold-iron'", True),
        ("'fire' in resist and 'acid' not in resist", True),
        ("metal in ['tin']", False),
        ("metal.hp + metal['fire']", Decimal("7.5")),
        ("resist", ["fire"]),
    ],
)
def test_a_formula_is_worked_out_exactly(formula, expected):
    found = value_of(formula)
    assert (found, type(found)) == (expected, type(expected))


@pytest.mark.parametrize(
    "formula",
    [
        "weight",
        "value * 0",
        "metal.acid",
        "1 / (hp - 20)",
        "1000000000 * 1000000000 * 2",
        "1 / 1000000000 / 1000000000 / 2",
        "weight > 1 or true",
    ],
)
def test_what_needs_an_unknown_is_unknown(formula):
    assert value_of(formula) is None
    assert value_of(f"known({formula})") is False


@pytest.mark.parametrize(
    "formula", ["true or weight > 1", "not (false and weight > 1)", "if(true, true, weight > 1)"]
)
def test_and_or_and_if_read_no_more_than_they_need(formula):
    assert value_of(formula) is True


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("armour + 1", "Did you mean `armor`?"),
        ("flor(hp)", "Did you mean `floor`?"),
        ("metal == tin", "write 'tin'"),
        ("metal * 2", "`metal` is a word, where a number is needed"),
        ("held + 1", "if(x, 1, 0)"),
        ("not hp", "`x > 0`"),
        ("metal == 'tim'", '"tim" is not a choice of `metal`'),
        ("metal in ['tin', 'gold']", '"gold" is not a choice of `metal`'),
        ("'fier' in resist", "Did you mean `fire`?"),
        ("resist == 'fire'", "`'a word' in x`"),
        ("metal.hpp", "Did you mean `hp`?"),
        ("armor.hp", "picks no row"),
        ("if(true, 1, 'one')", "is a word, where a number"),
        ("if(true, 1)", "if(hp > 0, 1, 0)"),
        ("full(hp + 1)", "full(hp)"),
        ("amount", "only in steps"),
        ("x + 1", "circular: x needs x"),
        ("hp = 3", "write =="),
        ("1 < hp < 3", "cannot be chained"),
        ("2d6 + 1", 'kind = "dice"'),
        ("(hp + 1", 'a closing ")"'),
        ("hp +", "ends too soon"),
        ("", "ends too soon"),
        ("hp hp", "out of place"),
        ("2 ** 8", "out of place"),
        ("__import__('os')", "no function"),
        ("9" * 19, "too many digits"),
        ("(" * 21 + "1" + ")" * 21, "more than 20 deep"),
        ("1" + " " * 500, "the limit is 500"),
    ],
)
def test_a_faulty_formula_is_told_how_to_mend(formula, said):
    assert said in faults(with_formula(formula))["derived.x"]


@pytest.mark.parametrize(
    "formula", ["(" * 20 + "1" + ")" * 20, "-" * 498 + "1", "1" + "*1" * 249, "1" + " " * 499]
)
def test_a_formula_at_the_limits_is_worked_out(formula):
    assert value_of(formula) == 1


def _combined(left, sign, right):
    results = {"+": left[1] + right[1], "-": left[1] - right[1], "*": left[1] * right[1]}
    return f"({left[0]} {sign} {right[0]})", results[sign]


_tenths = st.integers(-99, 99).map(lambda n: (str(Decimal(n) / 10), Fraction(n, 10)))
_sums = st.recursive(
    _tenths, lambda part: st.builds(_combined, part, st.sampled_from("+-*"), part), max_leaves=8
)


@given(_sums)
def test_arithmetic_is_that_of_fractions(case):
    text, expected = case
    assert evaluate(parse(text), Bindings({}, {}, {})) == expected


@given(
    st.integers(-LARGEST, LARGEST), st.integers(1, LARGEST) | st.integers(0, 59).map(lambda n: 2**n)
)
def test_every_number_survives_the_log_to_six_places(numerator, denominator):
    number = to_decimal(exact := Fraction(numerator, denominator))
    assert codec.read_result(json.loads(codec.dumps({"x": number}))) == {"x": number}
    assert abs(Fraction(number) - exact) <= Fraction(1, 2_000_000)
