"""A campaign whose game is a file: the file in the log, and another put in force."""

import io
import json
from decimal import Decimal
from pathlib import Path

import pytest

from events import codec, log
from events.model import FORMAT, Init, LogEntry
from projections.store import Store
from tests.file_games import game_file, step
from tracker import BadUsage, FaultyFile, Game, Refusal
from tracker.games import registry

ARMOR = step("attack", 'soak = "armor"', name="Armor")
PLAIN = game_file()
ARMORED = game_file(ARMOR).replace('"Test"', '"Armored"')
PIERCING = game_file('[attack.option]\npierce = { kind = "flag" }\n[house.wage]\ndefault = 1')
STRICT = game_file('[[forbid]]\nwhen = "armor > 5"\nsay = "Too thick."')


def saved(text, name="ours.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.fixture
def begin(start):
    """Start a campaign under a file's text, with a door as entry 2."""

    def begin(text=PLAIN, location="campaign.wreck", **door):
        campaign = start(saved(text), location)
        campaign.record("add", "Door", **door)
        return campaign

    return begin


def damage(campaign, **view):
    return [each.damage for each in campaign.view(**view).objects()]


@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]
)
def test_the_file_is_read_once_however_it_was_saved(start, encoding, ending):
    Path("ours.toml").write_text(ARMORED, encoding, newline=ending)
    campaign = start(Path("ours.toml"))
    campaign.record("add", "Door")
    Path("ours.toml").unlink()

    assert campaign.record("attack", "door", 9).result == {"dealt": 5}
    assert (campaign.game().name, campaign.game().text) == ("file", ARMORED)


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b"#" * 100_001, "line 1: The file is larger"),
        (b"# a\n# \xe9", "line 2: This is not UTF-8"),
    ],
    ids=["large", "latin-1"],
)
def test_a_file_that_cannot_be_read_starts_no_campaign(start, content, fault):
    Path("ours.toml").write_bytes(content)
    with pytest.raises(FaultyFile, match=fault):
        start(Path("ours.toml"))
    assert not Path("campaign.wreck").exists()


@pytest.mark.parametrize("path", ["", ".", "a\0b", "missing.toml", "x" * 5000])
def test_a_path_that_is_no_file_is_refused(start, path):
    with pytest.raises(Refusal):
        start(path)


def test_every_option_that_reads_a_file_says_so():
    found = {
        (command.name, each.name)
        for name in Game.names()
        for command in Game.named(name).commands.values()
        for each in command.options
        if each.refers == "file"
    }
    assert found == {("init", "game"), ("house-rule", "game")}


def test_a_dry_run_from_the_start_tells_what_other_rules_would_have_done(begin):
    campaign = begin()
    campaign.record("attack", "door", 9)

    answer = campaign.record("house-rule", game=saved(ARMORED), after=1, dry_run=True)

    assert answer.summary == "The rules of Armored hold from the start."
    assert [(each.before.damage, each.after.damage) for each in answer.changes] == [(9, 5)]
    assert (damage(campaign), campaign.game().title) == ([9], "Test")


def test_another_file_is_corrected_like_any_entry(begin, connect, location):
    campaign = begin(location=location)
    change = campaign.record("house-rule", game=saved(ARMORED)).entry
    hit = campaign.record("attack", "door", 9).entry
    assert damage(campaign) == [5]

    amended = campaign.record("amend", change, game=saved(PLAIN))
    assert amended.summary == "Amended #3: game Armored -> Test."
    assert (damage(campaign), damage(campaign, at=hit)) == ([9], [5])
    campaign.record("undo")
    assert damage(campaign) == [5]
    campaign.record("void", change)
    assert damage(campaign) == [9]
    campaign.record("rewind", hit)
    assert (damage(campaign), campaign.verify().ok) == ([5], True)

    campaign.export("jsonl", "history.jsonl")
    copy = connect("copy.wreck")
    copy.import_file("history.jsonl")
    assert copy.view().log(last=None) == campaign.view().log(last=None)


def test_a_command_has_the_options_of_the_file_at_its_place(begin):
    campaign = begin(PIERCING)
    campaign.record("house-rule", game=saved(PLAIN))
    with pytest.raises(BadUsage, match="--pierce"):
        campaign.record("attack", "door", 1, pierce=True)

    early = campaign.record("attack", "door", 1, pierce=True, after=2).entry

    assert campaign.amendment(early).option("pierce").flag
    assert campaign.game(after=2).command("attack").option("pierce").flag
    assert campaign.record("house-rule", "wage", 2, after=1).entry


def test_an_entry_that_uses_what_its_file_lacks_is_without_effect_until_amended(begin):
    campaign = begin(PIERCING)
    campaign.record("attack", "door", 7, pierce=True)
    campaign.record("house-rule", "wage", 2)

    answer = campaign.record("house-rule", game=saved(PLAIN), after=1)
    assert [(each.entry, each.effective) for each in answer.affected] == [(3, False), (4, False)]
    assert campaign.rebuild().entries == 5

    assert "no longer with pierce" in campaign.record("amend", 3, unset=["pierce"]).summary
    assert damage(campaign) == [7]


def test_a_house_rule_keeps_its_setting_while_it_fits(begin):
    campaign = begin(PIERCING)
    campaign.record("house-rule", "wage", "3")
    campaign.record("house-rule", game=saved(f"{PIERCING}\nmax = 5"))
    assert campaign.view().house_rules() == {"wage": "3", "seats": "own"}
    campaign.record("house-rule", game=saved(f"{PIERCING}\nmax = 2"))
    assert campaign.view().house_rules() == {"wage": "1", "seats": "own"}


def test_an_object_that_a_file_forbids_stops_it_or_else_stays_under_the_old(begin):
    campaign = begin(ARMORED, armor=6)
    with pytest.raises(Refusal, match="Door could not be added under Test"):
        campaign.record("house-rule", game=saved(STRICT))
    campaign.record("amend", 2, armor=5)
    campaign.record("house-rule", game=saved(STRICT))

    assert "Door stays under an earlier game file" in campaign.record("void", 3).warnings[0]
    campaign.record("set", "door", armor=7)
    assert campaign.record("attack", "door", 9).result == {"dealt": 2}
    assert campaign.verify().ok


def test_players_do_not_see_a_secret_change_of_file(begin):
    campaign = begin()
    campaign.record("house-rule", game=saved(ARMORED), secret=True)
    campaign.record("attack", "door", 9)

    campaign.export("markdown", page := io.BytesIO(), players=True)

    assert b"Armored" not in page.getvalue()
    assert damage(campaign, players=True) == [5]


def test_an_export_credits_every_file_that_was_in_force(start):
    campaign = start("5e")
    campaign.record("house-rule", game="pf2e")
    campaign.export("markdown", page := io.BytesIO())
    assert b"SRD 5.2" in page.getvalue()
    assert b"Paizo" in page.getvalue()


def test_a_coded_game_neither_takes_a_file_nor_replaces_one(start):
    with pytest.raises(Refusal, match="built into Wreckage"):
        start("gaft").record("house-rule", game="5e")
    with pytest.raises(Refusal, match="built into Wreckage"):
        start("5e", "other.wreck").record("house-rule", game="gaft")


def test_a_rest_that_costs_is_in_the_ledger_and_the_bill(begin):
    campaign = begin(game_file(step("rest", 'report = { cost = "hours / 2" }')))
    campaign.record("add", "Gate")
    campaign.record("attack", "door", 9, also=["gate"])

    assert campaign.record("rest", hours=3).result["cost"] == 3
    assert [(each.who, each.amount) for each in campaign.view().ledger().lines] == [(None, 3)]
    assert campaign.view().repairs().spent == Decimal(3)


def test_what_needs_an_option_to_mend_is_not_beyond_repair(start):
    campaign = start("5e")
    campaign.record("add", "Sword", hp=5)
    campaign.record("attack", "sword", 0, corrode=True)
    bill = campaign.view().repairs()
    assert (bill.beyond, bill.total) == ([], 0)
    assert "--mending" in bill.needed[0].how


def test_dice_in_plus_have_odds_and_are_rolled_again(begin):
    campaign = begin(hp=10**6)
    assert campaign.view().odds("door", "1d4", plus=["1d6:fire", "1d6:fire"]).dealt == 9.5
    first = campaign.record("attack", "door", 1, plus=["1d1000:fire", "7:acid"]).told[0].dice
    second = campaign.record("again").told[0].dice
    assert (first[1] != second[1], second[2]) == (True, "7 acid")


def test_a_copy_keeps_a_stat_that_was_rolled(begin):
    campaign = begin(game_file(hp='{ kind = "dice", default = "10d1000" }'))
    copy = campaign.record("add", "Gate", like="door").object
    assert copy.limit == campaign.view().object("door").limit


def store_unchecked(text):
    """Start a campaign as a release would have that did not check this file's names."""
    init = Init(format=FORMAT, id="0", name="Old", game="file", file=text)
    entry = LogEntry(number=1, time="2026-03-14T19:30:00Z", author="gm", batch=1, event=init)
    store = Store("campaign.wreck", registry.of_campaign)
    try:
        with store.create([log.chain(log.START, codec.encode(entry))]):
            pass
    finally:
        store.close()


def test_a_stored_file_keeps_an_option_whose_name_a_later_release_takes(wreck):
    text = game_file(
        "[attack.option]\nunseen = { default = 0 }\nall = { default = 0 }\n"
        + step("attack", 'add = "unseen + all + tag"'),
        stats="tag = { default = 0 }\nship = { default = 0 }",
    )
    assert "already has --unseen" in wreck.refused(f"game check {saved(text)}")
    store_unchecked(text)

    assert wreck("add Door --tag 1 --ship 2")["object"]["tags"] == []
    assert wreck("odds door 1 --unseen 2")["dealt"] == 4
    assert wreck("attack door 1 --unseen 2")["result"] == {"dealt": 4}
    assert wreck("amend 3 --unseen 3 --all 1")["result"] == {"dealt": 6}
    assert wreck("amend 2 --tag 5")["object"]["damage"] == 10


def test_a_log_with_a_faulty_file_is_unreadable():
    with pytest.raises(Refusal, match="Entry #1 cannot be read: its game file is faulty"):
        store_unchecked("format = 2")


@pytest.mark.parametrize(
    ("number", "event"),
    [
        (2, {"name": "Door", "game": {"speed": 3}}),
        (2, {"name": "Door", "game": {"hp": {"x": 1}}}),
        (3, {"id": "file", "file": "format = 1"}),
        (4, {"target": 3, "fields": {"file": 7}}),
        (4, {"target": 3, "fields": {"name": "wage"}}),
    ],
)
def test_a_history_with_what_no_file_of_its_own_takes_is_refused(begin, connect, number, event):
    campaign = begin()
    campaign.record("amend", campaign.record("house-rule", game="5e", after=1).entry, game="pf2e")
    campaign.export("jsonl", history := io.BytesIO())
    header, *records = map(json.loads, history.getvalue().splitlines())
    chained = [log.START]
    for each in records:
        stored = json.loads(each["text"]) | ({"event": event} if each["number"] == number else {})
        chained.append(log.chain(chained[-1], json.dumps(stored)))
    lines = [header | {"head": chained[-1].hash}, *(each._asdict() for each in chained[1:])]

    with pytest.raises(Refusal, match=f"Entry #{number} cannot be read"):
        connect("copy.wreck").import_file(saved("\n".join(map(json.dumps, lines)), "h.jsonl"))


def test_a_backdated_change_of_rules_says_where_a_later_one_takes_over(begin):
    campaign = begin(PIERCING)
    campaign.record("house-rule", "wage", 2)
    assert campaign.record("house-rule", game=saved(PIERCING), after=1).warnings == []
    assert campaign.record("house-rule", "wage", 3, after=1).warnings == [
        "It holds only until #3, which changes wage again."
    ]
    campaign.record("house-rule", game=saved(ARMORED))
    assert campaign.record("house-rule", game=saved(PLAIN), after=2).warnings == [
        "It holds only until #6, which changes the game file again."
    ]


def test_the_bill_says_when_one_repair_is_not_enough(begin):
    campaign = begin(game_file(step("repair", "cap = 2")))
    campaign.record("attack", "door", 5)
    (line,) = campaign.view().repairs().needed
    assert line.how == "restores 2 HP, and leaves it damaged"
