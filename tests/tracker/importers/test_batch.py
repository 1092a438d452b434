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


def test_a_container_comes_first_and_gives_its_holder(importer):
    rows = "Pin,,Tin\nTin,,Bag\nBag,Kit,\nPeg,Tam,Bag\nMap,,\nCase,,Case"
    imported = importer(inventory(PLACES, rows), holder="Ula")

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


FIRST = "Bag,Kit,1,2,1,\nAxe,Kit,1,5,9,Bag\nPin,Kit,3,,,\n"


def test_an_update_takes_the_files_figures_and_keeps_the_damage(importer):
    importer(inventory(ALL, FIRST + "Cup,Tam,1,1,,"))
    importer.campaign.record("attack", "Axe", 3)
    before = importer.campaign.view().objects()
    rows = "Bag,Kit,1,,,\nAxe,Kit,1,6,8,\nPin,Kit,7,1,,Box\nBox,Kit,1,3,,"
    second = inventory(ALL, rows)
    assert "already has" in importer.refused(second)

    updated = importer(second, update=True)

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


def test_an_update_leaves_what_the_sheet_has_no_column_for(importer):
    importer(inventory(ALL, FIRST))

    importer("Item,Value\nAxe,2\nPin,2\n", holder="Kit", update=True)

    assert columns(importer, "quantity", "inside", "value")[1:] == [(1, "Bag", 2), (3, None, 2)]


def test_an_update_does_not_roll_a_stat_again(importer_for):
    importer = importer_for("5e")
    hp = importer("Item,HP\nGate,90d10\n").object.limit

    assert importer("Item,HP,AC\nGate,90d10,9\n", update=True).object.limit == hp


def test_an_update_makes_no_circle_and_fills_no_destroyed_container(importer):
    importer(inventory(ALL, FIRST))
    assert "Axe is inside Bag" in importer.refused(
        inventory(PLACES, "Bag,,Axe"), holder="Kit", update=True
    )
    importer.campaign.record("override", "Bag", status="destroyed")

    updated = importer(inventory(ALL, FIRST + "Map,,1,1,,Bag"), update=True)

    assert columns(importer, "name", "holder", "inside")[-1] == ("Map", "Kit", None)
    assert updated.unread[-1].why == "That is destroyed."


def test_an_update_is_not_held_up_by_a_link_that_does_not_hold(importer):
    importer("Item,Weight,Container\nBag,1,\nBox,1,Bag\nTin,1,Box\n")
    taken_out = importer.campaign.record("set", "Box", unset="in").entry
    importer.campaign.record("set", "Bag", in_="Tin")
    importer.campaign.record("void", taken_out)

    importer("Item,Container\nTin,Bag\n", update=True)

    assert columns(importer, "name", "inside") == [("Bag", None), ("Box", "Bag"), ("Tin", "Bag")]


def test_a_secret_update_is_not_told_to_players(importer):
    importer(inventory(ALL, FIRST))

    importer("Item,Value\nAxe,777\n", holder="Kit", update=True, secret=True)

    assert importer.campaign.view(players=True).object("Axe").value == 9


def test_a_name_that_one_holder_has_twice_takes_a_free_number(importer):
    read = importer.values("Item,Qty\nGem,1\nGEM,2\nGem 2,1\n", "name", "qty")
    assert read == [("Gem", None), ("GEM 3", "2"), ("Gem 2", None)]


def test_a_circle_and_a_container_of_either_holder_are_unread(importer):
    imported = importer(inventory(PLACES, "A,Kit,B\nB,Kit,A\nBag,Kit,\nBag,Tam,\nPin,,Bag"))

    assert [(each.name, each.text) for each in imported.unread] == [("B", "A"), ("Pin", "Bag")]
    assert [each for each in columns(importer, "name", "inside") if each[1]] == [("A", "B")]


def test_the_same_file_again_changes_nothing(importer):
    sheet = "Item,Who,Qty,Total value,In,Notes\nAxe,Tam,7,4 sp,Sack,old\nAxe,Tam,,,,\nGold,Tam,5,,,"
    importer(sheet)

    again = importer(sheet, update=True)

    assert (again.entry, again.changes, again.missing) == (None, [], [])
    assert importer.purses() == {"Tam": 5}
    assert not any("Tam" in each for each in again.notices)


@pytest.mark.parametrize(("gold", "command"), [(80, "earn 30 --to Tam"), (20, "pay 30 --by Tam")])
def test_an_update_says_what_is_gone_and_how_to_match_a_purse(importer, gold, command):
    importer("Item,Who,Qty\nAxe,Tam,\nAxe,Kit,\nPin,Tam,2\nGold,Tam,50")
    sheet = f"Item,Who,Qty,Notes\nAxe,Tam,,SOLD\nPin,Tam,0,\nGold,Tam,{gold},"

    again = importer(sheet, update=True)

    assert again.missing == ["Kit's Axe"]
    purse, gone = again.notices
    assert purse == f"Tam still has 50, and the file says {gold}. To match it: `{command}`."
    assert gone.endswith("Tam's Axe and Tam's Pin.")


def test_an_update_adds_to_the_gms_note_and_keeps_what_it_cannot_read(importer):
    importer("Item,Qty\nPin,3\n")
    importer.campaign.record("set", "Pin", gm_note="mine")

    importer("Item,Qty\nPin,some\n", update=True)

    assert columns(importer, "quantity", "gm_note") == [(3, "mine\nQty: some")]


def test_holders_that_differ_in_case_width_or_a_full_stop_are_one(importer):
    imported = importer("Item,Who\nA,odrun.\nB,Odrun\nC,Ｏｄｒｕｎ\nD,Odrum\n")

    assert [each["holder"] for each in imported.read] == ["Odrun", "Odrun", "Odrun", "Odrum"]
    assert imported.warnings == ["Odrum is a new holder. Did you mean Odrun?"]


def test_stats_that_the_rules_refuse_together_are_unread(importer_for):
    imported = importer_for("pf2e")("Item,HP,BT\nDoor,10,12\n")

    assert [each.option for each in imported.unread] == ["hp", "bt"]
    assert (imported.object.gm_note, imported.object.limit) == ("hp: 10\nbt: 12", None)


def test_rooms_and_secrets_are_columns(importer):
    importer("Item,Room,Concealed,Ship,Vital,GM note\nDoor,Crypt,yes,,,DC 15\nKeel,,,Gull,x,\n")

    assert columns(importer, "room", "concealed", "vital", "gm_note") == [
        ("Crypt", True, False, "DC 15"),
        (None, False, True, None),
    ]


def test_a_secret_that_cannot_be_read_and_coins_in_a_room_stay_out_of_sight(importer):
    importer("Item,Hidden,Room\nTrap,maybe,\n50 gp,yes,Crypt\n")

    assert importer.campaign.view(players=True).objects() == []
    assert (columns(importer, "value"), importer.purses()) == ([(None,), (50,)], {})
