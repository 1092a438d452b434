"""The HTML chronicle, in a real browser."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.benchmarks.page import OFFLINE

CHROMIUM = shutil.which("chromium")
PHONE = {"width": 360, "height": 740}

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no `chromium` on PATH")


@pytest.fixture(scope="module")
def browser():
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE) as browser,
    ):
        yield browser


@pytest.fixture
def visit(browser):
    """Open a campaign's page. It must log no error, and ask for nothing but itself."""
    pages, faults = [], []

    def visit(campaign, *, session=None, players=False, **settings):
        path = Path("page.html").absolute()
        campaign.export("html", path, session=session, players=players)
        pages.append(page := browser.new_page(**settings))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(fault))  # noqa: PLW0108 - must be a function
        page.on("request", lambda sent: sent.url == path.as_uri() or faults.append(sent))
        page.goto(path.as_uri())
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []


def cards(page):
    """Each object that the page shows as present: its name, status and state."""
    return page.locator("article:not([data-status=unseen], [data-status=gone])").evaluate_all(
        "cards => cards.map(card => ['h3', '.stamp', '.words']"
        ".map(part => card.querySelector(part).textContent))"
    )


def described(objects):
    return [[each.name, each.status, each.summary] for each in objects]


def test_the_slider_shows_the_corrected_past_at_every_position(voyage, visit):
    page = visit(voyage)
    for position, entry in [(13, 13), (12, 11), (11, 10), (7, 6), (6, 5), (3, 3), (1, 1)]:
        page.locator("#slider").fill(str(position))
        assert cards(page) == described(voyage.view(entry, corrected=True).objects())
        assert page.locator("li.now").get_attribute("id") == f"entry-{entry}"


@pytest.mark.parametrize("session", [None, 2])
def test_quantity_holder_and_container_follow_the_slider(party, visit, session):
    page = visit(party, session=session)
    ids = page.locator(".leaf > li").evaluate_all("all => all.map(each => each.id)")
    numbers = [int(each.removeprefix("entry-")) for each in ids]
    for position, entry in enumerate([numbers[0] - 1, *numbers]):
        if entry == 0:
            continue
        page.locator("#slider").fill(str(position))
        shown = page.locator("article:not([data-status=unseen], [data-status=gone])").evaluate_all(
            "cards => cards.map(card => ['h3', '.whose', '.where']"
            ".map(part => card.querySelector(part).textContent))"
        )
        assert [
            (name.partition(" x")[2] or "1", whose, where.partition("tagged")[0].strip("; "))
            for name, whose, where in shown
        ] == [
            (
                str(each.quantity),
                each.holder or each.part_of,
                f"in {each.inside}" if each.inside else "",
            )
            for each in party.view(entry, corrected=True).objects()
        ], entry


def test_a_batch_shows_its_note_once_and_a_party_fits_a_phone(party, visit):
    page = visit(party, viewport=PHONE)
    notes = page.locator(".note")
    assert notes.evaluate_all("all => all.map(each => getComputedStyle(each).display)") == [
        "block",
        *["none"] * 3,
    ]
    page.locator("#search").fill("smith grenade")
    expect(notes.nth(1)).to_have_css("display", "block")
    assert page.locator("#reckoning").evaluate("each => each.scrollWidth == each.clientWidth")


def test_by_keyboard_bars_fill_and_holes_open_and_are_patched(voyage, visit):
    page = visit(voyage)
    bar, hole = page.locator("#object-3 .fill").first, page.locator("#object-4 .berth")
    for _ in range(4):
        page.keyboard.press("Tab")
    page.keyboard.press("Home")
    drawn = []
    for _ in range(13):
        page.keyboard.press("ArrowRight")
        drawn.append((bar.get_attribute("width"), hole.get_attribute("data-hole")))
    assert list(dict.fromkeys(drawn)) == [
        ("0", "none"),
        ("240", "none"),
        ("240", "open"),
        ("0", "open"),
        ("0", "patched"),
    ]
    expect(hole.locator("[href='#patch']")).to_have_css("opacity", "1")


def test_steps_search_links_charts_and_play(voyage, visit):
    page = visit(voyage)
    step = page.get_by_text("59 damage is 1 x critical (30)")
    expect(step).to_be_hidden()
    page.locator("#entry-6 summary").press("Enter")
    expect(step).to_be_visible()

    page.locator("#entry-5 > a").click()
    expect(page.locator("#when")).to_have_text("after #5")
    page.locator("#object-3 .chart").click(position={"x": 2, "y": 10})
    expect(page.locator("#when")).to_have_text("at the beginning")

    page.locator("#search").fill("RÍGGING cutlass")
    expect(page.locator("#log li:not([hidden]) > a")).to_have_text(["#5"])
    expect(page.locator("#found")).to_have_text("1 of 13")
    page.locator("#search").fill("")
    expect(page.locator("#log [hidden]")).to_have_count(0)

    page.clock.install()
    page.locator("#play").click()
    page.clock.run_for(60_000)
    expect(page.locator("#when")).to_have_text("after #13")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")


def test_a_sessions_page_starts_where_the_last_session_ended(voyage, visit):
    page = visit(voyage, session=2)
    page.locator("#slider").fill("0")
    assert cards(page) == described(voyage.view("session:1", corrected=True).objects())


def test_a_players_page_ends_on_the_state_that_they_can_see(play, visit):
    campaign = play(
        "add '</script><script>alert(1)//' --weight 9",
        "add Oar --weight 2",
        "attack id:2 5 --secret",
        "remove oar --secret",
    )
    page = visit(campaign, players=True)
    assert cards(page) == [["</script><script>alert(1)//", "damaged", "5/18 damage"]]


def test_without_javascript_it_is_all_there_but_the_controls(voyage, visit):
    page = visit(voyage, java_script_enabled=False)
    assert cards(page) == described(voyage.view().objects())
    assert page.locator("#entry-5").is_visible()
    assert page.locator("#object-4 [data-hole=patched]").count() == 1
    assert not page.locator("#slider").is_visible()
    assert not page.locator("#search").is_visible()


def test_it_fits_a_phone_follows_the_scheme_and_prints_on_white(play, visit):
    word = "W" * 200
    campaign = play(f"init {word} --game lur-asko", f"session {word}", f"add {word} --weight 1")
    page = visit(campaign, viewport=PHONE, color_scheme="light")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    body = page.locator("body")
    expect(body).to_have_css("background-color", "rgb(244, 236, 216)")
    page.emulate_media(color_scheme="dark")
    expect(body).to_have_css("background-color", "rgb(16, 26, 35)")
    page.emulate_media(media="print")
    expect(body).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("#helm")).to_be_hidden()


def test_the_policy_lets_no_other_script_run(start, browser):
    path = Path("page.html").absolute()
    start().export("html", path)
    altered = path.read_text("utf-8").replace("<footer>", "<script>ran = true</script><footer>")
    path.write_text(altered, "utf-8")
    with browser.new_page() as page:
        page.goto(path.as_uri())
        assert page.evaluate("window.ran") is None
        assert page.locator("#slider").is_visible()
