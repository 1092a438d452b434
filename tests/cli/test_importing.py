"""What `wreck import` shows."""

import io
from pathlib import Path

import pytest

GEAR = "Our gear\nItem,Owner,Weight (kg),Qty,Notes\nTorch,Ranger,1 lb,2,\nAnvil,,45.359237,,big\n"


@pytest.fixture(autouse=True)
def _gear(wreck):
    Path("gear.csv").write_text(GEAR, encoding="utf-8")
    wreck("init Test --game lur-asko")


def test_it_shows_what_it_read_and_what_it_passed_over(wreck):
    assert wreck.text("import gear.csv").splitlines() == [
        "#2 to #4  Imported 3 objects.",
        "Name   Holder  Count  Weight",
        "Torch  Ranger  2      1 lb",
        "Anvil                 100 lb",
        "Ignored columns: Notes",
        'Skipped: Row 1: "Our gear" is above the header',
    ]


def test_a_dry_run_says_so(wreck):
    assert wreck.text("import gear.csv --dry-run").endswith("Dry run: nothing was written.\n")
    assert wreck("status") == []


def test_it_takes_the_options_of_every_writing_command(wreck):
    assert "not #7" in wreck.refused("import gear.csv --expect 7")
    assert "--expect" in wreck.refused("import gear.csv --expect soon")

    answer = wreck("import gear.csv --expect 1 --secret --note loot")

    assert (answer["entries"], answer["format"]) == ([2, 3, 4], "spreadsheet")
    assert (answer["object"]["hidden"], answer["told"][0]["note"]) == (True, "loot")


def test_a_dash_is_standard_input(wreck, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(GEAR.encode())))
    assert wreck("import -")["entries"] == [2, 3, 4]


def test_a_script_may_import_a_file_but_not_standard_input(wreck):
    Path("good.txt").write_text("import gear.csv\nattack anvil 5\n", encoding="utf-8")
    Path("bad.txt").write_text("import -\n", encoding="utf-8")

    assert "Standard input" in wreck.refused("run bad.txt")
    assert "Imported 3 objects" in wreck.text("run good.txt")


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
        "Imported the history of Test: 4 entries.",
        f"Head: {wreck('verify')['head']}",
    ]
    assert wreck("-c copy.wreck status") == wreck("status")
