"""Objects inside others."""

import pytest


@pytest.fixture
def bags(table):
    table("add", "Pack", holder="Kara")
    table("add", "Pouch", in_="pack")
    table("add", "Gem", in_="pouch")
    return table


def test_contents_take_the_holder_and_on_add_the_hiding(bags):
    bags("add", "Chest", hidden=True)
    assert bags("add", "Key", in_="chest").object.hidden
    bags("set", "pouch", in_="chest")
    assert bags.column("holder", "inside", "hidden", group="pouch, gem") == [
        (None, "Chest", False),
        (None, "Pouch", False),
    ]


def test_a_circle_is_refused(bags):
    assert "Gem is inside Pack" in bags.refused("set", "pack", in_="gem")
    assert "in itself" in bags.refused("set", "pack", in_="pack")
    assert "did not exist" in bags.refused("amend", 2, in_="gem")


def test_a_circle_that_a_correction_makes_harms_nothing(bags):
    bags("set", "pouch", unset="in")
    bags("set", "pack", in_="gem")
    bags("void", 5)
    bags("give", "holder:kara", "Smith")
    assert bags.column("holder") == ["Smith"] * 3


@pytest.mark.parametrize("group", ["pack", "holder:kara", "gem, pack"])
@pytest.mark.parametrize("command", ["give", "set"])
def test_a_container_goes_with_all_that_is_in_it(bags, command, group):
    bags("add", "Gem", holder="Smith")
    bags(command, group.replace("gem", "kara gem"), holder="Smith")
    assert bags.column("name", "holder", "inside")[:3] == [
        ("Pack", "Smith", None),
        ("Pouch", "Smith", "Pack"),
        ("Gem 2", "Smith", "Pouch"),
    ]


@pytest.mark.parametrize("group", ["pouch", "in:pack"])
@pytest.mark.parametrize("holder", ["Smith", "Kara"])
def test_giving_what_is_inside_takes_it_out(bags, group, holder):
    bags("give", group, holder)
    assert bags.column("holder", "inside") == [("Kara", None), (holder, None), (holder, "Pouch")]


def test_a_member_goes_into_a_container_although_its_own_cannot(bags):
    bags("add", "Rope", in_="pack")
    answer = bags("set", "holder:kara", in_="pouch")
    assert [each.name for each in answer.passed_over] == ["Pack", "Pouch"]
    assert bags.column("inside") == [None, "Pack", "Pouch", "Pouch"]


@pytest.mark.parametrize(
    ("command", "options"),
    [("remove", {}), ("sell", {"price": 1}), ("override", {"status": "destroyed"})],
)
def test_contents_have_spilled_while_the_container_is_gone(bags, command, options):
    bags(command, "pack", **options)
    assert bags.column("inside", group="pouch, gem") == [None, "Pouch"]
    assert bags.column("inside", group="pouch", at=4) == ["Pack"]
    bags("undo")
    assert bags.column("inside", group="pouch") == ["Pack"]


def test_a_hit_on_a_container_lists_the_contents_and_spares_them(any_table):
    any_table("add", "Pack")
    any_table("add", "Gem", in_="pack", qty=2)
    (notice,) = any_table("attack", "pack", 1).notices
    assert "Gem x2" in notice
    assert any_table.column("status", group="gem") == ["intact"]


def test_an_amended_container_brings_its_holder_or_none(bags):
    bags("add", "Chest")
    bags("add", "Key", in_="pack")
    bags("amend", "last", in_="chest")
    assert bags.column("holder", "inside", group="key") == [(None, "Chest")]
    bags("set", "key", in_="pack")
    bags("amend", "last", in_="chest")
    assert bags.column("holder", "inside", group="key") == [(None, "Chest")]


@pytest.mark.parametrize("entry", [2, 3])
def test_a_correction_that_parts_contents_from_their_holder_warns(bags, entry):
    warnings = bags("amend", entry, holder="Smith").warnings
    assert any("Pouch is in Pack, but" in each for each in warnings)
    assert not bags("undo").warnings


def test_amending_all_of_a_giving_keeps_the_contents_together(bags):
    bags("give", "pack", "Smith")
    assert not bags("amend", "last", all=True, holder="Ranger").warnings
    assert bags.column("holder") == ["Ranger"] * 3
