"""Over HTTP: lists of names in forms, and what a seat's pages say."""

import re

import pytest

from cli.web.pages.wording import for_players
from tests.web_server import words

PARTY = ["Kara", "Brother Tom", "Mira"]


@pytest.fixture
def campaign(start):
    campaign = start("5e")
    with campaign.transaction():
        campaign.record("party", *PARTY)
        for who in PARTY:
            campaign.record("add", "Shield", hp=10, holder=who)
        campaign.record("add", "Rope", unrated=True, holder="Kara")  # entry 6
    return campaign


@pytest.fixture
def kara(served, client):
    return client(served.seat_url("Kara"))


def in_view(link, form):
    markup = link.get(f"forms/{form}").text.partition("More options")[0]
    return re.findall(r'<(?:input|select) (?!type="hidden")[^>]*?name="([^"]+)"', markup)


def test_the_partys_form_opens_with_its_members(gm, campaign):
    members = re.findall(r'name="who" value="(.*?)"', gm.get("forms/party").text)
    gm.submit("party", who=[*members, "Gull"])
    assert campaign.view().party() == [*PARTY, "Gull"]


@pytest.mark.parametrize(
    ("typed", "party"),
    [
        ("Kara, Old Bo and Ann", ["Kara", "Old Bo", "Ann"]),
        ("Kara, Old Bo, and Ann,", ["Kara", "Old Bo", "Ann"]),
        ("Ann and Brother Tom", ["Ann", "Brother Tom"]),
        ("Rose and Crown, Ann", ["Rose and Crown", "Ann"]),
        ("Ann, Salt and Smoke", ["Ann", "Salt and Smoke"]),
    ],
)
def test_a_form_and_a_line_read_a_party_alike(gm, campaign, typed, party):
    campaign.record("add", "Hull", hp=9, part_of="Salt and Smoke")
    assert gm.submit("party", who=typed).status_code == 200
    assert campaign.view().party() == party
    campaign.record("undo")
    gm.answer(f"party {typed}")
    assert campaign.view().party() == party


def test_every_field_of_several_holders_takes_a_list(gm, campaign):
    both = "Kara and Brother Tom"
    assert f"each for {both}" in words(gm.submit("share", money=10, among=both))
    assert gm.submit("rest", holder="Kara, Brother Tom and Mira").status_code == 200
    gm.submit("copy", object="rope", to="Ann, Bo and Cy")
    assert [each.holder for each in campaign.view().objects()[-3:]] == ["Ann", "Bo", "Cy"]
    campaign.record("amend", 2, who="Kara, Ann and Bo")
    assert campaign.view().party() == ["Kara", "Ann", "Bo"]


def test_forms_lead_with_what_is_needed(gm, kara, campaign):
    assert "Who pays, if not you." in kara.read("forms/pay")
    assert "Who pays, if not the party." in gm.read("forms/pay")
    assert in_view(kara, "give?object=id:6") == ["holder", "qty"]
    campaign.record("attack", "id:3", 2)
    assert in_view(kara, "repair?object=id:3")[0] == "cost"
    adding = gm.get("forms/add").text
    assert adding.index('name="vital"') < adding.index('name="resist"')


def test_a_player_is_not_sent_to_a_command_that_they_lack(gm, kara, players, campaign):
    for link in (kara, players):
        assert "until it is rated." in link.read("object?id=6")
    assert "until it is rated, as with Set" in gm.read("object?id=6")
    campaign.record("attack", "id:3", 2)
    refused = words(kara.submit("repair", object="id:3", shipyard="yes"), 400)
    assert refused.endswith("Hint: ask the GM.")
    hint = "`remove` it; or, if the GM allows it, `override` its status."
    assert for_players(hint, {"remove": None}) == "`remove` it."


def test_an_unknown_link_has_one_page_that_says_what_to_do(served, kara):
    served.renew_links()
    asked = (kara.get(each, headers={"Accept": "text/html"}) for each in ("", "../x/", "../../y"))
    (page,) = {words(each, 404) for each in asked}
    assert "Ask your GM for a new link." in page


def test_a_seats_dock_has_only_the_options_that_a_seat_may_give(gm, kara):
    def fields(link):
        dock = re.search(r'<form id="attack".*?</form>', link.get("").text, re.DOTALL)[0]
        return set(re.findall(r' name="([^"]+)"', dock))

    assert "damage" in fields(kara)
    assert {"secret", "unseen", "after"} <= fields(gm) - fields(kara)
