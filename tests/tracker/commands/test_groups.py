"""A command takes a group, and stores one batch."""

import pytest


@pytest.fixture
def yard(table):
    table("add", "Drone", count=3, tag="foe")  # 2-4
    table("add", "North Door", part_of="Meridian")  # 5
    table("add", "Pack", holder="Pirate 1")  # 6
    table("add", "Pouch", in_="pack")  # 7
    table("add", "Gem", in_="pouch", tag=["foe", "loot"])  # 8
    table("add", "Hat", holder="Pirate 2")  # 9
    return table


@pytest.mark.parametrize(
    ("group", "ids"),
    [
        ("drone 2-6", [3, 4]),
        ("drone*", [2, 3, 4]),
        ("*door", [5]),
        ("holder:pirate 2", [9]),
        ("holder:pirate*", [6, 7, 8, 9]),
        ("ship:meridian", [5]),
        ("in:pack", [7, 8]),
        ("tag:foe", [2, 3, 4, 8]),
        ("north door, drone 1-2, drone 2", [2, 3, 5]),
    ],
)
def test_a_group_has_each_object_once_in_order_of_id(yard, group, ids):
    assert yard.column("id", group=group) == ids
    assert [each.object for each in yard("attack", group, 1).told] == ids


@pytest.mark.parametrize(
    ("group", "cause"),
    [
        ("ghost*", "No object fits"),
        ("drone 7-9", "No object fits"),
        ("drone 3-1", "runs backwards"),
        ("tag:cave", "No object has the tag"),
        ("holder:", "needs a name"),
        ("holder:pirate", "Pirate 1 or Pirate 2"),
        ("in:hat", "Nothing is in Hat"),
        ("drone*, ghost", "No object is called"),
        (",", "names no object"),
    ],
)
def test_a_group_without_members_is_refused(yard, group, cause):
    assert cause in yard.refused("remove", group)


def test_too_large_a_group_or_copy_is_refused(yard, monkeypatch):
    assert "10,000 at most" in yard.refused("copy", "hat", to="Pirate 1-10001")
    assert "12,000 objects" in yard.refused("copy", "pack", to="Pirate 1-4000")
    monkeypatch.setattr("tracker.inputs.groups.MAX_GROUP", 2)
    assert "That is 3 objects" in yard.refused("attack", "drone*", 1)


def test_a_group_takes_one_damage_roll(any_table):
    any_table("add", "Drone", count=4)
    assert len({each.dice[0] for each in any_table("attack", "drone*", "3d10").told}) == 1


def test_a_refused_member_is_passed_over_unless_it_is_named_singly(any_table):
    any_table("add", "Drone", count=2)
    any_table("override", "drone 1", status="destroyed")
    (passed,) = any_table("attack", "drone*", 1).passed_over
    assert (passed.id, passed.name, passed.reason) == (
        2,
        "Drone 1",
        "Drone 1 is already destroyed.",
    )
    assert "already destroyed" in any_table.refused("attack", "drone*, drone 1", 1)
    assert "already destroyed" in any_table.refused("attack", "drone 1-1", 1)


def test_a_group_of_which_none_is_left_is_refused(yard):
    assert "each of those 3 objects" in yard.refused("repair", "drone*")


def test_a_group_is_read_at_its_place_in_the_story(yard):
    yard("set", "hat", tag="foe")
    yard("remove", "drone 1")
    assert [each.object for each in yard("attack", "tag:foe", 1, after=5).told] == [2, 3, 4]
    assert yard.column("id", group="tag:foe", at=9) == [2, 3, 4, 8]


def test_amend_all_rolls_once_for_the_batch(yard):
    yard("attack", "drone*", 1)
    yard("amend", "last", all=True, damage="3d4")
    (damage,) = set(yard.column("damage", group="drone*"))
    assert damage >= 3


@pytest.mark.parametrize(("command", "options"), [("amend", {"damage": 2}), ("void", {})])
def test_a_correction_of_one_member_warns_of_the_others(yard, command, options):
    yard("attack", "drone*", 1)
    answer = yard(command, 11, **options)
    assert [each.after.id for each in answer.changes] == [3]
    assert "--all" in answer.warnings[0]


def test_amend_all_passes_over_a_refused_member_and_settles_its_dispute_once(yard):
    yard("attack", "drone*", 1)
    yard("override", "drone 1", status="destroyed", after=9)
    dispute = yard("dispute", 11, "Too weak").entry
    answer = yard("amend", 11, all=True, damage=3, dispute=dispute)
    assert [each.id for each in answer.passed_over] == [2]
    assert [each.settles for each in answer.told] == [dispute, None]


def test_amend_all_goes_on_without_a_member_that_was_never_added(yard):
    yard("attack", "drone*", 1)
    yard("void", 2)
    yard("amend", 11, all=True, damage=3)
    assert yard.column("damage", group="drone*") == [3, 3]
    yard("void", 3, all=True)
    assert "does not exist" in yard.refused("amend", 11, all=True, damage=4)


def test_void_all_cancels_what_stands_of_the_batch(yard):
    yard("attack", "drone*", 1)
    yard("void", 10)
    yard("void", "last", all=True)
    assert yard.column("damage", group="drone*") == [0, 0, 0]


def test_last_is_the_newest_standing_story_entry(yard):
    yard("attack", "hat", 1)
    yard("undo")
    yard("note", "Rain")
    assert yard.view().explain("last").entry == 9
    assert yard("rest", after="last").told[0].after == 9
    assert "#13" in yard("dispute", "last", "No time").summary


def test_reveal_and_hide_pass_over_what_is_so_already(yard):
    yard("hide", "drone 1")
    assert [each.id for each in yard("hide", "drone*").passed_over] == [2]
    yard("reveal", "tag:foe")
    assert not any(yard.column("hidden"))


def test_copies_are_intact_and_keep_their_containers(any_table):
    any_table("add", "Gem", qty=3, holder="Pirate 1", tag="loot")
    any_table("add", "Pack", holder="Pirate 1")
    any_table("set", "gem", in_="pack")
    any_table("override", "holder:pirate 1", status="disabled")
    any_table("copy", "pack", to=["Pirate 2-3", "Tom", "tom"])
    assert any_table.column("holder", "status", "inside", "quantity", group="tag:loot")[1:] == [
        (who, "intact", "Pack", 3) for who in ("Pirate 2", "Pirate 3", "tom")
    ]


def test_the_bill_takes_a_group(yard):
    yard("attack", "drone 1, hat", 16)
    assert [each.name for each in yard.view().repairs("tag:foe").needed] == ["Drone 1"]
