"""Names and values without quotes, short forms, and campaigns that are found nearby."""

import json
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
        ("attack tool box 2d6 -1", "attack 'tool box' '2d6 -1'"),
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
    assert (
        '`give "tool box" --holder "old tom"` or `give "tool box old" --holder tom`'
    ) in wreck.refused("give tool box old tom")


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ("hit box 7 -b Pirate 2 -n off hand", "attack box 7 --by 'Pirate 2' --note 'off hand'"),
        ("attack --by Ranger box 12", "attack box 12 --by Ranger"),
        ("attack box --by=Ranger 12", "attack box 12 --by Ranger"),
        ("attack box --by 'Old Tom' 12", "attack box 12 --by 'Old Tom'"),
        ("attack --by Old Tom box 12", "attack box 12 --by 'Old Tom'"),
        ("add Pot --weight 5 kg", "add Pot --weight 5kg"),
        ("dispute 2 it missed -b Kara", "dispute 2 'it missed' --by Kara"),
        ("attack box --miss --by Old Tom", "attack box --miss --by 'Old Tom'"),
        ("use potion -n turn 3", "use potion --note 'turn 3'"),
    ],
)
def test_a_value_runs_to_the_next_option(wreck, typed, quoted):
    Path("night.txt").write_text(f"{typed} --dry-run")
    assert wreck("run night.txt") == wreck(f"{typed} --dry-run") == wreck(f"{quoted} --dry-run")


def test_the_party_is_named_listed_and_amended(wreck):
    assert wreck("party") == []
    assert wreck("party Kara Smith", "party") == ["Kara", "Smith"]
    assert wreck("amend last --who Kara --who Tom", "party") == ["Kara", "Tom"]
    assert "needs WHO" in wreck.refused("party -n why")


def test_tab_offers_weapons_and_tells_namesakes_apart(wreck):
    wreck("attack box 1 -w maul")
    assert wreck("completion bash --line='wreck hit box 1 -w '") == ["maul"]
    assert wreck("completion bash --line='wreck hit rif'") == ["Kara's Rifle", "Pirate 2's Rifle"]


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
    above = Path("../campaign.wreck")
    assert wreck.run("import gear.csv").err == f"Using the campaign {above}.\n"
    wreck(line)
    assert Path("campaign.wreck").exists()


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ("give kara rifle to Smith", "give 'kara rifle' Smith"),
        ("give box to Old Tom", "give box 'Old Tom'"),
        ("give tool box to pirate 2", "give box 'pirate 2'"),
        ("give key to vault kara", "give 'key to vault' kara"),
        ("give key to vault to Smith", "give 'key to vault' Smith"),
        ("hit box 2 d1", "hit box 2d1"),
        ("hit drone 1, 2 5", "hit 'drone 1, drone 2' 5"),
        ("sell drone 2 --price 1", "sell 'drone 2' --price 1"),
        ("sell box --price 1 --paid-by Kara", "sell box --price 1 --paid-to Kara"),
    ],
)
def test_giving_and_selling_read_as_spoken(wreck, typed, quoted):
    wreck("add 'Key to Vault' --weight 1")
    assert wreck(f"{typed} --dry-run") == wreck(f"{quoted} --dry-run")


@pytest.mark.parametrize("holder", ["to Smith", "kara 5"])
def test_a_holder_in_one_word_is_kept(wreck, holder):
    assert wreck(f"give box '{holder}'", "status box")["holder"] == holder


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("sell potion 2", '`sell potion --price 2`, `sell potion --qty 2` or `sell "potion 2"`'),
        ("sell tool box 25", '`sell "tool box" --price 25`'),
        ("give potion kara 3", '--holder kara --qty 3` or `give potion --holder "kara 3"`'),
        ("give potion to kara 3", "`give potion --holder kara --qty 3`"),
        ("give tool box to", "HOLDER"),
        ("rest 6", "`rest --hours 6`"),
        ("rest kara", "`rest --holder kara`"),
        ("recap 1", "`recap --session 1`"),
        ("ledger kara", "`ledger --holder kara`"),
        ("amend last 17", "`amend last --damage 17`"),
        ("hit kara rifle miss", '`attack "kara rifle" --miss`'),
        ("hit box miss -b Tom", "`attack box --by Tom --miss`"),
        ("hit box -b Orc 5", "`attack box --damage 5 --by Orc`"),
        ("add --holder Kara Rifle", "`add Rifle --holder Kara`"),
        ("give 2 potions to Smith", "`give potions --holder Smith --qty 2`"),
        ("use 2 potions", "`use potions --qty 2`"),
        ("export html -o my chronicle.html", '`export html --output "my chronicle.html"`'),
        ("house-rule none 2", '"none" is not one of the choices'),
    ],
)
def test_a_stray_word_is_refused_with_the_line_to_type(wreck, typed, hint):
    wreck("add 'Healing Potion 2' --weight 1", "set 'healing potion' --name Potion")
    wreck("set 'healing potion 2' --name 'Potion 2'", "attack box 1")
    assert hint in wreck.refused(typed)


@pytest.mark.parametrize(
    ("typed", "members"),
    [
        ("Kara pirate 2 Mira", ["Kara", "Pirate 2", "Mira"]),
        ("Kara, Old Tom,Mira,", ["Kara", "Old Tom", "Mira"]),
        ("Old Tom", ["Old", "Tom"]),
    ],
)
def test_party_members_are_known_holders_or_lie_between_commas(wreck, typed, members):
    assert wreck(f"party {typed}", "party") == members


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("hit drone 2", None),
        ("hit tool box 2", ['attack "tool box" --damage 2', 'attack "tool box 2"']),
        ("hit box 2 -b Kit", ["attack box --damage 2 --by Kit", 'attack "box 2" --by Kit']),
        ("use potion 2", ["use potion --qty 2", 'use "potion 2"']),
        ("gain potion 2", ["gain potion --qty 2", 'gain "potion 2"']),
    ],
)
def test_a_last_number_that_could_end_a_name_is_refused_with_both_lines(wreck, typed, lines):
    wreck("set 'healing potion' --name Potion", "set box --name 'Tool Box 2'")
    wreck("add 'Potion 2' --weight 1")
    refusal = json.loads(wreck.run(f"--json {typed}").out)
    assert refusal["code"] == ("ambiguous" if lines else "missing")
    assert refusal["candidates"] == (lines or [])


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ("attack box --with Sword +1", "damage"),
        ("attack box --energy 2d1 +3", "damage"),
        ("add --holder Old Tom", "name"),
        ("void --note see 3", "entry"),
        ("give box --note for Kara", "holder"),
        ("give tool box", "holder"),
    ],
)
def test_no_word_is_taken_from_a_value_for_a_missing_argument(wreck, typed, field):
    refusal = json.loads(wreck.run(f"--json {typed}").out)
    assert (refusal["code"], refusal["field"]) == ("missing", field)


@pytest.mark.parametrize("choice", ["--carried two hands", "--carried=Two Hands"])
def test_at_the_prompt_a_choice_takes_several_words(wreck, choice):
    printed = wreck.at_prompt(f"set tool box {choice} --dry-run")
    assert printed.out == wreck.text("set box --carried two-hands --dry-run")


@pytest.mark.parametrize(
    ("game", "stats", "line", "meant"),
    [
        ("5e", "--hp 9", "hit door 5 fire", "--type fire"),
        (
            "pokemon",
            "--hp 9 --type rock",
            "hit door 5 special --type fire",
            "--type fire --class special",
        ),
    ],
)
def test_a_choice_without_its_option_is_refused_with_the_line_to_type(
    wreck, game, stats, line, meant
):
    wreck(f"-c other.wreck init Test --game {game}", f"-c other.wreck add Door {stats}")
    assert f"`attack door --damage 5 {meant}`" in wreck.refused(f"-c other.wreck {line}")
