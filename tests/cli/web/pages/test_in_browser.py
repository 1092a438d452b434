"""The live table in real browsers, against a server on loopback."""

import re
from urllib.parse import urlsplit

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.browsers import DESKTOP, in_browsers, needs_axe
from tests.web_server import serving
from tracker import Game

in_chromium = in_browsers("chromium")


@pytest.mark.parametrize(
    ("browser", "location", "game"),
    [
        pytest.param(name, *rest, marks=pytest.mark.xdist_group(name))
        for name, *rest in [
            ("chromium", "postgresql", "file"),
            ("firefox", "sqlite", "coded"),
            ("webkit", "postgresql", "coded"),
        ]
    ],
    indirect=["browser", "location"],
)
def test_a_fight_with_a_gm_and_two_players_from_a_hit_to_a_ruling(
    visit, location, game, start, tmp_path
):
    (path := tmp_path / "game.toml").write_text(Game.starter())
    campaign = start(path if game == "file" else "lur-asko", location)
    stat = "hp" if game == "file" else "weight"
    campaign.record("add", "Axe", holder="Brom", **{stat: 40})
    with serving(location) as served:
        gm = visit(served.gm_url, DESKTOP)
        kara, brom = visit(served.players_url), visit(served.players_url)

        def expect_shield_on(*pages):
            for page in pages:
                page.wait_for("#object-3 .state", campaign.view().object("shield").summary)

        gm.open_form("add")
        gm.send_form(name="Shield", holder="Kara", **{stat: "40"})
        gm.wait_for("#object-3")
        gm.hit(3, "13")
        gm.wait_for("#outcome", "#4")
        expect_shield_on(gm, kara, brom)

        kara.click("#me [value=Kara]")
        kara.expect(lambda: kara.texts(".group h2"), ["Kara", "Brom"])
        kara.go("rulings")
        kara.open_form("dispute", within="#entry-4")
        assert kara.value("#form-by") == "Kara"
        kara.send_form(text="It was only 3")
        gm.wait_for("#tabs .badge", "1")

        gm.go("rulings")
        gm.open_form("amend")
        gm.send_form(damage="3", note="So it was")
        gm.wait_for(".preview", "#4 now")
        assert campaign.view().object("shield").damage == 13
        gm.confirm()
        kara.wait_for(".case", "So it was")
        assert campaign.view().object("shield").damage == 3
        expect_shield_on(brom)

        campaign.record("attack", "shield", 8)  # as a terminal would
        expect_shield_on(brom)


@in_chromium
def test_a_page_says_that_it_lost_the_server_and_catches_up(visit, campaign):
    with serving(campaign.location) as served:
        gm = visit(served.gm_url)
    gm.wait_for("#connection p", "out of reach")
    gm.hit(2, "3")
    gm.wait_for("#attack .refusal", "did not answer")
    gm.run("document.querySelector('#tabs a[href=story]').click()")  # it stays, with what was typed
    missed = campaign.record("attack", "door", 1)
    with serving(campaign.location, port=urlsplit(served.gm_url).port):
        gm.wait_for("#object-2 .state", missed.object.summary)
        gm.wait_until_gone("#connection p")
        gm.click("#attack .primary")
        gm.wait_for("#outcome", "#6 Door takes 3")


SET_HIDDEN = """
Object.defineProperty(document, "hidden", { value: arguments[0], configurable: true });
document.dispatchEvent(new Event("visibilitychange"));
"""


@in_chromium
def test_a_phone_catches_up_when_it_wakes(served, visit, campaign):
    phone, awake = visit(served.players_url), visit(served.players_url)
    phone.run(SET_HIDDEN, True)
    missed = campaign.record("attack", "door", 1).object.summary
    awake.wait_for("#object-2 .state", missed)
    assert missed not in phone.texts("#object-2 .state")[0]
    phone.run(SET_HIDDEN, False)
    phone.wait_for("#object-2 .state", missed)


@in_chromium
def test_an_update_takes_neither_focus_nor_scroll_nor_what_is_typed(served, visit, campaign):
    campaign.record("add", "Crate", weight=9, count=30)
    gm = visit(served.gm_url)
    gm.click("#object-20 input")
    gm.click("#attack-details summary")
    gm.type("#attack-by", "Pir")
    gm.settle()
    top = gm.top("#object-20")
    assert gm.run("return scrollY") > 0

    campaign.record("add", "Hat", weight=1, holder="Kara", count=3)  # they go above the crates
    gm.wait_for("#show-new", "3 new")
    assert (gm.focused(), gm.value("#attack-by")) == ("attack-by", "Pir")
    assert gm.texts("#selected") == ["Crate 16"]
    assert gm.top("#object-20") == pytest.approx(top, abs=1)

    gm.click("#select-none")
    gm.click("#show-new")
    gm.wait_for(".card", "Hat 3")
    gm.type("#search", "hat")
    campaign.record("add", "Hatchet", weight=1)
    gm.expect(lambda: gm.texts(".card h3"), ["Hat 1", "Hat 2", "Hat 3", "Hatchet"])
    assert gm.focused() == "search"


@in_chromium
def test_a_refusal_is_shown_by_the_form_which_keeps_what_was_typed(served, visit, campaign):
    gm = visit(served.gm_url)
    gm.open_form("add")
    gm.send_form(name="Gate", holder="Kara")
    gm.wait_for("dialog .refusal", "Hint:")
    campaign.record("note", "Meanwhile")
    gm.wait_for("#latest", "Meanwhile")
    assert (gm.value("#form-name"), gm.value("#form-holder")) == ("Gate", "Kara")
    assert gm.texts("dialog details[open]") == []  # the fields that it names are in view
    gm.send_form(weight="9")
    gm.wait_for("#holder-Kara", "Gate")


@in_chromium
def test_a_refused_field_is_unfolded_and_filled_from_a_candidate(served, visit):
    gm = visit(served.gm_url)
    gm.open_form("add")
    gm.run("document.querySelector('#form-in').value = 'Dooor'")
    gm.send_form(name="Knob", weight="1")
    gm.wait_for(".candidates", "Door")
    assert gm.find("#form-in[aria-invalid]").is_displayed()
    gm.click(".candidates button")
    assert (gm.value("#form-in"), gm.texts("[aria-invalid], .refusal")) == ("Door", [])


@in_chromium
def test_an_unrated_object_is_given_its_stats_from_the_board(served, visit, campaign):
    campaign.record("add", "Bell", holder="Kara", unrated=True)
    gm = visit(served.gm_url)
    gm.click("#object-2 input")
    assert gm.texts("#rate") == []
    gm.click("#select-none")
    gm.click("#object-5 input")
    assert gm.texts("#selected") == ["Kara's Bell"]
    gm.open_form("set", within="#rate")
    gm.send_form(weight="7")
    gm.wait_for("#object-5:not(.unrated) .state", "0/14")


LOSE_THE_NEXT_ANSWER = """
const send = fetch;
window.fetch = async (address, options) => {
    const response = await send(address, options);
    if (options.method !== "POST") return response;
    window.fetch = send;
    throw new TypeError("Failed to fetch");
};
"""


@in_chromium
def test_a_form_that_is_sent_twice_writes_once(served, visit, campaign):
    gm = visit(served.gm_url)
    gm.run(LOSE_THE_NEXT_ANSWER)
    gm.hit(2, "3")
    gm.wait_for("#attack .refusal", "did not answer")
    gm.wait_for("#latest", "#5")
    gm.click("#attack .primary")
    gm.wait_for("#outcome", "#5")

    gm.hit(2, "3")  # the same again, on purpose
    gm.wait_for("#outcome", "#6")

    gm.run(LOSE_THE_NEXT_ANSWER)
    gm.hit(2, "1")
    gm.wait_for("#attack .refusal", "did not answer")
    gm.type("#attack-damage", "0" + Keys.ENTER)  # another hit, so it has another key
    gm.wait_for("#outcome", "#8")
    assert campaign.view().object("door").damage == 5 + 3 + 3 + 1 + 10


@in_chromium
def test_a_correction_is_previewed_again_after_someone_else_wrote(served, visit, campaign):
    gm = visit(f"{served.gm_url}entry?number=4")
    gm.open_form("amend")
    gm.send_form(damage="20")
    gm.wait_for(".preview", "20/100")
    campaign.record("attack", "door", 1)
    gm.click(".preview button")
    gm.wait_for(".preview", "Someone has written since")
    assert "21/100" in gm.texts(".preview")[0]
    assert campaign.view().object("door").damage == 6
    gm.confirm()
    assert campaign.view().object("door").damage == 21


@in_chromium
def test_an_amendment_to_dice_writes_the_roll_that_was_previewed(served, visit, campaign):
    gm = visit(f"{served.gm_url}entry?number=4")
    gm.open_form("amend")
    gm.send_form(damage="9d1000")
    gm.wait_for(".preview", "9d1000")
    (preview,) = gm.texts(".preview")
    gm.confirm()
    (rolled,) = re.findall(r"9d1000 \[.*?\]", str(campaign.view().explain(4)))[:1]
    assert rolled in preview


@in_chromium
def test_after_a_restore_no_page_acts_on_another_object_with_the_same_id(served, visit, campaign):
    backup = campaign.backup().path
    campaign.record("add", "Vase", weight=9)
    asleep, board = visit(served.gm_url), visit(served.gm_url)
    sheet = visit(f"{served.gm_url}object?id=5")
    asleep.run(SET_HIDDEN, True)
    board.click("#object-5 input")
    board.type("#attack-damage", "3")
    sheet.open_form("give")
    campaign.restore(backup)
    campaign.record("add", "Heirloom", weight=9)

    asleep.hit(5, "3")
    asleep.wait_for("#attack .refusal", "restored")
    for page in (board, sheet):
        page.wait_for("#object-5", "Heirloom")
        page.wait_for("#outcome", "restored")
        assert page.texts("dialog") == page.texts("#dock") == page.texts(".card :checked") == []
    assert campaign.view().object("heirloom").status == "intact"
    board.hit(5, "2")
    board.wait_for("#outcome", "Heirloom takes 2")


@in_chromium
def test_the_gm_needs_only_a_keyboard(served, visit):
    def press(*pressed):
        ActionChains(gm.driver, duration=0).send_keys(*pressed).perform()

    gm = visit(served.gm_url, DESKTOP)
    gm.find("#object-2 input").send_keys(Keys.ENTER)
    press("2")
    gm.wait_for("#odds", "100")
    press(Keys.ENTER)
    gm.wait_for("#outcome", "#5")
    press("/")
    gm.wait_for("#command-line")
    press("explain do", Keys.TAB)
    gm.expect(lambda: gm.value("#command-line input").lower(), "explain door ")
    press(Keys.ENTER)
    gm.wait_for("#command-line pre", "Door is damaged")


@in_chromium
def test_the_slider_goes_into_the_past_and_has_an_address(served, visit, campaign):
    then = campaign.view().object("door").summary
    campaign.record("attack", "door", 7)
    phone = visit(f"{served.players_url}story")
    phone.find("#slider").send_keys(Keys.LEFT, Keys.LEFT)
    phone.wait_for("#object-2 .state", then)
    assert phone.driver.current_url.endswith("story?at=4")


@in_chromium
def test_the_sliders_buttons_pass_over_what_the_reader_cannot_see(served, visit, campaign):
    for name in ("mimic", "mimic", "door"):
        campaign.record("attack", name, 1)
    phone = visit(f"{served.players_url}story?at=7")
    for button, number in (("#previous", "#4"), ("#previous", "#2"), ("#next", "#4")):
        phone.click(button)
        phone.wait_for("#side-title", number)


@in_chromium
def test_folded_choices_stay_in_view_and_go_when_the_attack_is_cancelled(served, visit):
    gm = visit(served.gm_url, DESKTOP)
    gm.click("#object-2 input")
    gm.click("#attack-details > summary")
    gm.type("#attack-by", "Ogre")
    gm.click("#attack-details > summary")
    gm.wait_for("#attack-choices", "By Ogre")
    gm.type("#search", "mimic")
    assert gm.texts(".card h3") == ["Door", "Mimic"]

    gm.click("#select-none")
    gm.hit(3, "2")
    gm.wait_for("#outcome", "Mimic takes 2")


MARKUP = "<img src=x>'\"&amp;{{7*7}}</p>"
UNREADABLE = """
const shown = [...document.body.querySelectorAll("*")].filter(each => each.checkVisibility());
return [
    ...shown.filter(each => parseFloat(getComputedStyle(each).fontSize) < 12),
    ...[document.documentElement, ...document.querySelectorAll("dialog > div, #dock")]
        .filter(each => each.scrollWidth > each.clientWidth + 1),
    ...document.querySelectorAll("img[src=x]"),
].map(each => each.cloneNode().outerHTML);
"""


@needs_axe
@in_chromium
@pytest.mark.parametrize("role", ["gm", "players"])
def test_every_page_is_accessible_at_360_px_with_markup_in_every_name(visit, connect, role):
    def check(what, holding_markup="main"):
        assert MARKUP in page.texts(holding_markup)[0], what
        assert page.run(UNREADABLE) == [], what
        assert page.accessibility_faults() == [], what
        with page.emulating(scheme="dark"):  # which changes only colours
            assert page.accessibility_faults(only="color-contrast") == [], what

    campaign, name = connect(author=MARKUP), MARKUP + "W" * 40
    with campaign.transaction():
        campaign.record("init", name, game="lur-asko")
        campaign.record("session", name)
        campaign.record("add", name, weight=9, value=90, holder=name, part_of=name, paid=5)
        campaign.record("attack", "id:3", 4, by=name, note=name, **{"with": name})
        campaign.record("dispute", 4, name, by=name)
        campaign.record("amend", 4, damage=5, dispute=5, note=name)
        campaign.record("dispute", 4, name)
        campaign.record("add", "Mimic", weight=9, hidden=True, appears_as=name + "2")
    with serving(campaign.location) as served:
        page = visit(getattr(served, f"{role}_url"))
        if role == "gm":
            page.hit(3, "1")
            page.wait_for("#outcome", MARKUP)
            check("what was written", "#outcome")
            page.click("#object-3 input")
        check("the board")
        if role == "gm":
            page.go("tools")
            page.click("#open-command-line")
            page.type("#command-line input", "log" + Keys.ENTER)
            page.wait_for("#command-line pre")
            check("the command line", "dialog")
            page.click("dialog > .close")
            check("tools", "header")
        for address in ("object?id=3", "story?at=4", "entry?number=4", "money", "rulings"):
            page.go(address)
            check(address)
        page.open_form("void" if role == "gm" else "dispute?entry=4")
        page.wait_for(".preview" if role == "gm" else "#form-text")
        check("a form", "dialog")
