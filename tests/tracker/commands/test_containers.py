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


@pytest.fixture
def circle(bags):
    """The answer of a `void` after which Pack was put in Gem, which is in Pouch, in Pack."""
    bags("set", "pouch", unset="in")
    bags("set", "pack", in_="gem")
    return bags("void", 5)


@pytest.mark.parametrize("players", [False, True])
def test_the_link_that_closes_a_circle_does_not_hold(bags, circle, players):
    assert [(each.after.name, each.after.inside) for each in circle.changes] == [
        ("Pack", None),
        ("Pouch", "Pack"),
    ]
    assert bags.column("inside", players=players) == [None, "Pack", "Pouch"]
    assert bags.column("name", group="in:pouch", players=players) == ["Gem"]
    assert bags.column("inside", at=6) == ["Gem", None, "Pouch"]
    assert bags("attack", "gem", 1).notices == []


@pytest.mark.usefixtures("circle")
@pytest.mark.parametrize(
    ("name", "after"),
    [
        ("pack", [("Smith", None), ("Smith", "Pack"), ("Smith", "Pouch")]),
        ("pouch", [("Kara", None), ("Smith", None), ("Smith", "Pouch")]),
        ("gem", [("Kara", None), ("Kara", "Pack"), ("Smith", None)]),
    ],
)
def test_that_link_takes_nothing_along(bags, name, after):
    bags("give", name, "Smith")
    assert bags.column("holder", "inside") == after


@pytest.mark.usefixtures("circle")
def test_nor_does_it_begin_to_hold_when_the_others_are_moved(bags):
    bags("set", "gem", in_="pack")
    assert bags.column("inside") == [None, "Pack", "Pack"]
    bags("undo")
    assert bags("give", "gem", "Smith").summary == "Gem goes to Smith."
    bags("undo")
    bags("set", "pouch", unset="in")
    assert bags.column("inside") == [None, None, "Pouch"]


def test_the_later_link_is_the_later_in_the_story(table):
    table("add", "Box")
    table("add", "Pack")
    table("set", "box", in_="pack")
    table("set", "pack", in_="box", after=3)
    assert table.column("inside") == [None, "Box"]


@pytest.mark.parametrize(
    ("qty", "full", "after"),
    [
        (2, "Ana", [("Bag 2", "Bo", 2), ("Bag", "Bo", 1), ("Gem", "Bo", 1)]),
        (1, "Ana", [("Bag", "Ana", 1), ("Bag", "Bo", 2), ("Gem", "Ana", 1)]),
        (2, "Bo", [("Bag 2", "Bo", 2), ("Bag", "Bo", 1), ("Gem", "Bo", 1)]),
    ],
)
def test_a_container_with_contents_joins_no_stack(table, qty, full, after):
    table("add", "Bag", holder="Ana", qty=2)
    table("add", "Bag", holder="Bo")
    table("add", "Gem", in_=f"{full} bag")
    table("give", "ana bag", "Bo", qty=qty)
    assert table.column("name", "holder", "quantity") == after
    assert table.column("inside", group="gem")[0].startswith("Bag")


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
