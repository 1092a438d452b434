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
    "credits": CLEAN.replace("1250.5", "1250.5 credits"),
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
    assert imported.entries == [2, 3]
    assert [each.name for each in view.objects()] == ["Torch", "Rope"]
    assert {each.note for each in imported.told} == {"from the shop"}
    importer.campaign.record("undo")
    assert importer.campaign.view().objects() == []


def test_a_secret_import_hides_its_objects(importer):
    assert len(importer(CLEAN, secret=True).entries) == 2
    assert importer.campaign.view(players=True).objects() == []


def test_a_dry_run_and_a_stale_expectation_write_nothing(importer):
    assert importer(CLEAN, dry_run=True).entries == []
    assert "The last entry is #1, not #5" in importer.refused(CLEAN, expect=5)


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
        ('Item,Weight\nA,"1,250"', '"1,250" could be 1.25 or 1250.'),
        ("Item;Weight\nA;1.250", "could be 1.25 or 1250"),
        ("Item;Weight\nA;1,250\nB;0,5\nC;0.5", "could be 1.25 or 1250"),
        ("Item;Cost\nA;2,000", "could be 2 or 2000"),
        ("Item,Weight,Cost\nA,1,250,\nB,1,2", "The row has 4 cells"),
        ("Item,Weight,Cost\nA,1,$5\nB,1,2 sp", "another currency"),
        ("Item,Weight,Cost\nA,1,5k", '"k", which is no coin'),
        ("Item,Weight,Cost (thousands)\nA,1,5", '"thousands", which is no coin'),
        ("Item,Weight (stone)\nA,1", 'unknown unit "stone"'),
        ("Item,Weight,Hidden\nA,1,maybe", "neither yes nor no"),
        ("Item,Weight,Upkeep\nA,1,x\nB,1,", "A blank could mean no"),
        ("Item,Weight\nA,#REF!", "formula fails with #REF!"),
    ],
)
def test_what_could_mean_two_things_is_unread(importer, content, cause):
    assert cause in importer.unread(content)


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
        (b"\n\n", "is empty"),
        (b"Item,Weight\n", "lists no object"),
        (b"Lamp,5\nRope,10\n", "Row 1 is taken for the header"),
        (b'Item,Weight,Notes\nA,1,"open\nB,2,', "line 2: A quotation mark"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "is a picture"),
        (b"SQLite format 3\0", "a database"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old or password-protected"),
        (b"Item,Weight\n" + b"A,1\n" * 11_000, "over 10,000 rows"),
        (b"Item,Weight\n" + b"A,1\n" * 10_001, "over 10,000 rows"),
        (b"Item," * 21 + b"\nA,B", "over 20 tables side by side"),
        (b"," * 30_000 + b"A", "over 20,000 columns"),
        (b"\n" * 6_000_000, "is empty"),
        (b"\n" * 6_000_000 + b"Item\nRope", "over 5,000,000 characters"),
        (b"Item" + b"\n" * 200_001 + b"Rope", "over 200,000 lines"),
        (b"Item,Weight\n" + b"A" * 200_000, "a cell does not end"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_that_is_no_list_of_objects_is_refused(importer, content, cause):
    assert cause in importer.refused(content)


def test_empty_rows_at_the_end_do_not_count_towards_the_limits(importer):
    assert importer.read(CLEAN + ",,,,\r\n" * 1_000_000) == OBJECTS


def test_a_file_over_the_limit_is_refused(importer):
    assert "over 20 MB" in importer.refused(b"a" * (files.MAX_BYTES + 1))


@pytest.mark.parametrize(("path", "cause"), [("gone.csv", "No such file"), (".", "a folder")])
def test_a_path_that_cannot_be_read_is_refused(importer, path, cause):
    with pytest.raises(Refusal, match=cause):
        importer.campaign.import_file(path)


def test_objects_need_a_campaign(connect):
    Path("gear.csv").write_text(CLEAN, encoding="utf-8")
    with pytest.raises(Refusal, match="no campaign"):
        connect().import_file("gear.csv")
    assert not Path("campaign.wreck").exists()


def test_nothing_that_a_row_says_is_lost_or_shown_to_players(importer):
    imported = importer(
        "Our gear\nItem,Weight,Notes,,Kind\nLamp,heavy,shiny,x,lamp\nAnvil,1,250,,,rope\n"
    )

    assert [each.gm_note for each in importer.objects()] == [
        "Weight: heavy\nNotes: shiny\nColumn D: x\nKind: lamp",
        "Weight: 1\nNotes: 250\nColumn F: rope",
    ]
    assert [(each.row, each.option) for each in imported.unread] == [
        ("3", "weight"),
        ("3", "kind"),
        ("4", "weight"),
    ]
    assert imported.skipped == ['1 row outside the table: "Our gear" (row 1)']
    assert "shiny" not in repr(importer.campaign.view(players=True).object("Lamp"))


def test_markdown_around_a_sheet_is_named_and_gives_no_objects(importer):
    imported = importer("---\nItem\tWeight\nAxe\t2\n\n## Odrun\n- Net\n")

    assert imported.read == [{"name": "Axe", "weight": "2 lb"}]
    assert imported.skipped[0].split('"')[1::2] == ["---", "## Odrun", "- Net"]
