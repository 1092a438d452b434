"""The rules for a row, whether it is a spreadsheet's or a note's."""

import csv
import io
from decimal import Decimal

import pytest


def as_csv(*rows):
    csv.writer(text := io.StringIO()).writerows(row.split("|") for row in rows)
    return text.getvalue()


def as_markdown(header, *rows):
    return "".join(f"|{row}|\n" for row in (header, "---", *rows))


@pytest.fixture(params=[as_csv, as_markdown])
def table(request):
    """Writes rows, whose cells have a pipe between them, in one of the formats."""
    return request.param


def test_a_name_may_give_a_quantity(importer, table):
    names = ["A x3", "B ×3", "3x C", "3 Dice", "E (3)", "F (x3)", "3 x H", "3 +1 J", "K x2,500"]

    assert importer.values(table("Item", *names), "name", "qty") == [
        *((name, "3") for name in [*"ABC", "Dice", *"EFH", "+1 J"]),
        ("K", "2500"),
    ]


def test_other_numbers_are_part_of_the_name(importer, table):
    names = ["+1 Awl", "10-foot Pole", "40 feet of Line", "Twine (30 ft)", "Box 3", "Tarp 10 x 10"]

    assert importer.values(table("Item", *names), "name", "qty") == [(each, None) for each in names]


def test_a_quantity_column_overrules_the_name(importer, table):
    imported = importer(table("Item|Qty", "Pin x3|2", "Nail x3|3", "Peg x3|"))

    assert [(each["name"], each["qty"]) for each in imported.read] == [
        ("Pin x3", "2"),
        ("Nail", "3"),
        ("Peg", "3"),
    ]
    assert imported.warnings == [
        "The quantity is the column's, and not the one in the name: Pin x3."
    ]


@pytest.mark.parametrize("blank", ["", "?", "—", "-", "n/a"])
def test_a_blank_is_not_given_and_as_a_name_is_no_row(importer, table, blank):
    imported = importer(table("Item|Weight|Value", f"Idol|{blank}|{blank}", f"{blank}|2|3"))

    assert imported.read == [{"name": "Idol", "unrated": "yes"}]
    assert "with no name" in imported.skipped[0]


def test_prices_are_kept_in_gp(importer, table):
    prices = {"5 cp": "0.05", "3 SP": "0.3", "3ep": "1.5", "2 pp": "20", "7 silver": "0.7"}
    prices |= {"2 gp 5 sp": "2.5", "1gp, 2sp, 3cp": "1.23", "1,500 gp": "1500", "25": "25"}

    read = importer.values(table("Item|Price", *(f"Cup|{each}" for each in prices)), "value")

    assert read == [(each,) for each in prices.values()]


def test_a_headers_coin_is_for_cells_that_name_none(importer, table):
    read = importer.values(table("Item|Value (sp)", "Cup|5", "Jug|2 gp"), "value")
    assert read == [("0.5",), ("2",)]


@pytest.mark.parametrize("header", ["Container", "Stored in"])
def test_a_container_column_puts_an_object_inside_another(importer, table, header):
    importer(table(f"Item|Weight|{header}", "Salt|1|Pannier", "Pannier|8|", "Shot|1|Bag"))

    assert {each.name: (each.inside, each.limit) for each in importer.objects()} == {
        "Pannier": (None, 16),
        "Salt": ("Pannier", 2),
        "Bag": (None, None),
        "Shot": ("Bag", 2),
    }


def test_a_chosen_column_wins_over_any_other(importer, table):
    content = table("Item|label|Weight|heft_oz|Cost", "k1|Axe|9|32|5")
    columns = {"Label": "name", "heft_oz": "weight", "Cost": "ignore"}

    imported = importer(content, columns=columns)

    assert imported.read == [{"name": "Axe", "gm_note": "Item: k1\nWeight: 9", "weight": "2 lb"}]
    assert imported.ignored == ["Item", "Weight", "Cost"]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({}, 'Which column is the name: "label" or "heft"?'),
        ({"title": "name"}, 'no column "title". Its headers are "label" and "heft"'),
        ({"label": "name", "heft": "wieght"}, "wieght"),
        ({"label": "name", "heft": "dry-run"}, "No column can give --dry-run"),
        ({"label": "name", "heft": "name"}, "Which column is the name"),
    ],
)
def test_a_missing_or_wrong_choice_of_columns_is_refused(importer, table, columns, cause):
    assert cause in importer.refused(table("label|heft", "Axe|2"), columns=columns)


@pytest.mark.parametrize(
    "rows",
    [
        ("Item|Armor (E/K)|DR|WT", "Locker|8/12|60|6"),
        ("name|armor_energy|armor_kinetic|destruction_rating|wound_threshold", "Locker|8|12|60|6"),
    ],
)
def test_eclipse_phase_has_headers_of_its_own(importer_for, table, rows):
    read = importer_for("eclipse-phase").values(
        table(*rows), "armor", "rating", "wound_threshold", "kind"
    )
    assert read == [("8/12", "60", "6", "object")]


@pytest.mark.parametrize(
    ("header", "spike", "below", "weight"),
    [
        ("Weight", "20", [], "20 lb"),
        ("Weight", "20", ["Total||999"], "20 lb"),
        ("Weight", "20", ["Total||83"], "20 lb"),
        ("Weight", "20", ["Total||23"], None),
        ("Weight", "20", ["Total||25"], None),
        ("Weight", "20", ["Total||80"], "20 lb"),
        ("Weight", "20", ["Coins|50|1", "|5|24"], None),
        ("Weight", "20 total", [], "5 lb"),
        ("Weight each", "20", ["Total||23"], "20 lb"),
        ("Total weight (oz)", "64", [], "1 lb"),
    ],
)
def test_a_stacks_weight_is_asked_about_only_if_the_totals_suggest_all(
    importer, table, header, spike, below, weight
):
    content = table(f"Item|Qty|{header}", f"Spike|4|{spike}", "Axe|1|3", *below)

    if weight:
        assert importer.read(content)[0]["weight"] == weight
    else:
        assert importer.asked(content) == ["amounts"]
        assert importer.read(content, amounts="total")[0]["weight"] == "5 lb"
        assert importer.read(content, amounts="each")[0]["weight"] == "20 lb"


def test_a_stack_is_worth_exactly_its_total(importer, table):
    importer(table("Item|Qty|Total value", "Ration|7|4 sp"))
    importer.campaign.record("earn", 1)

    importer.campaign.record("sell", "Ration")

    assert importer.purses() == {None: Decimal("1.4")}


def test_coins_are_no_objects_and_gear_named_after_them_is(importer, table):
    coins = ["Gold pieces x3|", "35 sp|", "12 gp 4 sp|", "Coins|100"]
    gear = ["Gold Ring", "Coin Purse", "Silver Dagger", "Totem", "Chess pieces", "CP-30", "PP7"]

    imported = importer(table("Item|Value", *coins, *(f"{each}|1" for each in gear)))

    assert [each["name"] for each in imported.read] == gear
    assert importer.purses() == {None: Decimal("118.9")}


@pytest.mark.parametrize("who", ["Who", "Character", "Adventurer"])
def test_a_table_of_coins_fills_the_purses(importer, table, who):
    imported = importer(table(f"{who}|GP|SP", "Kit|120|5", "Tam|0|30", "Bo|-5|", "Total|115|35"))

    assert importer.purses() == {"Kit": Decimal("120.5"), "Tam": 3}
    assert '"-5 gp" is negative' in imported.skipped[1]
    assert not any("Into purses" in each for each in imported.notices)


@pytest.mark.parametrize(
    ("cell", "value"), [("5 sp (50 ft.)", "0.5"), ("1,000/bag", "1000"), ("~2 gp, bent", "2")]
)
def test_a_remark_after_a_value_is_kept_and_does_not_spoil_it(importer, table, cell, value):
    read = importer.values(table("Item|Price", f"Rope|{cell}"), "value", "gm_note")
    assert read == [(value, f"Price: {cell}")]


@pytest.mark.parametrize("rows", [("Sold", "FALSE", "TRUE"), ("Status", "-", "Sold")])
def test_a_row_that_a_column_marks_as_gone_is_skipped(importer, table, rows):
    imported = importer(table(f"Item|{rows[0]}", f"Axe|{rows[1]}", f"Harp|{rows[2]}"))

    assert imported.read[1:] == []
    assert 'sold or gone: "Harp"' in imported.skipped[0]


def test_a_column_of_mostly_known_holders_is_the_holders(importer, table):
    importer.campaign.record("party", "Kit", "Tam")
    content = table("Weapon|With", "Axe|Kit", "Bow|tam", "Net|Mule")

    assert importer.values(content, "holder") == [("Kit",), ("Tam",), ("Mule",)]


def test_tables_side_by_side_are_both_read(importer, table):
    content = table("Item|Qty||Item|Qty", "Axe|2||Bow|3", "|||Net|4")
    assert importer.values(content, "name", "qty") == [("Axe", "2"), ("Bow", "3"), ("Net", "4")]


def test_half_an_armor_is_unread(importer_for, table):
    why = importer_for("eclipse-phase").unread(table("Item|armor_energy|DR", "Locker|8|60"))
    assert "both halves" in why
