"""A page that is put together from kept parts is the same as one that is made afresh."""

import re

import pytest

from tests.web_server import serving


@pytest.fixture
def campaign(start):
    campaign = start("pf2e")
    campaign.record("party", "Kara", "Tom")
    campaign.record("add", "Shield", preset="steel-shield", holder="Kara")
    campaign.record("add", "Arrow", qty=3, holder="Tom")
    campaign.record("add", "Mimic", hp=20, hardness=2, appears_as="Chest")
    return campaign


def boards(served, client):
    links = served.gm_url, served.players_url, served.seat_url("Kara"), served.seat_url("Tom")
    return [re.search("<main.*</main>", client(e).get("").text, re.DOTALL)[0] for e in links]


def test_every_board_follows_each_change_as_a_new_server_would_show_it(served, client, campaign):
    last = boards(served, client)
    for line in (
        "attack shield 12",
        "give shield Tom",
        "use arrow",
        "reveal mimic",
        "house-rule seats ask",
        "undo",
    ):
        campaign.answer(campaign.read(line))
        kept = boards(served, client)
        with serving(campaign.location) as fresh:
            assert kept == boards(fresh, client), line
        assert kept != last, line
        last = kept
