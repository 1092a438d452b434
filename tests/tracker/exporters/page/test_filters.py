"""Filtering by object, holder and session, searching, and printing what is left."""

import re

from tests.browsers import PHONE
from tests.chronicle_page import in_browsers, in_chromium, in_every_browser, on_every_screen


@on_every_screen
def test_tapping_filters_by_id_across_renames_and_gifts(story, visit, screen):
    page = visit(story, screen)
    page.click("#entry-7 .filter-link")
    assert page.entries() == [3, 7, 12, 13, 14]
    assert page.texts("#count, .chip, .card .name") == ["5 of 20 entries", *["Widowmaker"] * 2]

    page.click("#object-3 .owner a")  # Smith, who was given it in #13
    assert page.entries() == [5, 13, 14, 16, 19, 20]
    page.choose("holder", "Kara")
    assert page.entries() == [3, 7, 12, 13]
    page.choose("session", "Session 2: Landfall")
    assert page.entries() == [12, 13]

    page.click(".chip[data-clears=holder]")
    assert page.entries() == list(range(10, 17))
    page.click("#clear")
    assert (len(page.entries()), page.texts("#active-filters")) == (20, [])


@in_chromium
def test_disputes_and_corrections_go_with_their_entrys_object(story, visit):
    assert visit(story, address="#object=6").entries() == [6, 8, 9, 11]


@in_chromium
def test_a_rest_shows_only_the_chosen_objects_change(story, visit):
    page = visit(story)
    assert len(page.texts("#entry-19 [data-object]")) == 2
    page.click("#object-4 .name")
    assert page.entries() == [4, 17, 15, 19]
    [change] = page.texts("#entry-19 [data-object]")
    assert change.startswith("Crate 1:")


@in_chromium
def test_a_holder_and_a_ship_are_separate_links_and_names_stay_text(play, visit):
    name = '<i>A&B</i>, "#1=+%'
    campaign = play("add Oar --weight 2 --part-of Gull")
    campaign.record("add", "Mast", weight=9, holder=name, part_of="Gull")
    page = visit(campaign)
    assert page.texts("#object-3 .owner a") == [name, "Gull"]
    page.click("#object-3 .owner a")
    page.driver.refresh()
    page.expect(lambda: (page.entries(), page.texts(".chip")), ([3], [name]))
    page.click("#object-3 .owner a + a")
    assert page.entries() == [2, 3]


@in_every_browser
def test_search_takes_words_and_phrases_and_reads_steps(story, visit):
    page = visit(story, PHONE)
    page.find("#search").send_keys("ZOE hole")
    assert (page.entries(), page.texts("#count")) == ([8, 9], ["2 of 20 entries"])
    for query, found in {
        "added crate 1": [4, 5],
        'added "crate 1"': [4],
        "added “crate 1”": [4],
        'added "crate 1': [4, 5],
        '"crate added"': [],
        '"crow\'s nest (aloft)"': [7],
        "wasn’t": [8, 9],  # the dispute, and the ruling on its entry
        ".*": [],
        '"(30). The hole"': [8],
    }.items():
        page.search(query)
        assert page.entries() == found, query
        assert bool(page.texts("#no-entries")) == (not found)
    assert "(30). The hole" in page.texts(".steps li")[0]
    page.search("")
    assert page.texts(".steps li") == []
    page.click("#entry-8 summary")
    assert "(30). The hole" in page.texts(".steps li")[0]


@in_chromium
def test_a_command_shows_its_note_once(party, visit):
    page = visit(party)
    assert page.texts(".note") == ["from the rigging"]
    page.search("smith grenade")
    assert page.texts(".note") == ["from the rigging"]


@in_browsers("chromium", "firefox")
def test_a_session_prints_alone_with_its_objects_as_it_left_them(story, visit):
    page = visit(story)
    page.choose("session", "Session 2: Landfall")
    paper = re.sub(r"\s", "", "".join(page.printed())).lower()
    for printed in ("session2begins", "smithisright", "gremlindeals4", "after#16", "7of20entries"):
        assert printed in paper
    for left_out in ("boarders", "inport", "added", "therepairbill", "clearall", "allobjects"):
        assert left_out not in paper


@in_chromium
def test_a_filtered_long_log_prints_no_other_cards_or_blank_sheets(long_story, visit):
    page = visit(long_story)
    page.choose("session", "Session 3")
    page.choose("object", "Crate 5")
    [sheet] = page.printed()
    assert set(re.findall(r"Crate\s*(\d)", sheet)) == {"5"}
