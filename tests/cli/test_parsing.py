"""Slips at the command line, and where the campaign is looked for."""

import json
import os
from pathlib import Path

import pytest

from tracker import Campaign


@pytest.fixture(autouse=True)
def _urn(wreck):
    wreck("init Test --game lur-asko", "add urn --weight 40")


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("attack urn 5 --by --dry-run", 2, "--by needs a value"),
        ("attack urn 5 --note --dry-rum", 2, "--note needs a value"),
        ("status --holder --players", 2, "--holder needs a value"),
        ("attack urn 5 --note -h", 2, "--note needs a value"),
        ("attack urn 5 --by --help", 2, "--by needs a value"),
        ("amend 2 --note -h", 2, "--note needs a value"),
        ("log --search -h", 2, "--search needs a value"),
        ("export csv -o -h", 2, "write --output=-h"),
        ("-c -h status", 2, "--campaign needs a value"),
        ("attack urn 5 --by", 2, "--by needs a value"),
        ("attack urn 5 --by A --by=B", 2, "--by is given twice"),
        ("set urn --ship A --part-of B", 2, "given twice"),
        ("set urn --hidden --no-hidden", 2, "given twice"),
        ("status --at 1 --at 2", 2, "given twice"),
        ("-c a -c b status", 2, "given twice"),
        ("--colour status", 2, "No such option"),
        ("attack urn 5 --dirve 3", 2, "did you mean --drive?"),
        ("status --player", 2, "did you mean --players?"),
        ("odds urn 5 --dirve 3", 2, "did you mean --drive?"),
        ("atack urn 5", 2, "did you mean attack?"),
        ("attack urn 1 5", 1, "urn 1"),
        ("undo 2", 2, "as in `undo`"),
        ("attack urn 5 --damage 5", 1, "urn 5"),
        ("odds urn 5 --miss", 2, "`help odds`"),
        ("amend 2 --preset tree", 2, "belongs to Eclipse Phase"),
        ("attack", 2, "needs OBJECT"),
        ("log --last many", 1, "--last"),
        ("log --last 3 --all", 2, "do not go together"),
        ("attack urn -5", 1, "negative"),
        ("attack urn --drive 2 -1", 1, "negative"),
        ("attack urn", 1, "needs its DAMAGE"),
        ("set urn", 1, "nothing to change"),
        ("set urn --weight 1 --unset weight", 1, "both given and unset"),
        ("override urn --damage 1 --status intact", 1, "either"),
        ("house-rule partial-drive most", 1, "full, half or none"),
        ("house-rule --dispute 3", 2, "needs NAME"),
        ("house-rule --after 1", 2, "needs NAME"),
        ("house-rule --note why", 2, "needs NAME"),
        ("house-rule --secret", 2, "needs NAME"),
        ("house-rule --expect 2", 2, "needs NAME"),
        ("add pot --weight 1 --count 1001", 1, "too large"),
    ],
)
def test_a_slip_is_refused_with_its_cause_and_writes_nothing(wreck, line, code, cause):
    printed = wreck.run(f"--json {line}")
    assert printed.code == code
    assert cause in printed.err
    assert json.loads(printed.out).keys() == {"error", "hint", "code", "field", "candidates"}
    assert wreck("verify")["entries"] == 2


def test_text_that_looks_like_an_option_can_still_be_given(wreck):
    assert wreck("rest --note=--dry-run")["told"][0]["note"] == "--dry-run"
    assert wreck("note -- --help")["summary"] == "Note: --help."
    assert wreck("rest --note=-h")["told"][0]["note"] == "-h"


@pytest.mark.parametrize(
    "line", ["note a rune -h", "attack urn 5 --by Kit -h", "attack --dirve 3 -h", "amend -h 2"]
)
def test_help_is_shown_wherever_it_is_an_option(wreck, line):
    assert wreck.text(line).startswith(f"Usage: wreck {line.split()[0]} ")
    assert wreck("verify")["entries"] == 2


def test_a_closing_text_needs_no_quotes(wreck):
    assert wreck("session The Sunken Vault")["summary"] == "Session 1 begins: The Sunken Vault."
    assert wreck("dispute 2 too heavy --by Kit")["summary"] == "Kit disputes #2: too heavy."
    assert "needs TEXT" in wreck.refused("note")


def test_dashes_in_a_text_do_not_swallow_the_options_after_it(wreck):
    (told,) = wreck("note he is at -5 -- tell nobody --secret")["told"]
    assert (told["summary"], told["secret"]) == ("Note: he is at -5 -- tell nobody.", True)


def test_a_lone_name_and_spaced_dice_need_no_quotes(wreck):
    assert wreck("add Old Iron Pot --weight 9")["object"]["name"] == "Old Iron Pot"
    assert wreck("attack pot 2d1 x 3 - 1 --by Kit")["result"]["dealt"] == 5
    assert wreck("status old iron pot")["damage"] == 5


@pytest.mark.parametrize(
    ("line", "spaced", "joined"),
    [
        ("attack urn {} --dry-run", "2d6 -1", "'2d6 -1'"),
        ("attack urn {} --dry-run", "4d6 +2 -1d4 -d4", "'4d6 +2 -1d4 -d4'"),
        ("attack urn --by=Kit {} --dry-run", "2d6 -1", "'2d6 -1'"),
        ("attack urn 9 --energy {} --dry-run", "2d6 -1", "'2d6 -1'"),
        ("attack urn 9 --energy={} --dry-run", "2d6 -1", "'2d6 -1'"),
        ("amend --damage {} 3 --dry-run", "2d6 -1", "'2d6 -1'"),
        ("odds urn {}", "2d6 -1", "'2d6 -1'"),
        ("roll {}", "2d6 -1", "'2d6 -1'"),
    ],
)
def test_a_term_can_be_subtracted_after_a_space_wherever_dice_go(wreck, line, spaced, joined):
    wreck("attack urn 1")
    assert wreck(line.format(spaced)) == wreck(line.format(joined))


def test_amend_finds_its_entry_wherever_it_stands(wreck):
    assert wreck("amend --dry-run --weight 3 '#2'")["object"]["limit"] == 6


@pytest.mark.parametrize(
    ("options", "damage"),
    [("--miss", 0), ("--no-miss --damage 2", 2), ("--damage 2 --heat", 2), ("--miss --", 0)],
)
def test_amend_does_not_take_its_entry_for_the_value_of_a_flag(wreck, options, damage):
    wreck("attack urn 5")
    assert wreck(f"amend {options} 3")["amended"]["entry"] == 3
    assert wreck("status urn")["damage"] == damage


@pytest.mark.parametrize("line", ["house-rule", "house-rule --dry-run"])
def test_house_rule_with_no_name_lists_the_rules(wreck, line):
    assert wreck(line)["partial-drive"] == "full"


def test_the_campaign_is_the_option_else_the_variable_else_the_default(wreck, monkeypatch):
    name = "from env?#%41.wreck" if os.name == "posix" else "from env#%41.wreck"
    monkeypatch.setenv("WRECK_CAMPAIGN", name)
    wreck("init Env --game lur-asko", "-c given.wreck init Given --game lur-asko")
    assert sorted(each.name for each in Path().iterdir()) == [
        "campaign.wreck",
        name,
        "given.wreck",
    ]


@pytest.mark.parametrize(
    "line", ["", "--help", "help attack", "add -h", "amend 3 --help", "odds --help", "fate --help"]
)
def test_help_needs_no_campaign(wreck, line):
    assert wreck.text(f"-c absent.wreck {line}").startswith("Usage: wreck")
    assert not Path("absent.wreck").exists()


def test_without_a_campaign_only_a_common_command_says_that_games_add_options(wreck):
    assert "its game's own options" in wreck.text("-c absent.wreck attack --help")
    assert "its game's own options" not in wreck.text("-c absent.wreck fate --help")


def test_the_version(wreck):
    assert wreck.text("--version").startswith("Wreckage 1.")


def test_even_a_bug_ends_without_a_traceback(wreck, monkeypatch):
    monkeypatch.delenv("WRECK_DEBUG")
    monkeypatch.setattr(Campaign, "answer", lambda *_: 1 / 0)
    assert "a bug: ZeroDivisionError" in wreck.refused("rest")
