"""Dice: what is read, what is refused, and what a roll says."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from events import codec
from events.model import Roll
from tracker import Refusal
from tracker.inputs.dice import parse, read


class Loaded:
    """Dice that show the faces that they are told to."""

    def __init__(self, faces):
        self.faces = iter(faces)

    def randint(self, _low, _high):
        return next(self.faces)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("12", [], 12),
        ("2d6+3", [4, 5], 12),
        (" D20 ", [17], 17),
        ("d%", [100], 100),
        ("4d6kh3", [2, 6, 1, 4], 12),
        ("4d6dl1", [2, 6, 1, 4], 12),
        ("2d20kl", [15, 3], 3),
        ("(1d10 + 1d6) x 2", [7, 2], 18),
        ("1d10 + 1d6 × 2", [7, 2], 11),
        ("1d6 − 1", [1], 0),
        ("1d6 - 9", [2], 0),
        ("1d6 + -1", [4], 3),
        ("2d10 + 2 [13]", [1, 1], 4),
        ("3d10\u00a0+4", [1, 2, 3], 10),
        ("7/2*2", [], 6),
        ("10 - 3 - 2", [], 5),
        ("(1 - 4) / 2 + 5", [], 3),
        ("(" * 20 + "1" + ")" * 20, [], 1),
        ("1d6x6", [6], 36),
        ("1d6X (2)", [6], 12),
        ("1d6xd4", [6, 2], 12),
        ("1d6 x +2", [6], 12),
        ("2d6kh1x2", [6, 1], 12),
        ("13 (2d10 + 2)", [1, 2], 5),
        ("/gmroll 2d6", [1, 2], 3),
        ("floor(3d6/2) + 7//2", [1, 2, 4], 6),
        ("1d6rr1rr3", [3, 1, 3, 1, 2], 2),
        ("1d6ro1ro2", [1, 2], 2),
    ],
)
def test_dice_are_read_as_people_write_them(text, faces, total):
    rolled = parse(text).roll(Loaded(faces))
    assert (rolled.total, list(rolled.faces)) == (total, faces)


@pytest.mark.parametrize(
    ("text", "thrown", "said"),
    [
        ("2d8!", [8, 3, 8, 1], "2d8! [8 exploded, 8 exploded, 1, 3] = 20"),
        ("1d10X + 2", [10, 4], "1d10x + 2 [10 exploded, 4] = 16"),
        ("1d6x=5", [5, 6], "1d6x=5 [5 exploded, 6] = 11"),
        ("1d4e1", [1, 4], "1d4e1 [1 exploded, 4] = 5"),
        ("1d8xo", [8, 8], "1d8xo [8 exploded, 8] = 16"),
        ("2d6!kh1", [6, 5, 2], "2d6!kh1 [6 exploded, 2 dropped, 5 dropped] = 6"),
        ("2d6!!kh1", [6, 5, 2], "2d6!!kh1 [6 exploded, 2, 5 dropped] = 8"),
        ("2d6!!kl1", [6, 5, 2], "2d6!!kl1 [6 exploded and dropped, 2 dropped, 5] = 5"),
        ("2d6kl1!", [6, 1], "2d6kl1! [6 dropped, 1] = 1"),
        ("1d10!>9", [9, 8], "1d10!>9 [9 exploded, 8; !>9 means 9 or 10] = 17"),
        ("1d10e>9", [9], "1d10e>9 [9; e>9 means 10] = 9"),
        ("1d8ro<4", [3, 1], "1d8ro<4 [3 rerolled, 1; ro<4 means 1 to 3] = 1"),
        ("1d8ro<1", [1], "1d8ro<1 [1; ro<1 means no face] = 1"),
        ("2d6rr", [1, 4, 1, 2], "2d6rr [1 rerolled, 1 rerolled, 2, 4] = 6"),
        ("1d6ro1!", [1, 6, 1], "1d6ro1! [1 rerolled, 6 exploded, 1] = 7"),
        ("1d6!ro1", [1, 6], "1d6!ro1 [1 rerolled, 6] = 6"),
        ("2d6min3", [1, 3], "2d6min3 [1 raised to 3, 3] = 6"),
        ("2d10ma7", [9, 2], "2d10ma7 [9 lowered to 7, 2] = 9"),
        ("3d6d1", [4, 2, 5], "3d6d1 [4, 2 dropped, 5] = 9"),
        ("3d6pl1ph1", [4, 2, 5], "3d6pl1ph1 [4, 2 dropped, 5 dropped] = 4"),
        ("/r (D8+3)[Axe ×2] + 2 [a  b]", [5], "(d8+3)[Axe ×2] + 2 [a b] [5] = 10"),
        ("!ROLL 1d4[fire][magic] [2.5]", [1], "1d4[fire][magic] [1] = 1"),
        ("[[1d4+1]]", [1], "1d4+1 [1] = 2"),
        ("[[/damage 1d6 fire & 2 type=cold average]]", [1], "1d6 [fire] + 2 [cold] [1] = 3"),
        ("5 [fire]", [], "5 [fire] = 5"),
    ],
)
def test_a_roll_says_what_became_of_each_face(text, thrown, said):
    rolled = parse(text).roll(Loaded(thrown))
    assert (str(rolled), sorted(rolled.faces)) == (said, sorted(thrown))


def test_a_die_explodes_100_times_at_most():
    assert parse("1d1!").roll(Random(1)).faces == (1,) * 101


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "missing"),
        ("2d", "makes no sense"),
        ("nan", "makes no sense"),
        ("1.5", "makes no sense"),
        ("2d6 3", "sign is missing"),
        ("(2d6", "not closed"),
        ("2d6)", "left over"),
        ("−5", "negative"),
        ("0d6", "no such dice"),
        ("1d1001", "no such dice"),
        ("600d6 + 600d6", "1,200 dice"),
        ("2d6kh3", "keeps 3 of 2"),
        ("6 / (1d2 - 1)", "divide by zero"),
        ("1000000001", "too large"),
        ("1000000000 + 1d2", "too large"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
        ("1+" * 600 + "1", "1,201 characters"),
        ("1d6rr<7", "every face"),
        ("1d2rr1rr2", "every face"),
        ("4d6kh1kl1", "both in Avrae"),
        ("floor(1d6/2*3)", "rounds once"),
        ("2d6!d2", "keeps 0 of 2"),
        ("1d6!p", '"p" makes no sense'),
        ("1d20>10", '">10" makes no sense'),
        ("4d6 kh3", '"kh3" makes no sense'),
        ("1d6mi1001", "such a face"),
        ("1d6" + "ro1" * 11, "too many modifiers"),
        ("1000d1000rr<1000", "10,000 throws"),
        ("100d1!", "10,000 throws"),
        ("1d1000e1e2e3", "too large"),
        ("[fire] 2d6", "follows nothing"),
        ("2d6 [\x1b]", "control character"),
        ("-5 [fire]", "negative"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("modifier", "offers"),
    [("r<3", ["ro<3", "rr<=3"]), ("r<2", ["ro1", "rr<=2"]), ("ro<2", ["ro<=2", "ro1"])],
)
def test_what_the_tools_read_differently_is_refused_with_each_whole_roll(modifier, offers):
    roll = "3 [Cold] + 2d6{}kh1 [fire] + 4"
    with pytest.raises(Refusal) as refused:
        read(roll.format(modifier))
    assert all(roll.format(each) in refused.value.hint for each in offers)


def test_such_dice_in_a_log_keep_their_meaning():
    assert parse("2d6ro<2").terms == parse("2d6ro1").terms
    assert parse("4d6kh1kl1").count == 4


MODIFIERS = "! !! e x xo ro rr r mi max kh kl k d dh pl ph < > <= >= = 0 1 2 3 6 99999999999"
OTHER_PIECES = "2d6 d% 3d1 + - * / ( ) [ ] [a] [[ ]] /r × İ floor( //"
PIECES = [*MODIFIERS.split(), *OTHER_PIECES.split(), " "]


@given(st.text())
def test_any_text_is_a_roll_or_a_refusal(text):
    check_roll_or_refusal(text)


def test_any_pieces_of_dice_are_a_roll_or_a_refusal():
    random = Random(1)
    for _ in range(4000):
        pieces = random.choices(PIECES, k=random.randint(1, 6))
        check_roll_or_refusal("".join([random.choice(["", "d2", "4d6"]), *pieces]))


def check_roll_or_refusal(text):
    """A roll must be within its bounds, read again as the same dice, and survive storing."""
    try:
        dice = parse(text)
    except Refusal:
        return
    (low, high), rolled = dice.bounds(), dice.roll(Random(1))
    assert max(low, 0) <= rolled.total <= max(high, 0) <= 10**9
    assert parse(dice.text).terms == parse(dice.unlabelled).terms == dice.terms
    assert codec.structure(codec.unstructure(rolled), Roll) == rolled


def test_roll_needs_no_campaign(wreck):
    answer = wreck("roll 2d6 + 1")
    assert (answer["min"], answer["max"], answer["mean"]) == (3, 13, 8)
    assert answer["total"] == sum(answer["faces"]) + 1
