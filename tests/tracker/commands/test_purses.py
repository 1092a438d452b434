"""Purses, coins, and the refunds of those who have no purse."""

from decimal import Decimal

import pytest


def purses(wreck, options=""):
    return {each["who"]: each["amount"] for each in wreck(f"purses {options}")}


def refunds(wreck):
    return {each["who"]: each["refund"] for each in wreck("ledger")["balances"] if each["refund"]}


@pytest.fixture
def mended(wreck):
    """Hit #3 on a boat, and repair #4, for which the party paid 600."""
    wreck("init T --game 5e", "add Gull --preset keelboat", "hit gull 30", "repair gull")
    return wreck


def test_a_purse_moves_from_its_first_entry_on_and_a_ruling_flows_into_it(wreck):
    wreck("init T --game lur-asko", "add Rifle --weight 8 --value 240 --holder Kara --paid 240")
    wreck("earn 100 --to kara", "hit rifle 20")
    assert wreck("repair rifle")["notices"] == ["Kara has 76 left."]
    wreck("session")
    assert wreck("amend 4 --damage 3")["notices"] == ["Kara now has 100 (it was 76)."]
    assert "No refund is due" in wreck.refused("settle")
    assert purses(wreck, "--at 5") == {"Kara": 76}
    assert purses(wreck, "--at 5 --corrected") == {"Kara": 100}
    assert wreck("earn 0 --to Kara --after 1")["notices"] == ["Kara is 140 short (it was 100)."]


def test_a_share_is_in_whole_coins_for_each_member_who_is_no_ship(wreck):
    wreck("init T --game 5e", "add Gull --preset keelboat", "party Ana Bo Cy Gull", "earn 100 gp")
    wreck("share 100")
    assert purses(wreck) == {"Ana": 33.33, "Bo": 33.33, "Cy": 33.33, None: 0.01}
    wreck("share 1 gp 5 sp --from Ana --among ana bo")
    assert purses(wreck) == {"Ana": 32.58, "Bo": 34.08, "Cy": 33.33, None: 0.01}
    assert "less than the smallest coin" in wreck.refused("share 2cp")
    recap = wreck("recap")
    assert (recap["earned"], recap["spent"]) == (100, 0)


@pytest.mark.parametrize(
    "line", ["earn 9 --to Ana, Bo", "pay 9 --by ana and bo", "give gem Ana Bo"]
)
def test_a_list_of_holders_is_no_holder(wreck, line):
    wreck("init T --game 5e", "party Ana Bo", "add Gem --hp 1")
    assert "`share MONEY --among Ana, Bo`" in wreck.refused(line)


@pytest.mark.parametrize("line", ["earn 5 gp to Ana", "earn Ana 5 gp"])
def test_a_receiver_without_its_option_is_offered_as_one(wreck, line):
    wreck("init T --game 5e", "party Ana Bo")
    assert '`earn "5 gp" --paid-to Ana`' in wreck.refused(line)


def test_party_and_no_holder_are_one_account_and_nobody_pays_nothing(mended):
    mended("add Ruby --hp 1 --value 50 --holder Party", "sell ruby", "hit gull 30")
    mended("repair gull --paid-by nobody")
    (balance,) = mended("ledger")["balances"]
    assert (balance["who"], balance["spent"], balance["earned"]) == (None, 600, 50)


def test_another_ship_pays_for_itself_once_the_party_has_one(mended):
    mended("add Reaver --preset keelboat", "add Sail --hp 9 --ship Reaver", "hit reaver 10")
    mended("repair reaver", "party Ana Gull", "hit reaver 20", "hit gull 10", "repair gull")
    entry = mended("repair reaver")["entry"]
    mended("hit sail 3", "ship-repair Reaver")
    payers = [each["who"] for each in mended("ledger")["lines"]]
    assert payers == [None, None, None, "Reaver", "Reaver"]
    mended("add Door --hp 9 --after 1", "hit door 3 --after 4")
    mended(f"amend {entry} --object door --cost 1")
    assert {each["entry"]: each["who"] for each in mended("ledger")["lines"]}[entry] is None


def test_without_a_purse_another_entrys_correction_is_a_refund_on_the_same_night(mended):
    assert "is owed 340" in mended("amend 3 --damage 13")["notices"][0]
    mended("amend 4 --by Smith")  # it leaves the price alone
    assert refunds(mended) == {None: 340}
    mended("amend 4 --cost 100")  # the repair itself was a slip
    assert refunds(mended) == {}


def test_an_entrys_own_correction_is_a_slip_only_in_its_own_session(mended):
    mended("amend 4 --cost 500")
    assert refunds(mended) == {}
    mended("session", "amend 4 --cost 450")
    assert refunds(mended) == {None: 50}
    mended("earn 10")
    assert "`earn 50`" in mended("settle")["notices"][0]


def test_players_see_the_partys_purses_from_the_entries_that_they_see(wreck):
    wreck("init T --game 5e", "party Ana Bo", "earn 50 --to Ana", "earn 9 --to Baron")
    wreck("pay 2 --by Ana --to Baron --secret", "add Orb --hp 5 --holder Ana --paid 20")
    assert purses(wreck) == {"Ana": 28, "Baron": 11}
    assert purses(wreck, "--players") == {"Ana": 30}
    wreck("set orb --secret-stats")
    assert purses(wreck, "--players") == {"Ana": 50}
    assert "leaving out" in wreck.text("status --players")


def test_a_stack_is_worth_just_what_it_was_bought_for(start):
    campaign = start("5e")
    campaign.record("add", "Ration", qty=7, paid="4 sp")
    prices = [campaign.record("sell", "ration", qty=n).result["price"] for n in (1, 1, 1, 4)]
    assert prices[0] == Decimal("0.06")
    assert sum(prices) == Decimal("0.4")


def test_like_stacks_join_unless_both_are_single(wreck):
    wreck("init T --game 5e", "add Arrow --qty 10 --holder Ana", "add Arrow --qty 1 --holder Bo")
    wreck("add Map --hp 1 --holder Ana", "add Map --hp 1 --holder Bo", "give holder:ana Bo")
    assert [(each["name"], each["quantity"]) for each in wreck("status")] == [
        ("Arrow", 11),
        ("Map 2", 1),
        ("Map", 1),
    ]
    assert "unrated" not in wreck.text("status")
    assert "11 -> 6" in wreck("set arrow --qty 6")["summary"]
    assert "unrated" in wreck.refused("hit arrow 1")


def test_pieces_are_put_in_a_container_and_join_those_in_it(wreck):
    wreck("init T --game 5e", "add Potion --qty 10 --holder Ana", "add Pack --hp 5 --holder Ana")
    wreck("add Potion 7 --qty 2 --in pack")
    assert "`put potion --in pack --qty 6`" in wreck.refused("give potion pack --qty 6")
    wreck("put potion in pack --qty 6", "put potion --in pack --qty 1")
    assert [each["quantity"] for each in wreck("status in:pack")] == [2, 7]
    wreck("put potion --in pack")
    assert [each["quantity"] for each in wreck("status")] == [1, 2, 10]
