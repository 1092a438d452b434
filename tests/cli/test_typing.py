"""Names and values without quotes, short forms, and campaigns that are found nearby."""

from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _table(wreck):
    wreck("init Test --game lur-asko", "add Drone --weight 50 --count 4")
    wreck("add Rifle --weight 8 --holder Kara", "add Rifle --weight 8 --holder 'Pirate 2'")
    wreck("add Healing Potion --weight 1 --qty 5", "add Tool Box --weight 40")


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ("hit kara rifle 12", "attack 'kara rifle' 12"),
        ("attack tool box 2d6 + 3", "attack 'tool box' '2d6 + 3'"),
        ("attack tool box 2d6 -1", "attack 'tool box' 2d6-1"),
        ("attack drone 1-2, box 12 -w bomb", "attack 'drone 1-2, box' 12 --with bomb"),
        ("attack drone 4 --miss", "attack 'drone 4' --miss"),
        ("attack tool box --miss", "attack 'tool box' --miss"),
        ("give tool box pirate 2", "give 'tool box' 'pirate 2'"),
        ("give kara rifle Old Tom", "give 'kara rifle' 'Old Tom'"),
        ("use healing potion", "use 'healing potion' 1"),
        ("use healing potion 2", "use 'healing potion' 2"),
        ("use drone 2", "use 'drone 2' 1"),
    ],
)
def test_a_name_needs_no_quotes(wreck, typed, quoted):
    assert wreck(f"{typed} --dry-run") == wreck(f"{quoted} --dry-run")


def test_two_readings_that_both_work_are_refused(wreck):
    wreck("add 'Tool Box Old' --weight 1 --holder Tom", "add Hat --weight 1 --holder 'Old Tom'")
    assert '"tool box old" "tom" or "tool box" "old tom"' in wreck.refused("give tool box old tom")


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ("hit box 7 -b Pirate 2 -n off hand", "attack box 7 --by 'Pirate 2' --note 'off hand'"),
        ("attack --by Ranger box 12", "attack box 12 --by Ranger"),
        ("attack box --by Ranger 12", "attack box 12 --by Ranger"),
        ("attack box --miss --by Old Tom", "attack box --miss --by 'Old Tom'"),
        ("use potion -n turn 3", "use potion --note 'turn 3'"),
    ],
)
def test_in_a_script_a_value_runs_to_the_next_option(wreck, typed, quoted):
    Path("night.txt").write_text(f"{typed} --dry-run")
    assert wreck("run night.txt") == wreck(f"{quoted} --dry-run")


def test_the_party_is_named_listed_and_amended(wreck):
    assert wreck("party") == []
    assert wreck("party Kara Smith", "party") == ["Kara", "Smith"]
    assert wreck("amend last --who Kara --who Tom", "party") == ["Kara", "Tom"]
    assert "--note would be ignored" in wreck.refused("party -n why")


def test_tab_offers_weapons_and_tells_namesakes_apart(wreck):
    wreck("attack box 1 -w maul")
    assert wreck("completion bash --line='wreck hit box 1 -w '") == ["maul"]
    assert wreck("completion bash --line='wreck hit rif'") == ["Kara/Rifle", "Pirate 2/Rifle"]


def test_the_only_campaign_in_the_folder_is_used_and_several_are_refused(wreck):
    Path("campaign.wreck").rename("one.wreck")
    assert wreck.run("status").err == "Using the campaign one.wreck.\n"
    wreck("-c two.wreck init Two --game lur-asko", "roll d6")
    assert "one.wreck, two.wreck" in wreck.refused("status")


@pytest.mark.parametrize("line", ["init New --game lur-asko", "run new.txt", "import ../old.jsonl"])
def test_a_campaign_above_is_used_but_a_new_one_starts_here(wreck, monkeypatch, line):
    wreck("export jsonl -o old.jsonl")
    Path("below").mkdir()
    monkeypatch.chdir("below")
    Path("new.txt").write_text("init New --game lur-asko")
    Path("gear.csv").write_text("name,weight\nCup,1\n")
    assert wreck.run("import gear.csv").err == "Using the campaign ../campaign.wreck.\n"
    wreck(line)
    assert Path("campaign.wreck").exists()
