"""What each page says, over HTTP."""

import io
import re
import zipfile
from contextlib import closing
from importlib.resources import files

import pytest
import segno

from tests.benchmarks.phones import Browser
from tests.databases import tamper
from tests.web_server import serving
from tracker import EXPORT_FORMATS

PAGES = ["", "object?id=2", "story", "story?at=3", "entry?number=4", "rulings", "money"]


def test_an_empty_campaign_says_what_to_do_first(start, client):
    with serving(start().location) as served:
        gm, players = client(served.gm_url), client(served.players_url)
        assert "Add an object" in gm.read()
        assert "as soon as the GM adds it" in players.read()
        for link in (gm, players):
            assert "Test begins" in link.read("story")
            assert "Nothing is in dispute" in link.read("rulings")
            assert "No money has changed hands" in link.read("money")


def test_the_board_has_the_party_first_then_other_holders_ships_and_the_rest(players, campaign):
    with campaign.transaction():
        campaign.record("add", "Hull", kind="wall", critical=30, part_of="Meridian")
        for holder in ("Pirate", "Smith", "Kara"):
            campaign.record("add", "Hat", weight=1, holder=holder)
        campaign.record("party", ["Kara", "Smith"])
        campaign.record("attack", "hull", 30, hole_roll=7)
    headings = re.findall(r'"group-title"[^>]*><h2>(.*?)</h2>', players.get("").text)
    assert headings == ["Kara", "Smith", "Pirate", "Meridian", "Nobody&#39;s"]
    assert f"way through: {campaign.view().passages()[0].summary}" in players.read()


def test_only_the_gm_sees_what_is_hidden_secret_or_cancelled(gm, players, campaign):
    campaign.record("note", "The door is a trap", secret=True)
    campaign.record("attack", "door", 1, by="Ghost")
    campaign.record("undo")
    assert re.search(r"Mimic .* hidden", gm.read())
    assert re.search(r"Ghost.* cancelled .*trap.* secret", gm.read("story"))
    for page in PAGES:
        assert not re.search("Mimic|trap|Ghost", players.read(page))
    for page in ("object?id=3", "entry?number=5"):
        assert "Not here" in players.read(page, 404)


def test_a_secret_entry_changes_no_page_of_the_players(players, campaign):
    def pages(query):  # a new query, so that no page is ready
        return [players.get(f"{page}{'&' if '?' in page else '?'}{query}").text for page in PAGES]

    before = pages("before-it")
    campaign.record("attack", "mimic", 3)
    assert pages("after-it") == before


@pytest.mark.parametrize("address", ["tools", "odds", "command-line", "exports/html?gm"])
def test_the_players_link_lacks_the_gms_routes(gm, players, address):
    assert (gm.get(address).status_code, players.get(address).status_code) == (200, 404)


def test_an_object_without_numbers_has_a_card_and_a_page(players, campaign):
    campaign.record("set", "door", secret_stats=True)
    (door,) = campaign.view(players=True).objects()
    assert (door.limit, door.wear) == (None, None)
    for page in PAGES[:3]:
        assert door.summary in players.read(page)
        assert "None" not in players.read(page)


def test_an_unrated_object_says_so_and_has_no_numbers(gm, players, campaign):
    campaign.record("add", "Bell", holder="Kara", unrated=True)  # entry 5
    for link in (gm, players):
        for page in ("", "object?id=5"):
            assert "Bell intact unrated" in link.read(page)
        for page in ("", "object?id=5", "story", "entry?number=5", "money"):
            assert not re.search("None|`|limit", link.read(page))
    assert "Bell is unrated" in gm.read("odds?object=id:5&damage=1")


def test_a_chart_has_a_limit_only_if_damage_adds_up_to_it(gm, campaign):
    campaign.record("add", "Hull", kind="wall", critical=30)  # entry 5
    campaign.record("attack", "hull", 30)
    assert "disabled at 100" in gm.read("object?id=2").partition("Damage over time")[2]
    assert re.search("Damage over time #5 #6 History", gm.read("object?id=5"))


def test_the_slider_shows_the_harm_of_the_past(players, campaign):
    then = campaign.view().object("door").summary
    now = campaign.record("attack", "door", 7).object.summary
    assert now in players.read("story").partition("Everything now")[2]
    assert then in players.read("story?at=4").partition("After #4, as corrected")[2]


def test_the_story_is_paged_under_its_sessions_titles(gm, campaign):
    with campaign.transaction():
        for title in ("Boarders", "Landfall"):
            campaign.record("session", title)
            for _ in range(20):
                campaign.record("note", "Rain")
    assert re.search("Session 2 Landfall #46 .* Session 1 Boarders #25", gm.read("story"))
    numbers, address = [], ["?"]
    while address:
        page = gm.get(f"story{address[0]}").text
        numbers += map(int, re.findall(r'id="entry-(\d+)"', page))
        address = re.findall(r'href="([^"]*)" rel="next"', page)
    assert numbers == list(range(46, 0, -1))


def test_a_dispute_is_flagged_for_the_gm_until_it_is_settled(gm, players):
    players.submit("dispute", entry="4", text="Too hard", by="Kara")
    assert "<title>(1) Money" in gm.get("money").text
    gm.submit("resolve", dispute="5", text="It was an axe")
    assert "<title>Money" in gm.get("money").text
    assert re.search("Settled .*Too hard .*It was an axe Now It stands", players.read("rulings"))


def test_a_refund_is_settled_from_the_money_page(gm, campaign):
    with campaign.transaction():
        campaign.record("add", "Rope", weight=1, holder="Kara", paid=30)  # entry 5
        campaign.record("session")
        campaign.record("amend", 5, paid=10)
    assert 'data-opens="forms/settle?who=Kara"' in gm.get("money").text
    assert gm.submit("settle", who="Kara").is_success
    assert "forms/settle" not in gm.get("money").text


@pytest.mark.parametrize(
    "address", ["object", "object?id=x", "story?at=99", "story?before=-1", f"entry?number={10**30}"]
)
def test_an_address_that_leads_nowhere_gives_a_way_back(gm, address):
    assert "Back to the board" in gm.read(address, 404)


def test_the_history_of_a_campaign_too_damaged_to_open_can_be_downloaded(gm):
    tamper("campaign.wreck", "DELETE FROM log WHERE number = 4")
    assert not gm.run("status").is_success
    assert "Mimic" in gm.read("exports/jsonl?gm")


def test_each_export_is_a_download_in_both_editions(gm):
    def text(response):
        assert response.headers["content-disposition"].startswith("attachment; filename=")
        if not zipfile.is_zipfile(content := io.BytesIO(response.content)):
            return response.text
        with zipfile.ZipFile(content) as notes:
            return "".join(notes.read(each).decode() for each in notes.namelist())

    links = re.findall(r'href="(exports/[^"]*)"', gm.get("tools").text)
    assert len(links) == 2 * len(EXPORT_FORMATS)
    for link in links:
        assert "Door" in (content := text(gm.get(link))), link
        assert ("Mimic" in content) == link.endswith("?gm"), link
    for form in EXPORT_FORMATS:
        assert ("Mimic" in text(gm.get(f"exports/{form}"))) == (form == "jsonl"), form


def test_the_gm_has_the_players_link_and_its_qr_code(gm, served):
    assert served.players_url in gm.read("tools")
    expected = io.BytesIO()
    segno.make_qr(served.players_url).save(expected, "svg", light="#fff", omitsize=True)
    assert (
        gm.get(re.search(r'src="(qr.*?)"', gm.get("tools").text)[1]).content == expected.getvalue()
    )


def test_a_board_of_200_objects_is_sent_in_under_50_kb_with_its_assets(served, campaign):
    campaign.record("add", "Crate", weight=50, holder="Kara", count=198)
    campaign.record("attack", "crate*", 5)
    for link in (served.gm_url, served.players_url):
        with closing(Browser(link)) as browser:
            sent, unpacked = browser.weight()
        assert sent < 50_000
        assert 80_000 < unpacked < 175_000


def test_a_stack_without_stats_is_not_called_unrated(gm, campaign):
    campaign.record("add", "Arrow", qty=20, holder="Kara")
    assert "Arrow ×20 intact Use one" in gm.read()


def test_no_script_or_style_needs_more_than_safari_15_4(gm):
    later = (
        r"AbortSignal\.\w+\(|popover|requestSubmit|FormData\(\w+, |\(\?<[=!]|\.toSorted|color-mix"
    )
    page = gm.get("").text
    folder = re.search(r'src="(assets/\w+)/', page)[1]
    scripts = (each.name for each in files("cli.web.pages").joinpath("scripts").iterdir())
    texts = [page, *(gm.get(f"{folder}/{name}").text for name in ("style.css", *scripts))]
    assert re.findall(later, "".join([*texts, gm.get("exports/html").text])) == []
