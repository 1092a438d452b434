"""Each seat's link: who has one, for how long, and how much it may write."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from cli.web.keys import digest
from tests.web_server import Client, serving, serving_process

PARTY = ("Kara", "Brom", "Old Tom", "Ann", "Émile", "../x")


@pytest.fixture
def party(campaign):
    with campaign.transaction():
        campaign.record("party", *PARTY)
        for who in PARTY:
            campaign.record("add", "Arrow", weight=1, qty=100, holder=who)


pytestmark = pytest.mark.usefixtures("party")


def test_a_seats_link_acts_as_that_seat(served, gm, client):
    kara = client(served.seat_url("Kara"))
    (told,) = kara.answer("use arrow", author="gm")["told"]
    assert (told["author"], told["by_player"]) == ("Kara", True)
    assert kara.run("use arrow --seat Brom").status_code == 403
    assert "Mimic" not in kara.run("status").text + kara.read()
    assert kara.get("tools").status_code == kara.post("renew").status_code == 404
    assert all(served.seat_url(who) in gm.read("tools") for who in PARTY)


def test_a_renewed_link_stops_in_every_server_and_the_others_go_on(served, gm, campaign, client):
    with serving(campaign.location) as other:
        kara, brom = client(other.seat_url("Kara")), client(other.seat_url("Brom"))
        karas, broms = kara.events(), brom.events()
        assert next(karas) == next(broms)
        assert "Kara" in gm.post("renew", data={"holder": digest("Kara")}).text
        assert kara.run("use arrow").status_code == kara.get("").status_code == 404
        assert list(karas) == []
        assert served.seat_url("Kara") in gm.read("tools")
        assert client(other.seat_url("Kara")).answer("use arrow")
        assert next(broms)
    gm.post("renew", data={"holder": "players"})
    assert client(served.players_url).get("").status_code == 404
    assert gm.post("renew", data={"holder": "*"}).status_code == 400


def test_who_leaves_the_party_loses_their_link_for_good(campaign, client):
    with serving(campaign.location) as served:
        before = {who: served.seat_url(who).split("/")[-2] for who in PARTY}
        kara, gm = client(served.seat_url("Kara")), client(served.gm_url)
        next(events := kara.events())
        campaign.record("party", *PARTY[1:], "Newt")
        assert kara.get("").status_code == 404
        list(events)
        assert "Newt" in gm.read("tools")
        campaign.record("undo")
        assert kara.get("").status_code == 404
    campaign.record("party", *PARTY[:-1])  # and while nothing is served
    campaign.record("party", *PARTY)
    with serving(campaign.location) as served:
        kept = [who for who in PARTY if before[who] in served.seat_url(who)]
    assert kept == list(PARTY[1:-1])


def test_a_seats_write_61_in_a_minute_is_refused(served, client):
    kara, brom = client(served.seat_url("Kara")), client(served.seat_url("Brom"))
    assert [kara.run("note Rain").status_code for _ in range(61)] == [200] * 60 + [429]
    assert kara.run("status").status_code == brom.run("use arrow").status_code == 200


def test_all_write_at_once_through_a_kill_and_each_act_lands_once(campaign, location, tmp_path):
    def write(who, link):
        """Send each act until it is acknowledged, as a page does, or the server is gone."""
        with Client(link) as client, suppress(httpx.TransportError):
            for act in (f"{who} {n}" for n in range(6)):
                if act not in acknowledged:
                    values = {"object": "door", "damage": 0} if who == "gm" else {"object": "arrow"}
                    name, key = "attack" if who == "gm" else "use", act.encode().hex()
                    acknowledged[act] = client.ask(name, values | {"note": act}, key).json()[
                        "entry"
                    ]

    acknowledged = {}
    for is_killed in (True, False):
        with serving_process(location, tmp_path) as served, ThreadPoolExecutor(7) as pool:
            links = {"gm": served.gm_url, **served.seats}
            writing = [pool.submit(write, *each) for each in links.items()]
            while is_killed and len(acknowledged) < 12 and not any(e.done() for e in writing):
                time.sleep(0.002)
            if is_killed:
                served.process.kill()
            for each in writing:
                each.result()
            assert (len(acknowledged) < 42) == is_killed
    logged = [(each.note, each.entry) for each in campaign.view().log(last=None) if each.note]
    assert sorted(logged) == sorted(acknowledged.items())
    assert campaign.verify().ok
