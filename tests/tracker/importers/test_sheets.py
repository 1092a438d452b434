"""A spreadsheet gives the objects that its author meant, or says why it cannot."""

from pathlib import Path

import pytest

from tracker import Game, Refusal
from tracker.inputs import files

CLEAN = """\
name,holder,weight,value,hidden
Épée,Zoë,3.5,1250.5,no
Ranger’s Bow,Ranger,0.5,40,yes
"""
OBJECTS = [
    {"name": "Épée", "holder": "Zoë", "value": "1250.5", "weight": "3.5 lb"},
    {
        "name": "Ranger’s Bow",
        "holder": "Ranger",
        "value": "40",
        "hidden": "yes",
        "weight": "0.5 lb",
    },
]
HEADER, FIRST, SECOND = CLEAN.splitlines(keepends=True)
SAVED = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";").replace(".", ",").replace("1250", "1.250"),
    "title": f"Items\nBought in town; unpaid, mostly\n\n{CLEAN}",
    "empty-rows": f"\n{HEADER},,,,\n{FIRST}\n  \n{SECOND},,0,,FALSE\n",
    "spaces": CLEAN.replace(",", " , ").replace("Épée", ' "Épée"').replace("s B", "s\xa0B"),
    "case": HEADER.upper() + FIRST + SECOND.replace("yes", "YES"),
    "synonyms": f"Item,Owner,Weight (lb),Cost,Hidden?\n{FIRST}{SECOND}",
    "snake-case": f"item_name,held_by,weight_lb,price_gp,is_hidden\n{FIRST}{SECOND}",
    "units": CLEAN.replace("3.5", "56oz").replace(",0.5", ",1/2 lb").replace("40", "40 gp"),
    "fractions": CLEAN.replace("3.5", "3½ lbs.").replace(",0.5", ",½"),
    "thousands": CLEAN.replace("1250.5", '"$1,250.50"'),
    "spaced-thousands": CLEAN.replace("1250.5", "1 250.5 €"),
    "ticks": CLEAN.replace("yes", "x").replace("no", ""),
    "booleans": CLEAN.replace("yes", "TRUE").replace("no", "FALSE"),
    "totals": f"{CLEAN}Total:,,4,1290.5,\n",
    "nameless-totals": f"{CLEAN},,4,1290.5,\n",
    "subtotals": f"{HEADER}{FIRST},Zoë Total,3.5,,\n{HEADER}{SECOND}",
    "trailing-commas": HEADER + f"{FIRST}{SECOND}".replace("\n", ",\n"),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_sheet_gives_the_same_objects_however_it_was_saved(importer, content):
    assert importer.read(content) == OBJECTS


def test_an_import_is_one_batch_that_one_undo_takes_back(importer):
    imported = importer("Item,Weight,Qty\nTorch,1,2\nRope,10,\n", note="from the shop", expect=1)

    view = importer.campaign.view()
    assert imported.entries == [2, 3, 4]
    assert [each.name for each in view.objects()] == ["Torch 1", "Torch 2", "Rope"]
    assert {each.note for each in imported.told} == {"from the shop"}
    importer.campaign.record("undo")
    assert importer.campaign.view().objects() == []


def test_a_secret_import_hides_its_objects(importer):
    assert len(importer(CLEAN, secret=True).entries) == 2
    assert importer.campaign.view(players=True).objects() == []


def test_a_dry_run_and_a_stale_expectation_write_nothing(importer):
    assert importer(CLEAN, dry_run=True).entries == []
    assert "The last entry is #1, not #5" in importer.refused(CLEAN, expect=5)


def test_all_that_is_passed_over_is_named(importer):
    imported = importer(
        "Our gear\nItem,Weight,Notes,,Total weight,Qty\n"
        "Total Recall Helmet,2,shiny,x,2,1\nTorch,1,,,0,0\nTOTAL,3,,,2,1\n"
    )

    assert [each["name"] for each in imported.read] == ["Total Recall Helmet"]
    assert imported.ignored == ["Notes", "column D", "Total weight"]
    assert imported.skipped == [
        'Row 1: "Our gear" is above the header',
        'Row 4: the quantity of "Torch" is 0',
        'Row 5: "TOTAL" is a totals row',
    ]


def test_every_bad_row_is_reported_at_once(importer):
    error = importer.refused(
        "Item,Weight,Kind\nLamp,heavy,lamp\nFine,1,\n\n,7,\nGate,,door\nFINE,2,\nAnvil,1,250,rope\n"
    )

    assert error.splitlines()[1:] == [
        'Row 2, Weight: "heavy" is not a number.',
        'Row 2, Kind: "lamp" is not one of the choices.',
        "Row 8: It has 4 cells, and the header has 3.",
    ]


@pytest.mark.parametrize(
    ("content", "weight"),
    [
        ("Item,Weight (kg)\nA,0.45359237", "1"),
        ("Item,Weight in kg\nA,2 lb", "2"),
        ("Item,Weight\n,oz\nA,8", "0.5"),
        ('Item,Weight\nA,"1,250"\nB,0.5', "1250"),
        ("Item;Weight\nA;1,250\nB;0,5", "1.25"),
        ("Item;Weight;Cost\nA;1.250;0,5", "1250"),
        ("Item,Weight\nA,1.250", "1.25"),
        ("Item;Weight\nA;0,125", "0.125"),
        ('Item,Weight\nA,"1,250,000"', "1250000"),
        ("Item,Weight\nA,1.2E+03", "1200"),
    ],
)
def test_a_number_is_read_using_its_header_and_its_neighbours(importer, content, weight):
    assert importer.read(content)[0]["weight"] == f"{weight} lb"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('Item,Weight\nA,"1,250"', 'Row 2, Weight: "1,250" could be 1.25 or 1250.'),
        ("Item;Weight\nA;1.250", "could be 1.25 or 1250"),
        ("Item;Weight\nA;1,250\nB;0,5\nC;0.5", "could be 1.25 or 1250"),
        ('Item,Critical\nA,"2,000"', "could be 2 or 2000"),
        ("Item,Weight,Cost\nA,1,250,\nB,1,2", "Row 2: It has 4 cells"),
        ("Item,Weight,Cost\nA,1,$5\nB,1,2 sp", "This price is in $, and others are in gp"),
        ("Item,Weight,Cost\nA,1,5k", '"k" is not a currency'),
        ("Item,Weight,Cost (thousands)\nA,1,5", '"thousands" is not a currency'),
        ("Item,Weight (stone)\nA,1", 'unknown unit "stone"'),
        ("Item,Weight,Cost,Price\nA,1,2,3", 'Row 1, Price: It gives the value, and so does "Cost"'),
        ("Item,Weight,Hidden\nA,1,maybe", "neither yes nor no"),
        ("Item,Weight,Upkeep\nA,1,x\nB,1,", "Row 3, Upkeep: A blank here could mean no"),
        ("Item,Weight\n#REF!,1", "formula fails with #REF!"),
        ('Item,Weight,Notes\nA,1,"open\nB,2,', "line 2: A quotation mark"),
    ],
)
def test_what_could_mean_two_things_is_refused(importer, content, cause):
    assert cause in importer.refused(content)


def test_one_name_under_two_holders_is_two_objects(importer):
    importer.campaign.record("add", "Rope", holder="Smith", weight=1)
    sheet = "Item,Owner,Weight,Qty\nDagger,Ranger,1,\ndagger,Smith,1,2\nRope,Ranger,1,\n"

    assert [each.after.name for each in importer(sheet).changes] == [
        "Dagger (Ranger)",
        "dagger (Smith) 1",
        "dagger (Smith) 2",
        "Rope (Ranger)",
    ]
    assert importer.refused(sheet).count("already has an object") == 3


GAMES = {
    "5e": (
        'Name,Substance,Size,AC,Resist\nHatch,Iron,Small,21,"Fire, Cold"',
        {"substance": "iron", "size": "small", "ac": "21", "resist": "fire, cold"},
    ),
    "pf2e": (
        "Name,Material,Hardness,Kind\nHatch,Thin Steel,6,Door",
        {"material": "thin-steel", "hardness": "6", "kind": "door"},
    ),
    "lur-asko": (
        "Name,Kind,Critical Damage,Thickness (in),Ship\nHatch,Security Door,30,6,Meridian",
        {"kind": "security-door", "critical": "30", "thickness": "0.5 ft", "part_of": "Meridian"},
    ),
    "eclipse-phase": (
        "Name,Preset,Armor,Wound Threshold\nHatch,Door Polymer,5/10,none",
        {"preset": "door-polymer", "armor": "5/10", "wound_threshold": "0"},
    ),
    "deadstar": (
        'Name,Condition,Resist,Durable\nHatch,"1,250","Heat, Shock",x',
        {"condition": "1250", "resist": "heat, shock", "durable": "yes"},
    ),
    "gaft": (
        "Name,Toughness,Tech Level\nHatch,Impact Resistant,9",
        {"toughness": "impact-resistant", "tl": "9"},
    ),
    "pokemon": (
        "Name,Hit Points,Type 1,Type 2\nHatch,40,Steel,Rock",
        {"hp": "40", "type": "steel, rock"},
    ),
}


@pytest.mark.parametrize("game", Game.names())
def test_the_columns_are_the_options_of_the_games_add(importer_for, game):
    sheet, options = GAMES[game]
    importer = importer_for(game)

    assert importer(sheet).read == [{"name": "Hatch", **options}]
    typed = {key: value.split(", ") if ", " in value else value for key, value in options.items()}
    flags = {key: True for key, value in options.items() if value == "yes"}
    importer.campaign.record("add", "Twin", **typed | flags)
    view = importer.campaign.view()
    assert view.object("Hatch").stats == view.object("Twin").stats


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\n\n", "it is empty"),
        (b"Item,Weight\n", "lists no object"),
        (b"Lamp,5\nRope,10\n", "no header with a column for the objects' names"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "is not UTF-8 text"),
        (b"SQLite format 3\0", "a database"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old or password-protected"),
        (b"Item,Weight\n" + b"A,1\n" * 11_000, "over 10,000 rows"),
        (b"Item,Weight,Qty\n" + b"A,1,1000\n" * 11, "over 10,000 rows or objects"),
        (b"," * 30_000 + b"A", "over 20,000 columns"),
        (b"\n" * 6_000_000, "it is empty"),
        (b"\n" * 6_000_000 + b"Item\nRope", "over 5,000,000 characters"),
        (b"Item" + b"\n" * 200_001 + b"Rope", "over 200,000 lines"),
        (b"Item,Weight\n" + b"A" * 200_000, "a cell does not end"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_that_is_no_list_of_objects_is_refused(importer, content, cause):
    assert cause in importer.refused(content)


def test_markdown_around_a_sheet_is_named_and_gives_no_objects(importer):
    imported = importer("---\nItem\tWeight\nAxe\t2\n\n## Odrun\n- Net\n")

    assert imported.read == [{"name": "Axe", "weight": "2 lb"}]
    assert [each.split('"')[1] for each in imported.skipped] == ["---", "## Odrun", "- Net"]


def test_empty_rows_at_the_end_do_not_count_towards_the_limits(importer):
    assert importer.read(CLEAN + ",,,,\r\n" * 1_000_000) == OBJECTS


def test_a_file_over_the_limit_is_refused(importer):
    assert "over 20 MB" in importer.refused(b"a" * (files.MAX_BYTES + 1))


@pytest.mark.parametrize(("path", "cause"), [("gone.csv", "No such file"), (".", "directory")])
def test_a_path_that_cannot_be_read_is_refused(importer, path, cause):
    with pytest.raises(Refusal, match=cause):
        importer.campaign.import_file(path)


def test_objects_need_a_campaign(connect):
    Path("gear.csv").write_text(CLEAN, encoding="utf-8")
    with pytest.raises(Refusal, match="no campaign"):
        connect().import_file("gear.csv")
    assert not Path("campaign.wreck").exists()
