"""Namesakes, stacks, containers and money, in each format and for each audience."""

import csv
import html
import io
from decimal import Decimal

import pytest

from tracker import EXPORT_FORMATS


@pytest.mark.parametrize("form", ["markdown", "html", "obsidian", "discord", "foundry"])
def test_a_chronicle_has_namesakes_stacks_containers_tags_and_refunds(party, exported, form):
    text = html.unescape(exported(party, form))
    for expected in ("Smith's Rifle", "Kara's Arrow x14", "in Case; tagged ammo", "is owed 24"):
        assert expected in text


def test_changes_passages_and_the_bill_tell_namesakes_apart(party, exported):
    text = exported(party, "markdown")
    assert "Smith's Rifle: intact" in text
    assert "| Gull's Hull | size 7" in text
    assert "| Old Tom's Rifle | Old Tom |" in text.partition("## The repair bill")[2]


@pytest.mark.parametrize(
    ("session", "rows"),
    [
        (None, ["| Kara | 21 | 0 | is owed 24 |", "| Smith | 0 | 50 |  |"]),
        (1, ["| Kara | 21 | 0 | is owed 24 |"]),
        (2, ["| Kara | 0 | 0 | is owed 24 |", "| Smith | 0 | 50 |  |"]),
    ],
)
def test_the_money_is_that_of_the_exported_sessions(party, exported, session, rows):
    table = exported(party, "markdown", session=session).partition("## The money")[2]
    assert [line for line in table.splitlines() if line.startswith("| ")][1:] == rows


def test_csv_appends_its_new_columns_and_its_money_adds_up(party, exported):
    rows = list(csv.DictReader(io.StringIO(exported(party, "csv"))))
    new = ["quantity", "container", "tags", "money", "payer"]
    assert list(rows[0])[24:] == ["note", *new, "room"]
    arrow = next(row for row in rows if row["object"] == "Arrow")
    assert [arrow[key] for key in new] == ["20", "Quiver", "ammo", "15", "Kara"]
    assert sum(Decimal(row["money"] or 0) for row in rows) == 21 - 50


@pytest.mark.parametrize("session", [None, 1, 2])
@pytest.mark.parametrize("settled", [False, True])
def test_players_see_no_hidden_container_namesake_or_payment(start, exported, session, settled):
    campaign = start()
    record = campaign.record
    with campaign.transaction():
        record("session")
        record("add", "Rifle", weight=8, value=240, holder="Kara")
        record("add", "Rifle", weight=8, holder="Assassin", hidden=True, tag=["ambush"], paid=61.25)
        record("add", "Reliquary", weight=5, holder="Kara")
        record("add", "Coin", weight=1, qty=5, in_="reliquary")
        record("hide", "reliquary")
        record("attack", "kara rifle", 9)
        repair = record("repair", "kara rifle", cost=77.75, paid_by="Patron", secret=True).entry
        record("session")
        record("amend", repair, cost=11.5)
        record("set", "kara rifle", in_="reliquary")
        record("set", "reliquary", name="Ossuary")
        record("give", "coin", "Smith")
        if settled:
            record("settle")
    secrets = ("Assassin", "ambush", "Reliquary", "Ossuary", "Patron", "Kara's Rifle", "The money")
    assert all(each in exported(campaign, "markdown") for each in secrets)
    for form in EXPORT_FORMATS:
        text = html.unescape(exported(campaign, form, players=True, session=session))
        text = text.replace("\\u0027", "'")
        amounts = ("61.25", "77.75", "66.25")
        assert [each for each in (*secrets, *amounts) if each in text] == [], form
