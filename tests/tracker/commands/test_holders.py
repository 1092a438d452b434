"""A name need only be unique for its holder, and some holders are the party."""

import pytest

from tracker import Refusal


@pytest.fixture
def rifles(table):
    table("add", "Rifle", holder="Kara")
    table("add", "Rifle", holder="Smith")
    return table


def test_one_holder_cannot_have_two_of_a_name(rifles):
    assert "Kara already has" in rifles.refused("add", "rifle", holder="kara")
    assert rifles("add", "Rifle", holder="Kara", part_of="Gull").object.name == "Rifle"


@pytest.mark.parametrize("text", ["kara rifle", "kara's rifle", "ka/rif", "rifle (kar)"])
def test_a_name_may_say_whose_it_is(rifles, text):
    answer = rifles("attack", text, 1)
    assert answer.object.id == 2
    assert "Kara's Rifle" in answer.summary


def test_a_name_that_fits_several_is_refused_with_each(rifles):
    assert "Kara's Rifle or Smith's Rifle" in rifles.refused("attack", "rifle", 1)


@pytest.mark.parametrize("name", ["Kara Rifle", "Rifle 1-3", "Rifle, Old", "Rifle*", "tag:x"])
def test_an_exact_name_wins_over_a_holder_or_a_group(rifles, name):
    added = rifles("add", name).entry
    assert [each.object for each in rifles("attack", name.lower(), 1).told] == [added]


def test_a_namesake_that_is_given_takes_the_lowest_free_number(rifles):
    rifles("add", "Rifle 3", holder="Kara")
    assert (
        rifles("give", "smith rifle", "kara").summary == "Smith's Rifle goes to Kara, as Rifle 2."
    )


def test_namesakes_that_are_given_together_take_different_numbers(rifles):
    rifles("add", "Rifle 2", holder="Smith")
    rifles("add", "Rifle", holder="Tom")
    rifles("give", "holder:*", "Kara")
    assert rifles.column("name") == ["Rifle", "Rifle 2", "Rifle 3", "Rifle 4"]


def test_a_correction_that_makes_two_of_a_name_warns(rifles):
    assert "2 objects are now called Kara's Rifle" in rifles("amend", 3, holder="Kara").warnings[0]


def test_a_backdated_command_finds_the_holder_of_that_time(rifles):
    rifles("give", "kara rifle", "Tom")
    assert rifles("attack", "kara rifle", 1, after=3).object.id == 2
    assert rifles.view(3).object("kara rifle").id == 2


@pytest.mark.parametrize(
    ("option", "known", "slip"),
    [("holder", "Ranger", "Rangr"), ("part_of", "Meridian", "Meridan"), ("tag", "cave", "cavs")],
)
def test_a_near_miss_is_accepted_with_a_warning(table, option, known, slip):
    table("add", "Rope", **{option: known})
    (warning,) = table("add", "Lamp", **{option: slip}).warnings
    assert f"Did you mean {known}" in warning


def test_a_bare_rest_is_for_those_of_the_party_who_hold_something(rifles):
    rifles("party", ["kara", "Tom"])
    rifles("attack", "holder:*", 2)
    assert [each.after.holder for each in rifles("rest").changes] == ["Kara"]
    assert rifles.column("id", group="holder:party") == [2]


def test_the_party_follows_time_and_corrections(rifles):
    rifles("party", ["Kara"])
    rifles("amend", "last", who=["smith"])
    assert [rifles.view(at).party() for at in (3, 4, 5)] == [[], ["Kara"], ["Smith"]]
    rifles("void", 4)
    with pytest.raises(Refusal, match="party"):
        rifles.view().objects("holder:party")


def test_a_holder_is_listed_where_no_object_fits(rifles):
    assert rifles.column("id", group="smith") == [3]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("tom", "Old Tom"),
        ("smi", "Smith"),
        ("to Smith", "Smith"),
        ("Smith 5", "Smith"),
        ("Smith, Vex", "Smith"),
        ("Pirate 2", None),
        ("Vex", None),
    ],
)
def test_a_new_holder_who_may_be_a_known_one_gets_a_warning(rifles, typed, meant):
    for holder in ("Old Tom", "Pirate 1"):
        rifles("add", "Hat", holder=holder)
    expected = [f"{typed} is a new holder. Did you mean {meant}?"] if meant else []
    assert rifles("give", "kara rifle", typed).warnings == expected


def test_copies_go_to_each_holder_in_a_list(rifles):
    copies = rifles("copy", "kara rifle", to="Old Tom, Pirate 1-2").changes
    assert [each.after.holder for each in copies] == ["Old Tom", "Pirate 1", "Pirate 2"]


def test_a_plural_finds_its_object_unless_another_has_that_name(table):
    torch, bolt, bolts = (
        table("add", name, holder="Kara").entry for name in ("Torch", "Bolt", "Bolts")
    )
    table("remove", "bolts")
    assert [table("use", text).object.id for text in ("kara torches", "bolt")] == [torch, bolt]
    assert "Bolts has been removed" in table.refused("use", "bolts")
    assert table.view().explain_object("bolts").entries[0].entry == bolts


def test_a_refusal_offers_the_group_or_the_holders_object_that_was_meant(rifles):
    rifles("add", "Drone", count=2, holder="Pirate 1")
    assert '"drone*" is all of them' in rifles.refused("attack", "drones", 1)
    assert '"holder:pirate 1-3"' in rifles.refused("hide", "pirate 1-3")
    assert "did you mean Smith's Rifle?" in rifles.refused("attack", "smith rifel", 1)


def test_an_amended_party_has_each_member_once_and_knows_its_ships(rifles):
    rifles("add", "Hull", part_of="Gull")
    rifles("party", ["Kara"])
    rifles("amend", "last", who=["Kara", "kara", "Smith", "gull"])
    assert rifles.view().party() == ["Kara", "Smith", "Gull"]


@pytest.mark.parametrize("command", [["party"], ["amend", "last"]])
def test_a_new_name_in_the_party_is_no_renaming_and_says_so(rifles, command):
    rifles("party", ["Kara", "Smith"])
    (warning,) = rifles(*command, who=["Kara", "Old Tom"]).warnings
    assert warning.startswith("Smith leaves the party")
    rifles.campaign.answer(rifles.campaign.read(warning.split("`")[1]))
    assert rifles.view().object("id:3").holder == "Old Tom"
    assert not rifles("party", ["Kara"]).warnings
