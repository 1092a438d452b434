"""What is the same for every format: stacks, holders, names, containers and updates."""

import csv
import io

import pytest

from tracker.inputs.inventory import AFTER_STATS, BEFORE_STATS

ALL = "name,holder,quantity,weight (lb),value,container"
PLACES = "name,holder,container"


def inventory(columns, rows):
    """A file as `export inventory` writes it, whose reader takes each cell as it is."""
    writer = csv.DictWriter(text := io.StringIO(), [*BEFORE_STATS, "weight (lb)", *AFTER_STATS])
    writer.writeheader()
    writer.writerows(csv.DictReader(rows.splitlines(), columns.split(",")))
    return text.getvalue()


def columns(importer, *names):
    return [tuple(getattr(o, name) for name in names) for o in importer.campaign.view().objects()]


def test_stacks_are_asked_for_and_the_answer_says_when_that_matters(importer):
    sheet = inventory(ALL, "Torch,Kit,2,1\nKnife,Kit,1,1\nKnife,Tam,1,1")
    numbered, stacked = (importer(sheet, stacks=each, dry_run=True) for each in (False, True))

    names = ["Torch 1", "Torch 2", "Knife (Kit)", "Knife (Tam)"]
    assert [each.after.name for each in numbered.changes] == names
    assert [(each.after.name, each.after.quantity) for each in stacked.changes] == [
        ("Torch", 2),
        ("Knife", 1),
        ("Knife", 1),
    ]
    assert "--stacks" in numbered.notices[0]
    assert stacked.notices == importer("Item,Weight\nLamp,1\n").notices == []


def test_a_quantity_too_large_for_numbered_objects_needs_stacks(importer):
    sheet = inventory("name,quantity", "Shot,2000")

    assert "too large" in importer.refused(sheet)
    assert importer(sheet, stacks=True).object.quantity == 2000


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ("Gem,1\nGEM,1\nGem 2,1", ["Gem", "GEM 3", "Gem 2"]),
        ("Gem,2\nGem,2", ["Gem 1", "Gem 2", "Gem 3", "Gem 4"]),
    ],
)
def test_a_name_that_one_holder_has_twice_takes_a_free_number(importer, rows, names):
    assert [each.after.name for each in importer(f"Item,Qty\n{rows}\n").changes] == names


def test_a_container_comes_first_and_gives_its_holder(importer):
    rows = "Pin,,Tin\nTin,,Bag\nBag,Kit,\nPeg,Tam,Bag\nMap,,\nCase,,Case"
    imported = importer(inventory(PLACES, rows), stacks=True, holder="Ula")

    assert columns(importer, "name", "holder", "inside") == [
        ("Bag", "Kit", None),
        ("Tin", "Kit", "Bag"),
        ("Pin", "Kit", "Tin"),
        ("Bag", "Tam", None),
        ("Peg", "Tam", "Bag"),
        ("Map", "Ula", None),
        ("Case", "Ula", None),
    ]
    assert "not listed were added, unrated: Bag." in imported.warnings[0]


def test_a_container_may_be_in_the_campaign_already(importer):
    importer.campaign.record("add", "Chest", weight=9, holder="Kit")

    pin = importer(inventory(PLACES, "Pin,,chest")).object

    assert (pin.holder, pin.inside) == ("Kit", "Chest")


def test_a_circle_and_a_container_of_either_holder_are_refused_together(importer):
    rows = "A,Kit,B\nB,Kit,A\nBag,Kit,\nBag,Tam,\nPin,,Bag"

    assert importer.refused(inventory(PLACES, rows)).splitlines()[1:3] == [
        'Row 3, container: "B" is in "A", which is itself in "B".',
        'Row 6, container: It has no holder, and several holders have a "Bag".',
    ]


FIRST = "Bag,Kit,1,2,1,\nAxe,Kit,1,5,9,Bag\nPin,Kit,3,,,\n"


def test_an_update_takes_the_files_figures_and_keeps_the_damage(importer):
    importer(inventory(ALL, FIRST + "Cup,Tam,1,1,,"), stacks=True)
    importer.campaign.record("attack", "Axe", 3)
    before = importer.campaign.view().objects()
    rows = "Bag,Kit,1,,,\nAxe,Kit,1,6,8,\nPin,Kit,7,1,,Box\nBox,Kit,1,3,,"
    second = inventory(ALL, rows)
    assert "already has" in importer.refused(second, stacks=True)

    updated = importer(second, stacks=True, update=True)

    assert columns(importer, "name", "quantity", "limit", "damage", "value", "inside") == [
        ("Bag", 1, 4, 0, 1, None),
        ("Axe", 1, 12, 3, 8, None),
        ("Pin", 7, 2, 0, None, "Box"),
        ("Cup", 1, 2, 0, None, None),
        ("Box", 1, 6, 0, None, None),
    ]
    assert updated.summary == "Updated 2 objects, and added 1 object."
    assert updated.missing == ["Tam's Cup"]
    importer.campaign.record("undo")
    assert importer.campaign.view().objects() == before


@pytest.mark.parametrize("then", [True, False])
@pytest.mark.parametrize("first", [True, False])
def test_the_same_file_again_changes_nothing(importer, first, then):
    sheet = inventory(ALL, FIRST + "Axe,Tam,1,5,,Sack\nAxe,Tam,1,6,,")
    importer(sheet, stacks=first)

    again = importer(sheet, stacks=then, update=True)

    assert (again.entry, again.changes, again.missing) == (None, [], [])


def test_the_last_of_some_numbered_objects_is_the_first_of_them(importer):
    importer("Item,Qty\nPin,3\n")

    updated = importer("Item,Qty\nPin,1\n", update=True)

    assert (updated.entry, updated.missing) == (None, ["Pin 2", "Pin 3"])


def test_an_update_leaves_what_the_sheet_has_no_column_for(importer):
    importer(inventory(ALL, FIRST), stacks=True)

    importer("Item,Value\nAxe,2\nPin,2\n", holder="Kit", update=True)

    assert columns(importer, "quantity", "inside", "value")[1:] == [(1, "Bag", 2), (3, None, 2)]


def test_an_update_does_not_roll_a_stat_again(importer_for):
    importer = importer_for("5e")
    hp = importer("Item,HP\nGate,90d10\n").object.limit

    assert importer("Item,HP,AC\nGate,90d10,9\n", update=True).object.limit == hp


def test_an_update_makes_no_circle_and_fills_no_destroyed_container(importer):
    importer(inventory(ALL, FIRST), stacks=True)
    assert "Axe is inside Bag" in importer.refused(
        inventory(PLACES, "Bag,,Axe"), holder="Kit", update=True
    )
    importer.campaign.record("override", "Bag", status="destroyed")

    updated = importer(inventory(ALL, FIRST + "Map,,1,1,,Bag"), stacks=True, update=True)

    assert columns(importer, "name", "holder", "inside")[-1] == ("Map", "Kit", None)
    assert "Map is not in Bag, which is destroyed." in updated.warnings


def test_an_update_is_not_held_up_by_a_link_that_does_not_hold(importer):
    importer("Item,Weight,Container\nBag,1,\nBox,1,Bag\nTin,1,Box\n")
    taken_out = importer.campaign.record("set", "Box", unset="in").entry
    importer.campaign.record("set", "Bag", in_="Tin")
    importer.campaign.record("void", taken_out)

    importer("Item,Container\nTin,Bag\n", update=True)

    assert columns(importer, "name", "inside") == [("Bag", None), ("Box", "Bag"), ("Tin", "Bag")]


def test_a_secret_update_is_not_told_to_players(importer):
    importer(inventory(ALL, FIRST), stacks=True)

    importer("Item,Value\nAxe,777\n", holder="Kit", update=True, secret=True)

    assert importer.campaign.view(players=True).object("Axe").value == 9
