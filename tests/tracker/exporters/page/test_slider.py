"""The slider shows the objects as they were."""

import pytest
from selenium.webdriver import Keys

from tests.browsers import PHONE
from tests.chronicle_page import in_chromium, on_every_screen

STATE = (".name", ".status", ".summary")


def status(campaign, at, **options):
    """What `wreck status --at N --corrected` answers."""
    objects = campaign.view(at, corrected=True, **options).objects()
    return [[each.name, each.status, each.summary] for each in objects]


@on_every_screen
@pytest.mark.parametrize("players", [False, True])
def test_each_stop_is_the_corrected_status(story, visit, screen, players):
    page = visit(story.campaign, screen, players=True) if players else visit(story, screen)
    order = [*range(1, 8), 17, *range(8, 17), 18, 19, 20]
    order = [entry for entry in order if not (players and entry == 16)]
    assert page.entries() == order
    for position, entry in enumerate(order, start=1):
        page.slide_to(position)
        expected = status(story.campaign, entry, by_place=True, players=players)
        assert page.cards(*STATE) == expected, entry
        assert page.texts(".entry.current > .number") == [f"#{entry}"]
    page.slide_to(8)
    assert page.when() == "after #17, put after #7"


@in_chromium
@pytest.mark.parametrize("session", [None, 2])
def test_quantity_holder_and_container_follow_the_slider(party, visit, session):
    page = visit(party, session=session)
    numbers = page.entries()
    for position, entry in enumerate([numbers[0] - 1, *numbers]):
        if entry == 0:
            continue
        page.slide_to(position)
        assert [
            (name.partition(" ×")[2] or "1", owner, where.partition("tagged")[0].strip("; "))
            for name, owner, where in page.cards(".name", ".owner", ".whereabouts")
        ] == [
            (
                str(each.quantity),
                each.holder or each.part_of,
                f"in {each.inside}" if each.inside else "",
            )
            for each in party.view(entry, corrected=True).objects()
        ], entry


@in_chromium
def test_by_keyboard_bars_fill_and_holes_open_and_are_patched(voyage, visit):
    page = visit(voyage)
    slider, bar, hole = map(page.find, ("#slider", "#object-3 .fill", "#object-4 .hole"))
    drawn = []
    for key in [Keys.HOME, *[Keys.RIGHT] * 13]:
        slider.send_keys(key)
        drawn.append((bar.get_dom_attribute("width"), hole.get_dom_attribute("data-hole")))
    assert list(dict.fromkeys(drawn)) == [
        ("0", "none"),
        ("240", "none"),
        ("240", "open"),
        ("0", "open"),
        ("0", "patched"),
    ]
    patch = page.find("#object-4 [href='#patch']")
    page.expect(lambda: patch.value_of_css_property("opacity"), "1")


@in_chromium
def test_numbers_charts_and_buttons_move_the_slider(story, visit):
    page = visit(story)
    page.click("#entry-3 > .number")
    assert page.when() == "after #3"
    page.click("#object-3 .name")
    page.click("#object-3 .chart")  # in its middle
    assert page.when() == "after #9"
    page.click("#next")
    assert page.when() == "after #12"  # past the entries that are filtered out
    page.click("#previous")
    assert page.when() == "after #7"


@in_chromium
def test_play_starts_again_from_the_end_and_stops_at_the_end(story, visit):
    page = visit(story, PHONE)
    page.run("window.setInterval = (tick) => { window.tick = tick; return 1; }")
    page.click("#play")
    assert (page.when(), page.find("#play").get_attribute("aria-pressed")) == (
        "The beginning",
        "true",
    )
    page.run("for (let step = 0; step < 21; step++) tick()")
    assert (page.when(), page.find("#play").get_attribute("aria-pressed")) == ("Now", "false")


@in_chromium
def test_a_sessions_page_starts_where_the_last_session_ended(story, visit):
    page = visit(story.campaign, session=2)
    page.slide_to(0)
    assert page.cards(*STATE) == status(story.campaign, "session:1")


@in_chromium
def test_a_players_page_ends_on_the_state_that_they_can_see(play, visit):
    campaign = play(
        "add '</script><script>alert(1)//' --weight 9",
        "add Oar --weight 2",
        "attack id:2 5 --secret",
        "remove oar --secret",
    )
    page = visit(campaign, players=True)
    assert page.cards(*STATE) == [["</script><script>alert(1)//", "damaged", "5/18 damage"]]
