"""Groups, containers and money tell the players nothing of what is hidden or secret."""

import io
import json

import pytest

from tracker import Refusal, to_json


@pytest.fixture
def players(table):
    """The players' view of a campaign in which every secret has "zz" in it, or costs 777."""
    table("session")
    table("add", "Rifle", holder="Kara", tag="camp", value=5)
    table("add", "Rifle", holder="Zzed", tag=["camp", "zztag"], hidden=True, paid=777)
    table("add", "Zzbox", part_of="Zzship", hidden=True)
    table("add", "Gem", qty=5, value=1)
    table("set", "gem", in_="zzbox")
    table("add", "Pack", holder="Kara")
    table("add", "Zzkey", in_="pack", hidden=True)
    table("give", "pack", "Smith")
    table("copy", "pack", to="Tom")
    table("party", ["Kara"])
    table("party", ["Kara", "Zzed"], secret=True)
    table("attack", "tag:camp", 16)
    repair = table("repair", "kara rifle", cost=777, paid_by="Zzed", secret=True).entry
    table("sell", "gem", qty=1, price=777, secret=True)
    table("attack", "gem", 1, qty=1)
    table("session")
    table("amend", 4, paid=7770)
    table("void", repair)
    table("settle")
    table("attack", "smith pack", 1, by="Zzed", secret=True)
    table("again")
    return table.view(players=True)


def assert_no_secret(text):
    assert "zz" not in text.lower()
    assert "777" not in text


def test_no_answer_holds_a_secret(players):
    log = players.log(last=None)
    answers = [
        *(players.objects(), players.party(), players.ledger(), players.repairs(), log),
        *(players.recap(), players.recap(session=1), players.diff(1), players.explain("last")),
        *(players.explain(each.entry) for each in log),
        *(players.explain_object(f"id:{each.id}") for each in players.objects()),
        *(players.object(f"id:{each.id}") for each in players.objects()),
    ]
    assert_no_secret(json.dumps(to_json(answers)))
    assert "settle" not in [each.type for each in log]


@pytest.mark.parametrize("form", ["markdown", "csv", "discord"])
def test_no_export_holds_a_secret(table, players, form):
    table.campaign.export(form, stream := io.BytesIO(), players=True)
    assert "zz" not in stream.getvalue().decode().lower()
    assert players.party() == ["Kara"]


def test_a_hidden_namesake_does_not_show(players):
    assert [each.id for each in players.objects("rifle*")] == [players.object("rifle").id]
    assert not any("Kara's" in each.summary for each in players.log("rifle"))


@pytest.mark.parametrize(
    "form", ["{}", "holder:{}", "tag:{}", "ship:{}", "in:{}", "{}*", "{} rifle", "rifle ({})"]
)
def test_a_secret_name_is_refused_like_an_unknown_one(players, form):
    def refusal(ask, text, name):
        with pytest.raises(Refusal) as raised:
            ask(text.format(name))
        return f"{raised.value.error} {raised.value.hint}".replace(name, "")

    for ask in (players.objects, players.repairs, lambda text: players.ledger(holder=text)):
        assert refusal(ask, form, "zz") == refusal(ask, form, "qq")


def test_a_container_of_hidden_things_seems_empty(players):
    with pytest.raises(Refusal, match="Nothing is in Pack"):
        players.objects("in:smith pack")


@pytest.mark.parametrize("cost", [None, 50])
def test_a_settled_ship_repair_with_a_hidden_part_is_settled_for_the_players_too(start, cost):
    campaign = start("pokemon")
    for name, hidden in (("Mast", False), ("Cache", True)):
        stats = {"equipment": "shield", "tier": 1, "value": 100, "part_of": "Gull"}
        campaign.record("add", name, hidden=hidden, **stats)
        campaign.record("override", name, status="disabled")
    repair = campaign.record("ship-repair", "Gull", cost=cost).entry
    campaign.record("session")
    campaign.record("void", repair)
    players = campaign.view(players=True)
    assert [each.refund for each in campaign.view().ledger().balances] == [cost or 100]
    assert [each.refund for each in players.ledger().balances] == [50]

    campaign.record("settle")

    assert [each.refund for each in players.ledger().balances] == [0]
    assert players.log(last=1)[0].summary == "Settled: the party's purse gets 50 back."
