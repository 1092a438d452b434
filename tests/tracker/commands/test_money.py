"""Who paid what, and what a later correction gives back."""

import gzip
from pathlib import Path

import pytest

from tests.table import GAMES, Table

FROZEN = Path(__file__).parents[2] / "fixtures" / "format-1"


def mend_on_the_first_night(table):
    table("session")
    table("add", "Rifle", value=240, holder="Kara")
    table("override", "rifle", status="disabled")
    table("repair", "rifle", cost=24)  # 5
    table("session")
    return table


@pytest.fixture
def mended(table):
    return mend_on_the_first_night(table)


def test_a_later_ruling_gives_money_back_once(any_table):
    table = mend_on_the_first_night(any_table)
    assert table("void", 4).notices[0].startswith("Kara is owed 24 (see #")
    assert (table.lines(), table.lines(at=6)) == ([(5, "Kara", 0, 24)], [(5, "Kara", 24, 24)])
    assert table("settle", "kara").summary == "Settled: Kara gets 24 back."
    assert "No refund is due" in table.refused("settle")
    assert table("void", 7).notices[0].startswith("Kara owes 24 (see #")
    assert table("void", 8).notices[0].startswith("Kara is square (see #")


def test_a_slip_mended_that_night_costs_nothing(table):
    table("session")
    table("add", "Rope", qty=3, value=2, holder="Kara", paid=60, paid_by="Smith")
    table("amend", "last", paid=6)
    table("sell", "rope", qty=2)
    table("add", "Cart", paid=15)
    table("add", "Mule", paid=9)
    table("undo")
    table("session")
    assert table.lines() == [(3, "Smith", 6, 6), (5, "Kara", -4, -4), (6, None, 15, 15)]
    balances = [(b.who, b.spent, b.earned, b.refund) for b in table.view().ledger().balances]
    assert balances == [("Kara", 0, 4, 0), ("Smith", 6, 0, 0), (None, 15, 0, 0)]
    assert [each.entry for each in table.view().ledger(holder="smi").lines] == [3]
    recap = table.view().recap(session=1)
    assert (recap.spent, [each.after.name for each in recap.changes]) == (21, ["Rope", "Cart"])


def test_the_payer_is_the_holder_at_that_place(mended):
    mended("give", "rifle", "Smith")
    assert mended.lines() == [(5, "Kara", 24, 24)]
    assert mended("give", "rifle", "Tom", after=4).notices == [
        "Kara is owed 24 (see #5).",
        "Tom owes 24 (see #5).",
    ]


def test_a_changed_payer_owes_what_the_other_gets_back(mended):
    mended("amend", 5, paid_by="Smith")
    assert mended.refunds() == {"Kara": 24, "Smith": -24}
    assert "no refund due" in mended.refused("settle", "Tom")
    mended("settle", "smith")
    assert mended.refunds() == {"Kara": 24}


def test_a_repair_that_was_moved_to_another_object_follows_that_one(mended):
    mended("add", "Bow", value=9, holder="Kara", after=3)
    harm = mended("override", "bow", status="disabled", after=4).entry
    mended("amend", 5, object="bow")
    assert mended("void", harm).notices[0].startswith("Kara is owed 24 (see #")


def test_a_night_goes_on_if_the_next_session_is_voided(mended):
    mended("amend", 5, cost=20)
    assert mended("void", 6).notices[0].startswith("Kara is square (see #")
    assert mended.lines() == [(5, "Kara", 20, 20)]


def test_a_backdated_purchase_is_charged_on_the_night_that_logs_it(mended):
    mended("add", "Rope", paid=5, after=3)
    mended("amend", "last", paid=4)
    assert mended.refunds() == {}


def test_a_rewind_refunds_what_was_charged(mended):
    mended("rewind", 4)
    mended("undo")
    assert mended.lines() == [(5, "Kara", 24, 24)]


def test_a_sale_is_at_the_value_of_every_piece_unless_priced(any_table):
    any_table("add", "Gem", qty=5, value=3)
    any_table("add", "Rock")
    assert "give its --price" in any_table.refused("sell", "rock")
    any_table("sell", "gem", qty=1, price=10)
    any_table("sell", "gem")
    assert any_table.lines() == [(4, None, -10, -10), (5, None, -12, -12)]
    assert any_table.column("name") == ["Rock"]


def test_a_ship_repair_is_paid_from_the_purse_unless_someone_pays(table):
    table("add", "Hatch", part_of="Gull", holder="Kara", value=10)
    for payer in ({}, {"paid_by": "Smith"}):
        table("attack", "hatch", 16)
        table("ship-repair", "gull", cost=7, **payer)
    assert table.lines() == [(4, None, 7, 7), (6, "Smith", 7, 7)]


def test_materials_count_as_nothing(table):
    table("add", "Rifle", value=240)
    table("attack", "rifle", 16)
    table("repair", "rifle", where="base")
    ledger = table.view().ledger()
    assert (ledger.lines, [each.entry for each in ledger.in_materials]) == ([], [4])


@pytest.mark.parametrize("game", GAMES)
def test_the_ledger_reads_a_campaign_of_format_1(connect, game):
    Path("campaign.wreck").write_bytes(gzip.decompress((FROZEN / f"{game}.wreck.gz").read_bytes()))
    table = Table(connect())
    for view in (table.view(), table.view(players=True)):
        assert sum(each.spent for each in view.ledger().balances) == view.repairs().spent
        assert view.recap().session == view.overview().session


def test_restocking_a_stack_is_paid_for_and_can_be_refunded(any_table):
    any_table("add", "Bolt", qty=5, holder="Kara")
    bought = any_table("gain", "bolt", 20, paid=10).entry
    any_table("gain", "bolt")
    any_table("session")

    assert any_table("amend", bought, paid=4).notices == [f"Kara is owed 6 (see #{bought})."]
    assert any_table.lines() == [(bought, "Kara", 4, 10)]


def test_an_earlier_recap_has_only_its_own_refunds_and_a_later_one_its_settlements(table):
    table("session")
    table("add", "Hat")
    table("session")
    bought = table("add", "Rope", paid=9, holder="Kara").entry
    table("session")
    table("amend", bought, paid=2)

    refunds = [[b.refund for b in table.view().recap(session=n).balances] for n in (1, 2, 3)]
    assert refunds == [[], [7], [7]]
    settled = table("settle").summary
    assert [each.summary for each in table.view().recap().settlements] == [settled]


def test_the_gm_hears_of_loot_that_the_players_cannot_see(table):
    table("party", "Kara")
    table("add", "Ring", value=500, hidden=True, holder="Pirate")
    assert table("give", "ring", "Bosun").notices == []
    assert "Still hidden" in table("give", "ring", "Kara").notices[0]
    table("override", "ring", status="disabled")
    assert "not in the players' ledger" in table("sell", "ring", price=5).notices[0]


@pytest.mark.parametrize("status", ["disabled", "destroyed"])
def test_a_wreck_is_not_sold_as_new_but_a_sale_in_the_log_keeps_its_effect(table, status):
    table("add", "Ring", value=500)
    table("override", "ring", status=status)
    assert "--price" in table.refused("sell", "ring")
    table("void", 3)
    table("sell", "ring")
    table("void", 4)
    assert table.lines() == [(5, None, -500, -500)]


def test_cancelling_a_purchase_for_nothing_leaves_no_payment(table):
    table("add", "Rope", qty=3)
    table("void", table("gain", "rope", paid=0).entry)
    assert table.campaign.verify().faults == []
