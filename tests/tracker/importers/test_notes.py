"""A note's tables and lists give objects, and all that looks like one but is not is named."""

from decimal import Decimal

import pytest

from tracker.importers.notes import blocks

HEADER, RULE = "| Item | Owner | Qty |\n", "|---|---|---|\n"
AXE, ROPE = "| Axe | Odrun | 1 |\n", "| Rope | Pellam | 2 |\n"
TABLE = HEADER + RULE + AXE + ROPE
BARE = "Item | Owner | Qty\n-----+-------+----\nAxe | Odrun | 1\nRope | Pellam | 2\n"
LISTS = "## Odrun\n- Axe\n\n## Pellam\n- Rope x2\n"
WRITTEN = {
    "table": TABLE,
    "aligned": HEADER + "| :-- | :-: | --: |\n" + AXE + ROPE,
    "short-rule": HEADER + "|---|\n" + AXE + ROPE,
    "rules-anywhere": RULE + HEADER + RULE + AXE + RULE + ROPE + RULE,
    "no-last-pipe": TABLE.replace(" |\n", "\n"),
    "no-outer-pipes": BARE,
    "box-drawing": TABLE.replace("|", "│").replace("-", "─").replace("│─", "┼─"),
    "fenced": f"From the chat:\n```\n{BARE}```\n",
    "indented": "".join(f"    {line}\n" for line in TABLE.splitlines()),
    "quoted": "> [!info] Gear\n" + "".join(f"> {line}\n" for line in TABLE.splitlines()),
    "front-matter": f"---\ntags:\n  - gear\n---\n{TABLE}",
    "prose": f"# Gear\nCounted at the ferry.\n{TABLE}That is all.\n<br/>\n",
    "comments": f"{HEADER}{RULE}{AXE}<!-- | Oar | Odrun | 1 | -->\n{ROPE}\n%%\n- Net\n%%\n",
    "empty-line": f"{HEADER}{RULE}{AXE}\n{ROPE}",
    "two-tables": f"{HEADER}{RULE}{AXE}\n| Count | Holder | Name |\n{RULE}| 2 | Pellam | Rope |\n",
    "table-and-list": f"{HEADER}{RULE}{AXE}\n## Pellam\n- 2 Rope\n",
    "underlined": "Odrun\n=====\n* Axe\n\n* * *\nPellam\n---\n* Rope x2\n",
    "items-as-headings": "- Odrun\n  - Axe\n- Pellam: Rope x2\n",
    "holders-in-brackets": "- Axe (Odrun)\n- Rope x2 — carried by Pellam\n",
    "coloured": f"\x1b[32m{TABLE}\x1b[0m",
    "crlf": TABLE.replace("\n", "\r\n"),
    "lists": LISTS,
    "numbered": LISTS.replace("- ", "1. "),
    "bullets": LISTS.replace("- ", "•\t"),
    "checkboxes": LISTS.replace("- ", "- [x] "),
    "labels": "Odrun:\n- Axe\n\n**Pellam**\n- Rope x2\n",
    "labels-with-no-gap": "Odrun:\n- Axe\nPellam:\n- Rope x2\n",
    "no-space-after-dash": LISTS.replace("- ", "-"),
    "template": "{{infobox}}\n" + LISTS,
    "bare-lines": LISTS.replace("- ", ""),
    "bare-lines-and-labels": "Odrun:\nAxe\n\nPellam:\nRope x2\n",
}


@pytest.mark.parametrize("note", WRITTEN.values(), ids=WRITTEN)
def test_a_note_gives_the_same_objects_however_it_is_written(importer, note):
    importer.campaign.record("party", "Odrun", "Pellam")

    imported = importer(note)

    assert imported.format == "notes"
    assert [(each.name, each.holder, each.quantity) for each in importer.objects()] == [
        ("Axe", "Odrun", 1),
        ("Rope", "Pellam", 2),
    ]


@pytest.mark.parametrize("shape", ["- {}\n", "| Item | Qty |\n|-|-|\n| {} | 1 |\n"])
@pytest.mark.parametrize(
    "name",
    [
        "**Salt & Tin**",
        "*Salt* &amp; `Tin`",
        "[Salt & Tin ](gear/salt.md)",
        "[[Salt & Tin]]",
        "[[Gear/Salt & Tin]]",
        "[[Gear/Box 2|Salt & Tin]]",
        r"[[Gear/Box 2\|Salt & Tin]]",
        "![[box.png]] <b>Salt & Tin</b>[^1]",
        "Salt ~~& Lead~~ & Tin",
    ],
)
def test_markup_is_no_part_of_a_name(importer, shape, name):
    assert importer.values(shape.format(name), "name") == [("Salt & Tin",)]


def test_a_checklist_is_not_taken_for_json(importer):
    assert importer.values("[ ] Rope\n[x] Axe\n", "name", skip="none") == [("Rope",), ("Axe",)]


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("Spear — taken from the toll keeper (3 gp)", ("Spear", None, None)),
        ("**Spear**: taken from the keeper", ("Spear", None, None)),
        ("Spear - Long", ("Spear - Long", None, None)),
        ("Thimble (25 gp)", ("Thimble", "25", None)),
        ("Thimble (1,500 gp) — a gift", ("Thimble", "1500", None)),
        ("Thimble (2 gp, 5 sp)", ("Thimble", "2.5", None)),
        ("Thimble (bent, 5 sp, 2 lb)", ("Thimble (bent)", "0.5", "2 lb")),
        ("Thimble x4 (10 gp total)", ("Thimble", "2.5", None)),
        ("Ruby — 50 gp", ("Ruby", "50", None)),
        ("Ruby, 1,500 gp", ("Ruby", "1500", None)),
        ("Ruby: 2 gp, 5 sp", ("Ruby", "2.5", None)),
        ("Anvil - 110 lbs", ("Anvil", None, "110 lb")),
        ("Pearl (worth 100gp)", ("Pearl", "100", None)),
        ("2 pearls worth 50 gp each", ("pearls", "50", None)),
        ("Tale worth telling", ("Tale worth telling", None, None)),
        ("Pearl (~25 gp)", ("Pearl", "25", None)),
        ("**Weapons:** Rapier (25 gp)", ("Rapier", "25", None)),
        ("Coil of silk rope, 50 ft.", ("Coil of silk rope, 50 ft.", None, None)),
        ("Twine (30 ft)", ("Twine (30 ft)", None, None)),
    ],
)
def test_an_item_ends_at_its_dash_and_has_its_price_in_brackets(importer, line, read):
    assert importer.values(
        f"- {line}\n", "name", "value", "weight", commas="keep", holder="Kit"
    ) == [read]


@pytest.mark.parametrize("line", ["Arrows: 20", "Arrows — x20", "Arrows - 20", "**Arrows**: 20x"])
def test_a_number_that_is_all_of_the_comment_is_the_quantity(importer, line):
    assert importer.values(f"- {line}\n", "name", "qty") == [("Arrows", "20")]


def test_days_of_rations_are_a_quantity(importer):
    table = "| Item | Qty |\n|-|-|\n| Rations | 5 days |\n"

    assert importer.values(table, "name", "qty") == [("Rations", "5")]


@pytest.mark.parametrize("indent", ["  ", "    ", "\t"])
def test_an_indented_item_is_inside_the_one_above(importer, indent):
    note = "- Creel\n>- Tin\n>>- Pebble\n>- ~~Box~~\n>>- Hook\n- Hat\n".replace(">", indent)

    assert importer.values(note, "name", "in") == [
        ("Creel", None),
        ("Tin", "Creel"),
        ("Pebble", "Tin"),
        ("Hook", "Creel"),
        ("Hat", None),
    ]


def test_a_table_with_no_name_column_needs_one_chosen(importer):
    note = "| Was | Wie viele |\n|-|-|\n| Axt | 2 |\n"
    columns = {"Was": "name", "wie viele": "qty"}

    assert 'the name: "Was" or "Wie viele"?' in importer.refused(note)
    assert importer.values(note, "name", "qty", columns=columns) == [("Axt", "2")]


@pytest.mark.parametrize(
    ("note", "cause"),
    [
        ("# Gear\nWe have lost it all in the river.\n", "no table and no list"),
        ("".join(f"{'  ' * depth}- Box\n" for depth in range(14)), "12 lists inside"),
        ("- Box" + "\n" * (blocks.MAX_LINES + 1) + "- Bag", "over 30,000 lines"),
        ("- " + "[" * (blocks.MAX_MARKUP + 1), "over 150,000 marks"),
        ("| Item |\n|-|\n" + "| Box |\n" * 11_001, "over 10,000 rows"),
        (f"- {', '.join(['2 Box'] * 100)}\n" * 111, "over 10,000 rows"),
    ],
    ids=["prose", "deep", "lines", "markup", "rows", "commas"],
)
def test_a_note_without_gear_or_past_a_limit_is_refused(importer, note, cause):
    assert cause in importer.refused(note)


def test_what_is_skipped_is_summed_up_by_kind(importer):
    imported = importer(
        "| Load | lbs |\n|-|-|\n| Light | 2 |\n\n"
        "| Item | Weight |\n|-|-|\n| **Camp** | 3 |\n|-|-|\n| **Tent** | 3 |\n"
        "| ~~Pot~~ | 1 |\n| Total | 3 |\n\n```dataview\n- from #relic\n```\n"
        "- ~~Net~~\n- Gem (25 gp) - Sold\n\nWe owe the ferryman for two crossings.\n"
    )

    assert imported.read == [{"name": "Tent", "tag": "Camp", "weight": "3 lb"}]
    assert imported.warnings == []
    assert [each.partition(":")[0] for each in imported.skipped] == [
        "1 line heading a table with no name column (--column can name one)",
        "2 lines struck through",
        "1 line beginning a block of code",
        "1 line outside any table or list",
        "1 line heading a section",
        "1 line of totals",
        "1 line sold or gone",
    ]
    assert imported.skipped[1].endswith('"Pot" (line 10) and "Net" (line 16)')


def test_lines_under_an_item_are_its_columns_its_tags_and_its_note(importer):
    note = (
        "- Cloak #elven — a gift\nHeld by: Odrun\n  - Weight: 2 lb\n  - Keeper: Tam\n"
        "  - It hums when there is water near.\n"
    )

    assert importer.read(note) == [
        {
            "name": "Cloak",
            "holder": "Odrun",
            "gm_note": "a gift\nKeeper: Tam\nIt hums when there is water near.",
            "tag": "elven",
            "weight": "2 lb",
        }
    ]
    assert importer.values(note, "room", columns={"Keeper": "room"}) == [("Tam",)]


@pytest.mark.parametrize("known", [(), ("Kit", "Tam")])
@pytest.mark.parametrize("prefix", ["", "- ", "[8:02 PM] Dave: "])
def test_a_holders_line_gives_objects_and_coins(importer, prefix, known):
    if known:
        importer.campaign.record("party", *known)
    note = f"{prefix}Kit: axe, shield, 34gp\n{prefix}Tam: lute, 12 gp\n"
    assert "commas" in importer.asked(note)

    importer(note, commas="split", holders="Kit,Tam", skip="none")

    found = [(each.name, each.holder, each.value) for each in importer.objects()]
    assert found == [("axe", "Kit", None), ("shield", "Kit", None), ("lute", "Tam", None)]
    assert importer.purses() == {"Kit": 34, "Tam": 12}


def test_coins_in_a_container_are_its_holders(importer):
    note = "## Kit\n- Pack\n  - Tin\n    - 23 gp, 5 sp\n- Pouch (15 gp, 3 sp)\n"
    assert importer.asked(note, holders="Kit") == ["commas"]

    importer(note, holders="Kit", commas="split")

    assert importer.purses() == {"Kit": Decimal("38.8")}
    assert [each.value for each in importer.objects()] == [None] * 3


def test_coins_go_into_their_holders_purses(importer):
    importer(
        "| GP | SP |\n|-|-|\n| 4 | 2 |\n\n## Odrun\nGold: 1,200\n- 3 gp, 5 sp\n- Axe\n"
        "## Pellam\n| Currency | Amount |\n|-|-|\n| Silver | 30 |\n",
        holders="all",
    )

    assert importer.purses() == {None: Decimal("4.2"), "Odrun": Decimal("1203.5"), "Pellam": 3}
    assert [each.name for each in importer.objects()] == ["Axe"]


@pytest.mark.parametrize(
    ("kit", "others", "gap"),
    [("- ", "- ", "\n"), ("- ", "- ", ""), ("- ", "", "\n"), ("", "", "\n")],
)
def test_a_plain_line_over_items_is_a_heading_or_is_asked_about(importer, kit, others, gap):
    importer.campaign.record("party", "Kit")
    note = "Kit\n{0}Axe\n{2}Brother Tom\n{1}Mace\n{1}15 gp\n{2}Spells\n{1}Light\n{2}"
    note = (note + "Party stash\n{1}Bag\n{1}210 gp\n").format(kit, others, gap)
    assert importer.asked(note) == ["skip", "holders"]

    importer(note, holders="Kit,Brother Tom,Party stash", skip="Spells")

    found = [(each.name, each.holder) for each in importer.objects()]
    assert found == [("Axe", "Kit"), ("Mace", "Brother Tom"), ("Bag", "Party")]
    assert importer.purses() == {"Brother Tom": 15, None: 210}


def test_prose_over_a_list_is_for_the_gms_note_and_keeps_the_holder(importer):
    read = importer.read("Kit:\nHe stole these.\n- Axe\n", holders="Kit")
    assert [(r["holder"], r["gm_note"], r.get("tag")) for r in read] == [
        ("Kit", "He stole these.", None)
    ]


def test_a_pdf_is_not_read_as_a_note(importer):
    assert "is a PDF" in importer.refused("%PDF-1.4\n1 0 obj\nendobj\n")


def test_a_word_where_dice_may_stand_is_no_number(importer_for):
    assert importer_for("5e").unread("Item,HP\nAxe,lots\n") == '"lots" is not a number.'


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("Shield (Hardness 5, HP 20, BT 10)", ("Shield", "5", "20", "10")),
        ("Shield — hardness 5; hp 20", ("Shield", "5", "20", None)),
        ("Shield (HP: 20)", ("Shield", None, "20", None)),
        ("Potion (HP 20)", ("Potion (HP 20)", None, None, None)),
        ("Key (Room 4, Level 2)", ("Key (Room 4, Level 2)", None, None, None)),
    ],
)
def test_an_item_may_have_a_stat_block(importer_for, line, read):
    assert importer_for("pf2e").values(f"- {line}\n", "name", "hardness", "hp", "bt") == [read]
