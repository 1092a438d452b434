"""What Excel, Discord and Foundry each ask of a file."""

import csv
import io
import json
import re
from decimal import Decimal


def _rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\N{BYTE ORDER MARK}"))))


def _messages(text):
    return re.split(r"\n--- message \d+ ---\n\n", text)


def test_csv_tells_excel_that_it_is_utf8(voyage, exported):
    assert exported(voyage, "csv").startswith("\N{BYTE ORDER MARK}campaign,")


def test_csv_has_a_row_for_each_object_touched_and_its_costs_add_up(play, exported):
    campaign = play(
        "add Hull --kind wall --critical 5 --ship Gull --count 2",
        "attack 'hull 1' 6 --also 'hull 2'",
        "ship-repair Gull --cost 12.50",
        "remove 'hull 2'",
    )
    rows = _rows(exported(campaign, "csv"))
    assert [(r["entry"], r["object"], r["status_before"], r["status"]) for r in rows] == [
        ("1", "", "", ""),
        ("2", "Hull 1", "", "intact"),
        ("3", "Hull 2", "", "intact"),
        ("4", "Hull 1", "intact", "breached"),
        ("5", "Hull 2", "intact", "breached"),
        ("6", "Hull 1", "breached", "intact"),
        ("6", "Hull 2", "breached", "intact"),
        ("7", "Hull 2", "intact", "gone"),
    ]
    assert sum(Decimal(row["cost"] or 0) for row in rows) == Decimal("12.5")
    assert {row["campaign"] for row in rows} == {"Voyage"}


def test_csv_escapes_a_formula_after_a_semicolon(start, exported):
    campaign = start()
    campaign.record("note", "x", note='a;=1+1; "@b\n+c')
    assert _rows(exported(campaign, "csv"))[1]["note"] == "a;'=1+1;' \"@b\n'+c"


def test_discord_is_cut_between_entries(play, exported):
    campaign = play("add Plank --weight 1 --count 90 --note 'salvaged 🪵🪵 from the reef'")
    messages = _messages(exported(campaign, "discord"))
    assert len(messages) > 2
    assert all(len(each.encode("utf-16-le")) <= 2 * 2000 for each in messages)
    assert all(each.startswith(("**#", "#", "-# Legends")) for each in messages)
    assert "".join(messages).count("> salvaged") == 90
    assert "|" not in "".join(messages)


def test_discord_is_a_recap_without_the_record_keeping(play, exported):
    campaign = play("session Boarders", "add Door --weight 9", "attack door 3", "session Quiet")
    text = exported(campaign, "discord", players=False)
    assert "**#4** Door takes 3 damage" in text
    assert (text.count("Boarders"), text.count("Quiet")) == (1, 1)
    assert "logged by" not in text
    assert campaign.view().overview().head not in text


def test_discord_cuts_an_entry_that_no_message_could_hold_and_loses_none_of_it(start, exported):
    campaign = start()
    campaign.record("note", "*" * 5000, note="🪵" * 3000 + "\n\n--- message 9 ---\n\n@here")
    messages = _messages(exported(campaign, "discord"))
    assert all(0 < len(each.encode("utf-16-le")) <= 2 * 2000 for each in messages)
    whole = "".join(messages)
    assert (whole.count("\\*"), whole.count("🪵")) == (5000, 3000)
    assert "> \\--- message 9 ---\n" in whole


def test_foundry_is_a_journal_with_a_page_for_each_session(voyage, exported):
    journal = json.loads(exported(voyage, "foundry"))
    contents = [page["text"].pop("content") for page in journal["pages"]]
    names = ["Prologue", "Session 1: Boarders", "Session 2: Landfall", "State and repairs"]
    assert journal == {
        "name": "Voyage",
        "pages": [{"name": name, "type": "text", "text": {"format": 1}} for name in names],
        "_stats": {"coreVersion": "11.315"},
    }
    assert ["Gunsmith mends Rifle" in each for each in contents] == [False, False, True, False]
    assert "<td>Rifle</td><td>intact</td>" in contents[-1]


def test_foundry_is_given_nothing_to_roll_or_link(play, exported):
    text = exported(play("note '[[/r 1d6]] @UUID[Macro.x]{go}'"), "foundry")
    assert not re.search(r"\[\[|@UUID\[|\]\{", text)
    assert "[[/r 1d6]] @UUID[Macro.x]{go}" in text.replace("\N{ZERO WIDTH SPACE}", "")
