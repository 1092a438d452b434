"""What `wreck import` shows."""

import io
from pathlib import Path

import pytest

from tests.terminal import Terminal

GEAR = "Our gear\nItem,Owner,Weight (kg),Qty,Notes\nTorch,Ranger,1 lb,2,\nAnvil,,45.359237,,big\n"


@pytest.fixture(autouse=True)
def _gear(wreck):
    Path("gear.csv").write_text(GEAR, encoding="utf-8")
    wreck("init Test --game lur-asko")


def test_it_shows_what_it_read_and_what_it_passed_over(wreck):
    assert wreck.text("import gear.csv").splitlines() == [
        "#2 to #3  Imported 2 objects.",
        "Name   Holder  Qty  Weight  GM's note",
        "Torch  Ranger  2    1 lb",
        "Anvil               100 lb  Notes: big",
        'Skipped: 1 row outside the table: "Our gear" (row 1)',
        "Columns kept in the GM's note: Notes.",
    ]


def test_an_update_shows_what_it_changed_and_what_the_file_lacks(wreck):
    wreck("add Torch --qty 2 --weight 1 --holder Kit", "add Anvil --weight 99 --holder Kit")
    character = '{"build": {"name": "Kit", "equipment": [["Torch", 5], ["Rope", 1]]}}'
    Path("kit.json").write_text(character, encoding="utf-8")

    assert wreck.text("import kit.json --update").splitlines() == [
        "#4 to #5  Updated 1 object, and added 1 object.",
        "Name   Holder  Qty  Unrated",
        "Torch  Kit     5",
        "Rope   Kit          yes",
        "Updated: Torch: quantity 2 -> 5",
        "Not in the file, and kept: Kit's Anvil",
        "Unrated, until you set the stats that an attack needs: Rope.",
    ]
    assert "Dry run" not in wreck.text("import kit.json --update")


def test_a_table_of_many_options_fits_the_screen(wreck):
    header = "Item,Owner,Ship,Value,Weight,Armor,Slots,Worn slots,Carried,Explosive,Armed,Restraint"
    row = "Keg of the Far Northern Isles,Ranger,Meridian,9,5,1-3,2,1,stowed,gunpowder,yes,yes"
    Path("wide.csv").write_text(f"{header}\n{row}\n", encoding="utf-8")

    lines = wreck.text("import wide.csv").splitlines()

    assert lines[1].split() == ["Name", "Holder", "Value", "Other"]
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize("columns", ["--column Item", "--column A=name --column A=holder"])
def test_a_column_needs_one_option(wreck, columns):
    assert "--column" in wreck.refused(f"import gear.csv {columns}")


def test_a_plan_shows_the_rows_with_their_numbers_and_the_questions(wreck):
    Path("note.md").write_text("## Odrun\n- Axe\n", encoding="utf-8")

    assert "--holders Odrun" in wreck.refused("import note.md")
    lines = wreck.text("import note.md --plan").splitlines()

    assert lines[1].split()[:2] == ["2", "Axe"]
    assert 'Which headings are holders: "Odrun"? Others become tags.' in lines


def test_a_dry_run_says_so(wreck):
    assert wreck.text("import gear.csv --dry-run").endswith("Dry run: nothing was written.\n")
    assert wreck("status") == []


def test_it_takes_the_options_of_every_writing_command(wreck):
    assert "not #7" in wreck.refused("import gear.csv --expect 7")
    assert "--expect" in wreck.refused("import gear.csv --expect soon")

    answer = wreck("import gear.csv --expect 1 --secret --note loot")

    assert (answer["entries"], answer["format"]) == ([2, 3], "spreadsheet")
    assert (answer["object"]["hidden"], answer["told"][0]["note"]) == (True, "loot")


def test_a_dash_is_standard_input(wreck, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(GEAR.encode())))
    assert wreck("import -")["entries"] == [2, 3]


@pytest.mark.posix("a pseudo-terminal")
def test_a_note_can_be_pasted_into_the_terminal_which_asks_its_questions(wreck):
    with Terminal("wreck", "import", "-") as terminal:
        assert terminal.shows("Paste the note, then press Ctrl-D")
        terminal.type("## Odrun\n- Harpoon x3\n- Rope, Silk\n\x04")
        assert terminal.shows("Rope, Silk")
        for prompt, answer in [("to split:", "keep"), ("none:", "Bo"), ("none:", "1")]:
            assert terminal.shows(prompt, line=True)
            terminal.type(f"{answer}\n")
            assert answer != "Bo" or terminal.shows("no rows under")
        assert terminal.shows("Imported 2 objects")

    assert [each["quantity"] for each in wreck("status --holder Odrun")] == [3, 1]


@pytest.mark.parametrize(
    ("content", "prompt", "answer"),
    [
        ("## Kit\n- Axe\n## Tam\n- Net\n", "none:", "Kit and tam"),
        ("Was,Who\nAxe,Kit\nNet,Tam\n", "name:", "was"),
    ],
)
@pytest.mark.posix("a pseudo-terminal")
def test_an_answer_may_be_typed_as_it_is_said(wreck, content, prompt, answer):
    Path("gear.txt").write_text(content, encoding="utf-8")
    with Terminal("wreck", "import", "gear.txt") as terminal:
        assert terminal.shows(f"or {prompt}", line=True)
        terminal.type(f"{answer}\n")
        assert terminal.shows("Imported 2 objects")

    assert [each["holder"].title() for each in wreck("status")] == ["Kit", "Tam"]


def test_a_stack_is_not_called_unrated(wreck):
    Path("note.md").write_text("- Arrow x20\n", encoding="utf-8")
    assert "nrated" not in wreck.text("import note.md")


@pytest.mark.posix("a pseudo-terminal")
def test_a_question_that_is_not_answered_imports_nothing(wreck):
    Path("note.md").write_text("## Odrun\n- Axe\n", encoding="utf-8")
    with Terminal("wreck", "import", "note.md") as terminal:
        assert terminal.shows("none:", line=True)
        terminal.type("\x03")
        assert terminal.shows("Nothing was imported")

    assert wreck("status") == []


def test_a_script_may_import_a_file_but_not_standard_input(wreck):
    Path("good.txt").write_text("import gear.csv\nattack anvil 5\n", encoding="utf-8")
    Path("bad.txt").write_text("import -\n", encoding="utf-8")

    assert "Standard input" in wreck.refused("run bad.txt")
    assert "Imported 2 objects" in wreck.text("run good.txt")


def test_a_long_table_is_cut_short(wreck):
    rows = "".join(f"Crate {n},1\n" for n in range(203))
    Path("long.csv").write_text(f"Item,Weight\n{rows}", encoding="utf-8")

    assert "... and 3 more rows" in wreck.text("import long.csv")


def test_a_cell_cannot_steer_the_terminal(wreck):
    Path("odd.csv").write_text("Item,Weight,\x1b[2J\nLamp,1,x\n", encoding="utf-8")
    assert "\x1b" not in wreck.text("import odd.csv")


def test_a_history_starts_a_campaign_and_shows_its_head(wreck):
    wreck("import gear.csv", "export jsonl -o backup.jsonl")

    assert wreck.text("-c copy.wreck import backup.jsonl").splitlines() == [
        "Imported the history of Test: 3 entries.",
        f"Head: {wreck('verify')['head']}",
    ]
    assert wreck("-c copy.wreck status") == wreck("status")
