"""The GM and the seats on their phones: what is near, what is told, and what holds still."""

import re

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.browsers import DESKTOP, in_browsers, needs_axe
from tests.web_server import serving

in_chromium = in_browsers("chromium")
ARROW, SHIELD, AXE, DOOR = (f"#object-{number}" for number in range(3, 7))


@pytest.fixture
def campaign(start):
    campaign = start("pf2e")
    with campaign.transaction():
        campaign.record("party", ["Brom", "Kara"])
        campaign.record("add", "Arrow", qty=20, holder="Kara")
        campaign.record("add", "Shield", material="steel", kind="shield", holder="Kara")
        campaign.record("add", "Axe", material="steel", holder="Brom")
        campaign.record("add", "Door", material="wood", kind="door")
        campaign.record("earn", 30, paid_to="Kara")  # entry 7
    return campaign


@in_browsers("chromium", "webkit")
def test_a_fight_with_a_gm_and_two_seats(served, visit, campaign):
    gm, kara, brom = map(visit, (served.gm_url, *map(served.seat_url, ("Kara", "Brom"))))
    assert (kara.texts("#my-purse a"), kara.texts(".group h2")[0]) == (["Kara has 30 gp."], "Kara")

    kara.click(f"{ARROW} .usual")
    brom.wait_for(ARROW, "×19")
    campaign.record("note", "Meanwhile")
    kara.click("#outcome .undo")
    kara.wait_for(ARROW, "×20")

    kara.click(f"{SHIELD} .usual")
    kara.driver.switch_to.active_element.send_keys("12")
    kara.click("#attack .primary")
    kara.wait_for("#outcome", "Shield")
    assert campaign.view().log()[-1].author == "Kara"
    assert campaign.view().object("shield").damage == 3

    brom.click(f"{DOOR} .usual")
    brom.wait_for("#outcome", "once the GM approves")
    brom.go("money")
    gm.tap_notice(".primary")
    brom.wait_for("#notices", "approves Brom's proposal")
    gm.wait_for(f"{DOOR} .usual", "Close")

    campaign.record("attack", "shield,axe", 11, by="Dragon")
    kara.wait_for("#notices", "Dragon")
    kara.tap_notice(".close")
    kara.go("story")
    campaign.record("attack", "shield", 10, by="Ogre")
    kara.wait_for("#notices", "Ogre")
    assert len(kara.texts("#notices li")) == 1

    gm.go("tools")
    gm.click("#invitation summary")
    gm.click("#invitation [open] button")
    brom.wait_for("#connection", "no longer works")
    assert kara.texts("#connection p") == []


@in_chromium
def test_a_seats_repair_remembers_the_rank_and_dc(served, visit, campaign):
    campaign.record("attack", "shield", 25)
    kara = visit(served.seat_url("Kara"))
    kara.click(f"{SHIELD} input")
    kara.open_form("repair", within="#dock")
    kara.send_form(rank="trained", dc="15", check="16")
    kara.wait_for("#outcome .undo")
    kara.go("money")
    kara.open_form("repair")
    assert [kara.value(f"#form-{name}") for name in ("rank", "dc", "check")] == [
        "trained",
        "15",
        "",
    ]


HURRY = """
const wait = setTimeout;
window.setTimeout = (job, milliseconds) => wait(job, milliseconds / 15);
document.dispatchEvent(new Event("visibilitychange"));
"""


@in_chromium
def test_a_silent_connection_is_noticed_and_said_below_the_tabs(served, visit, campaign):
    def delay(milliseconds):
        limits = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        send("Network.emulateNetworkConditions", limits | {"latency": milliseconds})

    kara = visit(served.seat_url("Kara"))
    send = kara.driver.execute_cdp_cmd
    kara.run(HURRY)
    send("Network.enable", {})
    try:
        delay(60_000)
        kara.wait_for("#connection", "out of reach")
        assert kara.top("#connection p") >= kara.top("#tabs") + 40
    finally:
        delay(0)
        send("Network.disable", {})
    campaign.record("use", "arrow")
    kara.wait_for(ARROW, "×19")
    kara.wait_until_gone("#connection p")


@in_chromium
def test_new_entries_wait_behind_a_mark_at_the_top_and_at_the_foot(served, visit, campaign):
    def write(count):
        with campaign.transaction():
            return [campaign.record("note", "Rain").entry for _ in range(count)][-1]

    write(30)
    kara = visit(f"{served.seat_url('Kara')}story")
    for scroll in (0, 100_000):
        kara.run("scrollTo(0, arguments[0])", scroll)
        before, newest = kara.tops(".entry"), write(3)
        kara.wait_for("#show-new", "3 new")
        assert kara.tops(".entry") == before != {}
        kara.click("#show-new")
        kara.expect(lambda: f"entry-{newest}" in kara.tops(".entry"), True)  # noqa: B023


@in_chromium
def test_no_card_moves_for_a_hit_or_a_new_object(served, visit, campaign):
    brom = visit(served.seat_url("Brom"))
    before = brom.tops(".card")
    campaign.record("add", "Hat", material="cloth", holder="Brom", count=2)
    campaign.record("attack", "axe", 12)
    brom.wait_for(AXE, "33/36")
    assert (brom.tops(".card"), brom.texts("#show-new")) == (before, ["2 new"])


@in_chromium
def test_what_is_hidden_or_given_away_leaves_a_gap_at_once(served, visit, campaign):
    kara = visit(served.seat_url("Kara"), DESKTOP)
    kara.click(f"{AXE} input")
    before = kara.top(SHIELD)
    with campaign.transaction():
        campaign.record("hide", "axe")
        campaign.record("hide", "door")  # the last card, which no new one has pushed away
        campaign.record("give", "arrow", "Tom")
    kara.wait_for("#show-new", "1 new")
    kara.wait_until_gone("#dock")
    assert not re.search("Axe|Brom|Door|Arrow", kara.find("#groups").text)
    assert kara.top(SHIELD) == before
    kara.click("#show-new")
    kara.wait_for("#holder-Tom", "Arrow")


@in_chromium
def test_a_seats_result_goes_when_the_gm_amends_it(served, visit, campaign):
    kara = visit(served.seat_url("Kara"))
    kara.click(f"{ARROW} .usual")
    kara.wait_for("#outcome", "19")
    campaign.record("amend", "last", qty=2)
    kara.wait_for("#notices", "Amended")
    kara.wait_until_gone("#outcome .undo")


@in_chromium
def test_a_second_tap_does_nothing_and_a_result_has_its_undo(served, visit, campaign):
    gm = visit(served.gm_url)
    gm.click(f"{DOOR} input")
    gm.type("#attack-damage", "9")
    gm.run(
        "performance.now = () => 1; addEventListener('click', () => (window.taps += 1)); taps = 0"
    )
    ActionChains(gm.driver, duration=0).click(gm.find("#attack .primary")).perform()
    gm.wait_for("#outcome", "Door")
    ActionChains(gm.driver, duration=0).click().perform()
    assert gm.run("return taps") == 1

    gm.find("#outcome .undo").send_keys(Keys.ENTER)
    gm.wait_for("#outcome .undo", "Redo")
    assert campaign.view().object("door").damage == 0

    gm.click(f"{ARROW} .usual")
    gm.wait_for("#outcome", "19 left")
    campaign.record("attack", "door", 9)
    gm.click("#outcome .undo")
    gm.confirm()
    assert [(e.quantity, e.damage) for e in campaign.view().objects("arrow,door")] == [
        (20, None),
        (1, 4),
    ]


@in_chromium
def test_the_dock_offers_what_the_selection_takes_and_keeps_nothing(served, visit, campaign):
    campaign.record("attack", "axe", 500)
    gm = visit(served.gm_url)
    gm.click(f"{DOOR} input")
    assert gm.texts("#dock > .buttons > button") == ["Give"]
    gm.type("#attack-damage", "7" + Keys.ESCAPE)
    gm.driver.switch_to.alert.dismiss()
    assert gm.value("#attack-damage") == "7"
    gm.click(f"{DOOR} input")

    gm.click(f"{AXE} input")
    assert gm.texts("#attack") == []
    gm.click(f"{DOOR} input")
    assert (gm.value("#attack-damage"), gm.texts("#selected")) == (
        "",
        ["Brom's Axe (passed over), Door"],
    )
    gm.type("#attack-damage", "9" + Keys.ENTER)
    gm.wait_for("#outcome", "Door takes 4")

    gm.open_form("add")
    gm.type("#form-name", "Gate" + Keys.ESCAPE)
    gm.driver.switch_to.alert.dismiss()
    gm.type("#form-name", Keys.ESCAPE)
    gm.driver.switch_to.alert.accept()
    gm.wait_until_gone("dialog")


@in_chromium
def test_the_slider_moves_by_place_and_an_object_opens_in_the_past(served, visit, campaign):
    campaign.record("attack", "door", 7, by="Ogre")  # entry 8
    campaign.record("attack", "door", 9, by="Rat", after=6)
    kara = visit(f"{served.seat_url('Kara')}story?at=6")
    kara.wait_for(DOOR, "20/20")
    for caption, left in (("#9, put after #6", 16), ("#7 Kara", 16), ("#8 Ogre", 14)):
        kara.click("#next")
        kara.wait_for("#caption", caption)
        kara.wait_for(DOOR, f"{left}/20")
    kara.click("#which-past")
    kara.wait_for("#side-title", "as seen then")
    kara.click(f"{DOOR} a")
    kara.wait_for("#sheet", "18/20")


@needs_axe
@in_chromium
def test_a_seats_board_and_the_notices_are_accessible(visit, campaign, connect):
    connect(seat="Kara").record("open", "door")
    with serving(campaign.location) as served:
        gm, kara = visit(served.gm_url), visit(served.seat_url("Kara"))
        kara.click(f"{SHIELD} .usual")
        campaign.record("attack", "shield", 12)
        campaign.record("void", 3)
        for page in (gm, kara):
            page.wait_for("#show-new")
            page.tap_notice("li")
            assert page.accessibility_faults() == []
            with page.emulating(scheme="dark"):
                assert page.accessibility_faults(only="color-contrast") == []


COVERED = """
return [...document.querySelectorAll("main :is(a, button, input, summary)")].filter(control => {
  if (!control.checkVisibility()) return false;
  control.scrollIntoView({ block: "start" });
  const { x, y, width, height } = control.getBoundingClientRect();
  return document.elementFromPoint(x + width / 2, y + height / 2)?.closest("#notices");
}).map(control => control.outerHTML);
"""


@in_chromium
def test_notices_move_nothing_and_leave_every_control_in_reach(served, visit, connect):
    gm, kara = visit(served.gm_url), connect(seat="Kara")
    cards = gm.tops(".card")
    kara.record("earn", 1)
    gm.wait_for("#notices .primary")
    first = gm.top("#notices .primary")
    kara.record("earn", 2)
    gm.wait_for("#notices", "earn 2")
    assert (gm.tops(".card"), gm.top("#notices .primary")) == (cards, pytest.approx(first, abs=2))
    assert gm.run(COVERED) == []
    gm.click(f"{DOOR} input")
    gm.expect(lambda: gm.run(COVERED), [])
    gm.go("tools")
    gm.wait_for("#notices li")
    assert gm.run(COVERED) == []
