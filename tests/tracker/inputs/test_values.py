"""Numbers, measures, names and choices, as people type them."""

from decimal import Decimal
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from projections.coins import Coins
from tracker import Refusal
from tracker.inputs import values
from tracker.inputs.value_types import MONEY, in_coins

CREDITS = in_coins(Coins("credits", {"credits": Decimal(1), "bar": Decimal(1000)}))

pounds = partial(values.measure, units=values.POUNDS, own="lb")
feet = partial(values.measure, units=values.METRES, own="ft")
piercing = partial(values.choice, choices=("armor-piercing", "pokemon"))


@pytest.mark.parametrize(
    ("read", "text", "value"),
    [
        (pounds, "12", 12),
        (pounds, " 12 LBS. ", 12),
        (pounds, "1/2 lb", Decimal("0.5")),
        (pounds, "1 1/2", Decimal("1.5")),
        (pounds, "2½", Decimal("2.5")),
        (pounds, "8oz", Decimal("0.5")),
        (pounds, "5kg", Decimal("11.023113109")),
        (feet, "3.048 m", 10),
        (feet, '6"', Decimal("0.5")),
        (MONEY.read, "$50", 50),
        (MONEY.read, "12.50 €", Decimal("12.5")),
        (MONEY.read, "1,200 cp", 12),
        (MONEY.read, "50 credits", 50),
        (MONEY.read, "5 sp", Decimal("0.5")),
        (MONEY.read, "1gp 5sp", Decimal("1.5")),
        (MONEY.read, "2 Gold Pieces, and 3 cp.", Decimal("2.03")),
        (CREDITS.read, "2 bars 1 credit", 2001),
        (MONEY.read, "0.1", Decimal("0.1")),
        (MONEY.read, "999999999.000000001", Decimal("999999999.000000001")),
        (values.whole, "1000000000", 10**9),
        (values.label, "  E\u0301pée \u00a0 剣 ", "Épée 剣"),
        (piercing, "Armor Piercing", "armor-piercing"),
        (piercing, "armor_piercing", "armor-piercing"),
        (piercing, "Pokémon", "pokemon"),
    ],
)
def test_what_is_read(read, text, value):
    assert read(text) == value


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (pounds, "NaN", "not a number"),
        (pounds, "inf", "not a number"),
        (pounds, "1e9", "not a number"),
        (pounds, "1,250", "not a number"),
        (pounds, "1/0", "not a number"),
        (pounds, "10²", "unknown unit"),
        (pounds, "-1", "negative"),
        (pounds, "1000000000 kg", "too large"),
        (pounds, "5 m", "unknown unit"),
        (MONEY.read, "5 zorkmids", "no coin"),
        (MONEY.read, "5 gp 3", "ends without a coin"),
        (MONEY.read, "5 gp 3 gold", "twice"),
        (MONEY.read, "5 gp -3 sp", "not a number"),
        (CREDITS.read, "5 gp", "no coin"),
        *(
            (MONEY.read, text, "currency sign inside")
            for text in ("12€50", "12 $ 50", "1£1/2", "1€½", "$1$2", "12.€5", "12€.5")
        ),
        (MONEY.read, "1/3", "decimal places"),
        (values.whole, "2.5", "whole number"),
        (values.whole, str(2**63), "too large"),
        (values.label, " ", "empty"),
        (values.label, "a" * 201, "201 characters"),
        (values.label, "two\nlines", "control character"),
        (values.label, "\x1b[2J", "control character"),
        (values.label, "a\u202eb", "control character"),
        (values.prose, "a\0b", "not text"),
        (values.prose, "\ud800", "not text"),
        (values.prose, "a" * 20_001, "20,001 characters"),
        (piercing, "armour", "not one of the choices"),
    ],
    ids=lambda value: ascii(value)[:20] if isinstance(value, str) else "",
)
def test_what_is_refused(read, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@settings(max_examples=300)
@given(
    st.text() | st.text("0123456789./ ½-+,kglbm$"),
    st.sampled_from([pounds, feet, MONEY.read, values.whole]),
)
def test_any_text_is_a_number_within_the_limits_or_a_refusal(text, read):
    try:
        number = read(text)
    except Refusal:
        return
    assert 0 <= number <= 10**9
    assert read(f"{Decimal(number):f}") == number


@pytest.mark.parametrize(
    ("text", "known", "is_near"),
    [
        *((slip, "Ranger", True) for slip in ("Rangr", "Rnager", "Rangers", "Rengar")),
        ("Tmo", "Tom", True),
        ("Cara", "Kara", True),
        ("Kora 2", "Kara 1", True),
        ("Kara 2", "Kara 1", False),
        ("Kira", "Mara", False),
        ("Smith", "Ranger", False),
    ],
)
def test_a_near_miss_differs_by_a_letter_or_in_a_longer_name_two(text, known, is_near):
    assert values.is_near_miss(text, known) == is_near
